"""Neighbouring totals of a distribution, joined so that its chart stays short."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from solver.output.numbers import Number

_CHART_ROWS = 13
_THIN = 0.05  # the most that a pooled tail may hold


class Pool(NamedTuple):
    """One row of a chart."""

    label: str
    totals: list[int]
    chance: Number


def pooled(
    distribution: Mapping[int, Number], together: Collection[int] = (), apart: Sequence[range] = ()
) -> list[Pool]:
    """With thin tails pooled.

    Neighbours that are both in `together` share a row. A run in `apart` shares none with others.
    """
    rows = _first_rows(distribution, together)
    while len(rows) > _CHART_ROWS:
        low = _pool(distribution, rows[0].totals + rows[1].totals)
        high = _pool(distribution, rows[-2].totals + rows[-1].totals)
        if min(low.chance, high.chance) > _THIN:
            break
        if low.chance <= high.chance:
            rows[:2] = [low]
        else:
            rows[-2:] = [high]
    runs = (run for row in rows for _, run in groupby(row.totals, partial(_run_of, apart)))
    return [_pool(distribution, list(run)) for run in runs]


def squeezed(
    distribution: Mapping[int, Number],
    together: Collection[int],
    most_rows: int,
    kind: Callable[[int], object],
    apart: Sequence[range],
) -> list[Pool]:
    """In so many rows, whatever that takes: the least likely neighbours of one kind join first."""
    rows = _first_rows(distribution, together)

    def harm(place: int) -> tuple[bool, bool, Number]:
        one, following = rows[place], rows[place + 1]
        last, first = one.totals[-1], following.totals[0]
        joins_runs = _run_of(apart, last) != _run_of(apart, first)
        return kind(last) != kind(first), joins_runs, one.chance + following.chance

    while len(rows) > most_rows:
        place = min(range(len(rows) - 1), key=harm)
        rows[place : place + 2] = [_pool(distribution, rows[place].totals + rows[place + 1].totals)]
    return rows


def _run_of(runs: Sequence[range], total: int) -> range | None:
    return next((run for run in runs if total in run), None)


def _first_rows(distribution: Mapping[int, Number], together: Collection[int]) -> list[Pool]:
    rows: list[list[int]] = []
    for total in distribution:
        if rows and total in together and rows[-1][-1] in together:
            rows[-1].append(total)
        else:
            rows.append([total])
    return [_pool(distribution, totals) for totals in rows]


def _pool(distribution: Mapping[int, Number], totals: list[int]) -> Pool:
    label = f"{totals[0]}-{totals[-1]}" if len(totals) > 1 else str(totals[0])
    return Pool(label, totals, sum(distribution[total] for total in totals))
