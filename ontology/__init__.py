"""What a rulebook is: its model, its language, its OWL graph and its editions.

In: Markdown, OWL or a publisher's files. Out: a `Book`, and a `Rulebook` for each edition of it.
Each part imports only those before it: limits, errors, model, storage, language, editions, owl, importer.
"""
