"""A cheat sheet for the terminal, as Markdown, as PDF and as data."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.language import Language
from solver.output.markdown import markdown_table
from solver.output.pdf import as_pdf
from solver.report.accuracy import accuracy_fields
from solver.report.tables import keeps_table
from solver.sheet.content import Chart, Section, Sheet
from solver.sheet.habit_words import fork_words
from solver.sheet.habits import TwoWays
from solver.sheet.sections import Findings, card, full_sheet, lines
from solver.turn.policies import policy_rows

_TEMPLATE = Path(__file__).with_name("templates") / "sheet.typ"


@dataclass(frozen=True)
class SheetAnswer(Answer):
    found: Findings
    say: Language
    card: bool
    copies: int | None  # of a card in a PDF; None for a pageful

    @cached_property
    def sheet(self) -> Sheet:
        return (card if self.card else full_sheet)(self.found, self.say)

    def render(self, format: str) -> Iterable[str]:
        return [self.markdown()] if format == "markdown" else super().render(format)

    def _in_order(self) -> list[Section]:
        """For formats that have one column."""
        return self.sheet.sections + ([self.sheet.beside] if self.sheet.beside else [])

    def text(self) -> str:
        blocks = [[text.bold(self.sheet.title), *text.paragraph(self.sheet.rules)]]
        for section in self._in_order():
            blocks.append([text.bold(section.title.upper())])
            for block in section.blocks:
                if isinstance(block, str):
                    blocks.append(text.paragraph(block))
                elif isinstance(block, Chart):
                    above = [" " * (len(block.header[0]) + 2) + block.above] * bool(block.above)
                    blocks.append(above + text.labelled(block.header, block.rows))
                else:
                    blocks.append(
                        [row for n, line in enumerate(block, 1) for row in _item(n, line)]
                    )
        return text.page(*blocks)

    def markdown(self) -> str:
        blocks = [f"# {self.sheet.title}", *filter(None, [self.sheet.rules])]
        for section in self._in_order():
            blocks.append(f"## {section.title}")
            for block in section.blocks:
                if isinstance(block, Chart):
                    corner = (
                        f"{block.header[0]} ↓ / {block.above} →" if block.above else block.header[0]
                    )
                    blocks.append(markdown_table([corner, *block.header[1:]], block.rows))
                elif isinstance(block, list):
                    blocks.append("\n".join(f"{n}. {line}" for n, line in enumerate(block, 1)))
                else:
                    blocks.append(block)
        return "\n\n".join(blocks) + "\n"

    def pdf(self, paper: str) -> bytes:
        layout = {
            "paper": {"letter": "us-letter"}.get(paper, paper),
            "copies": self.copies,
            "no_room": self.say("odds.no_room"),
        }
        return as_pdf(_TEMPLATE, asdict(self.sheet) | layout)

    def document(self) -> Document:
        found, turn = self.found, self.found.turn
        kind = type(turn.value)  # worths in floating point make nothing exact
        document = heading(turn.rules) | {
            "objective": turn.objective,
            "lines": lines(found.habits, self.say),
            "value": num(kind(found.value)),
            "optimal": num(turn.value),
            "cost": num(abs(turn.value - kind(found.value))),
        }
        if isinstance(found.habits, TwoWays):
            document["fork"] = fork_words(found.habits, self.say)
        if game := found.game:
            document |= {"position": game.position.as_fields(), **accuracy_fields(game)}
        if found.boxes:
            document["boxes"] = [
                {"name": name, "lines": words(self.say), "players": price.players}
                | {"gain": num(price.gain), "estimate": {"within": price.within}}
                for name, words, price, _ in found.boxes
                if price.gain > 0
            ]
        if (seats := found.seats) and not self.card:
            document["seats"] = {
                "position": seats.position.as_fields(),
                "win": list(map(num, seats.win)),
                **accuracy_fields(seats, seats.accuracy),
            }
        return document

    def table(self) -> Table:
        turn = self.found.turn
        worths = {total: Fraction(worth) for total, worth in turn.worths.items()}
        return keeps_table(policy_rows(turn.rules, self.found.habits, worths))


def _item(number: int, line: str) -> text.Lines:
    first, *rest = text.paragraph(line, indent="   ")
    return [f"{number}.{first[2:]}", *rest]
