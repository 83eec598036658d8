"""Solve cycles of positions whose other successors are all known.

A mover's best reply depends on the rest of the cycle through one number, their own chance if the
turn changes nothing. So all reply to the current values, the values are solved for those replies,
and this repeats until no reply changes. The few cycles where replies circle are mixed.
"""

import numpy as np

from solver.errors import StandOffError
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import Batch, Settled
from solver.whole_game.floating.cycle_mixing import equilibria
from solver.whole_game.floating.cycle_values import means, seats_of, settle
from solver.whole_game.floating.movers import Movers
from solver.whole_game.floating.policy_iteration import is_trustworthy
from solver.whole_game.graph import Graph
from solver.whole_game.mixed_play import MixedPolicy

_ROUNDS = 7  # a cycle that settles without mixing nearly always does so in three


def solve_cycles(game: Graph, values: Floats, cycles: Ints) -> Settled:
    """Fill in `values` for these cycles."""
    batch = Batch(game, cycles.ravel())
    payoffs, choices = batch.payoffs(values)
    stay = batch.arrays.stay
    if not stay.any():  # every turn changes something, so no position leads back to itself
        reply = batch.reply(payoffs[..., 0])
        values[batch.positions] = solved = means(reply.chances, payoffs)
        return Settled(float(abs(reply.value - solved[:, 0]).max()), [])

    seats = seats_of(batch.arrays.seatings[0])
    rows = np.arange(cycles.size).reshape(cycles.shape)  # of the cycles that are still open
    next_place = np.roll(np.arange(cycles.shape[1]), -1)
    movers, gap = Movers(batch), 0.0
    for _ in range(_ROUNDS):
        solved, worths = np.empty((*rows.shape, len(seats))), np.empty((rows.size, len(stay)))
        settle(movers.chances, payoffs, stay, rows, seats, solved, worths)
        if not is_trustworthy(solved[..., -1]):
            raise StandOffError
        values[batch.positions[rows]] = solved
        if_unchanged = solved[:, next_place, seats[0]]
        best, switched = movers.reply(rows.ravel(), worths, if_unchanged.ravel())
        still_open = switched.reshape(rows.shape).any(axis=1)
        gains = abs(best.reshape(rows.shape) - solved[..., 0])
        gap = max(gap, float(gains[~still_open].max(initial=0)))
        rows = rows[still_open]
        if not len(rows):
            break

    mixed = []
    for members, found in zip(rows, equilibria(batch, rows, payoffs, values, seats), strict=True):
        positions = batch.positions[members]
        values[positions] = found.values
        gap = max(gap, found.gap)
        for position, row, policies in zip(positions.tolist(), members, found.play, strict=False):
            if len(policies) > 1:  # with copies, as views would keep the whole batch in memory
                mixed += [
                    MixedPolicy(position, weight, own.copy(), choices[row].copy())
                    for weight, own in policies
                ]
    return Settled(gap, mixed)
