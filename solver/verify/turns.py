"""Judge a sample of turns, of which only the totals are known, against best play or a bot's."""

from collections import Counter
from fractions import Fraction

from solver.simulation.fit import Fit, fit
from solver.verify.best_plays import EXPLAINED, BestPlays
from solver.verify.means import Mean, judge_mean, report_worth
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
        chances = {rules.counted(total): float(p) for total, p in setting.distribution.items()}
        counts: Counter[int] = Counter()
        for total, lines in self._lines.items():
            if rules.counted(total) in chances:
                counts[rules.counted(total)] += len(lines)
            else:
                for line in lines:
                    verdict.add(at_line("illegal", line, f"The dice cannot make {total}."))
        if not counts:
            return verdict

        totals = {total: Fraction(total) for total in chances}
        worths = {rules.counted(total): Fraction(worth) for total, worth in turn.worths.items()}
        measures = [totals] if worths == totals else [totals, worths]

        def tests(plays: BestPlays | None) -> tuple[Fit, list[Mean]]:
            """Half of the false alarms go to the spread, and half to the means."""
            half = FALSE_ALARMS / 2
            spread = plays.fit(counts, half) if plays else fit(counts, chances, half)
            each = half / len(measures)
            return spread, [judge_mean(counts, one, chances, each, plays) for one in measures]

        def passed() -> bool:
            return spread.holds and all(mean.holds for mean in means)

        spread, means = tests(None)
        if not passed() and not setting.bots_totals:
            plays = BestPlays(setting, rules.counted)
            if plays.differ:
                spread, means = tests(plays)
                if passed():
                    verdict.notes.append(EXPLAINED)
        _report_mean(verdict, means[0], setting)
        for mean in means[1:]:
            report_worth(verdict, mean, setting)
        _report_counts(verdict, spread, setting)
        return verdict


def _report_mean(verdict: Verdict, mean: Mean, setting: Setting) -> None:
    seen, expected, low, high = map(float, mean)
    play = setting.play if setting.bots_totals else f"best play for {verdict.objective}"
    words = (
        f"The mean total is {seen:.2f}, and that of {play} {expected:.2f}. "
        f"With this many turns, any mean from {low:.2f} to {high:.2f} passes."
    )
    if mean.holds:
        verdict.notes.append(words)
    else:
        verdict.add(Fault("count", "the mean", words))


def _report_counts(verdict: Verdict, test: Fit, setting: Setting) -> None:
    for group in test.telling_misfits:
        words = (
            f"In {test.trials:,} turns, a total of {group.label} came up {group.count:,} times, "
            f"too far from the {float(group.chance * test.trials):,.1f} of {setting.play}."
        )
        verdict.add(Fault("count", "the totals", words))
    if not test.holds:
        return
    if len(test.cells) > 1:
        verdict.notes.append(f"The chance of a total could be off by {test.unseen:.2g} unseen.")
    else:
        verdict.notes.append("These are too few turns to test how the totals are spread.")
