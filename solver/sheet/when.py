"""Conditions on how the game stands, and the search for the one under which a line gains most.

A game describes each turn by a few *figures*, such as the mover's lives. A `When` bounds one or two
of them: `(("own", Span(most=7)),)` is "you have at most 7 lives".
"""

from collections.abc import Iterator, Mapping
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from solver.sheet.habits import Span
from solver.whole_game.arrays import Floats, Ints, Mask

Figures = Mapping[str, Ints]  # by name, a number for each turn
When = tuple[tuple[str, Span], ...]

ALWAYS: When = ()

# What a line, and each condition in it, must gain to be worth remembering. Both are shares of what
# is *at stake*: the most that any number of lines could gain.
LINE_EFFORT = 0.025
CONDITION_EFFORT = 0.01

_TRIFLE = 1e-4  # of win chance a game, which no line is worth
_FINEST = 32  # a figure with more values than this is cut only at round ones


class BestLine(NamedTuple):
    when: When
    option: int  # a column of the gains


def fits(when: When, figures: Figures) -> Mask:
    any_figure = next(iter(figures.values()))
    found = np.ones(any_figure.shape, bool)
    for name, span in when:
        found &= span.holds(figures[name])
    return found


def best_line(
    figures: Figures, gains: Floats, at_stake: float, own_conditions: Ints | int = 0
) -> BestLine | None:
    """Which option gains most, and when; None if no line is worth having.

    `gains` is (turns, options). An option may have `own_conditions`, which add to its effort.
    """
    cuts = {name: _cuts(figure) for name, figure in figures.items()}
    # A figure's *bin* is how many of its cuts lie below it.
    bins = {name: np.searchsorted(cuts[name], figures[name]) for name in figures if cuts[name]}
    most = 0.0
    found = None
    for names in _up_to_two(list(bins)):
        shape = [len(cuts[name]) + 1 for name in names]
        by_bins = _summed_by_bins(gains, [bins[name] for name in names], shape)
        conditions = len(names) + own_conditions
        effort = at_stake * (LINE_EFFORT + CONDITION_EFFORT * conditions) + _TRIFLE
        for sides in product(("at most", "over"), repeat=len(names)):
            # Rounded, so that true ties fall the same way on every machine.
            net = np.round(_summed_by_cuts(by_bins, sides) - effort, 10)
            if net.max() > most:
                most = net.max()
                *places, option = np.unravel_index(net.argmax(), net.shape)
                when = tuple(
                    (name, _span(side, cuts[name][place]))
                    for name, side, place in zip(names, sides, places, strict=True)
                )
                found = BestLine(when, int(option))
    return found


def _up_to_two(names: list[str]) -> Iterator[tuple[str, ...]]:
    for count in (0, 1, 2):
        yield from combinations(names, count)


def _cuts(figure: Ints) -> list[int]:
    """Where a line may split the turns: lives of 1, 2 and 5 are cut at 1 and at 2."""
    values: list[int] = np.unique(figure).tolist()[:-1]
    if len(values) <= _FINEST:
        return values
    return [value for value in values if _is_round(abs(value))]


def _is_round(number: int) -> bool:
    if number <= 10:
        return True
    return number % 5 == 0 if number <= 100 else number % 25 == 0


def _summed_by_bins(gains: Floats, bins: list[Ints], shape: list[int]) -> Floats:
    """The gains of turns in the same bins, added up: an axis for each figure, then the options."""
    cells = np.zeros(len(gains), np.int64)
    for figure_bins, size in zip(bins, shape, strict=True):
        cells = cells * size + figure_bins
    by_option: list[Any] = [np.bincount(cells, column, prod(shape)) for column in gains.T]
    return np.stack(by_option, axis=-1).reshape(*shape, -1)


def _summed_by_cuts(by_bins: Floats, sides: tuple[str, ...]) -> Floats:
    """For each cut, the sum on one side of it.

    Bins of [1, 2, 4] have two cuts. "At most" gives [1, 3], and "over" gives [6, 4].
    """
    sums = by_bins
    for axis, side in enumerate(sides):
        up_to = sums.cumsum(axis)
        on_side = up_to if side == "at most" else sums.sum(axis, keepdims=True) - up_to
        sums = np.delete(on_side, -1, axis)  # no cut follows the last bin
    return sums


def _span(side: str, cut: int) -> Span:
    return Span(most=cut) if side == "at most" else Span(least=cut + 1)
