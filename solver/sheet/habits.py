"""Rules that a person can remember. The same data is played, and put into words.

A *habit* is one line of a sheet: "Rolled three dice or fewer and any 5 or 6? Keep every 5 and 6."
A *direction* is whether the turn is played for a high total or a low one. Where both ends pay, a
*fork* picks the direction, and each direction has its own habits.
"""

from dataclasses import dataclass, replace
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


ANY = Span()


class Pick(NamedTuple):
    """Which dice to keep, beside those that must be. `Pick((5, 6))` is every 5 and 6."""

    faces: Dice
    just: int | None = None  # so many of them; None for all
    only_one: int | None = None  # a face of which the roll may have no more than one
    given: int | None = None  # a face that must show; then only the first of `faces` that does

    def keep(self, rules: TurnRules, roll: Dice) -> Dice | None:
        """None if the roll has no such dice, or they would not be a legal keep."""
        if self.given and self.given not in roll:
            return None
        if self.only_one and roll.count(self.only_one) > 1:
            return None
        wanted = [face for face in roll if face in self.faces]
        if self.given:
            best = min(wanted, key=self.faces.index)
            wanted = [face for face in wanted if face == best]
        if len(wanted) < (self.just or 1):
            return None
        forced = [face for face in roll if face in rules.forced]
        keep = tuple(sorted(wanted[: self.just] + forced))
        return None if rules.objection(roll, keep) else keep

    def mirrored(self) -> "Pick":
        return self._replace(faces=tuple(sorted(7 - face for face in self.faces)))


class Habit(NamedTuple):
    """A pick, and when to make it."""

    pick: Pick
    hand: Span = ANY  # dice rolled
    left: Span = ANY  # dice left after the keep
    # Of the keep if `left` is named, and else of the whole roll; with those banked, unless the
    # objective ignores them.
    points: Span = ANY

    @property
    def conditions(self) -> int:
        """How many things the line asks, beside its faces."""
        named = [span for span in (self.hand, self.left, self.points) if span != ANY]
        return len(named) + 1 if self.pick.only_one else len(named)

    def keep(self, rules: TurnRules, roll: Dice, banked: int) -> Dice | None:
        """None if the answer to the line's question is no."""
        if not self.hand.holds(len(roll)):
            return None
        keep = self.pick.keep(rules, roll)
        if not keep or not self.left.holds(len(roll) - len(keep)):
            return None
        added_up = roll if self.left == ANY else keep
        return keep if self.points.holds(banked + rules.score(added_up)) else None


@dataclass(frozen=True)
class Habits:
    """A policy: the first habit that applies, or else `last_resort`."""

    rules: TurnRules  # with the direction in which these habits go
    counts_banked: bool
    lines: tuple[Habit, ...]

    def __call__(self, roll: Dice, banked: int) -> Dice:
        counted = banked if self.counts_banked else 0
        for habit in self.lines:
            keep = habit.keep(self.rules, roll, counted)
            if keep:
                return keep
        return last_resort(self.rules, roll)

    def mirrored(self) -> "Habits":
        """With every die turned over. For a card's lines, whose only sums are of all the dice."""
        both_sides = 7 * self.rules.dice
        lines = tuple(
            line._replace(pick=line.pick.mirrored(), points=line.points.taken_from(both_sides))
            for line in self.lines
        )
        rules = replace(self.rules, direction=-self.rules.direction)
        return Habits(rules, self.counts_banked, lines)


class Fork(NamedTuple):
    """Whether to go high or low.

    `Fork(LOW, 1, False, 7)` reads: "On the first roll, go low with more 1s than 6s, and else high.
    Later, go low if the dice set aside average under 3.5."
    """

    direction: int  # taken on a first roll if its best face outnumbers the other direction's
    lead: int  # by so many dice
    seconds: bool  # whether, with as many of each, the second-best faces are counted
    halves: int  # later, go low if the dice set aside average less than so many half points

    def rival_faces(self, rules: TurnRules) -> tuple[tuple[int, int], tuple[int, int]]:
        """The best face for `direction` and the best against it; then the second best."""
        order = best_first(replace(rules, direction=self.direction))
        return (order[0], order[-1]), (order[1], order[-2])

    def at_first(self, rules: TurnRules, roll: Dice) -> int:
        """The direction for a first roll."""
        (best, worst), (second_best, second_worst) = self.rival_faces(rules)
        lead = roll.count(best) - roll.count(worst)
        if lead == 0 and self.seconds:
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
        rules = self.high.rules
        aside = rules.dice - len(roll)
        if aside == 0:
            goes_high = self.fork.at_first(rules, roll) == HIGH
        else:
            goes_high = self.fork.goes_high_later(aside, banked)
        return self.high(roll, banked) if goes_high else self.low(roll, banked)


ShortRules = Habits | ForkedHabits


def picks(rules: TurnRules) -> list[Pick]:
    """All that a habit may name."""
    faces = best_first(rules)
    if rules.one_face:
        return [Pick((face,)) for face in faces]
    # Going high, these are the 6s, then the 5s and 6s, and so on.
    best_faces = [Pick(tuple(sorted(faces[: n + 1]))) for n in range(len(faces))]
    worst_only_once = [best_faces[n]._replace(only_one=faces[n]) for n in (1, 2, 3)]
    best_face_shown = [Pick(tuple(faces), given=face) for face in faces[1:3]]
    some_of_the_best = [Pick((faces[0],), just=count) for count in range(2, rules.dice - 1)]
    return best_faces + worst_only_once + best_face_shown + some_of_the_best


def best_first(rules: TurnRules) -> list[int]:
    """The faces that a player is free to keep or not."""
    free = [face for face in FACES if face not in rules.forced]
    return sorted(free, key=lambda face: -rules.direction * rules.points[face - 1])


def last_resort(rules: TurnRules, roll: Dice) -> Dice:
    """The dice that must be kept; with none, the best die, or all of its face if they must go."""
    forced = tuple(face for face in roll if face in rules.forced)
    if forced:
        return forced
    best = min(roll, key=best_first(rules).index)
    if rules.one_face:
        return tuple(face for face in roll if face == best)
    return (best,)
