"""The rulebook language: reading it from Markdown, and putting the model back into words."""
