"""The parts of the pages for use at the table: Ruling, House rulings and Turn by turn."""
