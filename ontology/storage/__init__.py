"""A book's files on disk: finding, reading and writing them."""
