"""From an edition to a file: Markdown, a self-contained HTML page, or OWL."""
