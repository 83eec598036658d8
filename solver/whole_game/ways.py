"""A player who is described, such as `obvious:leader`, in place of one who plays perfectly.

The solver, the estimates, the sheet's prices and the simulation all take a player as a `Way`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from solver.errors import InputError
from solver.rules import Position, Rules, arguments
from solver.rules.base import Choice, checked_rules
from solver.rules.dice import Dice
from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats, Ints

HABITS = ("next", "previous", "leader", "weakest", "random", "mixed")  # whom a player hits

# A *view* is what a mover sees, as a row of numbers for each game. Where there is a choice after
# the turn, it is everyone's lives from the mover on, with a 0 at the end for each who is out.
Chooser = Callable[[Ints], Ints]  # from views, by total: a place among the rules' choices
Tips = Callable[[Ints], Floats]  # from views, the chance of each total


@dataclass(frozen=True, eq=False, repr=False)
class Way:
    """How one player keeps dice, and what they do after the turn."""

    name: str
    keep: Callable[[Dice, int], Dice] | None = None  # None for one who keeps at random
    # The chance of each total. It is worked out only if asked for, as a simulation needs none.
    evaluate: Callable[[], Mapping[int, Fraction]] = dict
    chooser: Chooser | None = None  # without one, the usual choice. Its `repr` must tell it apart
    habit: str | None = None  # it overrules the chooser's victims
    # A sheet's tips make its keeps depend on the position. These two then give the chances of the
    # totals in many views at once, and the exact way in one; `keep` and `evaluate` are the usual.
    tips: Tips | None = None  # its `repr` must tell it apart
    in_one_view: "Callable[[Sequence[int]], Way] | None" = None

    def __repr__(self) -> str:
        return self.key

    @cached_property
    def key(self) -> str:
        """The same for two ways that play alike, whatever their names."""
        if self.replies:
            return self.name
        habit = None if self.habit == "next" and not self.chooser else self.habit  # the usual one
        return repr((list(self.distribution.values()), self.chooser, habit, self.tips))

    @property
    def replies(self) -> bool:
        return self is REPLY

    @cached_property
    def distribution(self) -> Mapping[int, Fraction]:
        return self.evaluate()

    def at(self, view: Sequence[int]) -> "Way":
        """A way whose `keep` and `distribution` are those of this one, where it sees this."""
        return self.in_one_view(view) if self.in_one_view else self

    def totals(self, views: Ints) -> Floats:
        """(games, totals): the chance of each. One row stands for all games if they are alike."""
        return self.tips(views) if self.tips else self._usual_totals

    def choice_weights(self, rules: Rules, views: Ints) -> Floats:
        """(games, totals, choices): how often it makes each of the rules' choices at this table.

        Either of the first two sides has the length 1 if it makes no difference.
        """
        choices = rules.choices(views.shape[1])
        one_choice = np.eye(max(len(choices), 1))
        weights = one_choice[self.chooser(views) if self.chooser else np.zeros((1, 1), int)]
        if self.habit is None:
            return weights
        steals = views.shape[1] - 1  # one for each opponent, and they are the first choices
        stealing = weights[..., :steals].sum(axis=2, keepdims=True)
        by_victim = stealing * victim_weights(self.habit, views)[:, None, :]
        healing = np.broadcast_to(
            weights[..., steals:], (*by_victim.shape[:2], len(choices) - steals)
        )
        return np.concatenate([by_victim, healing], axis=2)

    def how_often(self, rules: Rules, lives: Sequence[int], total: int) -> dict[Choice, float]:
        """The same for one position and one total."""
        (by_total,) = self.choice_weights(rules, np.array([lives]))
        weights = by_total[keep_table(rules.turn).totals.index(total) if len(by_total) > 1 else 0]
        return dict(zip(rules.choices(len(lives)), weights.tolist(), strict=True))

    @cached_property
    def _usual_totals(self) -> Floats:
        return np.array([list(self.distribution.values())], float)


REPLY = Way("reply")  # the best reply to the others

Seats = tuple[Way, ...]  # in the order in which a position lists the players


def victim_weights(habit: str, lives: Ints) -> Floats:
    """(games, opponents): how often this habit hits each. Of equals, it hits who plays soonest.

    From the lives [9, 4, 7, 0], "leader" gives [0, 1, 0], and "random" [0.5, 0.5, 0].
    """
    opponents = lives[:, 1:]
    alive = (opponents > 0).sum(axis=1)
    if habit == "random":
        return np.asarray((opponents > 0) / alive[:, None])
    if habit == "mixed":
        parts = [victim_weights(one, lives) for one in ("leader", "weakest", "random")]
        return np.asarray(np.mean(parts, axis=0))
    if habit == "leader":
        victims = opponents.argmax(axis=1)
    elif habit == "weakest":
        victims = np.where(opponents > 0, opponents, opponents.max() + 1).argmin(axis=1)
    else:
        victims = alive - 1 if habit == "previous" else np.zeros_like(alive)
    return np.asarray(np.eye(opponents.shape[1])[victims])


class LineUps:
    """Numbers for the *line-ups* of a table: who is still in, in turn order from the mover.

    Line-ups whose players have the same ways, in the same order, share a number. So with three
    alike and one who replies, three players can be left in 4 line-ups, not 12.
    """

    def __init__(self, seats: Seats, line_ups: Iterable[tuple[int, ...]]) -> None:
        """Each line-up is a list of places among the `seats`."""
        self.examples: list[tuple[int, ...]] = []  # by number
        self._numbers: dict[tuple[str, ...], int] = {}
        for places in line_ups:
            keys = tuple([seats[place].key for place in places])
            if keys not in self._numbers:
                self._numbers[keys] = len(self.examples)
                self.examples.append(places)

    def __len__(self) -> int:
        return len(self.examples)

    def number(self, ways: Sequence[Way]) -> int | None:
        return self._numbers.get(tuple([way.key for way in ways]))


def like_the_others(seats: Seats) -> Seats:
    """With the others' commonest way in place of the reply; of equals, that of who plays sooner."""
    others = from_the_mover(seats, seats.index(REPLY))[1:]
    alike = Counter(way.key for way in others)
    commonest = max(others, key=lambda way: alike[way.key])
    return tuple(commonest if way.replies else way for way in seats)


def listed_seats(seats: object) -> list[object]:
    expected = "a list with a way of playing for each player"
    if isinstance(seats, Set):
        raise InputError(f"seats must be {expected}, not a set, which has no order")
    return arguments.listing("seats", seats, expected)


def start_for(rules: Rules, seats: object) -> Position:
    """The start of a game for as many players as a caller's list of seats has."""
    kind = checked_rules(rules).position
    return kind([kind.fresh] * max(len(listed_seats(seats)), 2))


def from_the_mover(seats: Seats, mover: int) -> Seats:
    return (*seats[mover:], *seats[:mover])
