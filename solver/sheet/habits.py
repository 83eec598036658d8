"""Rules that a person can remember. The same data is played, and put into words."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solver.rules.dice import FACES, Dice
from solver.rules.turn import TurnRules


class Span(NamedTuple):
    """Whole numbers between two ends, either of which may be open."""

    least: int | None = None
    most: int | None = None

    def holds(self, number: Any) -> Any:
        """Of one number, or of each in an array."""
        least, most = (number if end is None else end for end in self)
        return (least <= number) & (number <= most)

    def moved(self, by: int) -> "Span":
        return Span(*(None if end is None else end + by for end in self))

    def taken_from(self, whole: int) -> "Span":
        return Span(*(None if end is None else whole - end for end in self[::-1]))


ANY = Span()


class Pick(NamedTuple):
    """Which dice to keep, beside those that must be."""

    faces: Dice
    just: int | None = None  # so many of them, or all
    only_one: int | None = None  # a face of which the roll may have no more than one
    given: int | None = None  # a face that must show; then only the first of `faces` that does

    def keep(self, rules: TurnRules, roll: Dice) -> Dice | None:
        """None if the roll has no such dice, or they would not be a legal keep."""
        wanted = [face for face in roll if face in self.faces]
        if self.given:
            if self.given not in roll:
                return None
            best = min(wanted, key=self.faces.index)
            wanted = [best] * wanted.count(best)
        if len(wanted) < (self.just or 1) or roll.count(self.only_one) > 1:
            return None
        keep = tuple(sorted(wanted[: self.just] + [face for face in roll if face in rules.forced]))
        return None if rules.objection(roll, keep) else keep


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
        return sum(span != ANY for span in self[1:]) + bool(self.pick.only_one)


@dataclass(frozen=True)
class Habits:
    """A policy: the first habit that applies, or else `last_resort`."""

    rules: TurnRules  # with the direction in which these habits go
    counts_banked: bool
    lines: tuple[Habit, ...]

    def __call__(self, roll: Dice, banked: int) -> Dice:
        counted = banked * self.counts_banked
        for pick, hand, left, points in self.lines:
            keep = pick.keep(self.rules, roll) if hand.holds(len(roll)) else None
            if (
                keep
                and left.holds(len(roll) - len(keep))
                and points.holds(self.rules.score(roll if left == ANY else keep) + counted)
            ):
                return keep
        return last_resort(self.rules, roll)

    def mirrored(self) -> "Habits":
        """With every die turned over. For a card's lines, whose only sums are of all the dice."""
        lines = tuple(
            line._replace(
                pick=line.pick._replace(faces=tuple(sorted(7 - face for face in line.pick.faces))),
                points=line.points.taken_from(7 * self.rules.dice),
            )
            for line in self.lines
        )
        return replace(
            self, rules=replace(self.rules, direction=-self.rules.direction), lines=lines
        )


class Fork(NamedTuple):
    """Whether to go high (1) or low (-1), where both ends pay."""

    way: int  # taken on a first roll if its best face outnumbers the other way's
    lead: int  # by so many dice
    seconds: bool  # whether, with as many of each, the second-best faces are counted
    halves: int  # later, go low if the dice set aside average less than so many half points

    def faces(self, rules: TurnRules) -> list[tuple[int, int]]:
        """The best face for `way` and the best against it; then the second best."""
        order = best_first(rules)[:: self.way * rules.direction]
        return [(order[n], order[-1 - n]) for n in range(2)]

    def at_first(self, rules: TurnRules, roll: Dice) -> int:
        first, second = (roll.count(one) - roll.count(other) for one, other in self.faces(rules))
        lead = second if self.seconds and not first else first
        return self.way if lead >= self.lead else -self.way

    def later(self, aside: Any, banked: Any) -> Any:
        """For so many dice set aside; or for arrays of both."""
        return 1 - 2 * (2 * banked < self.halves * aside)


@dataclass(frozen=True)
class TwoWays:
    """A policy: the fork picks a direction, and that direction's habits the keep."""

    fork: Fork
    high: Habits
    low: Habits
    mirror: bool = False  # whether `low` is told as the mirror of `high`

    def __call__(self, roll: Dice, banked: int) -> Dice:
        rules = self.high.rules
        aside = rules.dice - len(roll)
        way = self.fork.later(aside, banked) if aside else self.fork.at_first(rules, roll)
        return (self.high if way > 0 else self.low)(roll, banked)


ShortRules = Habits | TwoWays


def picks(rules: TurnRules) -> list[Pick]:
    """All that a habit may name."""
    faces = best_first(rules)
    if rules.one_face:
        return [Pick((face,)) for face in faces]
    good = [Pick(tuple(sorted(faces[: n + 1]))) for n in range(len(faces))]
    good += [Pick(pick.faces, only_one=faces[len(pick.faces) - 1]) for pick in good[1:4]]
    good += [Pick(tuple(faces), given=face) for face in faces[1:3]]
    return good + [Pick((faces[0],), count) for count in range(2, rules.dice - 1)]


def best_first(rules: TurnRules) -> list[int]:
    """The faces that a player is free to keep or not."""
    free = [face for face in FACES if face not in rules.forced]
    return sorted(free, key=lambda face: -rules.direction * rules.points[face - 1])


def last_resort(rules: TurnRules, roll: Dice) -> Dice:
    """The dice that must be kept; with none, the best die, or all of its face if they must go."""
    if forced := tuple(face for face in roll if face in rules.forced):
        return forced
    best = min(roll, key=best_first(rules).index)
    return (best,) * (roll.count(best) if rules.one_face else 1)
