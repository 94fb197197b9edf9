"""Questions in a player's own words: linking them to a book's terms, reading them, and replying only when sure."""
