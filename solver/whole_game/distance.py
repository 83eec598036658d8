"""How far an estimate lies from the solved game, measured on the spot at small tables.

Each is solved, and estimated under the same rules with guesses as rough as the real table's.
The figure is the worst over some positions. It includes the noise of their few play-outs, so it
errs on the high side, which leaves room for a larger table to be further off.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from solver.errors import LimitError
from solver.rules import Position
from solver.whole_game import play_outs
from solver.whole_game.guide import Guide, SmallTable
from solver.whole_game.values import Values
from solver.whole_game.ways import REPLY, Seats, from_the_mover

POSITIONS = 60
_GAMES = 32  # from each position
_LEAST = 0.002  # so few games at so small a table cannot vouch for less

Solve = Callable[[Position, Seats], Values[Any]]


class Trial:
    """The guide for a table of so many players, tried at one small table."""

    def __init__(self, guide: Guide, players: int, table: SmallTable, solve: Solve) -> None:
        seats = _like(guide.seats, table.start.players)
        self._positions = table.positions
        self._solved = solve(table.start, seats)
        self._guide = guide.as_rough_as(players, table.start, seats)
        self._states = np.array([self._guide.state(position) for position in table.positions])

    def furthest(self) -> float:
        """The most by which any seat's estimate is off."""
        games = play_outs.play_block(
            self._guide, self._states.repeat(_GAMES, axis=0), seed=[0]
        ).results
        estimated = games.reshape(len(self._states), _GAMES, -1).mean(axis=1)
        return float(abs(estimated - [self._solved.win(one) for one in self._positions]).max())

    def wrong_leads(self) -> Iterator[float]:
        """Wherever the guesses prefer a choice that is not the best, by how much they do."""
        guide = self._guide
        for position, after in zip(self._positions, guide.after(self._states), strict=True):
            own = after[:, position.mover]
            solved = self._solved.worths(position).numerators
            for row, truth in zip(guide.outcomes.in_floats, solved, strict=True):
                guessed = {
                    one: own[list(slots)] @ list(slots.values()) for one, slots in row.items()
                }
                best = max(truth.values()) * (1 - self._solved.tie)
                lead = max(guessed.values()) - max(
                    guessed[one] for one in truth if truth[one] >= best
                )
                if lead > 0:
                    yield float(lead)


def trials(guide: Guide, players: int, tables: list[SmallTable], solve: Solve) -> list[Trial]:
    """There are none if one of the tables cannot be solved after all."""
    try:
        return [Trial(guide, players, table, solve) for table in tables]
    except LimitError:  # a stand-off, or too little memory
        return []


def from_solved(trials: list[Trial]) -> float | None:
    try:
        return round(max(_LEAST, *(trial.furthest() for trial in trials)), 4) if trials else None
    except LimitError:
        return None


def close_choices(trials: list[Trial]) -> float | None:
    """In 19 of 20 cases where the estimate's choice is wrong, its lead is no more than this."""
    if not trials:
        return None
    leads = [lead for trial in trials for lead in trial.wrong_leads()]
    return float(np.percentile(leads, 95)) if leads else 0.0


def _like(seats: Seats, players: int) -> Seats:
    """Whoever replies, and as many of the players after them as fit."""
    first = seats.index(REPLY) if REPLY in seats else 0
    return from_the_mover(seats, first)[:players]
