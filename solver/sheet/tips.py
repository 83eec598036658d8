"""Keeps that depend on how the game stands, and a reader who follows them.

A *tip* is a habit with a `When`, and comes before the usual habits: "Opponent on at most 3 lives
and a sum of 31 or more in all? Keep everything."
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from solver.rules.turn import TurnRules
from solver.sheet.decisions import Decisions
from solver.sheet.habits import Habit, ShortRules
from solver.sheet.safeguard import Safeguard
from solver.sheet.when import Figures, When, fits
from solver.whole_game.arrays import Floats, Ints, Mask


class Tip(NamedTuple):
    when: When
    habit: Habit  # it always counts the points banked
    relative: bool = False  # whether its points are counted from the score to beat

    def against(self, to_beat: int) -> Habit:
        """As a plain habit. Against 7, "1 under the score or better" is "6 or less"."""
        if not self.relative:
            return self.habit
        return self.habit._replace(points=self.habit.points.moved(to_beat))


class Situations(NamedTuple):
    """How the game stands in each of many turns."""

    figures: Figures
    tipped: Mask  # the turns that tips are for
    to_beat: Ints | None = None  # in a game that has a score to beat
    lives: Ints | None = None  # the mover's, in a game that has lives

    @property
    def to_beat_or_zero(self) -> Ints:
        return np.zeros(len(self.tipped), np.int64) if self.to_beat is None else self.to_beat


class TipGroup(NamedTuple):
    """Turns that are all played alike."""

    turns: Mask
    to_beat: int
    habits: tuple[Habit, ...]  # of the tips that are in force


def tip_groups(tips: Sequence[Tip], situations: Situations) -> list[TipGroup]:
    """The turns, grouped by the score to beat and by which tips are in force."""
    in_force = [fits(tip.when, situations.figures) & situations.tipped for tip in tips]
    described = np.column_stack([situations.to_beat_or_zero, *in_force])
    distinct, group_of_turn = np.unique(described, axis=0, return_inverse=True)
    groups = []
    for number, (to_beat, *flags) in enumerate(distinct.tolist()):
        habits = tuple(tip.against(to_beat) for tip, on in zip(tips, flags, strict=True) if on)
        groups.append(TipGroup(group_of_turn.ravel() == number, to_beat, habits))
    return groups


class SheetReader:
    """Someone who follows the short rules, after any tips, and any safeguard above all."""

    def __init__(
        self, rules: TurnRules, habits: ShortRules, safeguard: Safeguard | None = None
    ) -> None:
        self.habits = habits
        self._rows = Decisions(rules, counts_banked=True)
        self._usual = self._rows.played(habits)
        self._applies = cache(self._rows.applies)
        self._guarded = (
            safeguard.on_rows(self._rows, habits) if safeguard else lambda after: [after]
        )
        self.totals_with = cache(lambda first: self._rows.totals(self._playing(first)))
        self._by_lives = cache(self._totals_by_lives)

    def totals(self, tips: Sequence[Tip], situations: Situations) -> Floats:
        """(turns, totals): the chance of each."""
        chances = np.empty((len(situations.tipped), len(self._rows.table.totals)))
        for group in tip_groups(tips, situations):
            by_lives = self._by_lives(group.habits)
            lives = 1 if situations.lives is None else situations.lives[group.turns]
            chances[group.turns] = by_lives[np.minimum(lives, len(by_lives)) - 1]
        return chances

    def totals_on(self, lives: Ints) -> Floats:
        """The same with no tips, where only the mover's lives matter."""
        by_lives = self._by_lives(())
        return np.asarray(by_lives[np.minimum(lives, len(by_lives)) - 1])

    def _totals_by_lives(self, first: tuple[Habit, ...]) -> Floats:
        """From 1 life up. The last row holds for any more."""
        return np.array(list(map(self._rows.totals, self._guarded(self._playing(first)))))

    def _playing(self, first: tuple[Habit, ...]) -> Ints:
        """The way of playing, if these habits come before the usual ones."""
        after = self._usual
        for habit in reversed(first):  # so that the first to apply has the last word
            after = np.where(self._applies(habit), self._rows.picked(habit.pick).after, after)
        return after
