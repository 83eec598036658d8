"""The best plan for one turn, in integers.

V(n, b) is the value with n dice to roll and b points banked:

    V(0, b) = worth(b)
    V(n, b) = mean over rolls of the max over legal keeps k of V(n − len(k), b + points(k))

No keep is empty, so one pass up from n = 0 is enough. We never loop over rolls: the moves are put
in order of value, and each in turn claims all the rolls that allow it and are still unclaimed.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import mul
from typing import NamedTuple

from solver.rules.dice import Dice
from solver.rules.table import Hand, Keep, KeepTable, Picker, RollSet, picker


class Shares(NamedTuple):
    """How often each move is played in one state."""

    played: Picker  # from a figure for every move, picks those of the moves that are played
    ways: tuple[int, ...]  # to roll so that each of them is


class Plan:
    """The play that maximises the mean worth of the final total.

    `worths` has an integer for each of `table.totals`. Values and chances are numerators over
    `table.denominator`. Values closer than the relative `tolerance` count as tied, which is for
    worths that came from floating point. Without `for_points` the mean total settles no ties, which
    is quicker where only the value is wanted.
    """

    def __init__(
        self,
        table: KeepTable,
        worths: Sequence[int],
        tolerance: Fraction = Fraction(0),
        for_points: bool = True,
    ) -> None:
        self.table = table
        self.values = values = [worth * table.denominator for worth in worths]
        # Beside each state's value goes its mean total, which settles ties.
        if for_points:
            means = [merit * table.denominator for merit in table.merits]
        else:  # any fixed order will do
            means = list(range(len(table.states)))
        self._shares: dict[int, Shares] = {}
        self.ranks: dict[int, list[int]] = {}  # by dice in hand: of all states with fewer
        for dice, hand in table.hands.items():
            levelled = _levelled(values, tolerance) if tolerance else values
            self.ranks[dice] = ranks = _ranks(table, levelled, means)
            throws = 6**dice
            for state in table.layers[dice]:
                after = table.after[state]
                played, ways = self._shares[state] = _shares(hand, after(ranks))
                # Exact: a value with n dice in hand has used at most 6^(1 + … + n) of the scale.
                values.append(sum(map(mul, ways, played(after(values)))) // throws)
                if for_points:
                    means.append(sum(map(mul, ways, played(after(means)))) // throws)

    @cached_property
    def reach(self) -> list[int]:
        """The chance of passing through each state; for the final totals, their distribution."""
        return self.reach_from(len(self.table.states) - 1)

    def reach_from(self, start: int) -> list[int]:
        """The same, for a turn that has come to this state."""
        table = self.table
        reach = [0] * len(table.states)
        reach[start] = table.denominator
        for state in range(start, len(table.totals) - 1, -1):
            one_way = reach[state] // 6 ** table.states[state].dice
            if one_way:
                for successor, ways in self.steps(state):
                    reach[successor] += one_way * ways
        return reach

    def steps(self, state: int) -> Iterator[tuple[int, int]]:
        """Each state that the plan's keeps lead to, and in how many ways the dice can fall so."""
        played, ways = self._shares[state]
        return zip(played(self.table.successors[state]), ways, strict=True)

    def ranked_keeps(self, state: int) -> list[Keep]:
        """Every keep that some roll allows in this state, best first."""
        dice = self.table.states[state].dice
        ranks, after = self.ranks[dice], self.table.successors[state]
        return sorted(self.table.hands[dice].keeps, key=lambda keep: ranks[after[keep.move]])

    def keep(self, state: int, roll: Dice) -> Keep:
        """The keep that the plan makes from one roll; quicker than `keeps` for a few."""
        dice = self.table.states[state].dice
        ranks, after = self.ranks[dice], self.table.successors[state]
        return min(
            self.table.hands[dice].keeps_from(roll), key=lambda keep: ranks[after[keep.move]]
        )

    def keeps(self, state: int) -> dict[Dice, Keep]:
        """The keep that the plan makes from each roll in this state."""
        hand = self.table.hands[self.table.states[state].dice]
        ranked = self.ranked_keeps(state)
        return {
            roll: ranked[place]
            for place, claimed in _claims(hand, enumerate(keep.rolls for keep in ranked))
            for roll in hand.members(claimed)
        }


def _ranks(table: KeepTable, values: list[int], means: list[int]) -> list[int]:
    """Each state's rank from 0, the best: by value, then mean total, then fewer dice left."""
    merits = list(zip(values, means, table.fewer_dice, strict=False))
    ranks = [0] * len(merits)
    rank, last = -1, None
    for state in sorted(range(len(merits)), key=merits.__getitem__, reverse=True):
        if merits[state] != last:
            rank, last = rank + 1, merits[state]
        ranks[state] = rank
    return ranks


def _levelled(values: list[int], tolerance: Fraction) -> list[int]:
    """The values, each raised to a higher one that is within the tolerance.

    With a tolerance of 1/100, [1000, 995, 900] become [1000, 1000, 900].
    """
    level, top = {}, max(values)
    numerator, denominator = tolerance.as_integer_ratio()
    for value in sorted(values, reverse=True):
        size = top if top > -value else -value  # as in `tied`, which is too slow to call here
        if (top - value) * denominator > size * numerator:
            top = value
        level[value] = top
    return [level[value] for value in values]


def tied(one: int, other: int, tolerance: Fraction) -> bool:
    size = max(abs(one), abs(other))
    return abs(one - other) * tolerance.denominator <= size * tolerance.numerator


@lru_cache(maxsize=1 << 14)  # a whole game meets the same ranks, and orders, again and again
def _shares(hand: Hand, ranks: tuple[int, ...]) -> Shares:
    """How often each move is played, given the rank of the state that each leads to."""
    if len(set(ranks)) == len(ranks):
        return _shares_in_order(hand, tuple(sorted(range(len(ranks)), key=ranks.__getitem__)))
    # Two moves are alike in everything but their faces, which differ from roll to roll.
    keeps = sorted(hand.keeps, key=lambda keep: ranks[keep.move])
    return _share_out(hand, ((keep.move, keep.rolls) for keep in keeps))


@lru_cache(maxsize=1 << 14)
def _shares_in_order(hand: Hand, order: tuple[int, ...]) -> Shares:
    return _share_out(hand, ((move, hand.moves[move].rolls) for move in order))


def _share_out(hand: Hand, offers: Iterable[tuple[int, RollSet]]) -> Shares:
    moves, claimed = zip(*_claims(hand, offers), strict=True)
    return Shares(picker(moves), tuple([_ways(hand, rolls) for rolls in claimed]))


_ways = lru_cache(maxsize=1 << 14)(Hand.ways)


def _claims(hand: Hand, offers: Iterable[tuple[int, RollSet]]) -> Iterator[tuple[int, RollSet]]:
    """Give each roll to the first of the numbered offers that includes it."""
    unclaimed = hand.every_roll
    for number, allowing in offers:
        if claimed := unclaimed & allowing:
            yield number, claimed
            unclaimed ^= claimed
            if not unclaimed:
                return
