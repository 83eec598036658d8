"""The compiled loops from a turn's totals to the positions that follow. They trust their arguments.

`values` always has a row for each position of the game, and a column for each figure.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Indices, Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.floating.lanes import (
    EIGHT,
    eight_of,
    load_eight,
    padded,
    prefetch,
    store_eight,
)


class Links(NamedTuple):
    """Where the slots of some positions lead."""

    following: NDArray[np.int32]  # (positions, slots): the next position
    seated: NDArray[np.int16]  # (positions, slots): a row of `seatings`
    seatings: Ints  # for each column here, the column there; negative for a player who is out


class SlotMatrix(NamedTuple):
    """The chances of the slots as a sparse matrix, with a row for each choice after each total."""

    choice_starts: Indices  # by total: its first row
    term_starts: Indices  # by row: its first term
    slots: Indices  # by term
    chances: Floats  # by term


@compiled
def choose(
    values: Floats,
    links: Links,
    matrix: SlotMatrix,
    tie: float,
    payoffs: Floats,
    chosen: Ints,
) -> None:
    """Fill in each column's mean after each total, at the choice that is best for column 0.

    `payoffs` is (positions, totals, columns), from `empty_with_room`.
    `chosen` is (positions, totals).
    """
    following, seated, seatings = links
    choice_starts, term_starts, slots, chances = matrix
    columns = values.shape[1]
    after = np.zeros((following.shape[1], padded(columns)))
    for position in range(len(following)):
        for slot in range(following.shape[1]):
            # Unsigned, so that numba need not check for negative indices.
            row, seating = np.uint32(following[position, slot]), np.uint16(seated[position, slot])
            prefetch(values, (following[min(position + 1, len(following) - 1), slot], 0))
            for column in range(columns):
                there = seatings[seating, column]
                after[slot, column] = values[row, np.uint64(there)] if there >= 0 else 0.0
        for total in range(len(choice_starts) - 1):
            first, last = choice_starts[total], choice_starts[total + 1]
            best, best_choice = -np.inf, first
            if last - first > 1:  # there is something to choose
                for choice in range(first, last):
                    mean = 0.0
                    for term in range(term_starts[choice], term_starts[choice + 1]):
                        mean += chances[term] * after[slots[term], 0]
                    if mean - best > tie * abs(mean):
                        best, best_choice = mean, choice
            chosen[position, total] = best_choice - first
            # What is written past the last column lands on the next total, which is yet to come.
            for column in range(0, columns, EIGHT):
                means = eight_of(0)
                for term in range(term_starts[best_choice], term_starts[best_choice + 1]):
                    means = means + load_eight(after, (slots[term], column)) * chances[term]
                store_eight(payoffs, (position, total, column), means)


@compiled
def spread(by_total: Floats, chosen: Ints, matrix: SlotMatrix, by_slot: Floats) -> None:
    """Fill in the chance of each slot, from the chance of each total and the choice made there."""
    choice_starts, term_starts, slots, chances = matrix
    by_slot.fill(0)
    for position in range(len(by_total)):
        for total in range(by_total.shape[1]):
            choice = choice_starts[total] + chosen[position, total]
            for term in range(term_starts[choice], term_starts[choice + 1]):
                by_slot[position, slots[term]] += by_total[position, total] * chances[term]


@compiled
def spread_weighted(by_total: Floats, weights: Floats, matrix: SlotMatrix, by_slot: Floats) -> None:
    """As `spread`, with `weights` (positions, totals, choices) for how often each is made."""
    choice_starts, term_starts, slots, chances = matrix
    by_slot.fill(0)
    for position in range(len(by_slot)):
        for total in range(by_total.shape[1]):
            first, count = choice_starts[total], choice_starts[total + 1] - choice_starts[total]
            for place in range(count):
                share = by_total[position, total]
                if count > 1:
                    share *= weights[position, total, place]
                if share:
                    for term in range(term_starts[first + place], term_starts[first + place + 1]):
                        by_slot[position, slots[term]] += share * chances[term]


@compiled
def follow(values: Floats, links: Links, by_slot: Floats, means: Floats) -> None:
    """Fill in each column's mean after a turn that reaches the slots with these chances."""
    following, seated, seatings = links
    means.fill(0)
    for position in range(len(following)):
        for slot in range(following.shape[1]):
            chance = by_slot[position, slot]
            if chance == 0:
                continue
            # Unsigned, so that numba need not check for negative indices.
            row, seating = np.uint32(following[position, slot]), np.uint16(seated[position, slot])
            for column in range(values.shape[1]):
                there = seatings[seating, column]
                if there >= 0:
                    means[position, column] += chance * values[row, np.uint64(there)]
