"""Ranking a book's clauses for any text, by its words and its meaning."""
