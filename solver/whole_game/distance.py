"""How far an estimate lies from the solved game, measured on the spot at a small table.

That table is solved, and estimated under the same rules with guesses as rough as the real table's.
The figure is the worst over some positions, and their few play-outs only add to it. That leaves
room for a larger table to be further off.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from solver.errors import LimitError
from solver.rules import Position
from solver.whole_game import play_outs
from solver.whole_game.guide import Guide, SmallTable
from solver.whole_game.values import Values

POSITIONS = 60
_GAMES = 32  # from each position

Solve = Callable[[Position], Values[Any]]


def measured(guide: Guide, players: int, small: SmallTable, solve: Solve) -> float | None:
    """For a table of so many players. None if the small one cannot be solved after all."""
    start, positions = small
    try:
        solved = solve(start)
        rough = guide.as_rough_as(players, start)
        states = np.repeat([rough.state(position) for position in positions], _GAMES, axis=0)
        games = play_outs.play_block(rough, states, seed=[0]).results
    except LimitError:  # a stand-off, or too little memory
        return None
    estimated = games.reshape(len(positions), _GAMES, -1).mean(axis=1)
    truth = np.array([solved.win(position) for position in positions])
    # Up to the next hundredth of a point, which is also the least that it can claim.
    return float(np.floor(abs(estimated - truth).max() * 1e4) + 1) / 1e4
