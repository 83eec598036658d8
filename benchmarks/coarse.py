"""Estimates for a large table, tried on one that is small enough to solve."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from solver.games.tricet.whole_game import grid


@contextmanager
def levels_for(players: int) -> Iterator[None]:
    """Hold every grid to the levels of so many players, though the real ones grow finer."""
    with (
        patch.dict(grid.LEVELS, dict.fromkeys(grid.LEVELS, grid.LEVELS[players])),
        patch.dict(grid.HEALING_LEVELS, dict.fromkeys(grid.LEVELS, grid.HEALING_LEVELS[players])),
    ):
        yield
