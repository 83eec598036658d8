"""Which figures speak for the best option, so that a reason never argues against the advice."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.report.prospects import Prospect, Telling

_PLACES = 2  # of a mean as it is printed, and of a chance in whole per cent


class Reason(NamedTuple):
    ours: Telling
    theirs: Telling
    more_places: int  # than usual, which the figures need if they are to differ


def reason(ours: Sequence[Telling], theirs: Sequence[Telling]) -> Reason | None:
    """Of the clauses that can tell two options, the one that speaks most for ours, if any does."""
    for more_places in (0, 1):
        pairs = [Reason(one, other, more_places) for one, other in zip(ours, theirs, strict=True)]
        supporting = [pair for pair in pairs if _supports(pair)]
        if supporting:
            return max(supporting, key=_strength)
    return None


class _Leads(NamedTuple):
    """By how much ours is the better option, in the figures as they are printed."""

    chances: list[Fraction]
    means: Fraction  # these have one unit, so lives taken can make up for lives lost


def _supports(pair: Reason) -> bool:
    chances, means = _leads(pair)
    leads = [*chances, means]
    return min(leads) >= 0 and max(leads) > 0


def _strength(pair: Reason) -> Fraction:
    """A life or a point counts as much as a percentage point."""
    chances, means = _leads(pair)
    return 100 * sum(chances) + means


def _leads(pair: Reason) -> _Leads:
    """A figure that only one option has, such as the lives healed, is 0 for the other."""
    chances: dict[str, Fraction] = {}
    means = Fraction(0)
    for side, telling in ((1, pair.ours), (-1, pair.theirs)):
        for name, figure in telling.figures.items():
            lead = side * (1 if name in telling.good else -1) * _printed(figure, pair.more_places)
            if figure.is_chance:
                chances[name] = chances.get(name, 0) + lead
            else:
                means += lead
    return _Leads(list(chances.values()), means)


def _printed(figure: Prospect, more_places: int) -> Fraction:
    return round(Fraction(figure.value), _PLACES + more_places)
