"""A publisher's files as a book or an errata sheet: read into blocks, outlined, and written as Markdown."""
