"""Judge claimed chances of totals or of hits, or counts from someone's simulation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from solver.errors import InputError
from solver.output.numbers import decimal
from solver.simulation.fit import Fit, fit
from solver.verify.best_plays import EXPLAINED, BestPlays
from solver.verify.figures import Scales
from solver.verify.means import Worths, judge_mean, report_worth
from solver.verify.reading import cells
from solver.verify.reading.records import Record, Records
from solver.verify.setting import Setting
from solver.verify.verdict import FALSE_ALARMS, Fault, Verdict, at_line

_LARGEST = 1000  # outcome; the chance of more hits than this takes long to write down


class Claims:
    """An *outcome* is a total, or a number of hits."""

    def __init__(self, records: Records) -> None:
        self._of = "total" if "total" in records.columns else "hits"
        records.need(f"claims about {'hits' if self._of == 'hits' else 'totals'}", self._of)
        records.use("probability", "count")
        self._joint = records.is_split(self._of)  # by some second figure, to be summed over
        if {"total", "hits"} <= records.columns and not self._joint:
            raise InputError("claims are about totals or about hits, but this has both columns")
        self._lines: dict[int, int] = {}  # the first of each outcome
        self._printed: dict[int, list[cells.Printed]] = defaultdict(list)
        self._counts: Counter[int] = Counter()
        self._open: int | None = None  # the outcome written as "30+"
        for record in records:
            self._add(record, records.columns)
        if self._open is not None and self._open != max(self._lines):
            raise InputError(f"line {self._lines[self._open]}: only the highest row can end in +")
        if not self._printed and not self._counts.total():
            raise InputError("every count is 0, so nothing can be checked")
        every = [printed for some in self._printed.values() for printed in some]
        self._unmarked = 95 < sum(printed.value for printed in every) < 105
        self._scales = Scales(
            every, in_percent=self._unmarked or "probability" in records.in_percent
        )
        if self._joint and self._scales.span_of_sum(every)[0] > Fraction(3, 2):
            raise InputError("this seems to hold several distributions: verify one at a time")

    def _add(self, record: Record, columns: set[str]) -> None:
        outcome = record.read(
            self._of, lambda text: cells.whole(cells.tidy(text).removesuffix("+"))
        )
        if outcome in self._lines and not self._joint:
            raise InputError(f"line {record.line}: line {self._lines[outcome]} has {outcome} too")
        self._lines.setdefault(outcome, record.line)
        if not 0 <= outcome <= _LARGEST:
            raise InputError(f"line {record.line}, {self._of}: {outcome} is not 0 to {_LARGEST}")
        if cells.tidy(record.cells[self._of]).endswith("+"):
            self._open = min(outcome, self._open or outcome)
        if "probability" in columns:
            self._printed[outcome].append(record.read("probability", cells.number))
        if "count" in columns:
            self._counts[outcome] += record.read("count", cells.count)

    def judge(self, setting: Setting) -> Verdict:
        verdict = self._judge_by_ours(setting)
        if verdict.ok or self._of == "hits" or setting.bots_totals:
            return verdict
        plays = BestPlays(setting, self._outcome)
        if not plays.differ:
            return verdict
        verdict = self._verdict(setting, "the totals under best play")
        for fault in self._unexplained(plays, setting):
            verdict.add(fault)
            if setting.trial:
                return verdict
        self._judge_counts(verdict, setting, self._by_outcome(setting.distribution), plays)
        if verdict.ok:
            verdict.notes.append(EXPLAINED)
        return verdict

    def _judge_by_ours(self, setting: Setting) -> Verdict:
        """Against one distribution: a bot's, or the one that our own rules for ties give."""
        if self._of == "total":
            exact, subject = setting.distribution, f"the totals under {setting.play}"
        else:
            exact, subject = setting.rules.checks().hit_chances(max(self._lines))
        chances = self._by_outcome(exact)
        verdict = self._verdict(setting, subject)
        for outcome in self._printed:
            truth = chances.get(outcome, Fraction(0))
            if fault := self._fault(outcome, truth, truth, setting.slack):
                verdict.add(fault)
        self._judge_counts(verdict, setting, chances)
        return verdict

    def _unexplained(self, plays: BestPlays, setting: Setting) -> Iterator[Fault]:
        """The chances that no best play has; failing that, the first running sum, or the value."""
        each_is_possible, slack = True, setting.slack
        for outcome in self._printed:
            if fault := self._fault(outcome, *plays.chance_range({outcome}), slack):
                each_is_possible = False
                yield fault
        if not each_is_possible:
            return
        so_far: set[int] = set()
        for outcome in sorted(self._printed):
            so_far.add(outcome)
            printed = [one for listed in so_far for one in self._printed[listed]]
            if words := self._scales.objection(printed, *plays.chance_range(so_far), slack):
                what = f"Together, the chance of the totals listed up to {outcome}"
                yield at_line("value", self._lines[outcome], f"{what} {words}")
                return
        if self._printed:
            yield from self._wrong_value(plays, setting)

    def _wrong_value(self, plays: BestPlays, setting: Setting) -> Iterator[Fault]:
        worths = self._worths(setting)
        least, most = plays.mean_range(worths)
        lowest, highest = (self._extreme_value(worths, side, setting.slack) for side in (-1, 1))
        if highest < least:
            claimed, best, bound, way = highest, least, "at most", "less"
        elif lowest > most:
            claimed, best, bound, way = lowest, most, "at least", "more"
        else:
            return
        words = (
            f"Played for {setting.turn.objective}, these chances are worth {bound} "
            f"{decimal(claimed)}, which is {float(abs(claimed - best)):.2g} {way} than the "
            f"{decimal(best)} of best play."
        )
        yield Fault("value", "the value", words)

    def _extreme_value(self, worths: Worths, side: int, slack: Fraction) -> Fraction:
        """The most (`side` 1) or least that chances can be worth, if they print as these do.

        Each outcome gets its least chance, and what is left of 1 goes to the best ones first.
        """
        spans = dict.fromkeys(worths, (Fraction(0), Fraction(1)))
        for outcome in spans.keys() & self._printed.keys():
            low, high = self._scales.span_of_sum(self._printed[outcome])
            spans[outcome] = max(low - slack, Fraction(0)), high + slack
        left, value = 1 - sum(low for low, _ in spans.values()), Fraction(0)
        for outcome in sorted(worths, key=lambda outcome: -side * worths[outcome]):
            low, high = spans[outcome]
            extra = min(high - low, left)
            left -= extra
            value += (low + extra) * worths[outcome]
        return value

    def _worths(self, setting: Setting) -> Worths:
        """Of each outcome. That of `30+` is its mean under our own play, if that reaches it."""
        exact, by_total = setting.distribution, setting.turn.worths
        chances = self._by_outcome(exact)
        parts = self._by_outcome({n: Fraction(exact[n]) * Fraction(by_total[n]) for n in exact})
        worths = {self._outcome(total): Fraction(worth) for total, worth in by_total.items()}
        return worths | {n: parts[n] / chance for n, chance in chances.items() if chance}

    def _by_outcome(self, chances: Mapping[int, Fraction]) -> dict[int, Fraction]:
        summed: dict[int, Fraction] = defaultdict(Fraction)
        for number, chance in chances.items():
            summed[self._outcome(number)] += Fraction(chance)
        return dict(summed)

    def _fault(
        self, outcome: int, least: Fraction, most: Fraction, slack: Fraction
    ) -> Fault | None:
        words = self._scales.objection(self._printed[outcome], least, most, slack)
        if not words:
            return None
        name = self._name(f"{outcome}+" if outcome == self._open else str(outcome))
        return at_line("value", self._lines[outcome], f"The chance of {name} {words}")

    def _verdict(self, setting: Setting, subject: str) -> Verdict:
        verdict = Verdict("claims", setting.turn.objective, checked=len(self._printed))
        verdict.notes.append(f"These were read as the chances of {subject}.")
        if self._joint:
            verdict.notes.append(f"Rows with the same {self._of} were added up.")
        if self._unmarked:
            verdict.notes.append(
                "The probabilities add up to about 100, so they were read as per cent."
            )
        return verdict

    def _judge_counts(
        self,
        verdict: Verdict,
        setting: Setting,
        chances: dict[int, Fraction],
        plays: BestPlays | None = None,
    ) -> None:
        counts = +self._counts
        if not counts:
            return
        has_value = self._of == "total"
        rate = FALSE_ALARMS / 2 if has_value else FALSE_ALARMS
        test = plays.fit(counts, rate) if plays else fit(counts, chances, rate)
        self._report_counts(verdict, test)
        if has_value and test.holds:
            mean = judge_mean(counts, self._worths(setting), chances, rate, plays)
            report_worth(verdict, mean, setting)

    def _report_counts(self, verdict: Verdict, test: Fit) -> None:
        verdict.checked += len(self._counts)
        for group in test.telling_misfits:
            line, expected = self._lines.get(group.first), float(group.chance * test.trials)
            message = (
                f"In {test.trials:,} trials, {self._name(group.label)} came up {group.count:,} "
                f"times, too far from the {expected:,.1f} expected."
            )
            verdict.add(Fault("count", f"line {line}" if line else "the counts", message, line))
        if test.holds:
            verdict.notes.append(
                f"With {test.trials:,} trials, a chance could be off by {test.unseen:.2g} unseen."
            )

    def _outcome(self, number: int) -> int:
        """Under `30+`, 34 counts as 30."""
        return number if self._open is None else min(number, self._open)

    def _name(self, outcome: str) -> str:
        if self._of == "total":
            return f"a total of {outcome}"
        return "1 hit" if outcome == "1" else f"{outcome} hits"
