"""Rules that a person can remember. The same data is played, and put into words."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.rules.dice import FACES, Dice
from solver.rules.turn import TurnRules


class Span(NamedTuple):
    """Whole numbers between two ends, either of which may be open."""

    least: int | None = None
    most: int | None = None

    def holds(self, number: int) -> bool:
        too_few = self.least is not None and number < self.least
        return not too_few and (self.most is None or number <= self.most)


ANY = Span()


class Pick(NamedTuple):
    """Which dice to keep, beside those that must be."""

    faces: Dice
    just: int | None = None  # so many of them, or all
    only_one: int | None = None  # a face of which the roll may have no more than one

    def keep(self, rules: TurnRules, roll: Dice) -> Dice | None:
        """None if the roll has no such dice, or they would not be a legal keep."""
        wanted = [face for face in roll if face in self.faces]
        if len(wanted) < (self.just or 1) or roll.count(self.only_one) > 1:
            return None
        keep = tuple(sorted(wanted[: self.just] + [face for face in roll if face in rules.forced]))
        return None if rules.objection(roll, keep) else keep


class Habit(NamedTuple):
    """A pick, and when to make it."""

    pick: Pick
    hand: Span = ANY  # dice rolled
    left: Span = ANY  # dice left after the keep
    points: Span = ANY  # of the keep, with those banked unless the objective ignores them


@dataclass(frozen=True)
class Habits:
    """A policy: the first habit that applies, or else `last_resort`."""

    rules: TurnRules
    counts_banked: bool
    lines: tuple[Habit, ...]

    def __call__(self, roll: Dice, banked: int) -> Dice:
        for pick, hand, left, points in self.lines:
            keep = pick.keep(self.rules, roll) if hand.holds(len(roll)) else None
            if (
                keep
                and left.holds(len(roll) - len(keep))
                and points.holds(self.rules.score(keep) + banked * self.counts_banked)
            ):
                return keep
        return last_resort(self.rules, roll)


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
