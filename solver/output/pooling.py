"""Thin tails of a distribution, joined so that its chart stays short."""

from collections.abc import Collection, Mapping

from solver.output.numbers import Number


def pooled(
    distribution: Mapping[int, Number],
    together: Collection[int] = (),
    most_rows: int = 13,
    thin: float = 0.05,
) -> list[tuple[str, list[int], Number]]:
    """The rows of a chart: each one's label, totals and chance.

    Neighbours that are both in `together` share a row. Then the thinner tail is pooled until the
    rows are few enough, or it would have a chance above `thin`.
    """
    rows: list[list[int]] = []
    for total in distribution:
        if rows and total in together and rows[-1][-1] in together:
            rows[-1].append(total)
        else:
            rows.append([total])

    def chance(totals: list[int]) -> Number:
        return sum(distribution[total] for total in totals)

    while len(rows) > most_rows:
        low = rows[0] + rows[1]
        high = rows[-2] + rows[-1]
        if min(chance(low), chance(high)) > thin:
            break
        if chance(low) <= chance(high):
            rows[:2] = [low]
        else:
            rows[-2:] = [high]
    return [(_label(totals), totals, chance(totals)) for totals in rows]


def _label(totals: list[int]) -> str:
    return f"{totals[0]}-{totals[-1]}" if len(totals) > 1 else str(totals[0])
