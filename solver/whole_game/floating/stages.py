"""Solve a whole game in floating point, stage by stage, on all cores."""

from functools import partial

import numpy as np

from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats
from solver.whole_game.floating.batch import Batch
from solver.whole_game.floating.cycles import solve_cycles
from solver.whole_game.floating.error_bounds import confirmed_bound, error_bound, turn_error
from solver.whole_game.floating.policy_iteration import PolicyIteration
from solver.whole_game.floating.workers import Workers, workers
from solver.whole_game.graph import Graph
from solver.whole_game.progress import Progress, part_of
from solver.whole_game.tables import FloatTable

_DRAGGED_OUT = 100_000  # turns


def solve_floating(game: Graph, progress: Progress, threads: int | None = None) -> FloatTable:
    values = np.zeros((game.size, game.players + 1))
    for position, vector in game.finished().items():
        values[position, :-1] = vector
    done, gap, rounding = len(game.finished()), 0.0, 0.0
    mixes: list[Floats] = []
    batches: list[Batch] = []
    with workers(threads) as pool:
        for cycles, joined in game.stages():
            rounding = max(rounding, turn_error(game.rules, game.outcomes(int(cycles[0, 0]))))
            pieces = pool.pieces(cycles)
            if joined:
                batches = [Batch(game, piece.ravel()) for piece in pieces]
                report = part_of(progress, done / game.size, cycles.size / game.size)
                results = iter([PolicyIteration(batches, values, pool.map).solve(report)])
                pieces = [cycles]
            else:
                results = pool.map(partial(solve_cycles, game, values), pieces)
            for piece, settled in zip(pieces, results, strict=True):
                gap, done = max(gap, settled.gap), done + piece.size
                mixes += settled.mixes
                progress(min(done / game.size, 1))

        accuracy = gap + rounding
        if game.players == 2 and batches:
            accuracy = confirmed_bound(batches, values, pool.map, accuracy)
        elif game.players == 2:
            accuracy = _bound_for_two(game, values, pool, accuracy)
    totals = len(keep_table(game.rules.turn).totals)
    return FloatTable(
        game, values, np.array([accuracy]), np.array(mixes).reshape(-1, 2 + 2 * totals)
    )


def _bound_for_two(game: Graph, values: Floats, pool: Workers, residual: float) -> float:
    """Where lives only fall, the bound comes from the longest that any play can make a game.

    But if most totals cost nothing, two players who wished to could drag it out for ages.
    """
    if game.most_turns() < _DRAGGED_OUT:
        return error_bound(game, values, residual)
    positions = np.unique(np.concatenate([cycles.ravel() for cycles, _ in game.stages()]))
    batches = [Batch(game, piece) for piece in pool.pieces(positions)]
    return confirmed_bound(batches, values, pool.map, residual)
