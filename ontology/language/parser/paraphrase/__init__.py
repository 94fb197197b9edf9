"""Wordings that have exactly one meaning, each put into words that the grammar reads.

Only lines that do not read are paraphrased, so no sound book changes its meaning. The book is then read again, and a
paraphrase passes through every stage that a written line does. Whatever has to assume something is a fix instead.
"""
