"""One turn in each of many positions, in floating point: arrays in and out of the kernel."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.rules import Rules
from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating import kernel, transitions
from solver.whole_game.floating.keep_program import keep_program
from solver.whole_game.floating.lanes import empty_with_room
from solver.whole_game.floating.transitions import Links, SlotMatrix
from solver.whole_game.graph import Graph, Outcomes, Successors
from solver.whole_game.mixed_play import MixedPolicy
from solver.whole_game.values import TIE
from solver.whole_game.ways import Way

_this_thread = threading.local()  # has a block of its own for the kernel


class Reply(NamedTuple):
    chances: Floats  # (positions, totals)
    value: Floats  # (positions,), to the mover


class Settled(NamedTuple):
    """What solving some positions adds to the table, beside their values."""

    gap: float  # the most by which a mover's best reply differs from their value
    mixes: list[MixedPolicy]


def best_play(rules: Rules, worths: Floats) -> Reply:
    """The best play for each row of worths, which lie between 0 and 1."""
    return _play(rules, worths, np.empty((0, 0), np.int16))


def ranked_states(rules: Rules, worths: Floats) -> kernel.Shorts:
    """For each row of worths, the rank of every state that a keep can lead to. Higher is better."""
    ranks = np.empty((len(worths), len(keep_table(rules.turn).states) - 1), np.int16)
    _play(rules, worths, ranks)
    return ranks


def _play(rules: Rules, worths: Floats, ranks: kernel.Shorts) -> Reply:
    worths = np.ascontiguousarray(worths)
    reply = Reply(np.empty_like(worths), np.empty(len(worths)))
    program = keep_program(rules.turn)
    if getattr(_this_thread, "program", None) is not program:
        _this_thread.program, _this_thread.block = program, kernel.empty_block(program)
    kernel.play(program, _this_thread.block, worths, TIE, reply.chances, reply.value, ranks)
    return reply


class OutcomeArrays(NamedTuple):
    """`Outcomes` for compiled code, with the slot that leads round a cycle held apart."""

    seatings: Ints  # with one more column, for the turns left, which stays in its place
    matrix: SlotMatrix
    stay: Floats  # by total: the chance that nothing changes, which no choice affects


@lru_cache(maxsize=16)
def as_arrays(outcomes: Outcomes) -> OutcomeArrays:
    rows, stay = [], []
    for by_choice in outcomes.in_floats:
        for slots in by_choice.values():
            rows.append({slot: chance for slot, chance in slots.items() if slot != outcomes.stay})
        stay.append(0.0 if outcomes.stay is None else slots.get(outcomes.stay, 0.0))
    matrix = SlotMatrix(
        choice_starts=np.cumsum([0, *map(len, outcomes.chances)]).astype(np.uint32),
        term_starts=np.cumsum([0, *map(len, rows)]).astype(np.uint32),
        slots=np.array([slot for row in rows for slot in row], np.uint32),
        chances=np.array([chance for row in rows for chance in row.values()], float),
    )
    seatings = np.array([[*seating, len(seating)] for seating in outcomes.seatings])
    return OutcomeArrays(seatings, matrix, np.array(stay))


def best_choices(outcomes: Outcomes, after: Floats) -> tuple[Floats, Ints]:
    """From a figure for each slot (positions, slots): each total's best mean, and its choice."""
    arrays, shape = as_arrays(outcomes), (len(after), len(outcomes.chances))
    means, choices = empty_with_room(*shape, 1), np.empty(shape, np.int64)
    # The loop is made for a table of values, so each figure gets a row of one to itself.
    table = np.ascontiguousarray(after).reshape(-1, 1)
    own_rows = np.arange(after.size, dtype=np.int32).reshape(after.shape)
    links = Links(own_rows, np.zeros(after.shape, np.int16), np.zeros((1, 1), np.int64))
    transitions.choose(table, links, arrays.matrix, TIE, means, choices)
    if outcomes.stay is None:
        return means[..., 0], choices
    return means[..., 0] + np.outer(after[:, outcomes.stay], arrays.stay), choices


