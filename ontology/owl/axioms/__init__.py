"""OWL 2 class and property axioms: from triples, to triples, and in words."""
