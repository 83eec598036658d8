"""The search for one list of habits, all going in one direction.

A list's *burden* is what it loses against the best play, plus the effort of remembering it, plus a
fine for each blunder (`blunders.py`). Holding fixed how often each roll is met, `conditions.py`
guesses what every new habit would save. The most promising are played out, and the list grows or
changes for as long as its burden falls.
"""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from solver.sheet.blunders import Blunders
from solver.sheet.conditions import ConditionTable
from solver.sheet.decisions import NO_KEEP, Decisions
from solver.sheet.effort import PLAIN_LINE, effort, settled
from solver.sheet.habits import Habit, Habits, Pick, last_resort, picks
from solver.whole_game.arrays import Floats, Ints, Mask

HabitList = tuple[Habit, ...]

_BEAM = 8  # lists of each length that are grown further
_TRIED = 8  # of the most promising new habits


class OtherDirection(NamedTuple):
    """The rows that a fork sends the other way, and how they are played there."""

    rows: Mask
    after: Ints


class ListSearch:
    def __init__(
        self,
        rows: Decisions,
        values: Floats,
        direction: int,
        card: bool,
        other: OtherDirection | None = None,
    ) -> None:
        """`values` has the best play's value in each state."""
        self._rows = rows
        self._values = values
        self._blunders = Blunders(rows, values)
        self._rules = replace(rows.rules, direction=direction)
        self._without_habits = rows.keeping(partial(last_resort, self._rules)).after
        self._ours = np.ones(len(rows.state), bool)
        if other:
            self._ours = ~other.rows
            self._without_habits = np.where(other.rows, other.after, self._without_habits)

        self._picks = picks(self._rules)
        if card:
            self._picks = [pick for pick in self._picks if not pick.only_one and not pick.given]
        self._table = ConditionTable(rows, card)
        # A pick counts towards the effort only if it has a condition of its own.
        self._plain_efforts = self._efforts_with(Pick(()))
        self._only_one_efforts = self._efforts_with(Pick((), only_one=1))
        self.burden = cache(self._burden)
        self._longer = cache(self._promising_longer)

    def habits(self, lines: HabitList) -> Habits:
        return Habits(self._rules, self._rows.counts_banked, lines)

    def best(self, most_lines: int) -> HabitList:
        """A beam search: grow the best few lists a line at a time, then polish the best of all."""
        room = most_lines - 1  # the last resort takes a line
        if self._rules.forced:
            room -= 1
        width = _BEAM if self._rules.dice <= 6 else 1  # more dice make every step slower
        beam: list[HabitList] = [()]
        seen = list(beam)
        for _ in range(room):
            longer = dict.fromkeys(more for lines in beam for more in self._longer(lines))
            beam = sorted(longer, key=self.burden)[:width]
            seen += beam
        starts = sorted(seen, key=self.burden)[:width]
        return min((self._polished(lines, room) for lines in starts), key=self.burden)

    def _polished(self, lines: HabitList, room: int) -> HabitList:
        """Drop, swap or add one line at a time, for as long as that helps."""
        while True:
            dropped = [lines[:n] + lines[n + 1 :] for n in range(len(lines))]
            swapped = [more for shorter in dropped for more in self._longer(shorter)]
            added = self._longer(lines) if len(lines) < room else []
            best = min([lines, *dropped, *swapped, *added], key=self.burden)
            if best == lines:
                return lines
            lines = best

    def _burden(self, lines: HabitList) -> float:
        """The best play's value is left out, as it is the same for every list."""
        after, _ = self._follow(lines)
        fine = self._blunders.fine(after)
        return settled(sum(map(effort, lines)) + fine - self._rows.mean(after, self._values))

    def _promising_longer(self, lines: HabitList) -> list[HabitList]:
        """The most promising lists with one more habit, wherever it stands."""
        rows, values = self._rows, self._values
        after, deciding = self._follow(lines)
        how_often = rows.reach(after)[rows.state] * rows.chance
        found = []
        for pick in self._picks:
            picked = rows.picked(pick).after
            gained = how_often * (values[picked] - values[after])
            gained += self._blunders.relief(after, picked)
            by_row = np.where((picked != NO_KEEP) & self._ours, gained, 0)
            gains = self._table.gains(pick, by_row, deciding, places=len(lines) + 1)
            efforts = self._only_one_efforts if pick.only_one else self._plain_efforts
            savings = np.round(gains - efforts, 10)
            for place, best in enumerate(savings.argmax(axis=1)):
                habit = Habit(pick, *self._table.conditions[best])
                found.append((savings[place, best], (*lines[:place], habit, *lines[place:])))
        found.sort(key=lambda entry: -entry[0])
        return [longer for saving, longer in found[:_TRIED] if saving > -PLAIN_LINE]

    def _follow(self, lines: HabitList) -> tuple[Ints, Ints]:
        """By row, the next state and the place of the line that decides."""
        after = self._without_habits
        deciding = np.full(len(after), len(lines))
        for place in reversed(range(len(lines))):  # so that the first to apply has the last word
            applies = self._rows.applies(lines[place]) & self._ours
            after = np.where(applies, self._rows.picked(lines[place].pick).after, after)
            deciding = np.where(applies, place, deciding)
        return after, deciding

    def _efforts_with(self, pick: Pick) -> Floats:
        return np.array([effort(Habit(pick, *one)) for one in self._table.conditions])
