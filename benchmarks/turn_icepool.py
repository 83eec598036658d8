"""The default turn of Třicet in icepool: `turn_icepool.py DICE` prints seconds and the value."""

import sys
import time
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise

from icepool import Die, d6

DICE = int(sys.argv[1])
start = time.perf_counter()


@cache
def hits(hand: int) -> Die:
    if not hand:
        return Die([0])
    return (hand @ (d6 == 1)).map(lambda new: new + hits(hand - max(new, 1)))


chain = hits(DICE).mean() / (1 - hits(DICE).probability(DICE))
excesses = {total: total - 5 * DICE for total in range(DICE, 6 * DICE + 1)}
worth = {total: e * chain if 1 <= e <= 6 else Fraction(e) for total, e in excesses.items()}
rising = all(low <= high for low, high in pairwise(worth.values()))


def moves(roll: tuple[int, ...]) -> frozenset[tuple[int, int]]:
    """(dice kept, points): only the highest dice, whenever that shortcut is sound."""
    if rising:
        return frozenset(enumerate(accumulate(reversed(roll)), 1))
    found = {(0, 0)}
    for face in roll:
        found |= {(kept + 1, points + face) for kept, points in found}
    return frozenset(found - {(0, 0)})


@cache
def throws(hand: int) -> list[tuple[frozenset[tuple[int, int]], int]]:
    return [(moves(roll), ways) for roll, ways in d6.pool(hand).expand().items()]


@cache
def value(hand: int, banked: int) -> Fraction:
    if not hand:
        return worth[banked]
    # Comparing ranks and not fractions makes this several times as fast as the plain form.
    after = {
        (k, p): value(hand - k, banked + p) for k in range(1, hand + 1) for p in range(k, 6 * k + 1)
    }
    order = sorted(after, key=after.__getitem__)
    rank = {move: place for place, move in enumerate(order)}.__getitem__
    best = Die(
        [max(map(rank, legal)) for legal, _ in throws(hand)], times=[w for _, w in throws(hand)]
    )
    return sum(after[order[place]] * ways for place, ways in best.items()) / 6**hand


result = value(DICE, 0)
print(time.perf_counter() - start, result)
