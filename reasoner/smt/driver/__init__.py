"""Running tasks: solve, replay in the engine, and refine the problem from each counterexample."""
