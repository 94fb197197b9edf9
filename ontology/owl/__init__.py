"""Books as OWL graphs, and back. docs/ontology.md describes the shape of the graph.

In and out: a `Book` and RDF. Method: the book is reified as data, and one edition is also asserted in OWL 2 DL.
"""
