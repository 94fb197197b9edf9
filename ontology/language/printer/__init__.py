"""From the syntax tree back to sentences and Markdown: the pretty-printer."""
