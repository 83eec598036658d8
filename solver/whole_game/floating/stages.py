"""Solve a whole game in floating point, stage by stage, on all cores."""

from functools import partial

import numpy as np

from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import Batch
from solver.whole_game.floating.cycles import solve_cycles
from solver.whole_game.floating.error_bounds import (
    confirmed_bound,
    confirmed_bound_of_a_reply,
    error_bound,
    turn_error,
)
from solver.whole_game.floating.policy_iteration import PolicyIteration
from solver.whole_game.floating.replies import solve_replies
from solver.whole_game.floating.workers import Workers, workers
from solver.whole_game.graph import Graph
from solver.whole_game.mixed_play import MixedPolicy, as_records
from solver.whole_game.progress import Progress, part_of
from solver.whole_game.tables import FloatTable

_DRAGGED_OUT = 100_000  # turns


def solve_floating(game: Graph, progress: Progress, threads: int | None = None) -> FloatTable:
    values = np.zeros((game.size, game.players + 1))
    for position, vector in game.finished().items():
        values[position, :-1] = vector
    done, gap, rounding = len(game.finished()), 0.0, 0.0
    mixes: list[MixedPolicy] = []
    joined_batches: list[Batch] = []
    solve = partial(solve_replies if game.seats else solve_cycles, game, values)
    with workers(threads) as pool:
        for cycles, joined in game.stages():
            rounding = max(rounding, turn_error(game.rules, game.outcomes(int(cycles[0, 0]))))
            if joined:
                batches = _batches(game, cycles.ravel(), pool)
                joined_batches += batches
                report = part_of(progress, done / game.size, cycles.size / game.size)
                results = iter([PolicyIteration(batches, values, pool.map).solve(report)])
                pieces = [cycles]
            else:
                # In a described game, most positions need no turn solved and so take little time.
                pieces = pool.pieces(cycles, light=bool(game.seats))
                results = pool.map(solve, pieces)
            for piece, settled in zip(pieces, results, strict=True):
                gap, done = max(gap, settled.gap), done + piece.size
                mixes += settled.mixes
                progress(min(done / game.size, 1))

        accuracy = gap + rounding
        if game.has_one_value:
            accuracy = _error(game, values, joined_batches, pool, accuracy)
    totals = len(keep_table(game.rules.turn).totals)
    return FloatTable(game, values, np.array([accuracy]), as_records(mixes, totals))


def _batches(game: Graph, positions: Ints, pool: Workers) -> list[Batch]:
    groups = (positions[rows] for rows in game.by_way(positions))
    return [Batch(game, piece) for group in groups for piece in pool.pieces(group)]


def _error(
    game: Graph, values: Floats, batches: list[Batch], pool: Workers, residual: float
) -> float:
    """Where lives only fall, the bound comes from the longest that any play can make a game.

    But lives may rise, and then `batches` hold the whole game. Or most totals may cost nothing, so
    that players who wished to could drag it out for ages.
    """
    if not batches:
        if game.most_turns() < _DRAGGED_OUT:
            return error_bound(game, values, residual)
        finished = game.finished()
        for block in game.blocks():
            if block.start not in finished:
                batches += _batches(game, np.array(block), pool)
    confirmed = confirmed_bound_of_a_reply if game.seats else confirmed_bound
    return confirmed(batches, values, pool.map, residual)
