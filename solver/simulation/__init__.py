"""Play with random dice, to test the solver or to compare ways of playing."""
