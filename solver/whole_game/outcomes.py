"""How a whole game turns out: the places and the length, or the final scores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Any, NamedTuple

from solver.output.numbers import Number

AIM = 0.01  # for the half-width of the 95% interval of a sampled chance

Distribution = dict[int, Number]


class Figure(NamedTuple):
    """One distribution among the outcomes."""

    of: str  # the name of its field
    seat: int | None  # from 1; None if it is the whole table's
    chances: Distribution


@dataclass(frozen=True)
class GameOutcomes:
    """Players are in the order of `win`. What a game does not have is None."""

    places: list[list[Number]] | None = None  # by player, and then by place from the first
    turns: Distribution | None = None  # everyone's together; the last key is that many or more
    scores: list[Distribution] | None = None  # by seat
    tie: Number | None = None  # for the best score
    within: float | None = None  # if sampled: the half-width of the widest 95% interval
    error: float | None = None  # if solved in floating point: a bound on any chance's error

    def figures(self) -> Iterator[Figure]:
        for seat, row in enumerate(self.places or (), 1):
            yield Figure("places", seat, dict(enumerate(row, 1)))
        if self.turns is not None:
            yield Figure("turns", None, self.turns)
        for seat, scores in enumerate(self.scores or (), 1):
            yield Figure("scores", seat, scores)
        if self.tie is not None:
            yield Figure("tie", None, {1: self.tie})

    @property
    def largest_variance(self) -> float:
        """Of whether one game has an outcome. Shared places only vary less."""
        chances = (float(p) for figure in self.figures() for p in figure.chances.values())
        return max(0, *(p * (1 - p) for p in chances))

    @classmethod
    def from_figures(
        cls, figures: Sequence[Figure], within: float | None = None, error: float | None = None
    ) -> "GameOutcomes":
        def each(of: str) -> list[Distribution]:
            return [figure.chances for figure in figures if figure.of == of]

        return cls(
            places=[list(row.values()) for row in each("places")] or None,
            turns=next(iter(each("turns")), None),
            scores=each("scores") or None,
            tie=next((tie[1] for tie in each("tie")), None),
            within=within,
            error=error,
        )


def weighted(parts: Sequence[GameOutcomes], weights: Sequence[int]) -> list[Figure]:
    """The figures of a game that is one of these, as often as their weights say."""
    return [
        alike[0]._replace(chances=_mixed([figure.chances for figure in alike], weights))
        for alike in zip(*(part.figures() for part in parts), strict=True)
    ]


def mean_outcomes(parts: Sequence[GameOutcomes]) -> GameOutcomes:
    """Over equally likely games. Samples err independently."""
    if len(parts) == 1:
        return parts[0]
    figures = weighted(parts, [1] * len(parts))
    if any(part.within is not None for part in parts):
        within = hypot(*(part.within or 0 for part in parts)) / len(parts)
        rounded = [
            one._replace(chances={n: float(p) for n, p in one.chances.items()}) for one in figures
        ]
        return GameOutcomes.from_figures(rounded, within)
    return GameOutcomes.from_figures(figures, error=max(p.error or 0 for p in parts) or None)


def _mixed(parts: Sequence[Mapping[int, Any]], weights: Sequence[int]) -> Distribution:
    return {
        key: sum(weight * part.get(key, 0) for part, weight in zip(parts, weights, strict=True))
        / sum(weights)
        for key in sorted({key for part in parts for key in part})
    }
