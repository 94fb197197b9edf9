"""From an edition and a situation to an RDF dataset, and read-only SPARQL over it."""
