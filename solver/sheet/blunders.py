"""Large single mistakes, which the search minds even where they hardly move the mean.

A first roll of 4 5 5 5 5 5 comes once in 7,776 turns, so keeping it all costs next to nothing on
average. But whoever is told to do that stops trusting the sheet. A *blunder* is a keep from a
first roll that loses more than `_ALLOWED`, and it is fined however rare the roll is.
"""

import numpy as np

from solver.rules.dice import Dice, rolls
from solver.rules.table import state_after
from solver.sheet.decisions import Decisions
from solver.whole_game.arrays import Floats, Ints

# These are in standard deviations of the turn's worth, like the efforts in `effort.py`.
_ALLOWED = 0.21  # 1.25 lives, under the default rules of Třicet
_FINE = 0.05  # for each standard deviation beyond that
_MOST_IN_ALL = 4e-3  # so that blunders which no short rules avoid cannot outweigh the mean


class Blunders:
    def __init__(self, rows: Decisions, values: Floats) -> None:
        self._rows = rows
        self._values = values
        self._first_rolls = rows.with_hand(rows.rules.dice)
        self._best = np.array([self._best_value(roll) for roll in rolls(rows.rules.dice)])

    def fine(self, after: Ints) -> float:
        """For a whole way of playing."""
        return min(float(self._by_row(after).sum()), _MOST_IN_ALL)

    def relief(self, after: Ints, changed: Ints) -> Floats:
        """By row, about how much the fine would fall if that row were played as in `changed`."""
        before = self._by_row(after)
        share_paid = _MOST_IN_ALL / max(float(before.sum()), _MOST_IN_ALL)
        return share_paid * (before - self._by_row(changed))

    def _by_row(self, after: Ints) -> Floats:
        losses = self._best - self._values[after[self._first_rolls]]
        fines = np.zeros(len(after))
        fines[self._first_rolls] = _FINE * (losses - _ALLOWED).clip(0)
        return fines

    def _best_value(self, roll: Dice) -> float:
        rules = self._rows.rules
        states = (state_after(rules, roll, 0, keep) for keep in rules.legal_keeps(roll))
        return max(float(self._values[self._rows.table.number[state]]) for state in states)
