"""The yardstick: a plain compiled loop over every roll and every keep, once for each position.

`game_baseline.py POSITIONS` prints the seconds that the loop took.
"""

import sys
import time

import numba
import numpy as np

from solver import Tricet
from solver.rules.dice import rolls


@numba.njit(cache=True)
def turn(worths, sizes, ways, starts, keeps):
    value = np.zeros((7, 37))
    value[0] = worths
    for roll in range(len(sizes)):
        dice = sizes[roll]
        for banked in range(6 - dice, 6 * (6 - dice) + 1):
            best = 0.0
            for keep in range(starts[roll], starts[roll + 1]):
                best = max(best, value[dice - keeps[keep, 0], banked + keeps[keep, 1]])
            value[dice, banked] += best * ways[roll] / 6**dice
    return value[6, 0]


every = {roll: ways for dice in range(1, 7) for roll, ways in rolls(dice).items()}
legal = [Tricet().turn.legal_keeps(roll) for roll in every]
table = (
    np.array([len(roll) for roll in every]),
    np.array(list(every.values())),
    np.cumsum([0, *map(len, legal)]),
    np.array([(len(keep), sum(keep)) for keeps in legal for keep in keeps]),
)
if abs(turn(np.arange(37.0), *table) - 30.151976712752262) > 1e-9:  # the published best mean total
    sys.exit("the baseline is wrong")
positions = np.sort(np.random.default_rng(0).random((int(sys.argv[1]), 37)))
start = time.perf_counter()
for worths in positions:
    turn(worths, *table)
print(time.perf_counter() - start)
