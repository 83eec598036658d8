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

import numpy as np

from solver.games.tricet.whole_game.landings import NOT_WIDE, Landings
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.values import TIE


@compiled
def _powers(levels: int, alive: int) -> Ints:
    """1, levels, levels², …: what each digit of a position's number is worth."""
    powers = np.ones(alive + 1, np.int64)
    for digit in range(alive):
        powers[digit + 1] = powers[digit] * levels
    return powers


@compiled
def _next_positions(
    position: int, player: int, powers: Ints, following: Ints
) -> tuple[int, int, int, int]:
    """Where a change to one player can lead, once the turn has passed on.

    That is their present level, the next position with them on level 0, what each level adds to
    that number, and the position among `fewer` if they go out.
    """
    alive, levels = len(powers) - 1, powers[1]
    line_up, digits = divmod(position, powers[alive])
    movers_digit, other_digits = divmod(digits, powers[alive - 1])
    passed = other_digits * levels + movers_digit
    step = powers[alive - player] if player else 1
    up_to_theirs, later_digits = divmod(passed, step)
    earlier_digits, level = divmod(up_to_theirs, levels)
    lowest = following[line_up, alive] * powers[alive] + passed - level * step
    without = following[line_up, player] * powers[alive - 1] + earlier_digits * step + later_digits
    return level, lowest, step, without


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
    powers, reachable = _powers(levels, alive), landings.players.max() + 1
    level_now = np.empty(reachable, np.int64)
    own = np.empty((reachable, levels + 1))  # the mover's chance if that player lands there
    for row in range(len(positions)):
        for player in range(reachable):
            level_now[player], lowest, step, without = _next_positions(
                positions[row], player, powers, following
            )
            for level in range(levels):
                own[player, level] = chances[lowest + level * step, alive - 1]  # now last to move
            own[player, levels] = fewer[without, alive - 2] if player else 0.0
        for total in range(worths.shape[1]):
            best = -1.0
            for choice in range(landings.starts[total], landings.starts[total + 1]):
                player, mean = landings.players[choice], 0.0
                for level in range(levels + 1):
                    mean += landings.chances[choice, level_now[player], level] * own[player, level]
                wide_row = landings.wide[choice]
                if wide_row != NOT_WIDE:
                    if_unchanged = own[0, level_now[0]]
                    mean += wide[row, wide_row, 0] + wide[row, wide_row, alive] * if_unchanged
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
    kept: float,
    play: Floats,
    wide_play: Floats,
) -> None:
    """Keep this share of `play`, and add a turn with these chances of totals and these choices.

    A total that leaves no choice takes any as its only one.
    `wide_play` (positions, wide rows) is the chance that the turn ends with each wide row.
    """
    reachable, levels = play.shape[1], play.shape[2] - 1
    powers, level_now = _powers(levels, alive), np.empty(reachable, np.int64)
    for row in range(len(positions)):
        for player in range(reachable):
            level_now[player] = positions[row] // powers[alive - 1 - player] % levels
            for level in range(levels + 1):
                play[row, player, level] *= kept
        for wide_row in range(wide_play.shape[1]):
            wide_play[row, wide_row] *= kept
        for total in range(totals.shape[1]):
            chance = totals[row, total]
            if not chance:
                continue
            choice = min(landings.starts[total] + made[row, total], landings.starts[total + 1] - 1)
            player = landings.players[choice]
            for level in range(levels + 1):
                landing = landings.chances[choice, level_now[player], level]
                play[row, player, level] += chance * landing
            if landings.wide[choice] != NOT_WIDE:
                wide_play[row, landings.wide[choice]] += chance


@compiled
def settle(
    chances: Floats, fewer: Floats, following: Ints, cycles: Ints, play: Floats, wide: Floats
) -> None:
    """Set the chances round each cycle to those of its play, summed as in `cycle_values.py`.

    `wide` (positions, players + 1) is what the wide ends of that play add.
    Within a cycle, a *seat* counts from the mover of its first position.
    """
    alive, levels = chances.shape[1], play.shape[2] - 1
    powers = _powers(levels, alive)
    stay = np.empty(alive)  # by place in the cycle: the chance that no level changes
    away = np.empty((alive, alive))  # by place and seat: what the other results are worth
    by_column, by_seat = np.empty(alive), np.empty(alive)
    for cycle in range(len(cycles)):
        for place in range(alive):
            row = cycle * alive + place
            stay[place] = wide[row, alive]
            for column in range(alive):  # of the next position, where the mover has the last
                by_column[column] = wide[row, column + 1 if column + 1 < alive else 0]
            for player in range(play.shape[1]):
                now, lowest, step, without = _next_positions(
                    cycles[cycle, place], player, powers, following
                )
                stay[place] += play[row, player, now]
                for level in range(levels):
                    chance = play[row, player, level]
                    if level != now and chance:
                        for column in range(alive):
                            by_column[column] += chance * chances[lowest + level * step, column]
                goes_out = play[row, player, levels]
                their_column = player - 1 if player else alive - 1
                for survivor in range(alive - 1):
                    column = survivor if survivor < their_column else survivor + 1
                    by_column[column] += goes_out * fewer[without, survivor]
            for column in range(alive):
                seat = place + 1 + column
                away[place, seat - alive if seat >= alive else seat] = by_column[column]

        # Once round the table, backwards, gives the first term of a geometric series.
        by_seat.fill(0)
        round_again = 1.0
        for place in range(alive - 1, -1, -1):
            round_again *= stay[place]
            for seat in range(alive):
                by_seat[seat] = away[place, seat] + stay[place] * by_seat[seat]
        if round_again > 1 - 1e-12:  # no level ever changes, so any guess will do
            continue
        by_seat /= 1 - round_again

        # That is the first position's chances, and from them each earlier one's follow.
        for place in range(alive - 1, -1, -1):
            for seat in range(alive):
                by_seat[seat] = away[place, seat] + stay[place] * by_seat[seat]
                column = seat - place if seat >= place else seat - place + alive
                chances[cycles[cycle, place], column] = by_seat[seat]
