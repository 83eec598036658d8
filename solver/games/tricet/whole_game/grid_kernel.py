"""The compiled loops that solve the grid. They trust their arguments.

A position's number has a digit for each player's level, the mover's first: with 10 levels,
position 231 has the mover on level 2. Before those digits comes the number of its line-up.

Most turns take one player to some level, and the level past the last means out. That only one
player changes is what makes these loops fast. `landings.wide_means` gives the other ends of a turn.

Four arrays recur:

- `chances` (positions, players): everyone's chance of winning, from the mover on;
- `fewer` (positions, players - 1): the same for the grid with one player fewer;
- `following` (line-ups, players + 1): as `Company` has it;
- `play` (positions, players, levels + 1): the chance that the turn takes that player to that level.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.games.tricet.whole_game.landings import NOT_WIDE, Landings
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled, compiled_inner
from solver.whole_game.floating.lanes import EIGHT, load_eight, padded, store_eight, sum_of
from solver.whole_game.values import TIE

Unsigned = NDArray[np.uint64]  # as indices, which numba then need not check for being negative


class _Neighbours(NamedTuple):
    """By player: where a change to just their lives can lead, once the turn has passed on."""

    level: Unsigned  # their present one
    lowest: Unsigned  # the next position with them on level 0
    step: Unsigned  # what each level adds to that number
    without: Unsigned  # the position among `fewer` if they go out


@compiled
def _blank_neighbours(alive: int) -> _Neighbours:
    level, lowest, step, without = np.empty((4, alive), np.uint64)
    return _Neighbours(level, lowest, step, without)


@compiled_inner
def _read_levels(position: int, levels: int, by_player: Unsigned) -> int:
    """Fill in each player's level, and return the number of the line-up."""
    rest = np.uint32(position)  # which divides faster
    for player in range(len(by_player) - 1, -1, -1):
        by_player[np.uint64(player)] = rest % np.uint32(levels)
        rest = np.uint32(rest // np.uint32(levels))
    return int(rest)


@compiled_inner
def _find_neighbours(position: int, levels: int, following: Ints, found: _Neighbours) -> None:
    """A position's number has a digit for each player's level."""
    level, lowest, step, without = found
    alive, line_up = len(level), _read_levels(position, levels, level)
    # The next position lists the mover last. Its digits are read from the last to the first.
    passed, place_value = np.int64(0), 1
    for place in range(alive):
        player = np.uint64(alive - place if place else 0)
        step[player], without[player] = place_value, passed  # as yet, just the later digits
        passed += np.int64(level[player]) * place_value
        place_value *= levels
    each_line_up, each_of_fewer = place_value, place_value // levels  # positions
    earlier = np.int64(0)
    for place in range(1, alive + 1):
        player = np.uint64(place if place < alive else 0)
        own_level, own_step = np.int64(level[player]), np.int64(step[player])
        lowest[player] = following[line_up, alive] * each_line_up + passed - own_level * own_step
        without[player] += following[line_up, player] * each_of_fewer + earlier * own_step
        earlier = earlier * levels + own_level


@compiled
def choose(
    landings: Landings,
    wide: Floats,
    chances: Floats,
    fewer: Floats,
    following: Ints,
    positions: Ints,
    worths: Floats,
    made: Ints,
) -> None:
    """Fill in the mover's worth of each total, and the choice made there."""
    alive, levels = chances.shape[1], landings.chances.shape[1]
    starts, players, landing, highest, wide_rows = landings
    neighbours, reachable = _blank_neighbours(alive), players.max() + 1
    level_now, lowest, step, without = neighbours
    own = np.zeros((reachable, padded(levels + 1)))  # the mover's chance if that player lands there
    for row in range(len(positions)):
        _find_neighbours(positions[row], levels, following, neighbours)
        for player in range(reachable):
            for level in range(np.uint64(highest[level_now[player]] + 1)):  # the mover is now last
                own[player, level] = chances[lowest[player] + level * step[player], alive - 1]
            own[player, levels] = fewer[without[player], alive - 2] if player else 0.0
        for total in range(worths.shape[1]):
            best, best_choice = -1.0, starts[total]
            for choice in range(starts[total], starts[total + 1]):
                player, mean = players[choice], 0.0
                for level in range(0, levels + 1, EIGHT):
                    lands = load_eight(landing, (choice, level_now[player], level))
                    mean += sum_of(lands * load_eight(own, (player, level)))
                wide_row = wide_rows[choice]
                if wide_row != NOT_WIDE:
                    if_unchanged = own[0, level_now[0]]
                    mean += wide[row, wide_row, 0] + wide[row, wide_row, alive] * if_unchanged
                if mean - best > TIE * mean:
                    best, best_choice = mean, choice
            worths[row, total], made[row, total] = best, best_choice - starts[total]


@compiled
def blend(
    landings: Landings,
    alive: int,
    positions: Ints,
    totals: Floats,
    made: Ints,
    kept: float,
    added: float,
    play: Floats,
    wide_play: Floats,
) -> None:
    """Keep a share of `play`, and add a share of a turn with these totals and these choices.

    A total that leaves no choice takes any as its only one.
    `wide_play` (positions, wide rows) is the chance that the turn ends with each wide row.
    """
    reachable, levels = play.shape[1], play.shape[2] - 1
    starts, players, landing, _, wide_rows = landings
    level_now, new = np.empty(alive, np.uint64), np.empty((reachable, padded(levels + 1)))
    for row in range(len(positions)):
        _read_levels(positions[row], levels, level_now)
        for each in range(reachable):
            for level in range(0, levels + 1, EIGHT):
                store_eight(new, (each, level), 0)
        for wide_row in range(wide_play.shape[1]):
            wide_play[row, wide_row] *= kept
        for level in range(0, levels + 1, EIGHT):
            # A run of totals changes the same player, and is added up before it is stored.
            player, sums = np.uint32(0), load_eight(new, (0, level))
            for total in range(totals.shape[1]):
                chance = added * totals[row, total]
                choice = np.uint64(min(starts[total] + made[row, total], starts[total + 1] - 1))
                if players[choice] != player:
                    store_eight(new, (player, level), sums)
                    player = players[choice]
                    sums = load_eight(new, (player, level))
                sums = sums + load_eight(landing, (choice, level_now[player], level)) * chance
                if level == 0 and wide_rows[choice] != NOT_WIDE:
                    wide_play[row, wide_rows[choice]] += chance
            store_eight(new, (player, level), sums)
        for each in range(reachable):
            for level in range(levels + 1):
                play[row, each, level] = kept * play[row, each, level] + new[each, level]


@compiled
def settle(
    chances: Floats, fewer: Floats, following: Ints, cycles: Ints, play: Floats, wide: Floats
) -> Floats:
    """Set the chances round each cycle to those of its play, summed as in `cycle_values.py`.

    Returns, by cycle, the most that a chance has moved.
    `wide` (positions, players + 1) is what the wide ends of that play add.
    Within a cycle, a *seat* counts from the mover of its first position.
    """
    alive, levels = chances.shape[1], play.shape[2] - 1
    neighbours = _blank_neighbours(alive)
    level_now, lowest, step, without = neighbours
    stay = np.empty(alive)  # by place in the cycle: the chance that no level changes
    away = np.empty((alive, alive))  # by place and seat: what the other results are worth
    by_column, by_seat = np.zeros(padded(alive)), np.empty(alive)
    moved = np.zeros(len(cycles))
    for cycle in range(len(cycles)):
        for place in range(alive):
            row = cycle * alive + place
            stay[place] = wide[row, alive]
            for column in range(alive):  # of the next position, where the mover has the last
                by_column[column] = wide[row, column + 1 if column + 1 < alive else 0]
            _find_neighbours(cycles[cycle, place], levels, following, neighbours)
            for player in range(play.shape[1]):
                stay[place] += play[row, player, level_now[player]]
                goes_out = play[row, player, levels]
                if not goes_out:
                    continue
                their_column = player - 1 if player else alive - 1
                for survivor in range(alive - 1):
                    column = survivor if survivor < their_column else survivor + 1
                    by_column[np.uint64(column)] += goes_out * fewer[without[player], survivor]
            # Lanes past `alive` read other rows, which a thread may be writing. They go unused.
            for column in range(0, alive, EIGHT):
                sums = load_eight(by_column, (column,))
                for player in range(play.shape[1]):
                    for level in range(np.uint64(levels)):
                        chance = play[row, player, level]
                        if level != level_now[player] and chance:
                            there = lowest[player] + level * step[player]
                            sums = sums + load_eight(chances, (there, column)) * chance
                store_eight(by_column, (column,), sums)
            for column in range(alive):
                seat = place + 1 + column
                away[place, np.uint64(seat - alive if seat >= alive else seat)] = by_column[column]

        # Once round the table, backwards, gives the first term of a geometric series.
        by_seat.fill(0)
        round_again = 1.0
        for place in range(alive - 1, -1, -1):
            round_again *= stay[place]
            for seat in range(alive):
                by_seat[seat] = away[place, seat] + stay[place] * by_seat[seat]
        if round_again > 1 - 1e-12:  # no level ever changes, so any guess will do
            continue
        for seat in range(alive):
            by_seat[seat] /= 1 - round_again

        # That is the first position's chances, and from them each earlier one's follow.
        furthest = 0.0
        for place in range(alive - 1, -1, -1):
            position = np.uint64(cycles[cycle, place])
            for seat in range(alive):
                by_seat[seat] = away[place, seat] + stay[place] * by_seat[seat]
                own = np.uint64(seat - place if seat >= place else seat - place + alive)
                furthest = max(furthest, abs(by_seat[seat] - chances[position, own]))
                chances[position, own] = by_seat[seat]
        moved[cycle] = furthest
    return moved


@compiled
def moved_rows(before: Floats, worths: Floats, tolerance: float) -> Ints:
    """Those whose worths have moved against each other by more than this share of their range."""
    rows, count = np.empty(len(worths), np.int64), 0
    for row in range(len(worths)):
        least_rise = least = np.inf
        most_rise = most = -np.inf
        for total in range(worths.shape[1]):
            worth = worths[row, total]
            rise = worth - before[row, total]
            least_rise, most_rise = min(least_rise, rise), max(most_rise, rise)
            least, most = min(least, worth), max(most, worth)
        rows[count] = row
        count += most_rise - least_rise > tolerance * (most - least)
    return rows[:count]
