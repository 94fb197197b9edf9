"""RDF plumbing.

In and out: a `Graph`, and Turtle, RDF/XML or JSON-LD. Method: a triple store by subject, with SPARQL kept local.
"""
