"""Thin tails of a distribution, joined so that its chart stays short."""

from collections.abc import Mapping

from solver.output.numbers import Number

_CHART_ROWS = 13
_POOLED_AT_MOST = 0.05


def pooled(distribution: Mapping[int, Number]) -> list[tuple[str, list[int], Number]]:
    """The rows of a chart, with thin tails pooled: each one's label, totals and chance."""
    rows = [[total] for total in distribution]

    def chance(totals: list[int]) -> Number:
        return sum(distribution[total] for total in totals)

    while len(rows) > _CHART_ROWS:
        low, high = rows[0] + rows[1], rows[-2] + rows[-1]
        if min(chance(low), chance(high)) > _POOLED_AT_MOST:
            break
        if chance(low) <= chance(high):
            rows[:2] = [low]
        else:
            rows[-2:] = [high]
    return [(_label(totals), totals, chance(totals)) for totals in rows]


def _label(totals: list[int]) -> str:
    return f"{totals[0]}-{totals[-1]}" if len(totals) > 1 else str(totals[0])
