"""OWL 2 class and property axioms.

In and out: triples and axioms in functional form, which can also be put in words. Method: OWL 2's mapping to RDF.
"""
