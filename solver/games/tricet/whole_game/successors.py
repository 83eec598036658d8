"""The flow, followed from numbered positions to the numbers of their successors."""

from collections.abc import Callable
from functools import cache

import numpy as np

from solver.games.tricet.flow import LifeRules, apply, pass_on
from solver.games.tricet.whole_game.numbering import NumberingTables
from solver.whole_game.arrays import Ints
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


def follow(
    positions: Ints,
    changes: Ints,
    rules: LifeRules,
    numbering: NumberingTables,
    successors: Ints,
    gone: Ints,
) -> None:
    """For each position's lives and each change, fill in the next position and who went out."""
    players = positions.shape[1]
    lives, order = np.empty(players, np.int64), np.empty(players, np.int64)
    for row in range(len(positions)):
        for slot in range(len(changes)):
            for player in range(players):
                lives[player] = positions[row, player]
            apply(lives, players, changes[slot, 0], changes[slot, 1], rules)
            left = pass_on(lives, players, order)

            # As `Numbering.number` does, for one position.
            number, free_seats, out = numbering.first[left], 0, (1 << players) - 1
            for place in range(left):
                digit = lives[order[place]] - 1
                number += numbering.before[left - 1 - place, free_seats, digit]
                free_seats = numbering.steps[free_seats, digit]
                out -= 1 << order[place]
            successors[row, slot], gone[row, slot] = number, out


@cache
def compiled_follow() -> Callable[[Ints, Ints, LifeRules, NumberingTables, Ints, Ints], None]:
    from solver.whole_game.floating.jit import callable_from_loops, compiled

    callable_from_loops(apply)
    callable_from_loops(pass_on)
    return compiled(follow)
