"""Search a small vocabulary for the few habits that lose least against the best play.

A policy's cost is the sum, over the rolls that it meets, of what its keep loses against the best.
Holding fixed how often each roll is met, what any new habit would save is a sum over a box of
(dice rolled, dice left, points), so all are priced at once from running sums. The best few are then
played out, and the list grows or changes for as long as a line is worth remembering.

Where both ends pay, each direction gets a list, searched on the rolls that a fork sends its way.
A card has room for only one list, so the other is its mirror.

The search uses floats. The cost that a sheet prints is worked out exactly afterwards.
"""

from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from solver.rules.dice import FACES, rolls
from solver.sheet.decisions import Decisions
from solver.sheet.habits import (
    ANY,
    Fork,
    Habit,
    Habits,
    Pick,
    ShortRules,
    Span,
    TwoWays,
    best_first,
    last_resort,
    picks,
)
from solver.turn.solution import Turn
from solver.whole_game.arrays import Floats, Ints, Mask

Lines = tuple[Habit, ...]

# With the last resort, and any line about forced dice.
MOST_LINES, MOST_EACH_WAY, CARD_LINES = 7, 5, 4

# What a line must save with 0, 1 or 2 conditions beside its faces, in spreads of a turn's worth.
_EFFORTS = (4e-4, 6e-4, 2e-3)
# What more for adding up dice that are not all kept, and for a fork.
_ADDING, _FORK = 1e-4, 2e-3
_RARELY = 0.01  # a direction that the best play takes no more often is not searched
_BEAM = 6  # lists of each length that are grown further
_TRIED = 8  # of the most promising new habits


def find_habits(turn: Turn[Any], *, card: bool = False) -> ShortRules:
    """For a `card`, fewer and plainer lines."""
    rows = Decisions(turn.rules.turn, not turn.goal.ignores_banked)
    values, usual = _values(turn), rows.rules.direction
    other = _share_against(turn)
    search = _Search(rows, values, -usual if other > 0.5 else usual, card)
    lines = search.best(CARD_LINES if card else MOST_LINES)
    if _RARELY < other < 1 - _RARELY and (not card or rows.rules.points == FACES):
        two_ways, burden = _two_ways(rows, values, card)
        if burden < search.burden(lines):
            return two_ways
    return search.habits(lines)


def _values(turn: Turn[Any]) -> Floats:
    """By state, in spreads of the turn's worth, signed so that more is better."""
    worths, chances = (
        np.array([*map(float, d.values())]) for d in (turn.worths, turn.distribution)
    )
    spread = np.sqrt((chances * (worths - float(turn.value)) ** 2).sum()) or np.ptp(worths) or 1
    return np.array([turn.goal.sense * float(value) / spread for value in turn.all_values.values()])


def _share_against(turn: Turn[Any]) -> float:
    """Of first rolls, those whose best keep averages worse than the roll, as the game counts."""
    rules, ways = turn.rules.turn, {True: 0, False: 0}
    for roll, count in rolls(rules.dice).items():
        keep = [face for face in turn.keep(roll) if face not in rules.forced]
        free = [face for face in roll if face not in rules.forced]
        if lean := rules.score(keep) * len(free) - rules.score(free) * len(keep):
            ways[lean * rules.direction < 0] += count
    return ways[True] / (sum(ways.values()) or 1)


