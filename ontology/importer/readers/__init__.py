"""One reader a file format.

In: a file's bytes. Out: the same blocks from each, and what it left out. Method: text extraction and layout analysis.
"""
