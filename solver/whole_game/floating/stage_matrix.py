"""Everyone's present play within a joined stage, as a sparse matrix.

Policy iteration multiplies by the same play thousands of times. So the slots that are never
reached, or that leave the stage, are dropped once, and the columns are summed side by side.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from solver.whole_game.arrays import Floats, Indices, Ints
from solver.whole_game.floating.batch import Batch
from solver.whole_game.floating.jit import compiled

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # like map, on threads

_COLUMNS = 4  # three players, the most that a joined stage can have, and the turns left
_THREADS = 4  # at most, since one product takes only a millisecond


class _Rows(NamedTuple):
    starts: Indices  # by row: its first term
    following: Indices  # by term: a row of the stage
    chances: Floats  # by term


class StageMatrix:
    def __init__(self, batches: list[Batch], by_slot: list[Floats], each: Mapper) -> None:
        """`by_slot` has, for each batch, the chance of each slot in each of its positions."""
        positions = np.concatenate([batch.positions for batch in batches])
        row_of = np.full(batches[0].game.size, -1, np.int32)
        row_of[positions] = np.arange(len(positions))
        # Nobody goes out within a stage, so the seats always change in the same way.
        self._seating = batches[0].arrays.seatings[0]

        def terms(batch_and_chances: tuple[Batch, Floats]) -> tuple[Ints, Indices, Floats]:
            batch, chances = batch_and_chances
            following = row_of[batch.links.following]
            kept = (following >= 0) & (chances != 0)
            assert not batch.links.seated[kept].any()
            return kept.sum(axis=1), following[kept].astype(np.uint32), chances[kept]

        found = each(terms, zip(batches, by_slot, strict=True))
        counts, following, chances = map(np.concatenate, zip(*found, strict=True))
        self._rows = _Rows(np.append(0, counts.cumsum()).astype(np.uint32), following, chances)
        self._each = each
        parts = min(len(batches), _THREADS)
        self._spans = list(pairwise(np.linspace(0, len(positions), parts + 1).astype(int).tolist()))

    def times(self, values: Floats) -> Floats:
        """Each column's mean after one turn, counting nothing for what leaves the stage."""
        reseated = np.zeros((len(values), _COLUMNS))
        for column, there in enumerate(self._seating):
            if there >= 0:
                reseated[:, column] = values[:, there]
        means = np.empty_like(reseated)
        list(self._each(lambda span: _multiply(self._rows, reseated, span, means), self._spans))
        return means[:, : values.shape[1]]


@compiled
def _multiply(rows: _Rows, values: Floats, span: tuple[int, int], means: Floats) -> None:
    starts, following, chances = rows
    for row in range(span[0], span[1]):
        a = b = c = d = 0.0  # one for each column, so that all stay in registers
        for term in range(starts[row], starts[row + 1]):
            there, chance = following[term], chances[term]
            a += chance * values[there, 0]
            b += chance * values[there, 1]
            c += chance * values[there, 2]
            d += chance * values[there, 3]
        means[row, 0], means[row, 1], means[row, 2], means[row, 3] = a, b, c, d
