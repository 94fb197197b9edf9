"""What the app needs at the table: a situation to draw, what can be tapped, what to ask next, house rulings."""
