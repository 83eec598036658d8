"""What `solve verify` and `solve vectors` write."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.numbers import decimal, plural
from solver.output.text import Lines
from solver.report.heading import in_force
from solver.report.parts import ReportRules
from solver.rules import Rules
from solver.verify.vectors import Vector
from solver.verify.verdict import Fault, PlayerGrade, Verdict, case_lines

_SHOWN = 12  # faults and players, in text
_CHECKED = {
    "strategy": "keep",
    "values": "value",
    "claims": "figure",
    "turns": "turn",
    "log": "roll",
    "engine": "step",
}


@dataclass(frozen=True)
class VerdictReport(Answer):
    rules: ReportRules
    verdict: Verdict

    def text(self) -> str:
        verdict = self.verdict
        whole_game = verdict.kind in ("log", "engine") or verdict.objective == "win"
        return text.page(
            in_force(self.rules, whole_game=whole_game),
            self._summary() + self._values() + text.paragraph(text.printable(verdict.reading)),
            self._findings(),
            *self._players(),
            self._reached(),
            [line for note in verdict.notes for line in text.paragraph(text.printable(note))],
        )

    def document(self) -> Document:
        verdict = self.verdict
        document = heading(self.rules) | {
            "verdict": "ok" if verdict.ok else "faults",
            "input": verdict.kind,
            "objective": verdict.objective,
            "checked": verdict.checked,
            "faults": list(map(_fault_fields, verdict.faults)),
            "unlisted_faults": verdict.unlisted_faults,
            "fits": verdict.fits,
            "notes": verdict.notes,
        }
        if verdict.reading:
            document |= {"reading": verdict.reading, "unread_columns": verdict.unread_columns}
        if verdict.kind == "engine":
            document["reached"] = verdict.reached
            document["nearest"] = verdict.nearest
            document["allowed"] = verdict.allowed
        if verdict.optimal is not None:
            value = None if verdict.value is None else num(verdict.value)
            document |= {"value": value, "optimal": num(verdict.optimal)}
            document["mistakes"] = list(map(_fault_fields, verdict.mistakes))
        if verdict.estimated or verdict.within is not None:
            document["estimate"] = {"within": verdict.within}
        if verdict.kind == "log":
            document["players"] = list(map(_player_fields, verdict.players))
        return document

    def table(self) -> Table:
        rows = [
            (fault.kind, text.printable(fault.where), text.printable(fault.message), fault.cost)
            for fault in self.verdict.faults
        ]
        if more := self.verdict.unlisted_faults:
            rows.append(("unlisted", "", f"{more:,} more faults", None))
        return Table(["kind", "where", "message", "cost"], rows)

    def _summary(self) -> Lines:
        verdict = self.verdict
        count = len(verdict.faults) + verdict.unlisted_faults
        found = f"Found {plural(count, 'fault')}" if count else "OK: no fault"
        if verdict.checked:
            found += f" in {plural(verdict.checked, _CHECKED[verdict.kind])}"
        lines = text.headline(f"{found}.")
        if verdict.fits:
            lines += text.headline(f"This fits {' or '.join(f'`{fit}`' for fit in verdict.fits)}.")
        if verdict.nearest:
            lines += text.headline(f"No rules fit it, but the nearest are `{verdict.nearest}`.")
        return lines

    def _findings(self) -> Lines:
        verdict = self.verdict
        if verdict.ok and verdict.mistakes:
            title = "Likely mistakes:" if verdict.estimated else "Mistakes within the tolerance:"
            return [title, *_faults(verdict.mistakes, len(verdict.mistakes))]
        return _faults(verdict.faults, len(verdict.faults) + verdict.unlisted_faults)

    def _reached(self) -> Lines:
        reached = self.verdict.reached
        if not any(reached.values()):
            return []
        rows = [[event.capitalize(), f"{times:,}"] for event, times in reached.items()]
        return text.labelled(["Random games reached", "Times"], rows)

    def _values(self) -> Lines:
        value, optimal = self.verdict.value, self.verdict.optimal
        if value is None or optimal is None or self.verdict.estimated:
            return []
        within = self.verdict.within
        if within is not None:
            places = min(max(1 - floor(log10(within or 1)), 0), 12)
            return text.paragraph(
                f"Its answers vary. Played for {self.verdict.objective}, it is worth about "
                f"{value:.{places}f} ± {within:.{places}f} (a 95% interval); the optimum is "
                f"{decimal(optimal)}."
            )
        worth = f"Played for {self.verdict.objective}, it is worth {decimal(value)}"
        if not self.verdict.mistakes:
            return text.paragraph(f"{worth}, which is the optimum.")
        gap = decimal(abs(Fraction(optimal) - Fraction(value)))
        return text.paragraph(
            f"{worth}; the optimum is {decimal(optimal)}, so its mistakes cost {gap}."
        )

    def _players(self) -> list[Lines]:
        players = self.verdict.players
        if not players:
            return []
        rows = [
            [
                _name(p),
                f"{p.wins:g}",
                f"{p.decisions:,}",
                f"{p.mistakes:,}",
                decimal(p.cost),
                f"{p.luck:+.4f}",
            ]
            for p in players[:_SHOWN]
        ]
        table = text.columns(
            ["Player", "Wins", "Decisions", "Mistakes", "Cost", "Luck"], rows, "<>>>>>"
        )
        unit = "games" if self.verdict.objective == "win" else "the objective's units"
        goal = self.rules.goals().get(self.verdict.objective)
        if goal and goal.unit != "chance":
            unit = goal.unit
        table += text.paragraph(
            f"Cost and luck are floating-point sums in {unit}, graded on {self.verdict.objective}.",
            _more(len(players), "players"),
        )
        worst = [
            [f"Worst moves of {_name(p)}:", *_faults(p.worst, 0)]
            for p in players[:_SHOWN]
            if p.worst
        ]
        return [table, *worst]


def _name(player: PlayerGrade) -> str:
    name = text.printable(player.name)
    return name if len(name) <= 24 else name[:23] + "…"


def _faults(faults: list[Fault], count: int) -> Lines:
    lines = []
    for fault in faults[:_SHOWN]:
        cost = "" if fault.cost is None else f" Cost: {decimal(fault.cost)}."
        first, *rest = text.paragraph(
            text.printable(f"{fault.where}: {fault.message}{cost}"), indent="    "
        )
        lines += [first[2:], *rest]
        if fault.case and fault.kind == "engine":
            lines += ["", *case_lines(fault.case), ""]
    if lines and not lines[-1]:
        lines.pop()
    return lines + text.paragraph(_more(count, "in all"))


def _more(count: int, words: str) -> str:
    if count <= _SHOWN:
        return ""
    return f"These are the first {_SHOWN} of {count:,} {words}; --format json lists more."


def _fault_fields(fault: Fault) -> Document:
    fields = {
        "kind": fault.kind,
        "where": fault.where,
        "message": fault.message,
        "rule": fault.rule,
        "line": fault.line,
        "case": fault.case,
        "cost": None if fault.cost is None else num(fault.cost),
    }
    return {name: value for name, value in fields.items() if value is not None}


def _player_fields(player: PlayerGrade) -> Document:
    figures = {"cost": num(player.cost), "luck": num(player.luck)}
    return vars(player) | figures | {"worst": list(map(_fault_fields, player.worst))}


def vectors_document(rules: Rules, cases: Iterable[Vector]) -> Document:
    return heading(rules) | {"cases": [case.as_fields() for case in cases]}
