"""A cheat sheet for the terminal, as Markdown, as PDF and as data."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.language import Language
from solver.output.markdown import markdown_table
from solver.output.pdf import as_pdf
from solver.report.accuracy import accuracy_fields
from solver.report.tables import keeps_table
from solver.sheet.content import Block, Section, Sheet
from solver.sheet.game_sheet import Box
from solver.sheet.habit_words import fork_words
from solver.sheet.habits import ForkedHabits
from solver.sheet.sections import Findings, card, full_sheet, lines
from solver.turn.policies import policy_rows
from solver.whole_game.solution import GameSolution, mean_accuracy, mean_chances

_TEMPLATE = Path(__file__).with_name("templates") / "sheet.typ"


@dataclass(frozen=True)
class SheetAnswer(Answer):
    found: Findings
    say: Language
    card: bool
    copies: int | None  # of a card in a PDF; None for a pageful

    @cached_property
    def sheet(self) -> Sheet:
        return card(self.found, self.say) if self.card else full_sheet(self.found, self.say)

    def render(self, format: str) -> Iterable[str]:
        return [self.markdown()] if format == "markdown" else super().render(format)

    def _in_order(self) -> list[Section]:
        """For formats that have one column."""
        return self.sheet.sections + ([self.sheet.beside] if self.sheet.beside else [])

    def text(self) -> str:
        blocks = [[text.bold(self.sheet.title), *text.paragraph(self.sheet.rules)]]
        for section in self._in_order():
            blocks.append([text.bold(section.title.upper())])
            blocks += map(_as_text, section.blocks)
        return text.page(*blocks)

    def markdown(self) -> str:
        blocks = [f"# {self.sheet.title}"]
        if self.sheet.rules:
            blocks.append(self.sheet.rules)
        for section in self._in_order():
            blocks.append(f"## {section.title}")
            blocks += map(_as_markdown, section.blocks)
        return "\n\n".join(blocks) + "\n"

    def pdf(self, paper: str) -> bytes:
        layout = {
            "paper": "us-letter" if paper == "letter" else paper,
            "copies": self.copies,
            "no_room": self.say("odds.no_room"),
        }
        return as_pdf(_TEMPLATE, asdict(self.sheet) | layout)

    def document(self) -> Document:
        found = self.found
        turn = found.turn
        document = heading(turn.rules) | {
            "objective": turn.objective,
            "lines": lines(found.habits, self.say),
            "value": num(found.shown_value),
            "optimal": num(turn.value),
            "cost": num(abs(turn.value - found.shown_value)),
        }
        if isinstance(found.habits, ForkedHabits):
            document["fork"] = fork_words(found.habits, self.say)
        if found.game:
            document |= {"position": found.game.position.as_fields(), **accuracy_fields(found.game)}
        if found.boxes:
            document["boxes"] = [self._box_fields(box) for box in found.boxes if box.price.gain > 0]
        if found.seats and not self.card:
            document["seats"] = _seat_fields(found.seats)
        if found.fair:
            document["fair"] = _seat_fields([found.fair])
        if found.card_wins:
            players, share, within = found.card_wins
            document["wins"] = {
                "players": players,
                "share": num(share),
                "estimate": {"within": within},
            }
        return document

    def _box_fields(self, box: Box) -> Document:
        return {
            "name": box.name,
            "lines": box.lines(self.say),
            "players": box.price.players,
            "gain": num(box.price.gain),
            "estimate": {"within": box.price.within},
        }

    def table(self) -> Table:
        turn = self.found.turn
        worths = {total: Fraction(worth) for total, worth in turn.worths.items()}
        return keeps_table(policy_rows(turn.rules, self.found.habits, worths))


def _seat_fields(games: list[GameSolution[Any]]) -> Document:
    return {
        "position": games[0].position.as_fields(opening=len(games) > 1),
        "win": list(map(num, mean_chances([game.win for game in games]))),
        **accuracy_fields(games[0], mean_accuracy(games)),
    }


def _as_text(block: Block) -> text.Lines:
    if isinstance(block, str):
        return text.paragraph(block)
    if isinstance(block, list):
        return [row for number, line in enumerate(block, 1) for row in _numbered(number, line)]
    table = text.labelled(block.header, block.rows)
    if not block.above:
        return table
    past_the_first_column = " " * (len(block.header[0]) + 2)
    return [past_the_first_column + block.above, *table]


def _numbered(number: int, line: str) -> text.Lines:
    first, *rest = text.paragraph(line, indent="   ")
    return [f"{number}. {first.lstrip()}", *rest]


def _as_markdown(block: Block) -> str:
    if isinstance(block, str):
        return block
    if isinstance(block, list):
        return "\n".join(f"{number}. {line}" for number, line in enumerate(block, 1))
    corner, *columns = block.header
    if block.above:
        corner = f"{corner} ↓ / {block.above} →"
    return markdown_table([corner, *columns], block.rows)
