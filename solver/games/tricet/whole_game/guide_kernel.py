"""The compiled loops of the guide: the flow in many games at once, and guesses from the grids.

A *state* is the mover's seat and then each seat's lives. `changes` has a row for each slot of a
full table, with the player and the lives. The loops trust their arguments.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.games.tricet.flow import LifeRules, apply, pass_on
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.floating.jit import callable_from_loops, compiled

callable_from_loops(apply)
callable_from_loops(pass_on)

_NOBODY = -1


class Grids(NamedTuple):
    """The grids of all numbers of players alive, laid end to end."""

    chances: NDArray[np.float32]
    starts: Ints  # by players alive
    levels: Ints  # by players alive: how many
    lower: Ints  # (players alive, lives): the level at or under those lives
    rise: Floats  # and the share that goes to the level above it


@compiled
def _living(states: Ints, game: int, seats: Ints, lives: Ints) -> int:
    """Fill in the seat and the lives of each player from the mover on, and say how many."""
    alive = 0
    for step in range(len(seats)):
        seat = (states[game, 0] + step) % len(seats)
        if states[game, 1 + seat]:
            seats[alive], lives[alive] = seat, states[game, 1 + seat]
            alive += 1
    return alive


@compiled
def from_the_mover(states: Ints, lives: Ints) -> None:
    """Fill in (games, players). The places of those who are out, at the end, are left alone."""
    seats = np.empty(lives.shape[1], np.int64)
    for game in range(len(states)):
        _living(states, game, seats, lives[game])


@compiled
def _present(player: int, alive: int) -> int:
    """A victim who is no longer there stands for the next player, who is chosen on a tie."""
    return player if player < alive else 1


@compiled
def advance(states: Ints, slots: Ints, changes: Ints, rules: LifeRules, over: Mask) -> None:
    """Take each state on by its slot, and fill in whether the game is then over."""
    table = states.shape[1] - 1
    seats, lives, order = np.empty((3, table), np.int64)
    for game in range(len(states)):
        alive, slot = _living(states, game, seats, lives), slots[game]
        apply(lives, alive, _present(changes[slot, 0], alive), changes[slot, 1], rules)
        over[game] = pass_on(lives, alive, order) == 1
        states[game, 0] = seats[order[0]]
        for player in range(alive):
            states[game, 1 + seats[player]] = lives[player]


@compiled
def _interpolate(
    grids: Grids, lives: Ints, free: int, line: Floats, corners: Ints, weights: Floats
) -> None:
    """Fill `line` (levels, columns) with everyone's chance for each level of the column `free`.

    Each other player lies between two levels, so the chances are a weighted mean over the corners
    of a box. With `_NOBODY` free, only the first row is filled.
    """
    alive = len(lives)
    levels, count, free_stride, stride = grids.levels[alive], 1, 0, alive
    corners[0], weights[0] = grids.starts[alive], 1.0
    for column in range(alive - 1, -1, -1):
        if column == free:
            free_stride = stride
        else:
            rise = grids.rise[alive, lives[column]]
            for corner in range(count):
                corners[corner] += grids.lower[alive, lives[column]] * stride
                if rise:  # the corner splits in two
                    corners[count + corner] = corners[corner] + stride
                    weights[count + corner] = weights[corner] * rise
                    weights[corner] *= 1 - rise
            if rise:
                count *= 2
        stride *= levels
    for level in range(1 if free == _NOBODY else levels):
        row = line[level]
        row.fill(0)
        for corner in range(count):
            # Unsigned, so that numba need not check for negative indices.
            at, weight = np.uint64(corners[corner] + level * free_stride), weights[corner]
            for column in range(alive):
                row[np.uint64(column)] += weight * grids.chances[at + np.uint64(column)]


@compiled
def guess(
    grids: Grids, states: Ints, games: Ints, changes: Ints, rules: LifeRules, after: Floats
) -> None:
    """For these games, fill in everyone's chance after each slot: (games, slots, seats), from 0.

    Interpolating is the slow part, and many slots differ only in one player's lives. So we keep a
    *line* for each player, the chances at each of their levels, for as long as the others' lives
    stay the same. One more line serves where no survivor's lives differ.
    """
    table = states.shape[1] - 1
    seats, before, lives, order, next_lives = np.empty((5, table), np.int64)
    lines = np.empty((table + 1, grids.levels.max() + 1, table))
    made_for = np.empty((table + 1, table), np.int64)  # by line: the others' lives, by column
    made_for_left = np.zeros(table + 1, np.int64)  # and how many players were left
    corners, weights = np.empty(1 << table, np.int64), np.empty(1 << table)
    for game in games:
        alive = _living(states, game, seats, before)
        for slot in range(len(changes)):
            for player in range(alive):
                lives[player] = before[player]
            named = _present(changes[slot, 0], alive)
            apply(lives, alive, named, changes[slot, 1], rules)
            left = pass_on(lives, alive, order)

            free = _NOBODY  # the column of the survivor whose lives vary from slot to slot
            for column in range(left):
                player = order[column]
                if player == named or lives[player] != before[player]:
                    free = column
            line = table if free == _NOBODY else order[free]

            known = made_for_left[line] == left
            made_for_left[line] = left
            for column in range(left):
                next_lives[column] = lives[order[column]]
                fixed = 0 if column == free else next_lives[column]
                known = known and made_for[line, column] == fixed
                made_for[line, column] = fixed
            if not known:
                _interpolate(grids, next_lives[:left], free, lines[line], corners, weights)

            level, rise = 0, 0.0
            if free != _NOBODY:
                level, rise = (
                    grids.lower[left, next_lives[free]],
                    grids.rise[left, next_lives[free]],
                )
            for column in range(left):
                lower = lines[line, level, column]
                higher = lines[line, level + 1, column] if rise else 0.0
                after[game, slot, seats[order[column]]] = (1 - rise) * lower + rise * higher
