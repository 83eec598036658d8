"""A cheat sheet for the terminal, as Markdown and as PDF."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from textwrap import indent

from solver.output import text
from solver.output.data import Document, as_json
from solver.output.markdown import markdown_table
from solver.output.pdf import as_pdf
from solver.sheet.content import Block, Section, Sheet, Steps
from solver.sheet.language import sheet_language

_TEMPLATE = Path(__file__).with_name("templates") / "sheet.typ"


@dataclass(frozen=True)
class SheetAnswer:
    sheet: Sheet
    fields: Document
    copies: int | None  # of a card in a PDF; None for a pageful

    def render(self, format: str) -> Iterable[str]:
        if format == "json":
            return as_json(self.fields)
        return [self.markdown() if format == "markdown" else self.text()]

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
            "no_room": sheet_language(self.sheet.language)("odds.no_room"),
        }
        return as_pdf(_TEMPLATE, asdict(self.sheet) | layout)


def _as_text(block: Block) -> text.Lines:
    if isinstance(block, str):
        return text.paragraph(block)
    if isinstance(block, list):
        return list(_steps_as_text(block))
    table = text.labelled(block.header, block.rows)
    if not block.above:
        return table
    past_the_first_column = " " * (len(block.header[0]) + 2)
    return [past_the_first_column + block.above, *table]


def _steps_as_text(steps: Steps) -> Iterator[str]:
    numbers = count(1)
    for step in steps:
        if isinstance(step, str):
            first, *rest = text.paragraph(step, indent="   ")
            yield from [f"{next(numbers)}. {first.lstrip()}", *rest]
        else:
            yield from (f"   {row}" for row in _as_text(step))


def _steps_as_markdown(steps: Steps) -> Iterator[str]:
    numbers = count(1)
    for step in steps:
        if isinstance(step, str):
            yield f"{next(numbers)}. {step}"
        else:
            yield f"\n{indent(_as_markdown(step), '   ')}\n"


def _as_markdown(block: Block) -> str:
    if isinstance(block, str):
        return block
    if isinstance(block, list):
        return "\n".join(_steps_as_markdown(block))
    corner, *columns = block.header
    if block.above:
        corner = f"{corner} ↓ / {block.above} →"
    return markdown_table([corner, *columns], block.rows)
