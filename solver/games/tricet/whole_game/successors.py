"""The flow, followed from numbered positions to the numbers of their successors."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

import numpy as np

from solver.games.tricet.flow import Slots, apply, only_takes_more, pass_on, place_of
from solver.games.tricet.whole_game.numbering import NumberingTables
from solver.whole_game.arrays import AnyInts, Ints
from solver.whole_game.graph import OUT


def seatings(players: int, columns: int) -> list[list[int]]:
    """For each set of players who may have gone out, where everyone sits once the turn passes.

    The set is the place in the list, written in binary: 0b010 has player 1 out.
    """
    found, order = [], np.empty(players, np.int64)
    for gone in range(2**players):
        lives = np.array([1 - (gone >> player & 1) for player in range(players)])
        left = pass_on(lives, players, order)
        seating = [OUT] * columns
        for column, player in enumerate(order[:left].tolist()):
            seating[player] = column
        found.append(seating)
    return found


def line_ups(players: int, alive: int) -> Iterator[tuple[int, ...]]:
    """Any so many of the seats can be left, with any of them to move."""
    for left in combinations(range(players), alive):
        for mover in range(alive):
            yield left[mover:] + left[:mover]


def follow(
    positions: Ints,
    slots: Slots,
    numbering: NumberingTables,
    successors: AnyInts,
    gone: AnyInts,
) -> None:
    """For each position's lives and each slot, fill in the next position and who went out."""
    who, change, spills, most_lives = slots
    first, steps, before = numbering
    players = positions.shape[1]
    lives, order = np.empty(players, np.int64), np.empty(players, np.int64)
    # By player, as the last number was read: the players still to read after them, and the state.
    to_read, state_at = np.empty((2, players), np.uint64)
    for row in range(len(positions)):
        number = out = 0
        for slot in range(len(who)):
            takes_more = only_takes_more(slots, slot)
            if takes_more and out:
                successors[row, slot], gone[row, slot] = number, out
                continue
            if takes_more:  # as a rule, that changes one digit of the last number and no state
                player = np.uint64(place_of(who[slot], players))
                old = lives[player] - 1
                new, state = old + change[slot] - change[slot - 1], state_at[player]
                if new >= 0 and steps[state, new] == steps[state, old]:
                    rest, lives[player] = to_read[player], new + 1
                    number += before[rest, state, new] - before[rest, state, old]
                    successors[row, slot], gone[row, slot] = number, out
                    continue
            for each in range(players):
                lives[each] = positions[row, each]
            apply(lives, players, who[slot], change[slot], spills[slot], most_lives)
            left = pass_on(lives, players, order)

            # As `Numbering.number` does. Unsigned, so that numba checks for no negative index.
            number, state, out = first[left], np.uint64(0), (1 << players) - 1
            for place in range(left):
                player = np.uint64(order[place])
                to_read[player], state_at[player] = left - 1 - place, state
                digit = np.uint64(lives[player] - 1)
                number += before[to_read[player], state, digit]
                state = np.uint64(steps[state, digit])
                out -= 1 << order[place]
            successors[row, slot], gone[row, slot] = number, out


@cache
def compiled_follow() -> Callable[[Ints, Slots, NumberingTables, AnyInts, AnyInts], None]:
    from solver.whole_game.floating.jit import callable_from_loops, compiled

    for function in (place_of, apply, only_takes_more, pass_on):
        callable_from_loops(function)
    return compiled(follow)
