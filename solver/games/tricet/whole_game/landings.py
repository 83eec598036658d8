"""The flow on the levels of a grid: where each total and choice can take the players' lives.

Most ends of a turn change one player's lives, and a small table serves for those in any position.
The rest are *wide*: a loss for all the others, or damage that spills past its victim. For those we
carry out the flow in each position, and interpolate between the levels.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from solver.games.tricet.effects import ME, OTHERS
from solver.games.tricet.flow import Flow, Slots, apply, pass_on, place_of
from solver.games.tricet.whole_game.interpolation import (
    NOBODY,
    Grids,
    interpolate,
    line_up_of,
    shares,
)
from solver.whole_game.arrays import Floats, Indices, Ints
from solver.whole_game.floating.jit import callable_from_loops, compiled
from solver.whole_game.floating.lanes import padded

callable_from_loops(place_of)
callable_from_loops(apply)
callable_from_loops(pass_on)
callable_from_loops(line_up_of)

NOT_WIDE = -1

_RARE = 1e-4  # spilling steals that are together rarer than this count as the next smaller one


class Landings(NamedTuple):
    """A row for each choice after each total, with those of its ends that change one player."""

    starts: Indices  # by total: its first row
    players: Indices  # by row: whose lives change
    chances: Floats  # (rows, their level, their next level, padded); that past the last is out
    highest: Indices  # by their level: the highest that a turn can take them to
    wide: Ints  # by row: its place among the rows that have wide ends too, or `NOT_WIDE`


class WideEnds(NamedTuple):
    slots: Slots
    chances: Floats  # (slots, wide rows)


def landings(flow: Flow, alive: int, levels: Ints) -> tuple[Landings, WideEnds]:
    slots = flow.slots
    hits_all, spills = slots.who == OTHERS, slots.spills
    starts = np.cumsum([0, *map(len, flow.chances)]).astype(np.uint32)
    rows = [ends for by_choice in flow.chances for ends in by_choice.values()]

    lives = levels[:, None] + slots.lives  # (levels, slots), of the player whom a slot names
    survives = (lives > 0) & ~hits_all
    goes_out_alone = (lives <= 0) & ~hits_all & ~spills
    landing = np.dstack([shares(levels, lives) * survives[..., None], goes_out_alone])

    players, narrow, wide = [], [], []
    wide_rows: list[Floats] = []
    for ends in rows:
        used = list(ends)
        chances = _without_the_tail(ends) if spills[used].any() else list(map(float, ends.values()))
        named = {place_of(who, alive) for who in slots.who[used].tolist() if who != OTHERS}
        players.append(max(named, default=ME))  # a steal with no hit names the roller too
        narrow.append(np.einsum("s,lsn->ln", chances, landing[:, used]))
        wide_chances = np.zeros(len(slots.who))
        wide_chances[used] = chances * (hits_all | spills)[used]
        wide.append(len(wide_rows) if wide_chances.any() else NOT_WIDE)
        if wide_chances.any():
            wide_rows.append(wide_chances)

    spare = padded(len(levels) + 1) - len(levels) - 1
    by_level = np.pad(narrow, [(0, 0), (0, 0), (0, spare)])
    can_land = by_level[..., : len(levels)].any(axis=0) | np.eye(len(levels), dtype=bool)
    highest = (can_land * np.arange(len(levels))).max(axis=1).astype(np.uint32)
    by_slot = np.array(wide_rows).reshape(-1, len(slots.who)).T
    needed = by_slot.any(axis=1)
    wide_slots = Slots(
        slots.who[needed], slots.lives[needed], slots.spills[needed], slots.most_lives
    )
    return (
        Landings(starts, np.array(players, np.uint32), by_level, highest, np.array(wide)),
        WideEnds(wide_slots, np.ascontiguousarray(by_slot[needed])),
    )


def _without_the_tail(ends: dict[int, Fraction]) -> list[float]:
    """The chances of a steal's ends, which come from the smallest up. Each wide one takes time."""
    chances = list(map(float, ends.values()))
    last, tail = len(chances) - 1, 0.0
    while tail + chances[last] < _RARE:
        tail += chances[last]
        last -= 1
    return [*chances[:last], chances[last] + tail] + [0.0] * (len(chances) - 1 - last)


def wide_means(wide: WideEnds, grids: Grids, levels: Ints, seats: Ints, cycles: Ints) -> Floats:
    """(positions, wide rows, players + 1): what a row's wide ends add to each player's chance.

    The last column is the chance that they move nobody's level, and so only pass the turn on
    within the cycle. That part is left out of the other columns, as the cycle is yet to be solved.
    `seats` are those of each line-up.
    """
    alive = cycles.shape[1]
    means = np.zeros((cycles.size, wide.chances.shape[1], alive + 1))
    if means.size:
        line_ups, *digits = np.unravel_index(cycles.ravel(), (len(seats), *[len(levels)] * alive))
        chances = grids.of(alive)
        held = chances[cycles]  # other threads have other cycles, and no turn leads to those
        chances[cycles] = 0
        _add_up(wide, grids, levels[np.column_stack(digits)], seats[line_ups], means)
        chances[cycles] = held
    return means


@compiled
def _add_up(wide: WideEnds, grids: Grids, positions: Ints, seats: Ints, means: Floats) -> None:
    """`positions` has each one's lives. In `grids`, their own cycles' chances are 0."""
    who, change, spills, most_lives = wide.slots
    alive, line_ups = positions.shape[1], grids.line_ups
    lives, order, next_lives = np.empty((3, alive), np.int64)
    after = np.empty((1, padded(alive)))
    corners, weights = np.empty(1 << alive, np.int64), np.empty(1 << alive)
    for row in range(len(positions)):
        own_seats = seats[row]
        for slot in range(len(who)):
            if spills[slot] and positions[row, place_of(who[slot], alive)] + change[slot] > 0:
                continue  # the victim survives, so nothing spills, and `Landings` has it
            for player in range(alive):
                lives[player] = positions[row, player]
            apply(lives, alive, who[slot], change[slot], spills[slot], most_lives)
            left = pass_on(lives, alive, order)
            for column in range(left):
                next_lives[column] = lives[order[column]]
            line_up = line_up_of(line_ups, own_seats, order, left) if len(line_ups) else 0
            interpolate(grids, line_up, next_lives[:left], NOBODY, 1, after, corners, weights)

            # Any solved position's chances add up to 1, so what is missing is the cycle's share.
            stay = 1 - after[0, :alive].sum() if left == alive else 0.0
            for wide_row in range(wide.chances.shape[1]):
                chance = wide.chances[slot, wide_row]
                if chance > 0:
                    for column in range(left):
                        means[row, wide_row, order[column]] += chance * after[0, column]
                    means[row, wide_row, alive] += chance * stay
