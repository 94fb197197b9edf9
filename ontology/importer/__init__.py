"""A publisher's files as a book or an errata sheet.

In: text, HTML, Word, PDF or Markdown. Out: the book's Markdown. Method: read into blocks, outline, then write.
"""
