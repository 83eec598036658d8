"""Rules that a person can remember. The same data is played, and put into words.

A *habit* is one line of a sheet: "Rolled three dice or fewer and any 5 or 6? Keep every 5 and 6."
A *chart* holds the habits that differ only in the number of dice rolled and the faces to keep.
A *direction* is whether the turn is played for a high total or a low one. Where both ends pay, a
*fork* picks the direction, and each direction has its own habits.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from solver.rules.dice import FACES, Dice
from solver.rules.turn import TurnRules

HIGH, LOW = 1, -1  # the directions


class Span(NamedTuple):
    """Whole numbers between two ends, either of which may be open."""

    least: int | None = None
    most: int | None = None

    def holds(self, number: Any) -> Any:
        """Whether it includes a number, or each number in an array."""
        least = number if self.least is None else self.least
        most = number if self.most is None else self.most
        return (least <= number) & (number <= most)

    def moved(self, by: int) -> "Span":
        least = None if self.least is None else self.least + by
        most = None if self.most is None else self.most + by
        return Span(least, most)

    def taken_from(self, whole: int) -> "Span":
        """`whole` less each number: "32 or more" taken from 42 is "10 or less"."""
        least = None if self.most is None else whole - self.most
        most = None if self.least is None else whole - self.least
        return Span(least, most)


ANY, NONE_LEFT = Span(), Span(0, 0)


class Pick(NamedTuple):
    """Which dice to keep, beside those that must be. `Pick((5, 6))` is every 5 and 6."""

    faces: Dice

    def keep(self, rules: TurnRules, roll: Dice) -> Dice | None:
        """None if the roll has no such dice, or they would not be a legal keep."""
        return _picked(self.faces, rules, roll)

    def mirrored(self) -> "Pick":
        return Pick(tuple(sorted(7 - face for face in self.faces)))


@lru_cache(maxsize=1 << 15)  # each roll is asked about again for every sum banked
def _picked(faces: Dice, rules: TurnRules, roll: Dice) -> Dice | None:
    wanted = [face for face in roll if face in faces]
    if not wanted:
        return None
    keep = tuple(sorted(wanted + [face for face in roll if face in rules.forced]))
    return None if rules.objection(roll, keep) else keep


class Habit(NamedTuple):
    """A pick, and when to make it."""

    pick: Pick
    rolled: Span = ANY  # how many dice were rolled
    left: Span = ANY  # dice left after the keep
    points: Span = ANY  # of the keep; with those banked, unless the objective ignores them

    @property
    def conditions(self) -> int:
        """How many things the line asks, beside its faces."""
        return sum(span != ANY for span in (self.rolled, self.left, self.points))

    def keep(self, rules: TurnRules, roll: Dice, banked: int) -> Dice | None:
        """None if the answer to the line's question is no."""
        if not self.rolled.holds(len(roll)):
            return None
        keep = self.pick.keep(rules, roll)
        if not keep or not self.left.holds(len(roll) - len(keep)):
            return None
        return keep if self.points.holds(banked + rules.score(keep)) else None


@dataclass(frozen=True)
class Habits:
    """A policy: the first line that applies, or else the chart, or else `last_resort`."""

    rules: TurnRules  # with the direction in which these habits go
    counts_banked: bool
    lines: tuple[Habit, ...] = ()
    chart: tuple[Pick | None, ...] = ()  # for two dice rolled, three and so on; or empty

    @cached_property
    def charted(self) -> tuple[Habit, ...]:
        """The chart as habits, from the most dice down. Neighbours with one pick share a habit."""
        found = []
        for pick, run in groupby(enumerate(self.chart, 2), key=lambda entry: entry[1]):
            counts = [dice for dice, _ in run]
            least = counts[0] if counts[0] > 2 else None  # a last die is kept whatever it shows
            most = counts[-1] if counts[-1] < self.rules.dice else None
            if pick:
                found.append(Habit(pick, Span(least, most)))
        return tuple(reversed(found))

    def deciding(self, roll: Dice, banked: int) -> "Habits":
        """The habits that decide this roll."""
        return self

    def __call__(self, roll: Dice, banked: int) -> Dice:
        counted = banked if self.counts_banked else 0
        for habit in self.lines + self.charted:
            keep = habit.keep(self.rules, roll, counted)
            if keep:
                return keep
        return last_resort(self.rules, roll)

    def mirrored(self) -> "Habits":
        """With every die turned over. A line's only sums are of all the dice."""
        tops_and_bottoms = 7 * self.rules.dice
        lines = tuple(
            line._replace(
                pick=line.pick.mirrored(), points=line.points.taken_from(tops_and_bottoms)
            )
            for line in self.lines
        )
        rules = replace(self.rules, direction=-self.rules.direction)
        chart = tuple(pick.mirrored() if pick else None for pick in self.chart)
        return Habits(rules, self.counts_banked, lines, chart)


