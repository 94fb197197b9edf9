"""From two editions to their redlines and the rulings that changed."""
