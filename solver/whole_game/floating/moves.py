"""The play of a solved table, found again from its values: the chance of each slot."""

from functools import partial

import numpy as np

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import (
    as_arrays,
    best_choices,
    best_play,
    described_slots,
    slot_chances,
)
from solver.whole_game.floating.jit import compiled
from solver.whole_game.floating.lanes import prefetch
from solver.whole_game.floating.workers import workers
from solver.whole_game.graph import Graph, Successors
from solver.whole_game.mixed_play import MixedPlay
from solver.whole_game.tally import Moves

_SHARED = 500  # positions that repay starting threads


def moves_in(graph: Graph, values: Floats, mixed: MixedPlay, positions: Ints) -> Moves:
    """For ascending positions that are alike. `values` and `mixed` are a `FloatTable`'s."""
    if len(positions) < _SHARED:
        return _moves(graph, values, mixed, positions)
    with workers() as pool:
        pieces = list(pool.map(partial(_moves, graph, values, mixed), pool.pieces(positions)))
    return Moves._make(map(np.concatenate, zip(*pieces, strict=True)))


def _moves(graph: Graph, values: Floats, mixed: MixedPlay, positions: Ints) -> Moves:
    outcomes, successors = graph.outcomes(int(positions[0])), graph.successors(positions)
    arrays, slots = as_arrays(outcomes), successors.positions.shape[1]
    chances = np.empty((len(positions), slots))
    for rows in graph.by_way(positions):
        way = graph.way_at(int(positions[rows[0]]))
        if way and not way.replies:
            views = graph.views(positions[rows])
            chances[rows] = described_slots(graph.rules, outcomes, way, views, slots)
        else:
            own = np.empty((len(rows), slots))
            _movers_own(values, successors, arrays.seatings, rows, own)
            worths, choices = best_choices(outcomes, own)
            totals = best_play(graph.rules, worths).chances
            chances[rows] = slot_chances(outcomes, totals, choices, slots)

    policies = mixed[np.isin(mixed["position"], positions)]
    if len(policies):
        rows = np.searchsorted(positions, policies["position"])
        totals = best_play(graph.rules, policies["worths"]).chances
        each = slot_chances(outcomes, totals, policies["choices"].copy(), slots)
        chances[rows] = 0
        np.add.at(chances, rows, policies["weight"][:, None] * each)

    if arrays.stay.any():  # the arrays hold this slot apart
        chances[:, outcomes.stay] = (1 - chances.sum(axis=1)).clip(0)
    return Moves(chances, *successors)


@compiled
def _movers_own(
    values: Floats, successors: Successors, seatings: Ints, rows: Ints, own: Floats
) -> None:
    """Fill in (rows, slots): the mover's chance after each slot."""
    following, seated = successors
    for item, row in enumerate(rows):
        for slot in range(own.shape[1]):
            prefetch(values, (following[rows[min(item + 1, len(rows) - 1)], slot], 0))
            column = seatings[seated[row, slot], 0]
            own[item, slot] = values[following[row, slot], column] if column >= 0 else 0.0
