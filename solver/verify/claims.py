"""Judge claimed chances of totals or of hits, or counts from someone's simulation."""

from collections import Counter
from fractions import Fraction

from solver.errors import InputError
from solver.simulation.fit import fit
from solver.verify.figures import Scales
from solver.verify.reading import cells
from solver.verify.reading.records import Records
from solver.verify.setting import Setting
from solver.verify.verdict import FALSE_ALARMS, Fault, Verdict

_LARGEST = 1000  # outcome; the chance of more hits than this takes long to write down


class Claims:
    def __init__(self, records: Records) -> None:
        if {"total", "hits"} <= records.columns:
            raise InputError("claims are about totals or about hits, but this has both columns")
        self._of = "hits" if "hits" in records.columns else "total"
        records.need(f"claims about {'hits' if self._of == 'hits' else 'totals'}", self._of)
        records.use("probability", "count")
        self._lines: dict[int, int] = {}  # by outcome
        self._printed: dict[int, cells.Printed] = {}
        self._counts: Counter[int] = Counter()
        self._open: int | None = None  # the outcome written as "30+"
        for record in records:
            outcome = record.read(
                self._of, lambda text: cells.whole(cells.tidy(text).removesuffix("+"))
            )
            if self._lines.setdefault(outcome, record.line) != record.line:
                raise InputError(
                    f"line {record.line}: line {self._lines[outcome]} has {outcome} too"
                )
            if not 0 <= outcome <= _LARGEST:
                raise InputError(
                    f"line {record.line}, {self._of}: {outcome} is not 0 to {_LARGEST}"
                )
            if cells.tidy(record.cells[self._of]).endswith("+"):
                self._open = min(outcome, self._open or outcome)
            if "probability" in records.columns:
                self._printed[outcome] = record.read("probability", cells.number)
            if "count" in records.columns:
                self._counts[outcome] = record.read("count", cells.count)
        if self._open not in (None, max(self._lines)):
            raise InputError(
                f"line {self._lines[self._open or 0]}: only the highest row can end in +"
            )
        if not self._printed and not self._counts.total():
            raise InputError("every count is 0, so nothing can be checked")
        self._unmarked = 95 < sum(printed.value for printed in self._printed.values()) < 105
        in_percent = self._unmarked or "probability" in records.in_percent
        self._scales = Scales(self._printed.values(), in_percent=in_percent)

    def judge(self, setting: Setting) -> Verdict:
        verdict = Verdict("claims", setting.turn.objective)
        chances, subject = self._chances(setting)
        if self._open is not None:
            rest = sum(chance for outcome, chance in chances.items() if outcome >= self._open)
            chances = {n: p for n, p in chances.items() if n < self._open} | {
                self._open: Fraction(rest)
            }
        verdict.notes.append(f"These were read as the chances of {subject}.")
        if self._unmarked:
            verdict.notes.append(
                "The probabilities add up to about 100, so they were read as per cent."
            )
        for outcome, printed in self._printed.items():
            what = f"The chance of {self._name(str(outcome) + '+' * (outcome == self._open))}"
            truth = chances.get(outcome, Fraction(0))
            self._scales.check(verdict, self._lines[outcome], what, printed, truth, setting.slack)
        if self._counts.total():
            self._test_counts(verdict, chances)
        return verdict

    def _chances(self, setting: Setting) -> tuple[dict[int, Fraction], str]:
        if self._of == "total":
            return setting.turn.distribution, "the totals under best play, with our rules for ties"
        return setting.rules.checks().hit_chances(max(self._lines))

    def _test_counts(self, verdict: Verdict, chances: dict[int, Fraction]) -> None:
        test = fit(self._counts, chances, FALSE_ALARMS)
        verdict.checked += len(self._counts)
        # Running sums catch a drift that no single cell shows, but otherwise only repeat it.
        for cell in [cell for cell in test.cells if not cell.fits] or test.misfits[:1]:
            line, expected = self._lines.get(cell.first), float(cell.chance * test.trials)
            message = (
                f"In {test.trials:,} trials, {self._name(cell.label)} came up {cell.count:,} "
                f"times, too far from the {expected:,.1f} expected."
            )
            verdict.add(Fault("count", f"line {line}" if line else "the counts", message, line))
        if test.holds:
            verdict.notes.append(
                f"With {test.trials:,} trials, a chance could be off by {test.unseen:.2g} unseen."
            )

    def _name(self, outcome: str) -> str:
        return (
            f"a total of {outcome}"
            if self._of == "total"
            else f"{outcome} hit{'s' * (outcome != '1')}"
        )
