"""From blocks of text to numbered clauses.

In: blocks. Out: an outline. Method: document structure recognition, from numbering, headings and contents.
"""
