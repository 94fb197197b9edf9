"""From Markdown and sentences to the syntax tree, by recursive descent that keeps every reading."""
