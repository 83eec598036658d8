"""The chances of a real position, read off between the levels of a grid."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled_inner
from solver.whole_game.floating.lanes import EIGHT, eight_of, load_eight, store_eight

NOBODY = -1


class Grid(NamedTuple):
    levels: Ints
    # (positions, players). A position's first digit is its line-up, and the next the mover's level.
    chances: NDArray[np.floating[Any]]


class Grids(NamedTuple):
    """The grids of all numbers of players alive, laid end to end."""

    chances: NDArray[np.floating[Any]]
    starts: Ints  # by players alive
    levels: Ints  # by players alive: how many
    lower: Ints  # (players alive, lives): the level at or under those lives
    rise: Floats  # and the share that goes to the level above it
    line_ups: Ints  # `Company.numbers`, which is empty if all play to win

    def of(self, alive: int) -> NDArray[Any]:
        """One grid's chances, as a view."""
        return self.chances[self.starts[alive] : self.starts[alive + 1]].reshape(-1, alive)


def lay_out(every: list[Grid], top: int, line_ups: Ints) -> Grids:
    """From the grids for one player alive, two, and so on."""
    every = [every[0], *every]  # so that a grid's place is its number of players
    # Lives as a place among the levels: on 1, 4 and 10, 6 lives are at 1⅓.
    places = [np.interp(range(top + 1), grid.levels, range(len(grid.levels))) for grid in every]
    rise, lower = np.modf(places)
    starts = np.cumsum([0, *(grid.chances.size for grid in every)])
    kind = np.result_type(*(grid.chances for grid in every))
    chances = np.zeros(starts[-1] + EIGHT, kind)  # with room for `load_eight` at the very end
    for grid, (start, end) in zip(every, pairwise(starts), strict=True):
        chances[start:end].reshape(grid.chances.shape)[:] = grid.chances
    return Grids(
        chances=chances,
        starts=starts,
        levels=np.array([len(grid.levels) for grid in every]),
        lower=lower.astype(np.int64),
        rise=rise,
        line_ups=line_ups,
    )


def shares(levels: Ints, lives: Ints) -> Floats:
    """(…, levels): how lives are split between the two levels around them.

    On the levels 1, 4 and 10, 6 lives are [0, 2/3, 1/3]. Lives past either end go to that end.
    """
    return np.stack([np.interp(lives, levels, unit) for unit in np.eye(len(levels))], axis=-1)


def on_levels(grid: Grid, levels: Ints) -> Grid:
    """The same grid, interpolated at other levels."""
    alive = grid.chances.shape[1]
    chances = grid.chances.astype(float).reshape(-1, *[len(grid.levels)] * alive, alive)
    for _ in range(alive):  # each round does the first player's axis and moves it to the back
        chances = np.einsum("nl,ul...c->u...nc", shares(grid.levels, levels), chances)
    return Grid(levels, chances.reshape(-1, alive))


def line_up_of(numbers: Ints, seats: Ints, order: Ints, left: int) -> int:
    """The number of the line-up of these `seats`, taken in the first so many of this order."""
    still_in = 0
    for column in range(left):
        still_in += 1 << seats[order[column]]
    return int(numbers[still_in, seats[order[0]]])


@compiled_inner
def interpolate(
    grids: Grids,
    line_up: int,
    lives: Ints,
    free: int,
    rows: int,
    line: Floats,
    corners: Ints,
    weights: Floats,
) -> None:
    """Fill `line` (levels, columns, padded) with everyone's chance by level of the column `free`.

    Each other player lies between two levels, so the chances are a weighted mean over the corners
    of a box. Only the first so many `rows` are filled; with `NOBODY` free, there is just one.
    """
    alive = len(lives)
    levels, count, free_stride, stride = grids.levels[alive], 1, 0, alive
    corners[0], weights[0] = grids.starts[alive] + line_up * levels**alive * alive, 1.0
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
    for level in range(rows):
        for column in range(0, alive, EIGHT):
            sums, offset = eight_of(0), level * free_stride + column
            for corner in range(count):
                there = load_eight(grids.chances, (corners[corner] + offset,))
                sums = sums + there * weights[corner]
            store_eight(line, (level, column), sums)
