"""The compiled loops of the guide: the flow in many games at once, and guesses from the grids.

A *state* is the mover's seat and then each seat's lives. The slots are those of a full table.
The loops trust their arguments.
"""

import numpy as np

from solver.games.tricet.flow import Slots, apply, only_takes_more, pass_on, place_of
from solver.games.tricet.whole_game.interpolation import NOBODY, Grids, interpolate, line_up_of
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.floating.jit import callable_from_loops, compiled, compiled_inner
from solver.whole_game.floating.lanes import padded

callable_from_loops(place_of)
callable_from_loops(apply)
callable_from_loops(only_takes_more)
callable_from_loops(pass_on)
callable_from_loops(line_up_of)


@compiled_inner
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
def advance(states: Ints, ends: Ints, slots: Slots, over: Mask) -> None:
    """Take each state on by its slot in `ends`, and fill in whether the game is then over."""
    who, change, spills, most_lives = slots
    table = states.shape[1] - 1
    seats, lives, order = np.empty((3, table), np.int64)
    for game in range(len(states)):
        alive, slot = _living(states, game, seats, lives), ends[game]
        apply(lives, alive, who[slot], change[slot], spills[slot], most_lives)
        over[game] = pass_on(lives, alive, order) == 1
        states[game, 0] = seats[order[0]]
        for player in range(alive):
            states[game, 1 + seats[player]] = lives[player]


@compiled
def guess(grids: Grids, states: Ints, games: Ints, slots: Slots, after: Floats) -> None:
    """For these games, fill in everyone's chance after each slot: (games, slots, seats), from 0.

    Interpolating is the slow part, and many slots differ only in one player's lives. So we keep a
    *line* for each player, the chances at each of their levels, for as long as the others' lives
    stay the same. One more line serves where no survivor's lives differ.
    """
    who, change, spills, most_lives = slots
    table, line_ups = states.shape[1] - 1, grids.line_ups
    seats, before, lives, order, next_lives = np.empty((5, table), np.int64)
    lines = np.empty((table + 1, grids.levels.max() + 1, padded(table)))
    made_for = np.empty((table + 1, table), np.int64)  # by line: the others' lives, by column
    made_for_left = np.zeros(table + 1, np.int64)  # and how many players were left
    made_for_line_up = np.zeros(table + 1, np.int64)
    made_rows = np.zeros(table + 1, np.int64)  # and how many of its levels are filled in
    corners, weights = np.empty(1 << table, np.int64), np.empty(1 << table)
    for game in games:
        alive = _living(states, game, seats, before)
        left, free, line, line_up = 0, NOBODY, 0, 0  # as of the slot before
        for slot in range(len(who)):
            takes_more = only_takes_more(slots, slot)
            if takes_more and left < alive:
                for seat in range(table):
                    after[game, slot, seat] = after[game, slot - 1, seat]
                continue
            for player in range(alive):
                lives[player] = before[player]
            named = place_of(who[slot], alive)
            apply(lives, alive, who[slot], change[slot], spills[slot], most_lives)
            if takes_more and lives[named]:  # further down the same line
                next_lives[free] = lives[named]
            else:
                left = pass_on(lives, alive, order)
                free = NOBODY  # the column of the survivor whose lives vary from slot to slot
                for column in range(left):
                    player = order[column]
                    if player == named or lives[player] != before[player]:
                        free = column
                line = table if free == NOBODY else order[free]

                line_up = line_up_of(line_ups, seats, order, left) if len(line_ups) else 0
                known = made_for_left[line] == left and made_for_line_up[line] == line_up
                made_for_left[line], made_for_line_up[line] = left, line_up
                for column in range(left):
                    next_lives[column] = lives[order[column]]
                    fixed = 0 if column == free else next_lives[column]
                    known = known and made_for[line, column] == fixed
                    made_for[line, column] = fixed
                if not known:
                    made_rows[line] = 0

            level, rise = 0, 0.0
            if free != NOBODY:
                level = grids.lower[left, next_lives[free]]
                rise = grids.rise[left, next_lives[free]]
            above = level + 1 if rise else level
            if above >= made_rows[line]:
                # Losses come from the smallest, so the slots that follow need no higher level.
                rows = made_rows[line] = grids.levels[left] if change[slot] > 0 else above + 1
                there = next_lives[:left]
                interpolate(grids, line_up, there, free, rows, lines[line], corners, weights)
            lower, higher = np.uint64(level), np.uint64(above)  # which need no check for a sign
            for column in range(left):
                mean = (1 - rise) * lines[line, lower, column] + rise * lines[line, higher, column]
                after[game, slot, np.uint64(seats[np.uint64(order[column])])] = mean
