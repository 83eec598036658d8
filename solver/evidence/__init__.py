"""Reasons to trust the numbers without trusting the solver."""
