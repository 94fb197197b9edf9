"""A publisher's errata as entries.

In: the errata's blocks, and the book. Out: a sheet. Method: split into items, match each against patterns of
instruction, and aim it at a clause by its number or by quotation search.
"""
