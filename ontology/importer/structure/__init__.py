"""From blocks of text to numbered clauses: document structure recognition."""
