"""A publisher's errata as entries: split, read for what each asks, and aimed at a clause of the book."""
