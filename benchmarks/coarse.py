"""Estimates for a large table, tried on one that is small enough to solve."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from solver.games.tricet.whole_game import grid
from solver.whole_game import play_outs


@contextmanager
def levels_for(players: int) -> Iterator[None]:
    """Hold every grid to the levels of so many players, though the real ones grow finer."""
    with (
        TemporaryDirectory() as cache,  # or play-outs on other levels would be found there
        patch.dict(os.environ, SOLVE_CACHE_DIR=cache),
        patch.dict(grid.LEVELS, dict.fromkeys(grid.LEVELS, grid.LEVELS[players])),
        patch.dict(grid.RISING_LEVELS, dict.fromkeys(grid.LEVELS, grid.RISING_LEVELS[players])),
    ):
        yield


@contextmanager
def few_play_outs() -> Iterator[None]:
    """About 1,000 games for a position, which is the least that an estimate plays."""
    with patch.object(play_outs, "AIM", 1), patch.object(play_outs, "_CHEAP", 1e-9):
        yield
