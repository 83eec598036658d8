"""The conditions that a line may have, and what each would gain, all worked out at once.

Under one pick, each row of decisions falls in one *cell* of a table: (dice left, points). A
condition marks out some cells, such as (none, 31 or more), and its gain is the sum over those.
"""

import numpy as np

from solver.sheet.decisions import Decisions
from solver.sheet.habits import ANY, NONE_LEFT, Pick, Span
from solver.whole_game.arrays import Floats, Ints

_WIDEST_RANGE = 5  # points, in a condition such as "28 to 31 in all"


class ConditionTable:
    def __init__(self, rows: Decisions) -> None:
        self._rows = rows
        dice = rows.rules.dice
        self._width = 6 * dice + 1
        self.conditions = _all_conditions(dice)
        left, points = np.divmod(np.arange((dice + 1) * self._width), self._width)
        marked = [on_left.holds(left) & total.holds(points) for on_left, total in self.conditions]
        self._marked = np.array(marked, float).T  # (cells, conditions)

    def gains(self, pick: Pick, by_row: Floats, deciding: Ints, places: int) -> Floats:
        """(places, conditions): the gain of a line with this pick, at each place in a list.

        `by_row` is what the pick gains in each row, and `deciding` the line that decides it now.
        """
        kept, size = self._rows.picked(pick), len(self._marked)
        cells = kept.left * self._width + kept.points
        by_line = np.bincount(deciding * size + cells, by_row, places * size).reshape(places, size)
        by_place = by_line[::-1].cumsum(0)[::-1]  # a new line takes rolls only from those after it
        return np.asarray(np.einsum("pc,ck->pk", by_place, self._marked))


def _all_conditions(dice: int) -> list[tuple[Span, Span]]:
    """On the dice left and on the points. A line adds up the dice only to keep them all."""
    sums = range(2, 6 * dice)
    totals = [Span(least=n) for n in sums] + [Span(most=n) for n in sums]
    totals += [Span(n, n + width) for n in sums for width in range(_WIDEST_RANGE + 1)]
    found = [(ANY, ANY), (NONE_LEFT, ANY), (Span(most=1), ANY)]
    return found + [(NONE_LEFT, points) for points in totals]
