"""Solve cycles of positions among described players, whose other successors are all known.

For each position, `stay` is the chance that its turn changes nothing, and `away` is what each
player gets from all its other results. A described mover needs no turn solved for them.

A cycle has at most one position of the player who replies. If their chance there is w, then their
chance after a turn that changes nothing is x = base + slope · w. The slope is the chance that
nobody else changes anything either. They reply to x, that gives a new w, and this repeats until the
reply stays the same.
"""

import numpy as np

from solver.errors import StandOffError
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import Batch, Settled, as_arrays, batches_by_way
from solver.whole_game.floating.cycle_values import go_round, means, seats_of
from solver.whole_game.floating.jit import compiled
from solver.whole_game.floating.movers import Movers
from solver.whole_game.floating.policy_iteration import is_trustworthy
from solver.whole_game.graph import Graph

_ROUNDS = 20  # each reply is better than the last, and three are nearly always enough


def solve_replies(game: Graph, values: Floats, cycles: Ints) -> Settled:
    """Fill in `values` for these cycles."""
    positions = cycles.ravel()
    away, stay = np.zeros((cycles.size, values.shape[1])), np.zeros(cycles.size)
    replying = None
    for batch, rows in batches_by_way(game, positions):
        if batch.way:  # and so does not reply
            away[rows] = batch.follow(values, batch.as_described())
            away[rows, -1] += 1  # this turn, in the count of those left
            stay[rows] = batch.way.totals(game.views(batch.positions)) @ batch.arrays.stay
        else:
            replying = batch, rows
    seats = seats_of(as_arrays(game.outcomes(int(positions[0]))).seatings[0])

    gap = 0.0
    if replying:
        batch, rows = replying
        payoffs, _ = batch.payoffs(values)
        chances, gap = _best_replies(
            batch, payoffs[..., 0], *_if_unchanged(cycles, rows, away, stay, seats)
        )
        away[rows], stay[rows] = means(chances, payoffs), chances @ batch.arrays.stay

    solved = np.empty_like(away)
    residual = _go_round_each(away, stay, cycles.shape[1], seats, solved)
    if not is_trustworthy(solved[:, -1]):
        raise StandOffError
    values[positions] = solved
    return Settled(gap + residual, [])


def _if_unchanged(
    cycles: Ints, rows: Ints, away: Floats, stay: Floats, seats: Ints
) -> tuple[Floats, Floats]:
    """The base and the slope for the replier's rows, whose own `away` and `stay` are still 0."""
    places = cycles.shape[1]
    without_the_replier = np.empty_like(away)
    _go_round_each(away, stay, places, seats, without_the_replier)
    cycle, place = np.divmod(rows, places)
    others_stay = stay.reshape(cycles.shape)[cycle]
    others_stay[np.arange(len(rows)), place] = 1
    return without_the_replier[cycle * places + (place + 1) % places, seats[0]], others_stay.prod(
        axis=1
    )


def _best_replies(batch: Batch, own: Floats, base: Floats, slope: Floats) -> tuple[Floats, float]:
    """The chance of each total, and the most that a better reply gains."""
    stay = batch.arrays.stay
    if not stay.any():  # every turn changes something
        reply = batch.reply(own)
        return reply.chances, float(
            abs(reply.value - np.einsum("pt,pt->p", reply.chances, own)).max()
        )

    movers, rows, gains = Movers(batch), np.arange(len(own)), np.empty(len(own))
    for _ in range(_ROUNDS):
        chances = movers.chances[rows]
        own_away, own_stay = np.einsum("pt,pt->p", chances, own[rows]), chances @ stay
        w = (own_away + own_stay * base[rows]) / (1 - own_stay * slope[rows])
        x = base[rows] + slope[rows] * w
        best, switched = movers.reply(rows, own[rows] + np.outer(x, stay), x)
        gains[rows] = abs(best - w)
        rows = rows[switched]
        if not len(rows):
            break
    return movers.chances, float(gains.max())


@compiled
def _go_round_each(away: Floats, stay: Floats, places: int, seats: Ints, values: Floats) -> float:
    """Fill in `values` for cycles that lie end to end, and return the residual of rounding."""
    residual = 0.0
    for first in range(0, len(stay), places):
        cycle = slice(first, first + places)
        go_round(away[cycle], stay[cycle], seats, values[cycle])
        for row in range(first, first + places):
            following = row + 1 if row + 1 < first + places else first
            for column in range(len(seats) - 1):
                due = away[row, column] + stay[row] * values[following, seats[column]]
                residual = max(residual, abs(due - values[row, column]))
    return residual
