"""What follows an option if play is best from there on, in the few figures that a player asks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from solver.output.data import Document
from solver.output.numbers import Number, uncertain

Distribution = Mapping[int, Any]  # the chance of each final total


class Prospect(NamedTuple):
    """One figure, such as the chance to steal."""

    value: Number
    is_chance: bool = True  # or else a mean


class Telling(NamedTuple):
    """A clause that can sum up an option."""

    phrase: str  # its key in `[why]`, in the language files
    good: dict[str, Prospect]  # the figures of which the player wants more, by their gaps in it
    bad: dict[str, Prospect]

    @property
    def figures(self) -> dict[str, Prospect]:
        """In the order in which it tells them."""
        return self.good | self.bad


class Prospects(NamedTuple):
    figures: dict[str, Prospect]  # by their keys in `[prospect]`
    tellings: list[Telling]  # `reasons.py` takes one that speaks for the best option
    legend: str = ""  # what a reader needs to be told about the figures
    fields: Document | None = None  # for JSON


def chances_by_sign(distribution: Distribution, signed: Mapping[int, Any]) -> list[Number]:
    """The chances that the number which `signed` gives the total is negative, zero and positive."""
    signs = {total: (signed[total] > 0) - (signed[total] < 0) for total in distribution}
    return chances_by_kind(distribution, signs, (-1, 0, 1))


def chances_by_kind(
    distribution: Distribution, kind_of: Mapping[int, object], kinds: Sequence[object]
) -> list[Number]:
    """The chance of a total of each kind. Every total must be of one of them."""
    chances = [
        sum(chance for total, chance in distribution.items() if kind_of[total] == kind)
        for kind in kinds
    ]
    if chances.count(0) == len(kinds) - 1:  # floats may not add up to the 1 that this is
        return [Fraction(chance != 0) for chance in chances]
    return uncertain(chances)


def named_chances(names: tuple[str, ...], chances: list[Number]) -> dict[str, Prospect]:
    return {name: Prospect(chance) for name, chance in zip(names, chances, strict=True)}


def good_and_bad(phrase: str, figures: dict[str, Prospect], good: str, bad: str) -> Telling:
    return Telling(phrase, {good: figures[good]}, {bad: figures[bad]})


def payoff_prospects(distribution: Distribution, worths: Mapping[int, Any]) -> Prospects:
    figures = named_chances(("negative", "zero", "positive"), chances_by_sign(distribution, worths))
    return Prospects(figures, [good_and_bad("payoff", figures, "positive", "negative")])


def mean_prospects(name: str, distribution: Distribution, direction: int) -> Prospects:
    """The mean of the totals, under this name. The direction is 1 where a high total is good."""
    mean = sum(total * chance for total, chance in distribution.items())
    figures = {name: Prospect(mean, is_chance=False)}
    telling = Telling(name, figures, {}) if direction > 0 else Telling(name, {}, figures)
    return Prospects(figures, [telling])