class Fork(NamedTuple):
    """Whether to go high or low.

    `Fork(LOW, 1, False, 7)` reads: "On the first roll, go low with more 1s than 6s, and else high.
    Later, go low if the dice set aside average under 3.5."
    """

    direction: int  # taken on a first roll if its best face outnumbers the other direction's
    lead: int  # by so many dice
    second_faces: bool  # whether, with as many of each, the second-best faces are counted
    halves: int  # later, go low if the dice set aside average less than so many half points

    def rival_faces(self, rules: TurnRules) -> tuple[tuple[int, int], tuple[int, int]]:
        """The best face for `direction` and the best against it; then the second best."""
        order = best_first(replace(rules, direction=self.direction))
        return (order[0], order[-1]), (order[1], order[-2])

    def at_first(self, rules: TurnRules, roll: Dice) -> int:
        """The direction for a first roll."""
        (best, worst), (second_best, second_worst) = self.rival_faces(rules)
        lead = roll.count(best) - roll.count(worst)
        if lead == 0 and self.second_faces:
            lead = roll.count(second_best) - roll.count(second_worst)
        return self.direction if lead >= self.lead else -self.direction

    def goes_high_later(self, aside: Any, banked: Any) -> Any:
        """With so many dice set aside; or for arrays of both."""
        return 2 * banked >= self.halves * aside


@dataclass(frozen=True)
class ForkedHabits:
    """A policy: the fork picks a direction, and that direction's habits the keep."""

    fork: Fork
    high: Habits
    low: Habits
    mirror: bool = False  # whether `low` is told as the mirror of `high`

    def __call__(self, roll: Dice, banked: int) -> Dice:
        return self.deciding(roll, banked)(roll, banked)

    def deciding(self, roll: Dice, banked: int) -> Habits:
        """The habits that decide this roll."""
        rules = self.high.rules
        aside = rules.dice - len(roll)
        if aside == 0:
            goes_high = self.fork.at_first(rules, roll) == HIGH
        else:
            goes_high = self.fork.goes_high_later(aside, banked)
        return self.high if goes_high else self.low


ShortRules = Habits | ForkedHabits


def picks(rules: TurnRules) -> list[Pick]:
    """All that a habit may name."""
    faces = best_first(rules)
    if rules.one_face:
        return [Pick((face,)) for face in faces]
    # Going high, these are the 6s, then the 5s and 6s, and so on.
    return [Pick(tuple(sorted(faces[: n + 1]))) for n in range(len(faces))]


def best_first(rules: TurnRules) -> list[int]:
    """The faces that a player is free to keep or not."""
    free = [face for face in FACES if face not in rules.forced]
    return sorted(free, key=lambda face: -rules.direction * rules.points[face - 1])


def last_resort(rules: TurnRules, roll: Dice) -> Dice:
    """The dice that must be kept; with none, the best die."""
    forced = tuple(face for face in roll if face in rules.forced)
    if forced:
        return forced
    return one_of(rules, min(roll, key=best_first(rules).index), roll)


def one_of(rules: TurnRules, face: int, roll: Dice) -> Dice:
    """One die of this face, or all of them if they must go together; none if it was not rolled."""
    dice = tuple(one for one in roll if one == face)
    return dice if rules.one_face else dice[:1]
