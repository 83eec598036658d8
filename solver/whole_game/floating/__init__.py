"""Whole games in floating point, with compiled loops."""
