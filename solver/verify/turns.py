"""Judge a sample of turns, of which only the totals are known, against best play."""

from collections import Counter
from collections.abc import Callable, Mapping
from math import exp, log

from solver.simulation.fit import Fit, fit
from solver.verify.best_plays import EXPLAINED, BestPlays
from solver.verify.reading import cells, columns
from solver.verify.reading.records import Records, WrongColumns
from solver.verify.setting import Setting
from solver.verify.verdict import FALSE_ALARMS, Fault, Verdict, at_line

MeanOf = Callable[[Callable[[int], float]], float]  # from a worth of each total, its mean

_TILTS = [1.1**power for power in range(-100, 40)]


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
        if not counts:
            return verdict

        def our_mean(worth: Callable[[int], float]) -> float:
            return sum(chance * worth(total) for total, chance in chances.items() if chance)

        rate = log(4 / FALSE_ALARMS) / counts.total()
        low, high = (_Chernoff(our_mean, chances, side, rate) for side in (-1, 1))
        test = fit(counts, chances, FALSE_ALARMS / 2)
        limits = low.limit(_TILTS), high.limit(_TILTS)
        if not (test.holds and _mean_is_within(counts, *limits)):
            plays = BestPlays(setting, rules.counted)
            if plays.differ:
                test = plays.fit(counts, FALSE_ALARMS / 2)
                limits = low.limit_for_any(plays), high.limit_for_any(plays)
                if test.holds and _mean_is_within(counts, *limits):
                    verdict.notes.append(EXPLAINED)
        _report_mean(verdict, counts, our_mean(float), *limits)
        _report_counts(verdict, test)
        return verdict


class _Chernoff:
    """A limit, on one `side`, that the mean of n turns passes with chance at most exp(−n·rate).

    Chernoff's bound gives one for every *tilt* t > 0, from the mean of exp(t·total), so we take the
    best of several.
    """

    def __init__(self, mean_of: MeanOf, chances: Mapping[int, float], side: int, rate: float):
        self._mean_of = mean_of
        self._side = side
        self._rate = rate
        self._top = max(side * total for total, chance in chances.items() if chance)

    def limit(self, tilts: list[float]) -> float:
        return self._side * min(self._top, *map(self._at, tilts))

    def limit_for_any(self, plays: BestPlays) -> float:
        """One that holds for every best play. Each tilt is a solve, so we try only a few."""
        best = min(_TILTS, key=self._at)
        any_play = _Chernoff(plays.highest_mean, plays.mixed_chances, self._side, self._rate)
        return any_play.limit([best / 2, best, best * 2])

    def _at(self, tilt: float) -> float:
        # Totals count from the top, and none beyond it can occur, so nothing overflows.
        moment = self._mean_of(lambda total: exp(tilt * min(self._side * total - self._top, 0)))
        return self._top + (log(moment) + self._rate) / tilt


def _mean(counts: Counter[int]) -> float:
    return sum(total * times for total, times in counts.items()) / counts.total()


def _mean_is_within(counts: Counter[int], low: float, high: float) -> bool:
    return low - 1e-9 <= _mean(counts) <= high + 1e-9


def _report_mean(
    verdict: Verdict, counts: Counter[int], ours: float, low: float, high: float
) -> None:
    words = (
        f"The mean total is {_mean(counts):.2f}, and that of best play for {verdict.objective} "
        f"{ours:.2f}. With this many turns, any mean from {low:.2f} to {high:.2f} passes."
    )
    if _mean_is_within(counts, low, high):
        verdict.notes.append(words)
    else:
        verdict.add(Fault("count", "the mean", words))


def _report_counts(verdict: Verdict, test: Fit) -> None:
    for group in test.telling_misfits:
        words = (
            f"In {test.trials:,} turns, a total of {group.label} came up {group.count:,} times, "
            f"too far from the {float(group.chance * test.trials):,.1f} of best play."
        )
        verdict.add(Fault("count", "the totals", words))
    if not test.holds:
        return
    if len(test.cells) > 1:
        verdict.notes.append(f"The chance of a total could be off by {test.unseen:.2g} unseen.")
    else:
        verdict.notes.append("These are too few turns to test how the totals are spread.")
