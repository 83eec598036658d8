"""Follow the chance of a solved game forward from its start, turn by turn.

With m(p) the chance of being in position p before a turn, and P(p, q) that of the turn leading
to q, the next turn has m'(q) = Σ m(p) · P(p, q). What reaches a finished position is taken out.
In floating point a position with next to no chance is passed over, so that a game which could go
on for ever comes to an end. All that is lost in this way is counted.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from solver.rules import Position
from solver.whole_game.arrays import Indices, Ints
from solver.whole_game.graph import Graph
from solver.whole_game.tables import ValueTable
from solver.whole_game.tally import Chances, Course, Moves, Visited

_NEGLIGIBLE = 1e-15  # a position's chance at one turn
_PIECE = 4096  # positions, so that what is made on the way stays in the CPU's cache


def course_from(table: ValueTable[Any], position: Position, whole: bool) -> Course:
    """`whole` says that the table holds just this game, so that no search for it is needed."""
    graph, start, players = table.graph, table.place(position), position.players
    finished = list(graph.finished())
    reached = list(_reached(table, slice(None) if whole else start, finished))

    # A cached table may be far larger than this game, so its positions get *rows* of their own.
    order = np.concatenate([finished, *(positions for positions, _ in reached)])
    row_of = np.zeros(graph.size, np.uint32)
    row_of[order] = np.arange(len(order))
    starts = np.cumsum([len(finished), *(len(positions) for positions, _ in reached)]).tolist()
    parts = [
        (slice(first, first + len(positions)), moves)
        for first, (positions, moves) in zip(starts, reached, strict=False)
    ]

    kind = reached[0][1].chances.dtype
    carry, negligible = (_carry, 0) if kind.hasobject else (_compiled_carry(), _NEGLIGIBLE)
    now, finals = np.zeros(len(order), kind), np.zeros(len(finished), kind)
    now[row_of[start]] = 1
    visits, unfollowed = np.zeros((players, len(order)), kind), 0.0
    lengths: list[Any] = []
    while now.any():
        visits[len(lengths) % players] += now
        following = np.zeros_like(now)
        for rows, moves in parts:
            unfollowed += carry(now[rows], moves, row_of, negligible, following)
        finals += following[: len(finished)]
        lengths.append(following[: len(finished)].sum())
        following[: len(finished)] = 0
        now = following

    visited = [
        Visited(positions, moves, visits[:, rows])
        for (positions, moves), (rows, _) in zip(reached, parts, strict=True)
    ]
    return Course(
        graph, start, visited, lengths, dict(zip(finished, finals, strict=True)), unfollowed
    )


def alike_groups(graph: Graph, positions: Ints) -> Iterator[slice]:
    """Runs of these ascending positions that are alike, and not too long."""
    first = 0
    while first < len(positions):
        end = int(np.searchsorted(positions, graph.alike(int(positions[first])).stop))
        end = min(end, first + _PIECE)
        yield slice(first, end)
        first = end


def _reached(
    table: ValueTable[Any], first: int | slice, finished: list[int]
) -> Iterator[tuple[Ints, Moves]]:
    """Every unfinished position that slots can lead to from the `first`, once."""
    found, known = np.zeros((2, table.graph.size), bool)
    found[first], known[finished] = True, True
    while len(new := np.flatnonzero(found & ~known)):
        known[new] = True
        for group in alike_groups(table.graph, new):
            moves = table.moves(new[group])
            if not found.all():
                found[moves.following] = True
            yield new[group], moves


def _carry(
    now: Chances, moves: Moves, row_of: Indices, negligible: float, following: Chances
) -> float:
    """Add one turn from these positions to `following`, and return the chance passed over."""
    chances, leads_to, _ = moves
    passed_over = 0.0
    for row in range(len(now)):
        here = now[row]
        if here > negligible:
            for slot in range(chances.shape[1]):
                # Unsigned, so that numba need not check for negative indices.
                following[row_of[np.uint32(leads_to[row, slot])]] += here * chances[row, slot]
        else:
            passed_over += float(here)
    return passed_over


@cache
def _compiled_carry() -> Callable[[Chances, Moves, Indices, float, Chances], float]:
    from solver.whole_game.floating.jit import compiled  # an exact report does not wait for numba

    return compiled(_carry)
