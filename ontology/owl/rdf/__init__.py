"""RDF plumbing: the triple store, its serializations and local SPARQL."""
