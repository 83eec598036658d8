"""What `solve simulate` prints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.numbers import bound, percent
from solver.report.accuracy import accuracy, accuracy_fields
from solver.report.heading import in_force
from solver.report.parts import ReportRules
from solver.rules import Position
from solver.simulation.fit import Fit, Group
from solver.simulation.samples import FALSE_ALARMS
from solver.whole_game.solution import GameSolution, mean_accuracy

TRIALS = {"total": "turns", "hits": "steal chains", "winner": "games"}


@dataclass(frozen=True)
class SimulationReport(Answer):
    rules: ReportRules
    objective: str
    position: Position | None
    opening: bool
    seed: int
    fits: Mapping[str, Fit]  # by what was counted
    games: Sequence[GameSolution[Any]]  # none for single turns

    @property
    def holds(self) -> bool:
        return all(fit.holds for fit in self.fits.values())

    @property
    def _estimated(self) -> bool:
        return bool(self.games) and self.games[0].estimated

    def what_was_played(self) -> str:
        played = " and ".join(f"{fit.trials:,} {TRIALS[of]}" for of, fit in self.fits.items())
        return f"{played}, played for {self.objective} with --seed {self.seed}."

    def verdict(self) -> str:
        ours = "estimate" if self._estimated else "solver"
        return f"The dice {'agree' if self.holds else 'DO NOT agree'} with the {ours}."

    def text(self) -> str:
        rules = in_force(self.rules, whole_game=bool(self.position))
        if self.position:
            rules += text.paragraph(self.position.in_words(self.opening))
        unseen = max(fit.unseen for fit in self.fits.values())
        verdict = text.headline(self.verdict())
        if self.holds:
            verdict += text.paragraph(
                f"This is evidence, not proof: a chance could be off by {bound(unseen)} unseen. "
                f"A right solver misses an interval at most once in {1 / FALSE_ALARMS:,.0f} runs."
            )
        if self._estimated:
            verdict += accuracy(self.games[0], mean_accuracy(self.games))
        return text.page(
            rules,
            text.paragraph(self.what_was_played()),
            *(_table(of, fit, self._estimated) for of, fit in self.fits.items()),
            verdict,
        )

    def document(self) -> Document:
        document = heading(self.rules) | {"objective": self.objective, "seed": self.seed}
        if self.position:
            document["position"] = self.position.as_fields(self.opening)
        if self._estimated:
            document |= accuracy_fields(self.games[0], mean_accuracy(self.games))
        return document | {
            "games": next(iter(self.fits.values())).trials,
            "verdict": "ok" if self.holds else "faults",
            "false_alarms": FALSE_ALARMS,
            "tests": {of: fit_fields(fit) for of, fit in self.fits.items()},
        }

    def table(self) -> Table:
        rows = [
            (of, cell.first, cell.last, cell.count, cell.chance, cell.low, cell.high)
            for of, fit in self.fits.items()
            for cell in fit.cells
        ]
        return Table(["of", "from", "to", "count", "expected", "low", "high"], rows)


def fit_fields(fit: Fit) -> Document:
    def fields(cell: Group) -> Document:
        span = {"from": cell.first, "to": cell.last}
        return span | {
            "count": cell.count,
            "expected": num(cell.chance),
            "low": cell.low,
            "high": cell.high,
        }

    return {"holds": fit.holds, "unseen": fit.unseen, "cells": list(map(fields, fit.cells))}


def _table(of: str, fit: Fit, estimated: bool) -> text.Lines:
    places = 1 if estimated else 3
    rows = [
        [
            cell.label,
            f"{cell.count:,}",
            *(
                percent(chance, places)
                for chance in (cell.count / fit.trials, cell.chance, cell.low)
            ),
            percent(cell.high, places),
            "" if cell.fits else "outside",
        ]
        for cell in fit.cells + [cell for cell in fit.sums if not cell.fits]
    ]
    header = [
        of.title(),
        "Count",
        "Observed",
        "About" if estimated else "Solver",
        "Interval from",
        "to",
        "",
    ]
    return text.columns(header, rows, ">>>>>><")