def slot_chances(outcomes: Outcomes, chances: Floats, choices: Ints, slots: int) -> Floats:
    """The chance of each slot, from the chance of each total and the choice made there."""
    by_slot = np.empty((len(chances), slots))
    transitions.spread(chances, choices, as_arrays(outcomes).matrix, by_slot)
    return by_slot


def described_slots(rules: Rules, outcomes: Outcomes, way: Way, views: Ints, slots: int) -> Floats:
    """(games, slots): the chance of each, for a mover who plays in this way."""
    totals, weights = way.totals(views), way.choice_weights(rules, views)
    distinct = max(len(totals), len(weights))  # 1 if the position makes no difference
    shape = (distinct, totals.shape[1])
    totals, weights = (
        np.broadcast_to(totals, shape),
        np.broadcast_to(weights, (*shape, weights.shape[2])),
    )
    by_slot = np.empty((distinct, slots))
    transitions.spread_weighted(totals, weights, as_arrays(outcomes).matrix, by_slot)
    return np.broadcast_to(by_slot, (len(views), slots))


class Batch:
    """Some positions of one stage. If the players are described, their movers have the same way."""

    def __init__(self, game: Graph, positions: Ints, successors: Successors | None = None) -> None:
        self.game, self.positions = game, positions
        self._outcomes = game.outcomes(int(positions[0]))
        self.arrays = as_arrays(self._outcomes)
        following, seated = successors or game.successors(positions)
        self.links = Links(
            np.asarray(following, np.int32), np.asarray(seated, np.int16), self.arrays.seatings
        )
        way = game.way_at(int(positions[0]))
        self.way = None if way is None or way.replies else way  # None if the movers think

    def payoffs(self, values: Floats) -> tuple[Floats, Ints]:
        """Each column's mean after each total, and the choice made there."""
        shape = (len(self.positions), len(self.arrays.stay))
        payoffs, choices = empty_with_room(*shape, values.shape[1]), np.empty(shape, np.int64)
        transitions.choose(values, self.links, self.arrays.matrix, TIE, payoffs, choices)
        return payoffs, choices

    def worths(self, values: Floats) -> tuple[Floats, Ints]:
        """The mover's chance after each total, and the choice made there.

        Unlike `payoffs`, this counts the slot that leads round a cycle.
        """
        payoffs, choices = self.payoffs(values)
        if self._outcomes.stay is None:
            return payoffs[..., 0], choices
        movers_next_column = self.arrays.seatings[0, 0]
        if_unchanged = values[self.links.following[:, self._outcomes.stay], movers_next_column]
        return payoffs[..., 0] + np.outer(if_unchanged, self.arrays.stay), choices

    def reply(self, worths: Floats) -> Reply:
        return best_play(self.game.rules, worths)

    def as_described(self) -> Floats:
        """(positions, slots): the chance of each, where the movers have a `way`."""
        assert self.way
        views, slots = self.game.views(self.positions), self.links.following.shape[1]
        return described_slots(self.game.rules, self._outcomes, self.way, views, slots)

    def slot_chances(self, chances: Floats, choices: Ints) -> Floats:
        return slot_chances(self._outcomes, chances, choices, self.links.following.shape[1])

    def follow_round(self, values: Floats, by_slot: Floats) -> Floats:
        """As `follow`, and with what `by_slot` leaves over going to the slot that leads round."""
        if self._outcomes.stay is not None:
            by_slot = by_slot.copy()
            by_slot[:, self._outcomes.stay] = 1 - by_slot.sum(axis=1)
        return self.follow(values, by_slot)

    def follow(self, values: Floats, by_slot: Floats) -> Floats:
        """Each column's mean after a turn that reaches the slots with these chances."""
        means = np.empty((len(self.positions), values.shape[1]))
        transitions.follow(values, self.links, by_slot, means)
        return means


def batches_by_way(game: Graph, positions: Ints) -> Iterator[tuple[Batch, Ints]]:
    """Each with its places among the positions. The work of finding successors is shared."""
    groups = game.by_way(positions)
    following, seated = game.successors(positions[np.concatenate(groups)])
    end = 0
    for rows in groups:
        own = slice(end, end + len(rows))
        yield Batch(game, positions[rows], Successors(following[own], seated[own])), rows
        end = own.stop
