"""The compiled loops of the grid. They trust their arguments.

A position's number has a digit for each player's level, the mover's first. A *move* takes one
player, counted from the mover, to some level; the level past the last means out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.values import TIE


class Landings(NamedTuple):
    """A row for each choice after each total."""

    starts: Ints  # by total
    players: Ints  # whose lives change
    chances: Floats  # (rows, their level, their next level)


@compiled
def _powers(levels: int, alive: int) -> Ints:
    powers = np.ones(alive + 1, np.int64)
    for digit in range(alive):
        powers[digit + 1] = powers[digit] * levels
    return powers


@compiled
def _line(position: int, player: int, powers: Ints) -> tuple[int, int, int, int]:
    """Once the turn has passed on: a player's level, the position with them on the lowest, the
    step to the next level, and the position without them."""
    alive, levels = len(powers) - 1, powers[1]
    passed = position % powers[alive - 1] * levels + position // powers[alive - 1]
    step = powers[alive - player] if player else 1
    above = passed // step
    level = above % levels
    return level, passed - level * step, step, above // levels * step + passed % step


@compiled
def choose(
    landings: Landings, chances: Floats, below: Floats, positions: Ints, worths: Floats, made: Ints
) -> None:
    """The mover's worth of each total, and the choice made there."""
    alive, levels = chances.shape[1], landings.chances.shape[1]
    powers, touched = _powers(levels, alive), landings.players.max() + 1
    own, now = np.empty((touched, levels + 1)), np.empty(touched, np.int64)
    for row in range(len(positions)):
        for player in range(touched):
            now[player], lowest, step, without = _line(positions[row], player, powers)
            for level in range(levels):
                own[player, level] = chances[lowest + level * step, alive - 1]
            own[player, levels] = below[without, alive - 2] if player else 0.0
        for total in range(worths.shape[1]):
            best = -1.0
            for choice in range(landings.starts[total], landings.starts[total + 1]):
                player, mean = landings.players[choice], 0.0
                for level in range(levels + 1):
                    mean += landings.chances[choice, now[player], level] * own[player, level]
                if mean - best > TIE * mean:
                    best, made[row, total] = mean, choice - landings.starts[total]
            worths[row, total] = best


@compiled
def blend(
    landings: Landings,
    alive: int,
    positions: Ints,
    totals: Floats,
    made: Ints,
    share: float,
    moves: Floats,
) -> None:
    """Give this share of `moves` (positions, players, levels) to the play that has these totals."""
    touched, levels = moves.shape[1], moves.shape[2] - 1
    powers, now = _powers(levels, alive), np.empty(touched, np.int64)
    for row in range(len(positions)):
        for player in range(touched):
            now[player] = positions[row] // powers[alive - 1 - player] % levels
            for level in range(levels + 1):
                moves[row, player, level] *= 1 - share
        for total in range(totals.shape[1]):
            choice = landings.starts[total] + made[row, total]
            player, chance = landings.players[choice], share * totals[row, total]
            for level in range(levels + 1):
                moves[row, player, level] += chance * landings.chances[choice, now[player], level]


@compiled
def settle(chances: Floats, below: Floats, cycles: Ints, moves: Floats) -> None:
    """Set the chances round each cycle to those of its moves, summed as in `cycle_values.py`."""
    alive, levels = chances.shape[1], moves.shape[2] - 1
    powers = _powers(levels, alive)
    away, stay, by_seat = np.empty((alive, alive)), np.empty(alive), np.empty(alive)
    for cycle in range(len(cycles)):
        for place in range(alive):
            row, stay[place] = cycle * alive + place, 0.0
            by_seat.fill(0)  # here, by column of the next position
            for player in range(moves.shape[1]):
                now, lowest, step, without = _line(cycles[cycle, place], player, powers)
                stay[place] += moves[row, player, now]
                for level in range(levels):
                    if level != now and moves[row, player, level]:
                        for column in range(alive):
                            there = chances[lowest + level * step, column]
                            by_seat[column] += moves[row, player, level] * there
                gone = player - 1 if player else alive - 1
                for column in range(alive - 1):
                    by_seat[column + (column >= gone)] += (
                        moves[row, player, levels] * below[without, column]
                    )
            for column in range(alive):
                seat = place + 1 + column
                away[place, seat - alive if seat >= alive else seat] = by_seat[column]
        by_seat.fill(0)
        round_again = 1.0
        for place in range(alive - 1, -1, -1):
            round_again *= stay[place]
            for seat in range(alive):
                by_seat[seat] = away[place, seat] + stay[place] * by_seat[seat]
        if round_again > 1 - 1e-12:  # everyone heals at the cap for ever, so any guess will do
            continue
        by_seat /= 1 - round_again
        for place in range(alive - 1, -1, -1):
            for seat in range(alive):
                by_seat[seat] = away[place, seat] + stay[place] * by_seat[seat]
                column = seat - place if seat >= place else seat - place + alive
                chances[cycles[cycle, place], column] = by_seat[seat]


