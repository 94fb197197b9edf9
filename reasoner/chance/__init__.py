"""Exact inference over rolls: the chance of each answer to a query. Only `pools.py` imports icepool."""
