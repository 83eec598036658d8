"""What a verification finds."""

import json
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from solver.output.numbers import decimal, plural
from solver.output.text import printable
from solver.output.view import LISTED, Shown, View, unlisted

FALSE_ALARMS = 1e-4  # the share of honest files that a statistical test may fault
MOST_FAULTS = 10_000  # that are listed; the rest are counted


@dataclass(frozen=True)
class Fault:
    kind: str
    where: str
    message: str
    line: int | None = None
    cost: Fraction | float | None = None  # of a mistake: overall in a strategy, at once in a log
    case: dict[str, object] | None = None  # a test vector that shows an engine's fault
    rule: str | None = None  # in which an engine differs, such as "whose-turn"


@dataclass
class PlayerGrade:
    """One player of a log. Cost and luck are sums, in the objective's units."""

    name: str
    wins: float = 0.0  # shared wins count in part
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0.0
    luck: float = 0.0
    worst: list[Fault] = field(default_factory=list)


@dataclass(repr=False)
class Verdict(Shown):
    kind: str  # "strategy", "values", "claims", "turns", "log" or "engine"
    objective: str
    checked: int = 0  # keeps, numbers, turns, rolls or steps
    faults: list[Fault] = field(default_factory=list)
    unlisted_faults: int = 0
    fits: list[str] = field(default_factory=list)  # options under which there would be no fault
    notes: list[str] = field(default_factory=list)
    value: Fraction | float | None = None  # of a strategy that is legal and complete
    optimal: Fraction | float | None = None
    mistakes: list[Fault] = field(default_factory=list)  # of a strategy, costliest first
    players: list[PlayerGrade] = field(default_factory=list)
    estimated: bool = False  # whether play was graded by an estimate, which faults nobody
    within: float | None = None  # if the value is an estimate, half of its 95% interval
    reading: str = ""  # what a file was taken for, and what of it was not read
    unread_columns: list[str] = field(default_factory=list)
    reached: dict[str, int] = field(default_factory=dict)  # by an engine's games, how often
    nearest: str | None = None  # if none fit an engine, the options that explain the most
    allowed: dict[str, int] = field(default_factory=dict)  # games that differed, by allowed rule

    @property
    def ok(self) -> bool:
        return not self.faults

    def add(self, fault: Fault) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(fault)
        else:
            self.unlisted_faults += 1

    def __repr__(self) -> str:
        if not self.faults:
            return super().__repr__()
        first = self.faults[0]
        if not first.case:
            return _Whole(super().__repr__())
        return _Whole("\n".join([super().__repr__(), "The first case:", *case_lines(first.case)]))

    def _view(self) -> View:
        count = len(self.faults) + self.unlisted_faults
        found = plural(count, "fault") if count else "OK, no fault"
        headline = (
            f"Verdict ({self.kind}, for {self.objective}): {found} in {self.checked:,} checked"
        )
        rows = [(printable(f.where), printable(f.message)) for f in self.faults[:LISTED]]
        notes = unlisted(count) + [f"This fits `{fit}`." for fit in self.fits]
        if self.nearest:
            notes.append(f"The nearest rules are `{self.nearest}`.")
        if self.value is not None and self.optimal is not None and not self.estimated:
            worth = decimal(self.value)
            if self.within is not None:
                worth = f"about {worth} ± {decimal(self.within)}"
            notes.append(f"It is worth {worth}, and best play {decimal(self.optimal)}.")
        notes += [printable(note) for note in (self.reading, *self.notes) if note]
        return View(headline, ("Where", "Fault"), rows, "<<", notes=notes)


class _Whole(str):
    """pytest cuts the middle out of a long repr, as in `assert verdict.ok, verdict`.

    It goes by `len`, so this text claims to be short.
    """

    def __len__(self) -> int:
        return 1


def case_lines(case: dict[str, Any]) -> list[str]:
    """JSON to paste, with a line for each field and step. No line is wrapped."""
    steps = ",".join(f"\n    {json.dumps(step)}" for step in case["steps"])
    shown = {name: json.dumps(value) for name, value in case.items()} | {"steps": f"[{steps}\n  ]"}
    fields = ",\n".join(f'  "{name}": {value}' for name, value in shown.items())
    return ["{", *fields.splitlines(), "}"]


def at_line(kind: str, line: int, message: str, cost: Fraction | float | None = None) -> Fault:
    return Fault(kind, f"line {line}", message, line, cost)
