"""What columns that we do not know probably hold, going by their cells and their names."""

import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.table import keep_table
from solver.verify.reading import cells, columns

Column = Sequence[str]  # its first cells


class Layout(NamedTuple):
    needed: tuple[str, ...]
    optional: tuple[str, ...] = ()


# In the order in which they are tried.
_LAYOUTS = [
    Layout(("roll", "keep", "player"), ("lives", "scores", "game")),
    Layout(("roll", "keep"), ("banked",)),
    Layout(("probability", "total")),
    Layout(("probability", "hits")),
    Layout(("lives", "win")),
    Layout(("value", "kept", "banked")),
    Layout(("value", "dice", "banked")),
    Layout(("total", "count")),
    Layout(("hits", "count")),
    Layout(("total",)),
]
_COLUMNS_FOR_EACH = 4  # Figures that we find in fewer than one column in so many are chance.
# Parts of headers that speak for a meaning.
_HINTS = {
    "game": "game match",
    "player": "player who name user bot agent seat",
    "roll": "roll throw dice",
    "keep": "keep kept held hold aside",
    "banked": "bank sum point score",
    "value": "val mean expect",
    "total": "total sum score point result",
    "hits": "hit",
    "win": "win chance prob",
    "count": "count freq times",
}


class Guesser:
    """`sample` has the first cells under each header, and `names` our name for some headers."""

    def __init__(self, sample: Mapping[str, Column], names: Mapping[str, str], rules: Rules):
        self._sample = {header: column for header, column in sample.items() if header.strip()}
        self._rules = rules
        self._ours = {header: names.get(columns.plain(header)) for header in sample}
        self._chosen: dict[str, str] = {}  # their header for each of our names

    def options(self, *, among: Sequence[str] = ()) -> list[str]:
        """The `--column` options for the first layout that fits and has the columns `among`."""
        for layout in _LAYOUTS:
            if set(among) <= set(layout.needed) and self._fits(layout):
                renamed = {n: h for n, h in self._chosen.items() if self._ours[h] != n}
                return [_option(name, header) for name, header in renamed.items()]
        return []

    def _fits(self, layout: Layout) -> bool:
        self._chosen = {}
        too_wide = len(self._sample) > _COLUMNS_FOR_EACH * len(layout.needed)
        if too_wide and "roll" not in layout.needed:
            return False
        if not all(self._choose(name, list(self._sample)) for name in layout.needed):
            return False
        for name in layout.optional:
            self._choose(name, [h for h in self._sample if self._ours[h] in (None, name)])
        return True

    def _choose(self, name: str, headers: list[str]) -> bool:
        """Take the likeliest of these headers for one of our columns, if any could be it."""

        def merit(header: str) -> tuple[bool, bool, bool]:
            return self._ours[header] == name, _hinted(name, header), not self._ours[header]

        free = [h for h in headers if h not in self._chosen.values() and self._sample[h]]
        likely = []
        for header in free:
            with suppress(InputError):  # its cells cannot be read so
                if self._could_be(name, header):
                    likely.append(header)
        if likely:
            self._chosen[name] = max(likely, key=merit)
        return bool(likely)

    def _could_be(self, name: str, header: str) -> bool:
        column, dice = self._sample[header], self._rules.dice
        is_called_so = self._ours[header] == name or _hinted(name, header)
        match name:
            case "game" | "hits":
                return is_called_so
            case "player":
                worded = all(any(map(str.isalpha, cell)) for cell in column)
                return is_called_so or (worded and not self._ours[header])
            case "roll":
                return max(len(cells.dice(cell)) for cell in column) >= min(dice, 3)
            case "keep":
                return _are_keeps(column, self._sample[self._chosen["roll"]])
            case "lives" | "scores":
                if not _are_standings(column):
                    return False
                from_nothing = 0 in next(filter(None, map(cells.wholes, column)))
                return name == ("scores" if from_nothing else self._rules.position.column)
            case "banked":
                return _are_within(column, 0, 6 * dice)
            case "dice":
                return _are_within(column, 0, dice) and self._counts_dice_in_hand(header)
            case "kept":
                is_other = self._counts_dice_in_hand(header) or _hinted("banked", header)
                return _are_within(column, 0, dice) and not is_other
            case "value":
                return self._ours[header] == name or _have_decimals(column)
            case "win":
                return is_called_so and all(cells.numbers(cell) for cell in column)
            case "probability":
                return _are_chances(column)
            case "total":
                return self._could_be_totals(header)
            case _:
                return self._could_be_counts(column)

    def _counts_dice_in_hand(self, header: str) -> bool:
        """A table opens with all the dice in hand, and none set aside."""
        return self._ours[header] == "dice" or cells.whole(self._sample[header][0]) != 0

    def _could_be_totals(self, header: str) -> bool:
        column, most = self._sample[header], 6 * self._rules.dice
        if _hinted("hits", header) or not _are_within(column, -most, most):
            return False
        if self._chosen:  # beside their chances, impossible totals may be listed too
            return True
        turn = self._rules.turn
        possible = {turn.counted(total) for total in keep_table(turn).totals}
        listed = [turn.counted(cells.whole(cell)) for cell in column]
        return _hinted("total", header) and _most([total in possible for total in listed])

    def _could_be_counts(self, column: Column) -> bool:
        outcomes = [self._sample[header] for header in self._chosen.values()]
        once_each = all(len(set(listed)) == len(listed) for listed in outcomes)
        return once_each and min(map(cells.count, column)) >= 0


def _are_keeps(column: Column, rolls: Column) -> bool:
    pairs = zip(column, rolls, strict=True)
    among_the_roll = [set(cells.dice(keep)) <= set(cells.dice(roll)) for keep, roll in pairs]
    return _most(among_the_roll) and any(map(cells.dice, column))


def _are_standings(column: Column) -> bool:
    listed = [cells.wholes(cell) for cell in column if cells.tidy(cell)]
    return min(map(len, listed), default=0) > 1


def _are_within(column: Column, least: int, most: int) -> bool:
    return all(least <= cells.whole(cell) <= most for cell in column)


def _have_decimals(column: Column) -> bool:
    return any(cells.number(cell).unit < 1 for cell in column)


def _are_chances(column: Column) -> bool:
    total = float(sum(cells.number(cell).value for cell in column))
    return _have_decimals(column) and (0.5 < total < 1.02 or 98 < total < 102)


def _most(findings: list[bool]) -> bool:
    return findings.count(True) > 0.8 * len(findings)


def _option(name: str, header: str) -> str:
    """Safe to paste into any shell. Signs do not count in a header, so we leave out the risky."""
    harmless = " ".join(re.sub(r"[^\w.,()/+-]", " ", header).split())
    if not harmless or columns.plain(harmless) != columns.plain(header):
        return f"--column {shlex.quote(f'{name}={header.strip()}')}"
    if re.fullmatch(r"\w+", harmless):
        return f"--column {name}={harmless}"
    return f'--column "{name}={harmless}"'


def _hinted(name: str, header: str) -> bool:
    return any(hint in columns.plain(header) for hint in _HINTS.get(name, name).split())