class Grids(NamedTuple):
    """The grids of all numbers of players alive, laid end to end."""

    chances: NDArray[np.float32]
    starts: Ints  # by players alive
    levels: Ints  # how many
    lower: Ints  # (players alive, lives): the level at or under those lives
    rise: Floats  # and the share that goes to the level above it


@compiled
def _interpolate(
    grids: Grids, lives: Ints, free: int, lines: Floats, corners: Ints, weights: Floats
) -> None:
    """Into `lines`, by level of the player `free`, everyone's chance. With -1, into its first."""
    alive = len(lives)
    levels, count, step, stride = grids.levels[alive], 1, 0, alive
    corners[0], weights[0] = grids.starts[alive], 1.0
    for player in range(alive - 1, -1, -1):
        if player == free:
            step = stride
        else:
            rise = grids.rise[alive, lives[player]]
            for corner in range(count):
                corners[corner] += grids.lower[alive, lives[player]] * stride
                if rise:
                    corners[count + corner] = corners[corner] + stride
                    weights[count + corner] = weights[corner] * rise
                    weights[corner] *= 1 - rise
            if rise:
                count *= 2
        stride *= levels
    for level in range(levels if step else 1):
        line = lines[level]
        line.fill(0)
        for corner in range(count):
            at, weight = np.uint64(corners[corner] + level * step), weights[corner]
            for column in range(alive):
                line[np.uint64(column)] += weight * grids.chances[at + np.uint64(column)]


@compiled
def guess(grids: Grids, states: Ints, players: Ints, changes: Ints, after: Floats) -> None:
    """Fill in (games, slots, seats). A slot changes the lives of a player, counted from the mover;
    one who is not there stands for the next, who comes first and so is always chosen instead."""
    seats, top = states.shape[1] - 1, grids.lower.shape[1] - 1
    order, lives, rest = (
        np.empty(seats, np.int64),
        np.empty(seats, np.int64),
        np.empty(seats, np.int64),
    )
    lines = np.empty((seats, grids.levels.max() + 1, seats))  # by player: levels, and then out
    known = np.empty(seats, np.bool_)
    corners, weights = np.empty(1 << seats, np.int64), np.empty(1 << seats)
    for game in range(len(states)):
        alive = 0
        for step in range(1, seats + 1):  # as they will sit once the turn has passed on
            seat = (states[game, 0] + step) % seats
            if states[game, 1 + seat]:
                order[alive], lives[alive] = seat, states[game, 1 + seat]
                alive += 1
        known.fill(False)
        for slot in range(len(changes)):
            player = (
                alive - 1
                if not players[slot]
                else players[slot] - 1
                if players[slot] < alive
                else 0
            )
            line = lines[player]
            if not known[player]:
                known[player] = True
                _interpolate(grids, lives[:alive], player, line, corners, weights)
                for other in range(alive - 1):
                    rest[other] = lives[other + (other >= player)]
                _interpolate(grids, rest[: alive - 1], -1, line[-1:], corners, weights)
            now = min(lives[player] + changes[slot], top)
            if now <= 0:
                for column in range(alive - 1):
                    after[game, slot, order[column + (column >= player)]] = line[-1, column]
                continue
            level, rise = grids.lower[alive, now], grids.rise[alive, now]
            for column in range(alive):
                higher = line[level + 1, column] if rise else 0.0
                after[game, slot, order[column]] = (1 - rise) * line[level, column] + rise * higher
