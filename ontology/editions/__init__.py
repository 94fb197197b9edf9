"""From a book and a choice of errata to one consolidated edition."""
