"""From a book to its RDF graph and back, driven by one schema."""
