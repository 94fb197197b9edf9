"""The typed, immutable values that a rulebook is made of: the abstract syntax tree, axioms, books and situations.

The parser and the OWL reader make them, and all else reads them. `Vocabulary` indexes axioms; `traversal` walks trees.
"""
