"""Every decision of a turn as a row of arrays, to try many short rules quickly, in floats.

A *row* is one roll in one state. A whole way of playing is then one array, called `after`: for
each row, the number of the state that its keep leads to.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from solver.rules.dice import Dice, rolls
from solver.rules.table import keep_table, state_after
from solver.rules.turn import TurnRules
from solver.sheet.habits import Habit, Pick
from solver.whole_game.arrays import Floats, Ints, Mask

NO_KEEP = -1  # in place of the next state


class Kept(NamedTuple):
    """What a way of keeping does, by row."""

    after: Ints  # the next state, or NO_KEEP
    left: Ints  # dice
    points: Ints  # as a habit counts them


class Decisions:
    def __init__(self, rules: TurnRules, counts_banked: bool) -> None:
        self.rules = rules
        self.counts_banked = counts_banked
        self.table = keep_table(rules)
        self._rolls = [roll for dice in self.table.hands for roll in rolls(dice)]
        roll_numbers = {roll: number for number, roll in enumerate(self._rolls)}
        rows = [
            (state, dice, banked, roll_numbers[roll], ways)
            for state, (dice, banked) in enumerate(self.table.states)
            if dice > 0
            for roll, ways in rolls(dice).items()
        ]
        self.state, self.hand, self.banked, self._roll_number, ways = np.array(rows).T.copy()
        self.chance = ways / 6.0**self.hand  # of the roll, once in its state

        self._state_numbers = np.zeros((rules.dice + 1, 6 * rules.dice + 1), np.int64)
        for (dice, banked), number in self.table.number.items():
            self._state_numbers[dice, banked] = number
        self._in_playing_order = [self.with_hand(dice) for dice in range(rules.dice, 0, -1)]
        self._picked: dict[Pick, Kept] = {}

    def with_hand(self, dice: int) -> slice:
        """The rows in which so many dice are rolled. They lie together."""
        first, end = np.searchsorted(self.hand, [dice, dice + 1])
        return slice(first, end)

    def keeping(self, keep: Callable[[Dice], Dice | None]) -> Kept:
        """For a keep that depends on the roll alone."""
        keeps = [keep(roll) or () for roll in self._rolls]
        kept = np.array([len(one) for one in keeps])[self._roll_number]
        points = np.array([self.rules.score(one) for one in keeps])[self._roll_number]
        left = self.hand - kept
        banked = self.banked + points
        after = np.where(kept > 0, self._state_numbers[left, banked], NO_KEEP)
        return Kept(after, left, banked if self.counts_banked else points)

    def picked(self, pick: Pick) -> Kept:
        if pick not in self._picked:
            self._picked[pick] = self.keeping(lambda roll: pick.keep(self.rules, roll))
        return self._picked[pick]

    def asked(self) -> Iterator[tuple[Dice, int]]:
        """Each row's roll and points banked."""
        for number, banked in zip(self._roll_number.tolist(), self.banked.tolist(), strict=True):
            yield self._rolls[number], banked

    def played(self, policy: Callable[[Dice, int], Dice]) -> Ints:
        """A policy as the next state for each row."""
        after = []
        for roll, banked in self.asked():
            state = state_after(self.rules, roll, banked, policy(roll, banked))
            after.append(self.table.number[state])
        return np.array(after)

    def applies(self, habit: Habit) -> Mask:
        """The rows in which the answer to the habit's question is yes."""
        kept = self.picked(habit.pick)
        yes: Mask = (
            (kept.after != NO_KEEP)
            & habit.rolled.holds(self.hand)
            & habit.left.holds(kept.left)
            & habit.points.holds(kept.points)
        )
        return yes

    def reach(self, after: Ints) -> Floats:
        """The chance of passing through each state; the final totals come first."""
        reach = np.zeros(len(self.table.states))
        reach[-1] = 1  # the opening state
        for rows in self._in_playing_order:
            row_chances = reach[self.state[rows]] * self.chance[rows]
            reach += np.bincount(after[rows], row_chances, len(reach))
        return reach

    def totals(self, after: Ints) -> Floats:
        """The chance of each final total."""
        return self.reach(after)[: len(self.table.totals)]

    def mean(self, after: Ints, values: Floats) -> float:
        """The mean worth of the final total, given the values of all states."""
        totals = self.totals(after)
        return float(totals @ values[: len(totals)])
