"""From Markdown and sentences to the syntax tree.

In: a book's files, a situation's lines or a question. Out: a `Book`, `Situation` or `Question`, or every mistake.
Method: recursive descent that keeps every reading and takes the cheapest, then name resolution.
"""
