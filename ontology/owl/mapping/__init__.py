"""From a book to its RDF graph and back.

In and out: a `Book` and a `Graph`. Method: one schema drives the encoder and the decoder; a file's book is validated.
"""
