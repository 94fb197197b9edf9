"""The rulebook language: reading it from Markdown, and putting the model back into words.

In and out: sentences and the model's values. Method: a controlled natural language, with a parser and a printer.
"""
