"""A turn's options, ranked."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeVar

from solver.output.numbers import decimal, plural
from solver.output.view import LISTED, Shown, View, unlisted
from solver.rules.dice import Dice, spell

N = TypeVar("N", Fraction, float)  # Fraction, unless a whole game was solved in floating point


@dataclass(frozen=True)
class Advice(Generic[N]):
    """One legal keep from a roll."""

    keep: Dice
    value: N  # of the whole turn, if play is best from here on
    loss: N  # against the best keep; 0 for every optimal one
    weight: N | None = None  # how often to play it, where the best play is mixed

    @property
    def in_words(self) -> str:
        return f"keep {spell(self.keep)}"


class Ranked(Protocol):
    """A keep, or a choice after the turn."""

    @property
    def in_words(self) -> str: ...
    @property
    def value(self) -> Any: ...
    @property
    def loss(self) -> Any: ...
    @property
    def weight(self) -> Any: ...


RankedT = TypeVar("RankedT", bound=Ranked)


class AdviceList(Shown, list[RankedT]):
    """A list in all but its looks."""

    def _view(self) -> View:
        header = ["Option", "Value", "Loss"]
        rows = [[one.in_words, decimal(one.value), decimal(one.loss)] for one in self[:LISTED]]
        if any(option.weight is not None for option in self):
            header.append("Weight")
            for row, option in zip(rows, self, strict=False):
                row.append(decimal(option.weight))
        align = "<" + ">" * (len(header) - 1)
        return View(
            f"Advice: {plural(len(self), 'option')}", header, rows, align, notes=unlisted(len(self))
        )
