"""Lines that depend on how the game stands, and the search for them among sampled turns.

A game describes each turn by a few *figures*, such as the mover's lives. A line's `When` bounds one
or two of them. What every `When` would gain is read from running sums, and lines are added one at
a time, for as long as each gains a fair share of what is at stake.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from solver.rules.turn import TurnRules
from solver.sheet.decisions import Decisions
from solver.sheet.habits import ANY, Habit, ShortRules, Span, TwoWays, picks
from solver.whole_game.arrays import Floats, Ints, Mask

Figures = Mapping[str, Ints]
When = tuple[tuple[str, Span], ...]

_LINES = 3
_LINE, _CONDITION = 0.025, 0.01  # what each must gain, as shares of what is at stake
_TRIFLE = 1e-4  # of win chance a game, which no line is worth
_FINEST = 32  # a figure with more values than this is cut only at round ones


class Tip(NamedTuple):
    """A habit that comes before the usual ones. It always counts the points banked."""

    when: When
    habit: Habit
    relative: bool = False  # whether its points are counted from the score to beat

    def against(self, mark: int) -> Habit:
        return self.habit._replace(points=self.habit.points.moved(mark * self.relative))


class Turns(NamedTuple):
    """Many turns, as a game describes them."""

    figures: Figures
    tipped: Mask  # those that tips are for
    marks: Ints | None = None  # the score to beat, in a game that has one


def fits(when: When, figures: Figures) -> Mask:
    found = np.ones(next(iter(figures.values())).shape, bool)
    for name, span in when:
        found &= span.holds(figures[name])
    return found


class SheetReader:
    """Someone who follows the short rules, after any tips."""

    def __init__(self, rules: TurnRules, habits: ShortRules) -> None:
        self._rows = rows = Decisions(rules, counts_banked=True)
        self._usual, self._applies = rows.played(habits), cache(rows.applies)
        self._ways = [habits.high, habits.low] if isinstance(habits, TwoWays) else [habits]
        self._totals = cache(self._play)

    def totals(self, tips: Sequence[Tip], turns: Turns) -> Floats:
        """(turns, totals): the chance of each."""
        kinds, kind = self._kinds(tips, turns)
        return np.array([self._totals(first) for first, _ in kinds])[kind]

    def find_tips(self, turns: Turns, worths: Floats) -> list[Tip]:
        """`worths` (turns, totals) are weighted so that they sum to the chance in one game."""
        rows = np.flatnonzero(turns.tipped)
        # Turns that look alike are played alike, so they are added up.
        looks = np.column_stack([*turns.figures.values(), _marks(turns)])[rows]
        alike, place = np.unique(looks, axis=0, return_inverse=True)
        summed = np.zeros((len(alike), worths.shape[1]))
        np.add.at(summed, place.ravel(), worths[rows])
        figures = dict(zip(turns.figures, alike.T, strict=False))
        options = list(dict.fromkeys(self._options(chasing=turns.marks is not None)))
        turns = Turns(figures, np.ones(len(alike), bool), alike[:, -1])

        tips: list[Tip] = []
        at_stake = 0.0
        while len(tips) < _LINES:
            kinds, kind = self._kinds(tips, turns)
            gains = np.empty((len(alike), len(options)))
            for n, (first, mark) in enumerate(kinds):
                totals = np.array([self._totals((*first, tip.against(mark))) for tip in options])
                gains[kind == n] = summed[kind == n] @ (totals - self._totals(first)).T
            at_stake = at_stake or float(gains.max(axis=1).clip(0).sum())
            efforts = np.array([tip.habit.conditions for tip in options])
            if not (found := _best_line(figures, gains, at_stake, efforts)):
                break
            tips.append(options[found[1]]._replace(when=found[0]))
        return tips

    def _kinds(
        self, tips: Sequence[Tip], turns: Turns
    ) -> tuple[list[tuple[tuple[Habit, ...], int]], Ints]:
        """The habits in force and the mark, for each kind of turn; and the kind of each turn."""
        in_force = [fits(tip.when, turns.figures) & turns.tipped for tip in tips]
        looks = np.column_stack([_marks(turns), *in_force])
        alike, kind = np.unique(looks, axis=0, return_inverse=True)
        return [
            (tuple(tip.against(mark) for tip, on in zip(tips, ons, strict=True) if on), mark)
            for mark, *ons in alike.tolist()
        ], kind.ravel()

    def _play(self, first: tuple[Habit, ...]) -> Floats:
        after = self._usual
        for habit in reversed(first):
            after = np.where(self._applies(habit), self._rows.picked(habit.pick).after, after)
        return self._rows.totals(after)

    def _options(self, chasing: bool) -> Iterator[Tip]:
        for way in self._ways:
            dice, sign = way.rules.dice, way.rules.direction
            # Of keeps that do as well, the one with the most faces is the easiest to say.
            for pick in reversed(picks(way.rules)):
                if pick.only_one or pick.just or pick.given:
                    continue
                hands = [ANY, *(Span(most=n) for n in range(2, dice))]
                yield from (Tip((), Habit(pick, hand)) for hand in hands)
                yield from (Tip((), Habit(pick, left=left)) for left in (Span(0, 0), Span(most=1)))
                if chasing:
                    ends = [(0, sign), (0, 0)]
                    ends += [(n, -k) for n in (1, 2) for k in range(min(6 * n, 9)) if n < dice]
                else:
                    ends = [(0, total) for total in self._rows.table.totals]
                for left, end in ends:
                    points = Span(end) if sign > 0 else Span(most=end)
                    yield Tip((), Habit(pick, ANY, Span(left, left), points), chasing)


def _marks(turns: Turns) -> Ints:
    return np.zeros(len(turns.tipped), np.int64) if turns.marks is None else turns.marks


def find_choices(figures: Figures, worths: Floats) -> list[tuple[When, int]]:
    """Which column of `worths` to choose: that of the first line to fit. The last always does.

    Each is tried as the last line, and exceptions are put before it.
    """
    rows, found = np.arange(len(worths)), []
    # Doubled, as these lines are asked far more often than tips.
    at_stake = 2 * float(worths.max(axis=1).sum() - worths.sum(axis=0).max())
    for usual in range(worths.shape[1]):
        lines: list[tuple[When, int]] = [((), usual)]
        chosen = np.full(len(worths), usual)
        while len(lines) < _LINES:
            gains = worths - worths[rows, chosen][:, None]
            if not (line := _best_line(figures, gains, at_stake, 0)) or not line[0]:
                break
            lines.insert(0, line)
            chosen[fits(line[0], figures)] = line[1]
        effort = at_stake * sum(_LINE + _CONDITION * len(when) for when, _ in lines)
        found.append((round(float(worths[rows, chosen].sum()) - effort, 10), lines))
    return max(found, key=lambda entry: entry[0])[1]


def _best_line(
    figures: Figures, gains: Floats, at_stake: float, efforts: Ints | int
) -> tuple[When, int] | None:
    """When, and for which column of `gains`, a line gains most; None if none is worth having."""
    cuts = {name: _cuts(figure) for name, figure in figures.items()}
    bins = {name: np.searchsorted(cuts[name], figures[name]) for name in cuts if cuts[name]}
    best, found = 0.0, None
    for names in (some for count in range(3) for some in combinations(bins, count)):
        shape, cell = [len(cuts[name]) + 1 for name in names], np.zeros(len(gains), np.int64)
        for name, size in zip(names, shape, strict=True):
            cell = cell * size + bins[name]
        columns = [np.bincount(cell, column, int(np.prod(shape))) for column in gains.T]
        effort = at_stake * (_LINE + _CONDITION * (len(names) + efforts)) + _TRIFLE
        for above in product((False, True), repeat=len(names)):
            sums = np.stack(columns, axis=-1).reshape(*shape, -1)
            for axis, over in enumerate(above):
                upto = sums.cumsum(axis)
                sums = np.delete(sums.sum(axis, keepdims=True) - upto if over else upto, -1, axis)
            # Rounded, so that true ties fall the same way on every machine.
            if (net := np.round(sums - effort, 10)).max() > best:
                *places, option = map(int, np.unravel_index(net.argmax(), net.shape))
                when = tuple(
                    (name, Span(cuts[name][place] + 1) if over else Span(most=cuts[name][place]))
                    for name, place, over in zip(names, places, above, strict=True)
                )
                best, found = net.max(), (when, option)
    return found


def _cuts(figure: Ints) -> list[int]:
    values: list[int] = np.unique(figure).tolist()[:-1]
    if len(values) <= _FINEST:
        return values
    return [n for n in values if abs(n) <= 10 or n % (5 if abs(n) <= 100 else 25) == 0]
