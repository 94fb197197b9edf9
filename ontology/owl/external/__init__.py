"""Ontologies that other tools wrote or edited: their labels, their edits, and what must be kept of them."""
