"""Building blocks for text at 80 columns.

Text is laid out here and not by a terminal library, so that it is the same on a screen, in a pipe
and in a committed file. Styles are escape codes that the output step drops where they do not fit.
"""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

import click

from solver.output.numbers import Number, digits, percent
from solver.output.pooling import pooled

WIDTH = 79

Lines = list[str]

_BAR = 30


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


def exactly(number: Number) -> Lines:
    """The fraction behind a value, abbreviated only if a part of it would not fit on a line."""
    if not isinstance(number, Fraction):
        return []
    above = digits(number.numerator)
    below = digits(number.denominator)
    if below == "1":
        return paragraph(f"Exactly {above}.")
    line = f"Exactly {above}/{below}"
    if len(line) <= WIDTH:
        return [line]
    if max(len(above), len(below)) + len("Exactly ") <= WIDTH:
        return [f"Exactly {above}", f"      / {below}"]
    return [
        f"Exactly {above[:20]}…{above[-10:]}/{below[:20]}…{below[-10:]}",
        f"({len(below):,} digits below the line; --format json has them all).",
    ]


def bar(share: Number, colour: str) -> str:
    blocks = "█" * round(_BAR * share)
    return click.style(blocks, fg=colour) if blocks else ""


def chart(
    distribution: Mapping[int, Number],
    meaning: Callable[[Sequence[int]], tuple[str, str]],
) -> Lines:
    """A bar for each total, with thin tails pooled. `meaning` gives a row's note and colour."""
    rows = pooled(distribution)
    tallest = max(chance for _, _, chance in rows)
    body = []
    for label, totals, chance in rows:
        note, colour = meaning(totals)
        body.append([label, percent(chance), note, bar(chance / tallest, colour)])
    if not any(row[2] for row in body):
        return columns(["Total", "Chance", ""], [[*row[:2], row[3]] for row in body], ">><")
    return columns(["Total", "Chance", "Result", ""], body, ">><<")
