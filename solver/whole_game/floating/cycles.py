"""Solve cycles of positions whose other successors are all known.

A mover's best reply depends on the rest of the cycle through one number, their own chance if the
turn changes nothing. So all reply to the current values, the values are solved for those replies,
and this repeats until no reply changes. The few cycles where replies circle are mixed.
"""

from functools import cache

import numpy as np

from solver.rules import Rules
from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import Batch, Settled, best_play
from solver.whole_game.floating.cycle_mixing import equilibria
from solver.whole_game.floating.cycle_values import means, seats_of, settle
from solver.whole_game.graph import Graph

_ROUNDS = 7  # a cycle that settles without mixing nearly always does so in three


def solve_cycles(game: Graph, values: Floats, cycles: Ints) -> Settled:
    """Fill in `values` for these cycles."""
    batch = Batch(game, cycles.ravel())
    payoffs, choices = batch.payoffs(values)
    if not (stay := batch.arrays.stay).any():
        reply = batch.reply(payoffs[..., 0])
        values[batch.positions] = solved = means(reply.chances, payoffs)
        return Settled(float(abs(reply.value - solved[:, 0]).max()), [])

    seats, places = seats_of(batch.arrays.seatings[0]), cycles.shape[1]
    rows = np.arange(cycles.size).reshape(cycles.shape)  # of the cycles that are still open
    chances, gap = np.tile(_for_points(game.rules), (cycles.size, 1)), 0.0
    for _ in range(_ROUNDS):
        solved, worths = np.empty((*rows.shape, len(seats))), np.empty_like(chances)
        settle(chances, payoffs, stay, rows, seats, solved, worths)
        values[batch.positions[rows]] = solved
        reply = batch.reply(worths, rows.ravel())
        changed = (reply.chances != chances).reshape(len(rows), -1).any(axis=1)
        gains = abs(reply.value.reshape(rows.shape) - solved[..., 0])
        gap = max(gap, float(gains[~changed].max(initial=0)))
        rows, chances = rows[changed], reply.chances[np.repeat(changed, places)]
        if not len(rows):
            break

    mixed = []
    for members, found in zip(rows, equilibria(batch, rows, payoffs, values, seats), strict=True):
        positions = batch.positions[members]
        values[positions], gap = found.values, max(gap, found.gap)
        for position, row, policies in zip(positions, members, found.play, strict=False):
            if len(policies) > 1:
                mixed += [np.hstack([position, *policy, choices[row]]) for policy in policies]
    return Settled(gap, mixed)


@cache
def _for_points(rules: Rules) -> Floats:
    """The first guess at everyone's play: the distribution of one who has nothing at stake."""
    return best_play(rules, np.zeros((1, len(keep_table(rules.turn).totals)))).chances
