"""The conditions that a habit may have, and what each would gain, all worked out at once.

Each row of decisions falls in one *cell* of a three-way table: (dice rolled, dice left, points).
A habit's conditions mark out a block of cells, such as (3 or fewer, any, 31 or more), and its gain
is the sum over that block. With running sums along each axis (a summed-area table), the sum over
any block comes from its eight corners.
"""

from itertools import product
from math import prod

import numpy as np

from solver.sheet.decisions import Decisions
from solver.sheet.habits import ANY, Pick, Span
from solver.whole_game.arrays import Floats, Ints

Conditions = tuple[Span, Span, Span]  # on the dice rolled, the dice left and the points

_CORNER_SIGNS = np.array([prod(signs) for signs in product((-1.0, 1.0), repeat=3)])
_WIDEST_RANGE = 5  # points, in a condition such as "28 to 31 in all"


class ConditionTable:
    def __init__(self, rows: Decisions, card: bool) -> None:
        self._rows = rows
        self._dice = dice = rows.rules.dice
        self._shape = (dice + 1, dice + 1, 6 * dice + 1)
        self.conditions = _all_conditions(dice, card)
        self._corners = np.array([self._corners_of(one) for one in self.conditions])
        # A habit that does not name the dice left adds up the whole roll, and not the keep. No
        # keep leaves all the dice, so that layer of the table is free to hold those sums.
        self._whole_roll_cells = self._cells(dice, rows.whole_roll)
        self._keep_cells: dict[Pick, Ints] = {}

    def gains(self, pick: Pick, by_row: Floats, deciding: Ints, places: int) -> Floats:
        """(places, conditions): the gain of a habit with this pick, at each place in a list.

        `by_row` is what the pick gains in each row, and `deciding` the line that decides it now.
        """
        if pick not in self._keep_cells:
            kept = self._rows.picked(pick)
            self._keep_cells[pick] = self._cells(kept.left, kept.points)
        size = prod(self._shape)
        by_line = np.bincount(deciding * size + self._keep_cells[pick], by_row, places * size)
        by_line += np.bincount(deciding * size + self._whole_roll_cells, by_row, places * size)

        # A new habit takes rolls only from the lines after it.
        by_place = by_line.reshape(places, *self._shape)[::-1].cumsum(0)[::-1]
        running = np.zeros((places, *(length + 1 for length in self._shape)))
        running[:, 1:, 1:, 1:] = by_place.cumsum(1).cumsum(2).cumsum(3)
        at_corners = np.take(running.reshape(places, -1), self._corners, axis=1)
        gains: Floats = at_corners @ _CORNER_SIGNS
        return gains

    def _cells(self, left: Ints | int, points: Ints) -> Ints:
        return np.asarray(np.ravel_multi_index((self._rows.hand, left, points), self._shape))

    def _corners_of(self, conditions: Conditions) -> list[int]:
        """The places of a block's eight corners among the flattened running sums."""
        hand, left, points = conditions
        dice = self._dice
        hand_ends = _ends(hand, dice + 1)
        left_ends = (dice, dice + 1) if left == ANY else _ends(left, dice)
        point_ends = _ends(points, self._shape[2])
        _, height, width = (length + 1 for length in self._shape)
        corners = product(hand_ends, left_ends, point_ends)
        return [(layer * height + row) * width + column for layer, row, column in corners]


def _ends(span: Span, size: int) -> tuple[int, int]:
    """As the ends of a slice: `Span(most=3)` is (0, 4)."""
    end = size if span.most is None else min(span.most + 1, size)
    return span.least or 0, end


def _all_conditions(dice: int, card: bool) -> list[Conditions]:
    """At most two of the three are named."""
    hands = [ANY]
    hands += [Span(most=n) for n in range(2, dice)]
    hands += [Span(least=n) for n in range(3, dice)]
    hands += [Span(n, n) for n in range(2, dice + 1)]
    return [
        (hand, left, points)
        for hand, (left, points) in product(hands, _on_left_and_points(dice, card))
        if ANY in (hand, left, points)
    ]


def _on_left_and_points(dice: int, card: bool) -> list[tuple[Span, Span]]:
    none_left = Span(0, 0)
    found = [(ANY, ANY), (none_left, ANY)]
    found += [(Span(most=n), ANY) for n in range(1, dice - 1)]

    sums = range(2, 6 * dice)
    ranges = [Span(n, n + width) for n in sums for width in range(_WIDEST_RANGE + 1)]
    on_all_dice = _open_ended(sums) + ranges
    found += [(none_left, points) for points in on_all_dice]
    if card:  # it adds up the dice only to keep them all
        return found

    found += [(ANY, points) for points in on_all_dice]
    for left in range(1, min(dice, 3)):
        on_the_keep = [ANY, *_open_ended(range(2, 6 * (dice - left)))]
        found += [(Span(left, left), points) for points in on_the_keep]
    return found


def _open_ended(sums: range) -> list[Span]:
    return [Span(least=n) for n in sums] + [Span(most=n) for n in sums]
