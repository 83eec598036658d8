"""The search for short rules where both ends pay, as when a low total steals too.

Such rules have three parts. A *fork* says whether to go high or low: on the first roll by which
of the best faces there are more of, and later by the average of the dice set aside. Each direction
then has its own list of habits. A card has room for only one list, so the other is its mirror.

The search starts from keeping one face in each direction, and finds the best fork for that. Then
each direction's list is searched on the rolls that the fork sends it, and the fork is chosen again.

It compares rules by their *burden*: what they lose against the best play, plus the effort of
remembering them, plus a fine for blunders. A *row* is one roll in one state of the turn, and a way
of playing is an array of the state that each row's keep leads to.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.rules.dice import rolls
from solver.sheet.blunders import Blunders
from solver.sheet.decisions import Decisions
from solver.sheet.effort import (
    CARD_LINES,
    FORK,
    MOST_IN_EACH_DIRECTION,
    PLAIN_LINE,
    settled,
    total_effort,
)
from solver.sheet.habits import HIGH, LOW, Fork, ForkedHabits, Habit, Habits, Pick, best_first
from solver.sheet.list_search import ListSearch, OtherDirection
from solver.whole_game.arrays import Floats, Mask

# The averages of the dice set aside at which a fork may turn, in half points: 7 is an average of
# 3.5. Of equally good ones, that nearest 3.5 is taken.
_HALVES = sorted(range(2, 13), key=lambda halves: abs(halves - 7))


class BurdenedRules(NamedTuple):
    habits: ForkedHabits
    burden: float


class ForkSearch:
    def __init__(self, rows: Decisions, values: Floats, card: bool) -> None:
        """`values` has the best play's value in each state."""
        self._rows = rows
        self._values = values
        self._card = card
        self._blunders = Blunders(rows, values)
        self._goes_high = _rows_going_high(rows)

    def best(self) -> BurdenedRules:
        high, low = self._only_the_best_face(HIGH), self._only_the_best_face(LOW)
        fork, _ = self._best_fork(high, low)
        goes_high = self._goes_high[fork]
        high = self._best_list(HIGH, other_list=low, other_rows=~goes_high)
        low = self._best_list(LOW, other_list=high, other_rows=goes_high)
        if not self._card:
            return self._joined(high, low)
        mirrored = [self._joined(high, high.mirrored()), self._joined(low.mirrored(), low)]
        return min(mirrored, key=lambda rules: rules.burden)

    def _only_the_best_face(self, direction: int) -> Habits:
        """Going high, the one line "keep every 6"."""
        rules = replace(self._rows.rules, direction=direction)
        best_face = Pick((best_first(rules)[0],))
        return Habits(rules, self._rows.counts_banked, (Habit(best_face),))

    def _best_list(self, direction: int, other_list: Habits, other_rows: Mask) -> Habits:
        """While the rows that the fork sends the other way are played by the other list."""
        other = OtherDirection(other_rows, self._rows.played(other_list))
        search = ListSearch(self._rows, self._values, direction, other)
        return search.best(CARD_LINES if self._card else MOST_IN_EACH_DIRECTION)

    def _best_fork(self, high: Habits, low: Habits) -> tuple[Fork, float]:
        """The fork, and the burden without the effort of the two lists."""
        if_high, if_low = self._rows.played(high), self._rows.played(low)

        def burden(fork: Fork) -> float:
            play = np.where(self._goes_high[fork], if_high, if_low)
            effort = PLAIN_LINE if fork.second_faces else 0  # counting those is one more line
            mean_worth = self._rows.mean(play, self._values)
            return settled(effort + self._blunders.fine(play) - mean_worth)

        fork = min(self._goes_high, key=burden)
        return fork, burden(fork)

    def _joined(self, high: Habits, low: Habits) -> BurdenedRules:
        fork, burden = self._best_fork(high, low)
        burden += total_effort(high) + (0 if self._card else total_effort(low))
        return BurdenedRules(ForkedHabits(fork, high, low, mirror=self._card), burden + FORK)


def _rows_going_high(rows: Decisions) -> dict[Fork, Mask]:
    """For every fork that a sheet may have, the rows that it sends high."""
    rules = rows.rules
    first_rolls = rows.with_hand(rules.dice)
    # Each is by how many dice a direction's best face must outnumber the other's on a first roll,
    # and whether the second-best faces settle a draw.
    openings = [(1, True)] + [(lead, False) for lead in range(1, rules.dice + 1)]
    found = {}
    for direction in (LOW, HIGH):
        for lead, second_faces in openings:
            opening = Fork(direction, lead, second_faces, halves=0)
            at_first = [opening.at_first(rules, roll) == HIGH for roll in rolls(rules.dice)]
            for halves in _HALVES:
                fork = opening._replace(halves=halves)
                found[fork] = fork.goes_high_later(rules.dice - rows.hand, rows.banked)
                found[fork][first_rolls] = at_first
    return found
