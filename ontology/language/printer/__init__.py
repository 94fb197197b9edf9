"""From the syntax tree back to sentences and Markdown.

In: the model's values. Out: text that the parser reads back as the same values. Method: pretty-printing.
"""
