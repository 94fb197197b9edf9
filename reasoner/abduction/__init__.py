"""From an answer to the unstated facts and missing numbers that could change it: abduction by backward chaining."""
