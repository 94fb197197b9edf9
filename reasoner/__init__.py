"""What follows from a rulebook: the evaluator, events, proofs, the solver search and HermiT."""