def _two_ways(rows: Decisions, values: Floats, card: bool) -> tuple[TwoWays, float]:
    """The rules and their burden. Forks and lists are improved in turn, from keeping one face."""
    rules = rows.rules
    starts = [(1, True), *((lead, False) for lead in range(1, rules.dice + 1))]
    highs: dict[Fork, Mask] = {}
    for way, start in product((-1, 1), starts):
        opening = [Fork(way, *start, 0).at_first(rules, roll) for roll in rolls(rules.dice)]
        for halves in sorted(range(2, 13), key=lambda halves: abs(halves - 7)):
            fork = Fork(way, *start, halves)
            ways = fork.later(rules.dice - rows.hand, rows.banked)
            ways[rows.hand == rules.dice] = opening
            highs[fork] = ways > 0

    found: dict[int, Habits] = {}
    for way in (1, -1):
        going = replace(rules, direction=way)
        found[way] = Habits(going, rows.counts_banked, (Habit(Pick((best_first(going)[0],))),))
    after = {way: rows.played(habits) for way, habits in found.items()}

    def loss(fork: Fork, after: dict[int, Ints]) -> float:
        ends = rows.totals(np.where(highs[fork], after[1], after[-1]))
        return round(_EFFORTS[0] * fork.seconds - float(ends @ values[: len(ends)]), 10)

    fork = min(highs, key=partial(loss, after=after))
    for way in found:
        elsewhere = np.where(highs[fork] == (way > 0), -1, after[-way])
        search = _Search(rows, values, way, card, elsewhere)
        found[way] = search.habits(search.best(CARD_LINES if card else MOST_EACH_WAY))
        after[way] = rows.played(found[way])
    pairs = [{way: one, -way: one.mirrored()} for way, one in found.items()] if card else [found]
    options = []
    for pair in pairs:
        losing = partial(loss, after={way: rows.played(one) for way, one in pair.items()})
        fork = min(highs, key=losing)
        effort = sum(_effort(line) for way in ((1,) if card else pair) for line in pair[way].lines)
        options.append((TwoWays(fork, pair[1], pair[-1], card), losing(fork) + effort + _FORK))
    return min(options, key=lambda option: option[1])


class _Search:
    """For one direction. `elsewhere` has the next state of the rows that go the other, else -1."""

    def __init__(
        self, rows: Decisions, values: Floats, way: int, card: bool, elsewhere: Ints | None = None
    ) -> None:
        self._rows, self._values = rows, values
        self._rules = rules = replace(rows.rules, direction=way)
        self._last = rows.keeping(partial(last_resort, rules)).after
        self._ours = np.ones(len(self._last), bool) if elsewhere is None else elsewhere < 0
        if elsewhere is not None:
            self._last = np.where(self._ours, self._last, elsewhere)
        # No keep leaves all the dice, so that layer is free to hold the points of the whole roll.
        self._shape = (rules.dice + 1, rules.dice + 1, 6 * rules.dice + 1)
        self._whole = np.ravel_multi_index((rows.hand, rules.dice, rows.whole), self._shape)
        self._cells = {
            pick: np.ravel_multi_index((rows.hand, *rows.picked(pick)[1:]), self._shape)
            for pick in picks(rules)
            if not (card and (pick.only_one or pick.given))
        }
        self._conditions = _conditions(rules.dice, card)
        self._boxes = np.array([self._box(spans) for spans in self._conditions])
        self._efforts = [  # without and with a pick that has a condition of its own
            np.array([_effort(Habit(pick, *spans)) for spans in self._conditions])
            for pick in (Pick(()), Pick((), only_one=1))
        ]
        self.burden, self._extensions = cache(self._burden), cache(self._extend)

    def habits(self, lines: Lines) -> Habits:
        return Habits(self._rules, self._rows.counts_banked, lines)

    def best(self, most: int) -> Lines:
        room = most - 1 - bool(self._rules.forced)
        width = _BEAM if self._rules.dice <= 6 else 1  # more dice make every step slower
        beams: list[list[Lines]] = [[()]]
        for _ in range(room):
            longer = dict.fromkeys(more for lines in beams[-1] for more in self._extensions(lines))
            beams.append(sorted(longer, key=self.burden)[:width])
        starts = sorted((lines for beam in beams for lines in beam), key=self.burden)[:width]
        return min((self._polished(lines, room) for lines in starts), key=self.burden)

    def _polished(self, lines: Lines, room: int) -> Lines:
        """Drop, swap or add one line at a time, for as long as that helps."""
        while True:
            shorter = [lines[:n] + lines[n + 1 :] for n in range(len(lines))]
            bases = shorter + [lines] * (len(lines) < room)
            changed = [more for base in bases for more in self._extensions(base)]
            if (best := min([lines, *shorter, *changed], key=self.burden)) == lines:
                return lines
            lines = best

    def _burden(self, lines: Lines) -> float:
        """What these habits lose, plus the effort of remembering them; up to a constant."""
        ends = self._rows.totals(self._follow(lines)[0])
        effort = sum(map(_effort, lines))
        # Rounded, so that true ties fall the same way on every machine.
        return round(effort - float(ends @ self._values[: len(ends)]), 10)

    def _extend(self, lines: Lines) -> list[Lines]:
        """The most promising lists with one more habit, wherever it stands."""
        rows, size = self._rows, int(np.prod(self._shape))
        after, deciding = self._follow(lines)
        weights = rows.reach(after)[rows.state] * rows.chance * self._ours
        found = []
        for pick, cells in self._cells.items():
            there = rows.picked(pick).after
            gains = np.where(there >= 0, weights * (self._values[there] - self._values[after]), 0)
            by_line = np.bincount(deciding * size + cells, gains, (len(lines) + 1) * size)
            by_line += np.bincount(deciding * size + self._whole, gains, len(by_line))
            # A habit takes rolls only from the lines after it.
            later = by_line.reshape(-1, *self._shape)[::-1].cumsum(0)[::-1]
            sums = np.zeros((len(later), *(n + 1 for n in self._shape)))
            sums[:, 1:, 1:, 1:] = later.cumsum(1).cumsum(2).cumsum(3)
            inside = np.take(sums.reshape(len(sums), -1), self._boxes, axis=1) @ _CORNER_SIGNS
            saved = np.round(inside - self._efforts[bool(pick.only_one)], 10)
            for place, best in enumerate(saved.argmax(axis=1)):
                habit = Habit(pick, *self._conditions[best])
                found.append((saved[place, best], (*lines[:place], habit, *lines[place:])))
        found.sort(key=lambda entry: -entry[0])
        return [longer for saved, longer in found[:_TRIED] if saved > -_EFFORTS[0]]

    def _follow(self, lines: Lines) -> tuple[Ints, Ints]:
        """By row, the next state and the line that decides."""
        after, deciding = self._last, np.full(len(self._last), len(lines))
        for place, habit in reversed(list(enumerate(lines))):
            applies = self._rows.applies(habit) & self._ours
            after = np.where(applies, self._rows.picked(habit.pick).after, after)
            deciding = np.where(applies, place, deciding)
        return after, deciding

    def _box(self, spans: tuple[Span, Span, Span]) -> list[int]:
        """The places of a box's eight corners among the padded running sums."""
        _, rows, columns = (n + 1 for n in self._shape)
        (hand, left, points), dice = spans, self._rules.dice
        layers = _ends(Span(dice), dice + 1) if left == ANY else _ends(left, dice)
        ends = [_ends(hand, dice + 1), layers, _ends(points, self._shape[2])]
        return [(a * rows + b) * columns + c for a, b, c in product(*ends)]


