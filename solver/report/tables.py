"""What `solve table` writes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num, nums
from solver.report.accuracy import accuracy, accuracy_fields
from solver.report.heading import in_force
from solver.report.language import report_language
from solver.report.parts import ReportRules
from solver.report.seats import seat_fields, who_plays_how
from solver.turn.advice import N
from solver.turn.solution import KeepRow, Turn

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution


@dataclass(frozen=True)
class Export(Answer):
    """A table, with what JSON and text say ahead of it."""

    rows: Callable[[], Table]
    fields: Document
    preface: text.Lines
    places: int = 4  # in text

    def text(self) -> str:
        return text.page(self.preface, self.table().as_text(self.places))

    def document(self) -> Document:
        return self.fields | {"rows": self.table().as_objects()}

    def table(self) -> Table:
        return self.rows()


def keeps_table(rows: Iterable[KeepRow[N]]) -> Table:
    cells = ((row.dice, row.banked, row.roll, row.keep, row.value) for row in rows)
    return Table(["dice", "banked", "roll", "keep", "value"], cells)


def values_table(turn: Turn[N]) -> Table:
    rows = ((state.dice, state.banked, value) for state, value in turn.values.items())
    return Table(["dice", "banked", "value"], rows)


def strategy(rules: ReportRules, turn: Turn[N], game: "GameSolution[N] | None", of: str) -> Export:
    def table() -> Table:
        return keeps_table(turn.rows()) if of == "keeps" else values_table(turn)

    fields = heading(turn.rules) | {"objective": turn.objective, "value": num(turn.value)}
    fields["worths"] = nums(turn.worths)
    if game:
        return _about(rules, game, table, fields | {"mixed": turn.mixed})
    return Export(table, fields, in_force(rules))


def positions(rules: ReportRules, game: "GameSolution[N]") -> Export:
    return _about(
        rules,
        game,
        lambda: Table(*game.values.listing(game.position)),
        heading(game.rules) | {"objective": "win"},
    )


def _about(
    rules: ReportRules, game: "GameSolution[N]", rows: Callable[[], Table], fields: Document
) -> Export:
    fields = fields | {
        "position": game.position.as_fields(),
        **seat_fields(game),
        **accuracy_fields(game),
    }
    where = text.paragraph(game.position.in_words(), *who_plays_how(game, report_language()))
    preface = in_force(rules, whole_game=True) + where + accuracy(game)
    return Export(rows, fields, preface, 2 if game.estimated else 4)
