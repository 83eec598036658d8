"""Values round a cycle of positions, for given play.

The mover at place i changes nothing with chance z(i), and a(i) is what each player gets from all
other results. With S the change of seats, W(i) = a(i) + z(i) · S W(i + 1). After once round the
table everyone is in their own seat again, so W is a geometric series.
"""

import numpy as np

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled, compiled_inner
from solver.whole_game.floating.lanes import EIGHT, eight_of, load_eight, padded, store_eight
from solver.whole_game.graph import OUT


def seats_of(seating: Ints) -> Ints:
    """S. The columns of players who are out hold 0, and may as well stay where they are."""
    return np.where(seating == OUT, np.arange(len(seating)), seating)


@compiled_inner
def go_round(away: Floats, stay: Floats, seats: Ints, values: Floats) -> None:
    """W from a (places, columns) and z (places)."""
    places = len(stay)
    for place in range(places):
        for column in range(len(seats)):
            total, chance, there, seat = 0.0, 1.0, place, column
            for _ in range(places):
                total += chance * away[there, seat]
                chance *= stay[there]
                there = there + 1 if there + 1 < places else 0
                seat = seats[seat]
            values[place, column] = total / (1 - chance)


@compiled
def settle(
    chances: Floats,
    payoffs: Floats,
    stay: Floats,
    rows: Ints,
    seats: Ints,
    values: Floats,
    worths: Floats,
) -> None:
    """For the cycles in `rows` of `chances` and `payoffs`: W, and each mover's worths.

    `payoffs` are a `Batch`'s, which have room for eights.
    """
    places, totals = rows.shape[1], len(stay)
    away, stays = np.empty((places, padded(len(seats)))), np.empty(places)
    for cycle in range(len(rows)):
        for place in range(places):
            row = rows[cycle, place]
            for column in range(0, len(seats), EIGHT):
                sums = eight_of(0)
                for total in range(totals):
                    sums = sums + load_eight(payoffs, (row, total, column)) * chances[row, total]
                store_eight(away, (place, column), sums)
            away[place, len(seats) - 1] += 1  # the last column counts the turns
            stays[place] = 0.0
            for total in range(totals):
                stays[place] += chances[row, total] * stay[total]
        go_round(away, stays, seats, values[cycle])
        for place in range(places):
            if_unchanged = values[cycle, (place + 1) % places, seats[0]]
            for total in range(totals):
                own = payoffs[rows[cycle, place], total, 0]
                worths[cycle * places + place, total] = own + stay[total] * if_unchanged


def means(chances: Floats, payoffs: Floats) -> Floats:
    """a for each row of chances (positions, totals). The last column counts the turn."""
    away: Floats = np.einsum("pt,ptc->pc", chances, payoffs)
    away[:, -1] += 1
    return away
