"""Whole games: the same turn solved once for each position, with win chances as the worths."""
