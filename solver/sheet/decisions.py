"""Every decision of a turn as a row of arrays, to try many short rules quickly, in floats."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solver.rules.dice import Dice, rolls
from solver.rules.table import keep_table
from solver.rules.turn import TurnRules
from solver.sheet.habits import ANY, Habit, Pick
from solver.whole_game.arrays import Floats, Ints, Mask


class Kept(NamedTuple):
    """What a way of keeping does, by row."""

    after: Ints  # the next state, or -1 if it has nothing to keep
    left: Ints
    points: Ints  # as a habit counts them


class Decisions:
    """A row for every roll in every state. A way of playing is the next state for each row."""

    def __init__(self, rules: TurnRules, counts_banked: bool) -> None:
        self.rules, self.counts_banked = rules, counts_banked
        self.table = table = keep_table(rules)
        self._rolls = [roll for dice in table.hands for roll in rolls(dice)]
        place = {roll: n for n, roll in enumerate(self._rolls)}
        rows = [
            (state, dice, banked, place[roll], ways)
            for state, (dice, banked) in enumerate(table.states)
            for roll, ways in (rolls(dice).items() if dice else ())
        ]
        self.state, self.hand, self.banked, self._roll, ways = np.array(rows).T.copy()
        self.chance = ways / 6.0**self.hand
        self._number = np.zeros((rules.dice + 1, 6 * rules.dice + 1), np.int64)
        for state, number in table.number.items():
            self._number[state] = number
        self._layers = [
            slice(*np.searchsorted(self.hand, [dice, dice + 1]))
            for dice in range(rules.dice, 0, -1)
        ]
        self._picked: dict[Pick, Kept] = {}
        self.whole = self.keeping(lambda roll: roll).points

    def keeping(self, keep: Callable[[Dice], Dice | None]) -> Kept:
        """For a keep that depends on the roll alone."""
        keeps = [keep(roll) or () for roll in self._rolls]
        kept = np.array([len(one) for one in keeps])[self._roll]
        points = np.array([self.rules.score(one) for one in keeps])[self._roll]
        left = self.hand - kept
        after = np.where(kept > 0, self._number[left, self.banked + points], -1)
        return Kept(after, left, points + self.banked * self.counts_banked)

    def picked(self, pick: Pick) -> Kept:
        if pick not in self._picked:
            self._picked[pick] = self.keeping(lambda roll: pick.keep(self.rules, roll))
        return self._picked[pick]

    def played(self, policy: Callable[[Dice, int], Dice]) -> Ints:
        after = []
        for place, banked in zip(self._roll.tolist(), self.banked.tolist(), strict=True):
            keep = policy(roll := self._rolls[place], banked)
            after.append(self.table.number[len(roll) - len(keep), banked + self.rules.score(keep)])
        return np.array(after)

    def applies(self, habit: Habit) -> Mask:
        after, left, points = self.picked(habit.pick)
        fits: Mask = after >= 0
        points = self.whole if habit.left == ANY else points
        for span, figure in zip(habit[1:], (self.hand, left, points), strict=True):
            fits = fits & span.holds(figure)
        return fits

    def reach(self, after: Ints) -> Floats:
        """The chance of each state; the final totals come first."""
        reach = np.zeros(len(self.table.states))
        reach[-1] = 1
        for rows in self._layers:
            reach += np.bincount(
                after[rows], reach[self.state[rows]] * self.chance[rows], len(reach)
            )
        return reach

    def totals(self, after: Ints) -> Floats:
        return self.reach(after)[: len(self.table.totals)]
