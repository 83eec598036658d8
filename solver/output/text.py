"""Building blocks for text at 80 columns.

Text is laid out here and not by a terminal library, so that it is the same on a screen, in a pipe
and in a committed file. Styles are escape codes that the output step drops where they do not fit.
"""

import textwrap
from collections.abc import Iterable, Sequence

import click

from solver.output.numbers import Number

WIDTH = 79

Lines = list[str]


def page(*blocks: Lines) -> str:
    """The blocks that have anything in them, a blank line apart."""
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def paragraph(*sentences: str, indent: str = "") -> Lines:
    text = " ".join(filter(None, sentences))
    return textwrap.wrap(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def printable(text: str) -> str:
    """Someone else's words, with escape codes and other controls spelt out so that none can act."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def unstyled(text: str) -> str:
    return click.unstyle(text)


def bold(text: str) -> str:
    return click.style(text, bold=True)


def headline(text: str) -> Lines:
    return [bold(line) for line in paragraph(text)]


def columns(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> Lines:
    """A table; `align` has `<` or `>` for each column."""
    table = [header, *rows]
    widths = [max(len(click.unstyle(row[place])) for row in table) for place in range(len(align))]

    def line(row: Sequence[str]) -> str:
        cells = []
        for cell, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - len(click.unstyle(cell)))
            cells.append(cell + padding if side == "<" else padding + cell)
        return "  ".join(cells).rstrip()

    return [bold(line(header)), *map(line, table[1:])]


def labelled(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Lines:
    """A table of figures, with words in its first column."""
    return columns(header, rows, "<" + ">" * (len(header) - 1))


def filled_columns(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> Lines:
    """A table without the columns that are blank in every row."""
    filled = [place for place in range(len(header)) if any(row[place] for row in rows)]
    return columns(
        [header[place] for place in filled],
        [[row[place] for place in filled] for row in rows],
        "".join(align[place] for place in filled),
    )


def bar(share: Number, colour: str, longest: int = 30) -> str:
    blocks = "█" * round(longest * share)
    return click.style(blocks, fg=colour) if blocks else ""
