"""The search for one list of habits, all going in one direction.

A list's *burden* is what it loses against the best play, plus the effort of remembering it, plus a
fine for each blunder (`blunders.py`). Holding fixed how often each roll is met, `conditions.py`
guesses what every new habit would save. The most promising are played out, and the list grows or
changes for as long as its burden falls. It is grown both with a chart and without one.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from solver.sheet.blunders import Blunders
from solver.sheet.conditions import ConditionTable
from solver.sheet.decisions import NO_KEEP, Decisions
from solver.sheet.effort import PLAIN_LINE, effort, settled, total_effort
from solver.sheet.habits import ANY, Habit, Habits, Pick, last_resort, picks
from solver.whole_game.arrays import Floats, Ints, Mask

_BEAM = 4  # lists of each length that are grown further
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
        self._table = ConditionTable(rows)
        self._efforts = np.array(
            [effort(Habit(Pick(()), ANY, *one)) for one in self._table.conditions]
        )
        self._applies = cache(rows.applies)
        self.burden = cache(self._burden)
        self._longer = cache(self._promising_longer)

    def best(self, room: int) -> Habits:
        """With at most so many lines before the last resort."""
        bare = Habits(self._rules, self._rows.counts_banked)
        charted = bare
        while (better := min([charted, *self._recharted(charted)], key=self.burden)) != charted:
            charted = better
        grown = [self._grown(start, room) for start in dict.fromkeys([bare, charted])]
        return min((self._polished(habits, room) for habits in grown), key=self.burden)

    def _grown(self, start: Habits, room: int) -> Habits:
        """A beam search: the best few lists grow a line at a time."""
        width = _BEAM if self._rules.dice <= 6 else 1  # more dice make every step slower
        beam, seen = [start], [start]
        for _ in range(room - _length(start)):
            longer = dict.fromkeys(more for habits in beam for more in self._longer(habits))
            beam = sorted(longer, key=self.burden)[:width]
            seen += beam
        return min(seen, key=self.burden)

    def _polished(self, habits: Habits, room: int) -> Habits:
        """Drop, swap or add one line at a time, or change the chart, for as long as that helps."""
        while True:
            lines = habits.lines
            dropped = [replace(habits, lines=lines[:n] + lines[n + 1 :]) for n in range(len(lines))]
            swapped = [more for shorter in dropped for more in self._longer(shorter)]
            changed = [habits, *dropped, *swapped, *self._longer(habits), *self._recharted(habits)]
            best = min((one for one in changed if _length(one) <= room), key=self.burden)
            if best == habits:
                return habits
            habits = best

    def _recharted(self, habits: Habits) -> Iterator[Habits]:
        """With another pick in the chart: for one number of dice, or for that and all above."""
        size = self._rules.dice - 1
        chart = habits.chart or (None,) * size
        for first in range(size):
            for end in (first + 1, size):
                for pick in (None, *self._picks):
                    changed = (*chart[:first], *[pick] * (end - first), *chart[end:])
                    yield replace(habits, chart=changed if any(changed) else ())

    def _burden(self, habits: Habits) -> float:
        """The best play's value is left out, as it is the same for every list."""
        after, _ = self._follow(habits)
        fine = self._blunders.fine(after)
        return settled(total_effort(habits) + fine - self._rows.mean(after, self._values))

    def _promising_longer(self, habits: Habits) -> list[Habits]:
        """The most promising lists with one more line, wherever it stands."""
        rows, values, lines = self._rows, self._values, habits.lines
        after, deciding = self._follow(habits)
        how_often = rows.reach(after)[rows.state] * rows.chance
        found = []
        for pick in self._picks:
            picked = rows.picked(pick).after
            gained = how_often * (values[picked] - values[after])
            gained += self._blunders.relief(after, picked)
            by_row = np.where((picked != NO_KEEP) & self._ours, gained, 0)
            gains = self._table.gains(pick, by_row, deciding, places=len(lines) + 1)
            savings = np.round(gains - self._efforts, 10)
            for place, best in enumerate(savings.argmax(axis=1)):
                habit = Habit(pick, ANY, *self._table.conditions[best])
                found.append((savings[place, best], (*lines[:place], habit, *lines[place:])))
        found.sort(key=lambda entry: -entry[0])
        promising = (longer for saving, longer in found[:_TRIED] if saving > -PLAIN_LINE)
        return [replace(habits, lines=longer) for longer in promising]

    def _follow(self, habits: Habits) -> tuple[Ints, Ints]:
        """By row, the next state and the place of the line that decides; the chart is last."""
        after = self._without_habits
        deciding = np.full(len(after), len(habits.lines))
        # From the end, so that the first to apply has the last word.
        for place, habit in reversed(list(enumerate(habits.lines + habits.charted))):
            applies = self._applies(habit) & self._ours
            after = np.where(applies, self._rows.picked(habit.pick).after, after)
            deciding[applies] = min(place, len(habits.lines))
        return after, deciding


def _length(habits: Habits) -> int:
    return len(habits.lines) + bool(habits.chart)
