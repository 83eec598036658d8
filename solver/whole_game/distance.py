"""How far an estimate lies from the solved game, measured on the spot at small tables.

Each is solved, and estimated under the same rules with guesses as rough as the real table's.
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
_LEAST = 0.002  # so few games at so small a table cannot vouch for less

Solve = Callable[[Position], Values[Any]]


def measured(guide: Guide, players: int, tables: list[SmallTable], solve: Solve) -> float | None:
    """For a table of so many players. None if there is no small one that can be solved."""
    try:
        distances = [_furthest(guide.as_rough_as(players, one.start), one, solve) for one in tables]
    except LimitError:  # a stand-off, or too little memory
        return None
    return round(max(*distances, _LEAST), 4) if distances else None


def _furthest(guide: Guide, table: SmallTable, solve: Solve) -> float:
    solved = solve(table.start)
    states = np.repeat([guide.state(position) for position in table.positions], _GAMES, axis=0)
    games = play_outs.play_block(guide, states, seed=[0]).results
    estimated = games.reshape(len(table.positions), _GAMES, -1).mean(axis=1)
    return float(abs(estimated - [solved.win(position) for position in table.positions]).max())
