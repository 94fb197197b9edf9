"""From a program to witnesses, over all situations up to a bound: bounded model checking. See docs/search.md."""
