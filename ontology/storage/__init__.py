"""A book's files on disk: finding, reading and writing them.

In: a path or a bundled book's name. Out: each file's text by its name, read within the limit on size.
"""
