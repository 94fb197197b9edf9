"""Whether an import kept the publisher's words and numbers.

In: a plain extraction of the source, and the result. Out: notes on doubtful places. Method: count words, and pairs.
"""
