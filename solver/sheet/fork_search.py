"""The search for short rules where both ends pay: a fork, and a list for each direction.

It starts from keeping one face in each direction, and finds the best fork for that. Then each
direction's list is searched on the rolls that the fork sends it, and the fork is chosen again.
A card has room for only one list, so the other is its mirror.
"""

from dataclasses import replace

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

# The averages at which a fork may turn, in half points. Of equals, that nearest 3.5 is taken.
_HALVES = sorted(range(2, 13), key=lambda halves: abs(halves - 7))


class ForkSearch:
    def __init__(self, rows: Decisions, values: Floats, card: bool) -> None:
        self._rows = rows
        self._values = values
        self._card = card
        self._blunders = Blunders(rows, values)
        self._goes_high = _rows_going_high(rows)

    def best(self) -> tuple[ForkedHabits, float]:
        """The rules, and their burden as `list_search.py` counts it."""
        high, low = self._only_the_best_face(HIGH), self._only_the_best_face(LOW)
        fork, _ = self._best_fork(high, low)
        goes_high = self._goes_high[fork]
        high = self._best_list(HIGH, OtherDirection(~goes_high, self._rows.played(low)))
        low = self._best_list(LOW, OtherDirection(goes_high, self._rows.played(high)))
        if not self._card:
            return self._joined(high, low)
        mirrored = [self._joined(high, high.mirrored()), self._joined(low.mirrored(), low)]
        return min(mirrored, key=lambda option: option[1])

    def _only_the_best_face(self, direction: int) -> Habits:
        rules = replace(self._rows.rules, direction=direction)
        best_face = Pick((best_first(rules)[0],))
        return Habits(rules, self._rows.counts_banked, (Habit(best_face),))

    def _best_list(self, direction: int, other: OtherDirection) -> Habits:
        search = ListSearch(self._rows, self._values, direction, other)
        return search.best(CARD_LINES if self._card else MOST_IN_EACH_DIRECTION)

    def _best_fork(self, high: Habits, low: Habits) -> tuple[Fork, float]:
        """The fork, and the burden without the effort of the two lists."""
        after_high, after_low = self._rows.played(high), self._rows.played(low)

        def burden(fork: Fork) -> float:
            after = np.where(self._goes_high[fork], after_high, after_low)
            second_faces = PLAIN_LINE if fork.second_faces else 0
            fine = self._blunders.fine(after)
            return settled(second_faces + fine - self._rows.mean(after, self._values))

        fork = min(self._goes_high, key=burden)
        return fork, burden(fork)

    def _joined(self, high: Habits, low: Habits) -> tuple[ForkedHabits, float]:
        fork, burden = self._best_fork(high, low)
        burden += total_effort(high) + (0 if self._card else total_effort(low))
        return ForkedHabits(fork, high, low, mirror=self._card), burden + FORK


def _rows_going_high(rows: Decisions) -> dict[Fork, Mask]:
    """For every fork that a sheet may have."""
    rules = rows.rules
    first_rolls = rows.with_hand(rules.dice)
    # Each is a lead, and whether the second-best faces settle a draw.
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