_CORNER_SIGNS = np.array([a * b * c for a, b, c in product((-1.0, 1.0), repeat=3)])


def _conditions(dice: int, card: bool) -> list[tuple[Span, Span, Span]]:
    """(dice rolled, dice left, points), with at most two named."""
    hands = [ANY, *(Span(most=n) for n in range(2, dice)), *(Span(n) for n in range(3, dice))]
    hands += [Span(n, n) for n in range(2, dice + 1)]
    rests = [(ANY, ANY), (Span(0, 0), ANY), *((Span(most=n), ANY) for n in range(1, dice - 1))]
    for left in range(1 if card else min(dice, 3)):
        sums = range(2, 6 * (dice - left))
        spans = [ANY] * bool(left) + [Span(n) for n in sums] + [Span(most=n) for n in sums]
        spans += [Span(n, n + width) for n in sums for width in range(6) if not left]
        rests += [(Span(left, left), points) for points in spans]
        rests += [(ANY, points) for points in spans if not left and not card]
    return [(hand, *rest) for hand, rest in product(hands, rests) if ANY in (hand, *rest)]


def _effort(habit: Habit) -> float:
    if habit.conditions > 2:  # too hard to hold in mind
        return np.inf
    # That no die is left is said by naming the faces, as every line does.
    spoken = habit.conditions - (habit.left.most == 0)
    adding = habit.left == ANY != habit.points
    return _EFFORTS[spoken] + _ADDING * adding


def _ends(span: Span, size: int) -> tuple[int, int]:
    return span.least or 0, size if span.most is None else min(span.most + 1, size)
