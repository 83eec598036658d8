"""Judge a sample of turns, of which only the totals are known, against best play."""

from collections import Counter
from collections.abc import Mapping
from math import exp, log

from solver.simulation.fit import fit
from solver.verify.reading import cells, columns
from solver.verify.reading.records import Records, WrongColumns
from solver.verify.setting import Setting
from solver.verify.verdict import FALSE_ALARMS, Fault, Verdict, at_line


class Turns:
    def __init__(self, records: Records) -> None:
        records.need("a sample of turns, a total for each", "total")
        self._lines: dict[int, list[int]] = {}  # by total
        for record in records:
            self._lines.setdefault(record.read("total", cells.whole), []).append(record.line)
        totals = list(self._lines)
        once_each = all(len(lines) == 1 for lines in self._lines.values())
        in_order = totals in (sorted(totals), sorted(totals, reverse=True))
        unread = set(map(columns.plain, records.unread_columns))
        if once_each and in_order and len(totals) > 3 and unread and not unread & {"turn", "tah"}:
            raise WrongColumns(
                "this lists each total once, as claims do, but has no column probability or count"
            )

    def judge(self, setting: Setting) -> Verdict:
        turn, rules = setting.turn, setting.rules.turn
        verdict = Verdict("turns", turn.objective, sum(map(len, self._lines.values())))
        chances = {rules.counted(total): float(p) for total, p in turn.distribution.items()}
        counts: Counter[int] = Counter()
        for total, lines in self._lines.items():
            if rules.counted(total) in chances:
                counts[rules.counted(total)] += len(lines)
            else:
                for line in lines:
                    verdict.add(at_line("illegal", line, f"The dice cannot make {total}."))
        if counts:
            _test_mean(verdict, counts, chances)
            _test_counts(verdict, counts, chances)
        return verdict


def _test_mean(verdict: Verdict, counts: Counter[int], chances: Mapping[int, float]) -> None:
    turns = counts.total()
    mean = sum(total * times for total, times in counts.items()) / turns
    low, high = (_furthest_mean(chances, side, log(4 / FALSE_ALARMS) / turns) for side in (-1, 1))
    words = (
        f"The mean total is {mean:.2f}, and that of best play for {verdict.objective} "
        f"{sum(total * p for total, p in chances.items()):.2f}. With this many turns, any mean "
        f"from {low:.2f} to {high:.2f} passes."
    )
    if low - 1e-9 <= mean <= high + 1e-9:
        verdict.notes.append(words)
    else:
        verdict.add(Fault("count", "the mean", words))


def _test_counts(verdict: Verdict, counts: Counter[int], chances: Mapping[int, float]) -> None:
    test = fit(counts, chances, FALSE_ALARMS / 2)
    for cell in [cell for cell in test.cells if not cell.fits] or test.misfits[:1]:
        words = (
            f"In {test.trials:,} turns, a total of {cell.label} came up {cell.count:,} times, "
            f"too far from the {float(cell.chance * test.trials):,.1f} of best play."
        )
        verdict.add(Fault("count", "the totals", words))
    if test.holds:
        verdict.notes.append(
            f"The chance of a total could be off by {test.unseen:.2g} unseen."
            if test.cells[1:]
            else "These are too few turns to test how the totals are spread."
        )


def _furthest_mean(chances: Mapping[int, float], side: int, rate: float) -> float:
    """A mean of n turns is further out on this side with chance at most exp(−n·rate).

    That is Chernoff's bound. It holds for every tilt, so we take the best of many.
    """
    signed = {side * total: chance for total, chance in chances.items() if chance}
    top = max(signed)

    def bound(tilt: float) -> float:
        moment = sum(chance * exp(tilt * (total - top)) for total, chance in signed.items())
        return top + (log(moment) + rate) / tilt

    return side * min(top, *(bound(1.1**power) for power in range(-100, 40)))
