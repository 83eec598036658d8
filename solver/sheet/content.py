"""What a cheat sheet is made of, before it is laid out as text, Markdown or PDF."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chart:
    header: list[str]
    rows: list[list[str]]
    above: str = ""  # a title over all columns but the first
    paired: bool = False  # whether each cell has its own label, as in "31: 3.09", and no row has


Steps = list[str | Chart]  # numbered lines; a chart belongs to the line before it
Block = str | Steps | Chart  # a paragraph, numbered lines, or a table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]
    boxed: bool = False


@dataclass(frozen=True)
class Sheet:
    language: str
    title: str
    rules: str
    sections: list[Section]  # the first says what to keep, and a card has no other
    beside: Section | None = None  # a long grid, which has a column of its own on paper
    is_card: bool = False
