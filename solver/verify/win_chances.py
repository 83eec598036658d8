"""Judge a table of win chances by position."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.errors import InputError
from solver.rules import Position
from solver.verify.figures import Scales
from solver.verify.fits import fitting
from solver.verify.reading import cells
from solver.verify.reading.records import Records
from solver.verify.setting import Setting
from solver.verify.verdict import Verdict, at_line

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution

# By how much a row may miss what follows from the others: our own aim for the gap.
_GAP = 1e-9
_TELLING = 10  # rows, which do not match other rules by accident


class WinRow(NamedTuple):
    line: int
    position: Position
    chances: list[cells.Printed]  # everyone's, or the mover's alone

    @property
    def lists_everyone(self) -> bool:
        return len(self.chances) > 1

    def whose(self, place: int) -> str:
        return f"Player {place + 1}'s chance" if self.lists_everyone else "The mover's chance"

    def beside(self, game: "GameSolution[Any]") -> list[tuple[cells.Printed, Any]]:
        """Each of its chances, with ours."""
        ours = game.win if self.lists_everyone else [game.value]
        return list(zip(self.chances, ours, strict=True))


class WinChances:
    def __init__(self, records: Records, setting: Setting) -> None:
        self._layout = setting.rules.checks().win_table(records, setting.position)
        records.use("win")
        self._rows: dict[int, list[WinRow]] = defaultdict(list)  # by the number of players
        for record in records:
            row = WinRow(
                record.line, self._layout.position(record), record.read("win", cells.numbers)
            )
            players = row.position.players
            if len(row.chances) not in (1, 1 if self._layout.mover_only else players):
                raise InputError(
                    f"line {row.line}, win: {len(row.chances)} chances for {players} players"
                )
            self._rows[players].append(row)
        numbers = [one for rows in self._rows.values() for row in rows for one in row.chances]
        self._scales = Scales(numbers, in_percent="win" in records.in_percent)
        self._has_fractions = any(not printed.unit for printed in numbers)

    def judge(self, setting: Setting) -> Verdict:
        verdict = Verdict("values", "win")
        if setting.objective not in (None, "win"):
            raise InputError("this table holds win chances, so it takes no other objective")
        undecided: list[WinRow] = []
        for rows in self._rows.values():
            solved = self._solve(setting, self._layout.start([row.position for row in rows]))
            # Other rules are offered only if the table is ours under them.
            if solved.position.players > 2 and not (self._layout.mover_only or setting.trial):
                undecided += self._judge_any_equilibrium(verdict, solved, rows)
            else:
                self._judge_by_ours(verdict, solved, rows, stop_early=setting.trial)
            note = "Fractions were compared in floating point: the game is too large for more."
            if self._has_fractions and solved.accuracy.size and note not in verdict.notes:
                verdict.notes.append(note)
        if undecided and verdict.ok:
            self._explain(verdict, replace(setting, objective="win"), undecided)
        return verdict

    def _judge_by_ours(
        self, verdict: Verdict, solved: "GameSolution[Any]", rows: list[WinRow], *, stop_early: bool
    ) -> None:
        for row in rows:
            game = solved.at(row.position)
            slack = Fraction(game.accuracy.size)
            for place, (printed, truth) in enumerate(row.beside(game)):
                self._scales.check(verdict, row.line, row.whose(place), printed, truth, slack)
            if stop_early and verdict.faults:
                return

    def _explain(self, verdict: Verdict, setting: Setting, undecided: list[WinRow]) -> None:
        """Rows that cannot be judged must not pass for right where other rules explain them."""
        if len(undecided) >= _TELLING and fitting(
            setting, lambda other: self.judge(other).ok, objective_matters=True, choices=True
        ):
            words = f"{len(undecided):,} rows from here are not ours, but are those of other rules."
            verdict.add(at_line("value", undecided[0].line, words))
        elif not verdict.checked:
            raise InputError(f"nothing can be checked. {verdict.notes[0].removesuffix('.')}")

    def _judge_any_equilibrium(
        self, verdict: Verdict, solved: "GameSolution[Any]", rows: list[WinRow]
    ) -> list[WinRow]:
        """Rows are right if they are ours, or follow from each other. Returns the undecided."""
        differences = {}
        for row in rows:
            game = solved.at(row.position)
            pairs = row.beside(game)
            slack = Fraction(game.accuracy.size)
            if not all(self._scales.agrees(*pair, slack) for pair in pairs):
                spans = ((self._scales.span(printed), truth) for printed, truth in pairs)
                differences[row.line] = max(abs(float(sum(s) / 2 - truth)) for s, truth in spans)
        verdict.checked += sum(len(row.chances) for row in rows)
        if not differences:
            return []
        # One slip must give one fault, so the rows that are ours wait until the others pass.
        suspects = [row for row in rows if row.line in differences]
        before = len(verdict.faults)
        open_rows = self._follow(verdict, solved, suspects)
        if len(verdict.faults) == before and len(open_rows) < len(suspects):
            self._follow(verdict, solved, [r for r in rows if r.line not in differences])
        if open_rows:
            verdict.checked -= sum(len(row.chances) for row in open_rows)
            words = (
                f"Rows that could not be judged: {len(open_rows):,}, the first at line "
                f"{open_rows[0].line}. They differ from ours by up to "
                f"{max(differences[row.line] for row in open_rows):.2g}, but another equilibrium "
                "may. To have them judged, list every player's chance in every position of three "
                "or more players that can follow them."
            )
            verdict.notes.append(words)
        elif len(verdict.faults) == before:
            verdict.notes.append(
                f"This is another equilibrium than ours: {len(suspects):,} rows differ, by up to "
                f"{max(differences.values()):.2g}, but all follow from the table's own values."
            )
        return open_rows

    def _follow(
        self, verdict: Verdict, solved: "GameSolution[Any]", wanted: list[WinRow]
    ) -> list[WinRow]:
        """Fault the rows that do not follow from the table, and return those left undecided."""
        from solver.whole_game.floating.brackets import brackets
        from solver.whole_game.tables import ValueTable

        table = solved.values
        assert isinstance(table, ValueTable)
        graph = table.graph
        gap = max(_GAP, solved.accuracy.size)
        # By the number of a position, and then by the graph's column: the least and the most.
        listed: dict[int, dict[int, tuple[float, float]]] = defaultdict(dict)
        by_place: dict[int, list[WinRow]] = defaultdict(list)

        def claims(row: WinRow) -> list[tuple[int, float, float]]:
            columns = graph.by_player(row.position) if row.lists_everyone else [0]
            spans = map(self._scales.span, row.chances)
            return [
                (column, float(least) - gap, float(most) + gap)
                for column, (least, most) in zip(columns, spans, strict=True)
            ]

        for others in self._rows.values():
            for row in others:
                place = graph.number(row.position)
                if place is not None:
                    listed[place] |= {column: (a, b) for column, a, b in claims(row) if column >= 0}
        undecided = [row for row in wanted if not table.covers(row.position)]
        for row in wanted:
            if table.covers(row.position):
                by_place[table.place(row.position)].append(row)
        faults = []
        for found in brackets(table, listed, list(by_place)):
            for place, low, high, complete in zip(*(part.tolist() for part in found), strict=True):
                for row in by_place[place]:
                    # A player who cannot win has the column -1, and so the 0 that we add.
                    if words := _objection(row, claims(row), [*low, 0], [*high, 0]):
                        faults.append(at_line("value", row.line, words))
                    elif not complete:
                        undecided.append(row)
        for fault in sorted(faults, key=lambda fault: fault.line or 0):
            verdict.add(fault)
        return sorted(undecided, key=lambda row: row.line)

    def _solve(self, setting: Setting, start: Position) -> "GameSolution[Any]":
        if self._has_fractions:
            with suppress(InputError):
                return setting.solve(start, exact=True)
        return setting.solve(start)


def _objection(
    row: WinRow, claims: list[tuple[int, float, float]], low: list[float], high: list[float]
) -> str | None:
    for place, (column, least, most) in enumerate(claims):
        if most < low[column] or least > high[column]:
            side = (
                f"at least {low[column]:.10g}"
                if most < low[column]
                else f"at most {high[column]:.10g}"
            )
            return (
                f"{row.whose(place)} is {side} by the table's own values for what can follow, "
                f"not {row.chances[place].text[:30]}."
            )
    _, leasts, mosts = zip(*claims, strict=True)
    adds_up = sum(leasts) <= 1 and (sum(mosts) >= 1 or len(claims) == 1)
    return None if adds_up else "The chances do not add up to 1."
