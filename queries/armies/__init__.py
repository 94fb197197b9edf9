"""Army lists: from the files that list builders save to units, and from units to a situation in a book's terms."""
