"""One turn in each of many positions, in floating point: arrays in and out of the kernel."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.rules import Rules
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating import kernel
from solver.whole_game.floating.keep_program import Indices, program
from solver.whole_game.graph import Graph, Outcomes
from solver.whole_game.values import TIE


class Reply(NamedTuple):
    chances: Floats  # (positions, totals)
    value: Floats  # (positions,), to the mover


class Settled(NamedTuple):
    """What solving some positions adds to the table, beside their values."""

    gap: float  # the most by which a mover's best reply differs from their value
    mixes: list[Floats]


def best_play(rules: Rules, worths: Floats) -> Reply:
    """The best play for each row of worths, which lie between 0 and 1."""
    worths = np.ascontiguousarray(worths)
    reply = Reply(np.empty_like(worths), np.empty(len(worths)))
    kernel.play(program(rules.turn), worths, TIE, *reply)
    return reply


class Terms(NamedTuple):
    """`Outcomes` as a sparse matrix, with the slot that leads round a cycle held apart."""

    seatings: Ints  # with one more column, for the turns left, which stays in its place
    choice_starts: Indices
    term_starts: Indices
    slots: Indices
    weights: Floats
    stay: Floats  # by total: the chance that nothing changes, which no choice affects

    @property
    def matrix(self) -> tuple[Indices, Indices, Indices, Floats]:
        return self.choice_starts, self.term_starts, self.slots, self.weights


@lru_cache(maxsize=16)
def terms(outcomes: Outcomes) -> Terms:
    rows = [
        {slot: chance for slot, chance in choice.items() if slot != outcomes.stay}
        for choices in outcomes.chances
        for choice in choices
    ]
    stay = -1 if outcomes.stay is None else outcomes.stay
    return Terms(
        np.array([[*seating, len(seating)] for seating in outcomes.seatings]),
        np.cumsum([0, *map(len, outcomes.chances)]).astype(np.uint32),
        np.cumsum([0, *map(len, rows)]).astype(np.uint32),
        np.array([slot for row in rows for slot in row], np.uint32),
        np.array([chance for row in rows for chance in row.values()], float),
        np.array([choices[0].get(stay, 0) for choices in outcomes.chances], float),
    )


def best_choices(outcomes: Outcomes, after: Floats) -> tuple[Floats, Ints]:
    """From a figure for each slot (positions, slots): each total's best mean, and its choice."""
    sums, shape = terms(outcomes), (len(after), len(outcomes.chances))
    means, choices = np.empty((*shape, 1)), np.empty(shape, np.int64)
    following = np.arange(after.size, dtype=np.int32).reshape(after.shape)
    links = _Links(following, np.zeros(after.shape, np.int8), np.zeros((1, 1), np.int64))
    figures, free = np.ascontiguousarray(after).reshape(-1, 1), np.ones(len(after), bool)
    arguments = (*links, *sums.matrix, free, TIE)
    kernel.choose(figures, *arguments, means, choices)
    staying = 0 if outcomes.stay is None else np.outer(after[:, outcomes.stay], sums.stay)
    return means[..., 0] + staying, choices


def slot_chances(outcomes: Outcomes, chances: Floats, choices: Ints, slots: int) -> Floats:
    """The chance of each slot, from the chance of each total and the choice made there."""
    moves = np.empty((len(chances), slots))
    kernel.spread(chances, choices, *terms(outcomes).matrix, moves)
    return moves


class _Links(NamedTuple):
    following: NDArray[np.int32]
    seated: NDArray[np.int8]
    seatings: Ints


class Batch:
    """Some positions of one stage."""

    def __init__(self, game: Graph, positions: Ints) -> None:
        self.game, self.positions = game, positions
        self._outcomes = game.outcomes(int(positions[0]))
        self.terms = terms(self._outcomes)
        following, seated = game.successors(positions)
        self._links = _Links(
            following.astype(np.int32), seated.astype(np.int8), self.terms.seatings
        )
        self._free = positions < (game.fixed[0] if game.fixed else game.size)

    def payoffs(self, values: Floats) -> tuple[Floats, Ints]:
        """Each column's mean after each total, and the choice made there."""
        shape = (len(self.positions), len(self.terms.stay))
        payoffs, choices = np.empty((*shape, values.shape[1])), np.empty(shape, np.int64)
        arguments = (*self._links, *self.terms.matrix, self._free, TIE)
        kernel.choose(values, *arguments, payoffs, choices)
        return payoffs, choices

    def reply(self, worths: Floats, rows: Ints | slice = slice(None)) -> Reply:
        """How the movers in these rows of the batch play for the given worths."""
        if not self.game.fixed:
            return best_play(self.game.rules, worths)
        chances = np.tile(np.array(self.game.fixed[1], float), (len(worths), 1))
        reply, free = Reply(chances, (chances * worths).sum(axis=1)), self._free[rows]
        reply.chances[free], reply.value[free] = best_play(self.game.rules, worths[free])
        return reply

    def moves(self, chances: Floats, choices: Ints) -> Floats:
        return slot_chances(self._outcomes, chances, choices, self._links.following.shape[1])

    def follow(self, values: Floats, moves: Floats) -> Floats:
        """Each column's mean after a turn that reaches the slots with these chances."""
        means = np.empty((len(self.positions), values.shape[1]))
        kernel.follow(values, *self._links, moves, means)
        return means
