"""From a book and a choice of errata to one consolidated edition.

In: a `Book` and an `Edition`. Out: a `Rulebook`. Method: consolidation, which applies the chosen entries in order.
"""
