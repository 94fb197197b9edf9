"""Books as OWL graphs, and back. docs/ontology.md describes the shape of the graph."""
