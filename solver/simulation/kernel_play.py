"""Play to win with turns solved by the kernel, which is hundreds of times as quick as a `Turn`."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from solver.rules import Position, Rules
from solver.rules.base import Choice
from solver.rules.dice import Dice
from solver.rules.table import keep_table
from solver.whole_game.arrays import AnyInts, Ints
from solver.whole_game.estimate import Estimate
from solver.whole_game.floating.batch import Batch, best_choices, ranked_states
from solver.whole_game.graph import Outcomes
from solver.whole_game.tables import FloatTable
from solver.whole_game.values import Values
from solver.whole_game.ways import Seats

# The kernel takes as long for one position as for this many, so it gets the neighbours too.
_BLOCK = 64
_BLOCKS_KEPT = 2000


class KernelPlayer:
    """The best play in one position, from the ranks of the turn's states and a choice by total."""

    def __init__(self, rules: Rules, outcomes: Outcomes, ranks: AnyInts, choices: Ints) -> None:
        self._table = keep_table(rules.turn)
        self._outcomes, self._ranks, self._choices = outcomes, ranks.tolist(), choices

    def keep(self, roll: Dice, banked: int) -> Dice:
        after = self._table.successors[self._table.number[len(roll), banked]]
        keeps = self._table.hands[len(roll)].keeps_from(roll)
        # As in the kernel, the later of two equal moves is made.
        return max(keeps, key=lambda keep: (self._ranks[after[keep.move]], keep.move)).dice

    def choose(self, total: int) -> Choice:
        choice = self._outcomes.choices_at(self._choices.tolist())[self._table.totals.index(total)]
        assert choice
        return choice


PlayerFor = Callable[[Position, Seats], KernelPlayer | None]


def kernel_players(values: Values[Any]) -> PlayerFor:
    """It gives None for fractions, for mixed play, and for a position that the values lack."""
    if isinstance(values, FloatTable):
        return _from_a_table(values)
    if isinstance(values, Estimate):
        return _from_guesses(values)
    return lambda position, seats: None


def _from_a_table(table: FloatTable) -> PlayerFor:
    graph, mixed = table.graph, set(table.mixed["position"].tolist())

    @lru_cache(maxsize=_BLOCKS_KEPT)
    def solved(block: range) -> tuple[AnyInts, Ints]:
        batch = Batch(graph, np.arange(block.start, block.stop))
        worths, choices = batch.worths(table.values)
        return ranked_states(graph.rules, worths), choices

    def player(position: Position, seats: Seats) -> KernelPlayer | None:
        number = graph.seated(seats).number(position)
        if number is None or number in mixed:
            return None
        alike = graph.alike(number)
        start = alike.index(number) // _BLOCK * _BLOCK
        block = alike[start : start + _BLOCK]
        ranks, choices = solved(block)
        row = block.index(number)
        return KernelPlayer(graph.rules, graph.outcomes(number), ranks[row], choices[row])

    return player


def _from_guesses(estimate: Estimate) -> PlayerFor:
    seated = cache(estimate.seated)

    def player(position: Position, seats: Seats) -> KernelPlayer | None:
        if not seated(seats).covers(position):
            return None
        guide = estimate.guide
        state = seated(seats).state(position)
        own = guide.after(np.array([state]))[:, :, state[0]]
        worths, (choices,) = best_choices(guide.outcomes, own)
        (ranks,) = ranked_states(guide.rules, worths)
        return KernelPlayer(guide.rules, guide.outcomes, ranks, choices)

    return player
