"""Ontologies that other tools wrote or edited.

In: a graph, and the book that it holds as data. Out: the book with the graph's edits, and what must be kept on export.
Method: a diff of the stated axioms against those that the book would assert.
"""
