"""The far tail of the steal chain, measured by splitting at restarts.

One chain in a billion makes 30 hits, so plain simulation sees none. Here a chain that restarts is
copied, as the referee left it, and every copy plays on to its end or its next restart. Each level
measures chances given that it was reached; their products are the chances of the whole chain.
"""

from collections import Counter
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np

from solver.games.tricet.referee import Steal
from solver.rules.dice import Dice, as_dice
from solver.simulation.bulk import running_count
from solver.simulation.dice_stream import DiceStream, Faces
from solver.simulation.fit import Fit, Group, fit
from solver.whole_game.arrays import Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.progress import Progress, part_of

LEVELS = 6  # with six dice, the last starts from 30 hits


class CutOff(Steal):
    """A wrong referee, for a control: no chain goes on after three rounds."""

    rounds = 3

    def play(self, roll: Dice) -> None:
        super().play(roll)
        if self.hits == self.rounds * self.rules.dice:
            self.hand = 0


class TailChance(NamedTuple):
    """The chance of so many hits in the whole chain, or of so many or more."""

    hits: int
    or_more: bool
    seen: float
    low: float
    high: float
    chance: Fraction  # as claimed

    @property
    def relative(self) -> float:
        """The furthest that the true chance can be from the claim, as a share of the claim."""
        return max(self.high / self.chance - 1, 1 - self.low / self.chance)


@dataclass(frozen=True)
class TailFit:
    levels: list[Fit]  # by restarts so far; the last cell of each is the next restart
    estimates: list[TailChance]

    @property
    def holds(self) -> bool:
        inside = (e.low <= e.chance <= e.high for e in self.estimates)
        return all(level.holds for level in self.levels) and all(inside)

    @property
    def trials(self) -> int:
        return sum(level.trials for level in self.levels)

    @property
    def unseen(self) -> float:
        return max(max(e.high - e.chance, e.chance - e.low) for e in self.estimates)

    def at_least(self, hits: int) -> TailChance:
        return next(e for e in self.estimates if e.or_more and e.hits == hits)


def split(steal: Steal, dice: DiceStream, copies: int, progress: Progress) -> list[Counter[int]]:
    """For each level reached, how many copies left it with each number of hits in all."""
    levels: list[Counter[int]] = []
    while len(levels) < LEVELS:
        goal = (len(levels) + 1) * steal.rules.dice
        left = _play(steal, goal, dice, copies, part_of(progress, len(levels) / LEVELS, 1 / LEVELS))
        levels.append(Counter())
        for state, count in left:
            levels[-1][state.hits] += count
        if not levels[-1][goal]:
            break
        # Every restart leaves the referee in the same state, so one stands for all.
        (steal,) = (state for state, _ in left if state.hits == goal)
    return levels


def tail_fit(
    levels: list[Counter[int]], dice: int, at_least: Callable[[int], Fraction], false_alarms: float
) -> TailFit:
    """Test the levels against the claimed chances of so many hits or more."""
    fits: list[Fit] = []
    estimates: list[TailChance] = []
    restarts: list[Group] = []
    for start, counts in zip(range(0, LEVELS * dice, dice), levels, strict=False):
        if not (reached := at_least(start)):
            break  # the level before saw what the claim rules out
        goal = start + dice
        claims = {hits: at_least(hits) - at_least(hits + 1) for hits in range(start, goal)}
        claims[goal] = at_least(goal)  # the next restart, and all that follows it
        given = {hits: chance / reached for hits, chance in claims.items()}
        fits.append(fit(counts, given, false_alarms / LEVELS, open_ended=True, pooled=False))
        for cell in fits[-1].cells:
            path = [*restarts, cell]  # its chance is the product of these
            seen = prod(step.count / counts.total() for step in path)
            low, high = prod(step.low for step in path), prod(step.high for step in path)
            more = cell.last is None
            estimates.append(TailChance(cell.first, more, seen, low, high, claims[cell.first]))
        restarts.append(fits[-1].cells[-1])
    return TailFit(fits, estimates)


def _play(
    start: Steal, goal: int, dice: DiceStream, copies: int, progress: Progress
) -> list[tuple[Steal, int]]:
    """The states in which copies of `start` ended or made `goal` hits, and how many did so."""
    # The referee is asked once what follows each roll in each state; the loop looks that up.
    states, places = [start], {_key(start): 0}
    hands, following = [], []  # by state: the dice to roll, and the next state by their hits
    for state in states:  # which grows as new ones are found
        hands.append(state.hand if state.hits < goal else 0)
        following.append([0] * (start.rules.dice + 1))
        if not hands[-1]:
            continue
        blank = state.number % 6 + 1
        for hits in range(state.hand + 1):
            after = copy(state)
            after.play(as_dice([state.number] * hits + [blank] * (state.hand - hits)))
            if _key(after) not in places:
                places[_key(after)] = len(states)
                states.append(after)
            following[-1][hits] = places[_key(after)]

    ends = np.zeros(len(states), np.int64)
    tables = np.array(hands, np.int64), np.array(following, np.int64)
    dice.feed(lambda faces, n: _walk(faces, start.number, *tables, n, ends), copies, progress)
    return [(state, count) for state, count in zip(states, ends.tolist(), strict=True) if count]


def _key(steal: Steal) -> tuple[object, ...]:
    return tuple(vars(steal).values())


@compiled
def _walk(
    faces: Faces, number: int, hands: Ints, following: Ints, trials: int, ends: Ints
) -> tuple[int, int]:
    """Count `ends` while the faces last, and return the copies done and the faces used."""
    used = 0
    before = running_count(faces, number)
    for trial in range(trials):
        at, state = used, 0
        while hands[state]:
            end = at + hands[state]
            if end > len(faces):
                return trial, used
            at, state = end, following[state, before[end] - before[at]]
        ends[state] += 1
        used = at
    return trials, used
