"""What someone else's table of win chances allows in a position, given its other rows.

With three players or more a game can have several equilibria, so a table that differs from ours
may still be right. It is right if in every position the mover's chance is that of a best reply to
the table itself, and the others' chances are what some best reply leaves them.

A chance that the table lacks may be anything from 0 to 1, so we work with brackets. The mover's
best reply only rises with the worths, which brackets it. For another player's figure c, any play
that gives the mover at least v has a mean c of at most max(mean(c + λ·w)) − λ·v, for every λ ≥ 0,
where w is the mover's worth. That maximum is one more turn to solve.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import best_choices, best_play
from solver.whole_game.graph import GameGraph
from solver.whole_game.tables import ValueTable

_PRICES = (1e0, 1e2, 1e4)  # λ
_BATCH = 2048


class Brackets(NamedTuple):
    places: Ints
    low: Floats  # (places, columns)
    high: Floats
    complete: NDArray[np.bool_]  # whether every chance that follows was known


def brackets(
    ours: ValueTable[Any], listed: dict[int, dict[int, tuple[float, float]]], wanted: list[int]
) -> Iterator[Brackets]:
    """`listed` has the least and the most that the table says, by position and column."""
    graph = ours.graph
    assert isinstance(graph, GameGraph)
    low = np.zeros((graph.size, graph.players + 1))  # the last column is for those who are out
    high = np.ones_like(low)
    high[:, -1] = 0
    for place, columns in listed.items():
        for column, bracket in columns.items():
            low[place, column], high[place, column] = bracket
    for place in graph.undisputed():
        low[place, :-1] = high[place, :-1] = ours.vector(place)
    low, high = low.clip(0, 1), high.clip(0, 1)
    asked = np.zeros(graph.size, bool)
    asked[wanted] = True
    for cycles, _ in graph.stages():
        places = np.unique(cycles[asked[cycles]])
        for start in range(0, len(places), _BATCH):
            yield _in_batch(graph, places[start : start + _BATCH], low, high)


def _in_batch(graph: GameGraph, places: Ints, low: Floats, high: Floats) -> Brackets:
    outcomes = graph.outcomes(int(places[0]))
    following, seated = graph.successors(places)
    cells = following[..., None], np.array(outcomes.seatings)[seated]
    least, most = low[cells], high[cells]  # (places, slots, columns)

    def best(after: Floats) -> Floats:
        return best_play(graph.rules, best_choices(outcomes, after)[0]).value

    def ceiling(figure: Floats) -> Floats:
        """The most that a best reply can leave of this figure. `best` takes worths up to 1."""
        bounds = [
            (1 + price) * best((figure + price * most[..., 0]) / (1 + price)) - price * floor
            for price in _PRICES
        ]
        return np.asarray(np.min(bounds, axis=0))

    floor = best(least[..., 0])  # v, which the mover gets whatever the table lacks
    others = range(1, graph.players)
    return Brackets(
        places,
        np.column_stack([floor, *(1 - ceiling(1 - least[..., c]) for c in others)]),
        np.column_stack([best(most[..., 0]), *(ceiling(most[..., c]) for c in others)]),
        (most - least < 1).all(axis=(1, 2)),
    )
