"""What best play can bring about, whichever of its equally good keeps it picks.

Our own distribution of totals follows our rules for ties. Another optimal strategy has its own. To
bound them all, we solve the turn again for a new goal, such as the chance of one total, allowing
only the keeps that are best for the real one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from solver.rules.table import RollSet, keep_table
from solver.simulation.fit import Fit, Group, fit
from solver.verify.setting import Setting

EXPLAINED = "This is not what our own rules for ties give, but other equally good keeps explain it."


class BestMoves(NamedTuple):
    """For some of the rolls in one state."""

    ways: int  # in which those rolls fall
    successors: tuple[int, ...]  # the equally good states that their best keeps lead to


class BestPlays:
    """`outcome` says under which number a total is counted."""

    def __init__(self, setting: Setting, outcome: Callable[[int], int]) -> None:
        self._setting = setting
        self._table = keep_table(setting.rules.turn)
        self._outcomes = [outcome(total) for total in self._table.totals]  # by final state
        self._opening = len(self._table.states) - 1

    @property
    def differ(self) -> bool:
        """Whether best play ever has a choice."""
        every = (moves for state in self._best_moves.values() for moves in state)
        return any(len(moves.successors) > 1 for moves in every)

    @property
    def nearly_any(self) -> bool:
        """Whether most other keeps from a first roll are as good as the best one."""
        hand = self._table.hands[self._setting.rules.dice]
        others = sum(hand.ways(move.rolls) for move in hand.moves) - hand.ways(hand.every_roll)
        as_good = sum(ways * (len(tied) - 1) for ways, tied in self._moves_from(self._opening))
        return 2 * as_good > others

    def chance_range(self, outcomes: Collection[int]) -> tuple[Fraction, Fraction]:
        """The least and the greatest chance of ending with one of these."""
        return self.mean_range({n: Fraction(n in outcomes) for n in self._outcomes})

    def mean_range(self, worths: Mapping[int, Fraction]) -> tuple[Fraction, Fraction]:
        """The same for the mean of any worth of the outcomes."""
        whole = self._table.denominator * lcm(*(worth.denominator for worth in worths.values()))

        def extreme(pick: Callable[[list[int]], int]) -> Fraction:
            # Each is a mean times `whole`, and so a whole number.
            means = {state: int(worths[n] * whole) for state, n in enumerate(self._outcomes)}
            for state, moves in self._best_moves.items():
                total = sum(n * pick([means[after] for after in tied]) for n, tied in moves)
                means[state] = total // 6 ** self._table.states[state].dice
            return Fraction(means[self._opening], whole)

        return extreme(min), extreme(max)

    def highest_mean(self, worth: Callable[[int], float]) -> float:
        """Of any worth of the outcomes, in floating point."""
        means = dict(enumerate(map(worth, self._outcomes)))
        for state, moves in self._best_moves.items():
            total = sum(n * max([means[after] for after in tied]) for n, tied in moves)
            means[state] = total / 6 ** self._table.states[state].dice
        return means[self._opening]

    @cached_property
    def mixed_chances(self) -> dict[int, float]:
        """The chance of each outcome if tied keeps are picked at random.

        It is above 0 for every outcome that any best play can reach.
        """
        reach: dict[int, float] = defaultdict(float, {self._opening: 1.0})
        for state, moves in reversed(self._best_moves.items()):
            for ways, tied in moves:
                chance = reach[state] * ways / 6 ** self._table.states[state].dice
                for after in tied:
                    reach[after] += chance / len(tied)
        chances: dict[int, float] = defaultdict(float)
        for state, outcome in enumerate(self._outcomes):
            chances[outcome] += reach[state]
        return dict(chances)

    def fit(self, counts: Mapping[int, int], false_alarms: float) -> Fit:
        """The test of these counts, with each group held to the nearest chance that it can have."""
        test = fit(counts, self.mixed_chances, false_alarms)

        def nearest(group: Group) -> Group:
            if group.fits or not group.chance:
                return group
            last = group.first if group.last is None else group.last
            least, most = self.chance_range(range(group.first, last + 1))
            return replace(group, chance=min(max(Fraction(group.count, test.trials), least), most))

        cells = list(map(nearest, test.cells))
        if not all(cell.fits for cell in cells):
            return replace(test, cells=cells, sums=[])  # it has failed, so spare their solves
        return replace(test, cells=cells, sums=list(map(nearest, test.sums)))

    @cached_property
    def _values(self) -> list[Fraction]:
        """By state; the higher, the better."""
        turn = self._setting.turn
        return [turn.goal.sense * turn.all_values[state] for state in self._table.states]

    @cached_property
    def _best_moves(self) -> dict[int, list[BestMoves]]:
        """For each state that best play can reach, by its number: those with fewer dice first."""
        found: dict[int, list[BestMoves]] = {}
        reached = {self._opening}
        for state in reversed(range(len(self._outcomes), len(self._table.states))):
            if state in reached:
                found[state] = list(self._moves_from(state))
                reached.update(after for moves in found[state] for after in moves.successors)
        return dict(reversed(found.items()))

    def _moves_from(self, state: int) -> Iterator[BestMoves]:
        hand = self._table.hands[self._table.states[state].dice]
        moves = zip(self._table.successors[state], hand.moves, strict=True)
        # The rolls, parted by which successors are best for them. Those under () have none yet.
        parts: dict[tuple[int, ...], RollSet] = {(): hand.every_roll}
        values, slack = self._values, self._setting.slack
        for after, move in sorted(moves, key=lambda pair: values[pair[0]], reverse=True):
            for tied, rolls in list(parts.items()):
                allowing = rolls & move.rolls
                if allowing and (not tied or values[tied[0]] - values[after] <= slack):
                    parts[tied] = rolls ^ allowing
                    parts[*tied, after] = allowing
        return (BestMoves(hand.ways(rolls), tied) for tied, rolls in parts.items() if rolls)
