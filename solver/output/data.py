"""JSON and CSV, written piece by piece so that a table of any size fits in memory."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction

from solver.output import text
from solver.output.numbers import Number, decimal, fraction
from solver.rules import Rules

FORMAT = 1

Document = dict[str, object]
Cell = int | str | Number | tuple[int, ...] | tuple[Number, ...] | None


def num(number: Number) -> Document:
    if isinstance(number, Fraction):
        return {"exact": fraction(number), "approx": float(number)}
    return {"approx": number}


def nums(numbers: Mapping[int, Number]) -> Document:
    return {str(key): num(number) for key, number in numbers.items()}


def heading(rules: Rules) -> Document:
    """What every document about a game starts with."""
    return {"format": FORMAT, "game": rules.game, "rules": asdict(rules)}


def as_json(document: Document) -> Iterator[str]:
    """JSON with a line for each field or row; any list may be given as an iterator."""
    yield from _json(document, "")
    yield "\n"


def _json(value: object, indent: str) -> Iterator[str]:
    """A value that holds objects gets a line for each item; any other stays on one line."""
    items: Iterable[Iterable[str]]
    inner = indent + "  "
    if isinstance(value, dict) and (not indent or any(map(_is_nested, value.values()))):
        opening, closing = "{", "}"
        items = (_field(key, item, inner) for key, item in value.items())
    elif _is_nested(value) and isinstance(value, list | Iterator):
        opening, closing = "[", "]"
        items = ([json.dumps(row)] for row in value)
    else:
        yield json.dumps(value)
        return
    yield opening
    for place, item in enumerate(items):
        yield f"\n{inner}" if place == 0 else f",\n{inner}"
        yield from item
    yield f"\n{indent}{closing}"


def _field(key: str, value: object, indent: str) -> Iterator[str]:
    yield f"{json.dumps(key)}: "
    yield from _json(value, indent)


def _is_nested(value: object) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    return isinstance(value, dict | Iterator)


@dataclass(frozen=True)
class Table:
    """Rows of numbers, dice and words, for one pass in any format."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]

    def as_csv(self) -> Iterator[str]:
        yield ",".join(self.columns) + "\n"
        for row in self.rows:
            yield ",".join(map(_csv_cell, row)) + "\n"

    def as_objects(self) -> Iterator[Document]:
        return (dict(zip(self.columns, map(_json_cell, row), strict=True)) for row in self.rows)

    def as_text(self, places: int) -> text.Lines:
        rows = [[_text_cell(cell, places) for cell in row] for row in self.rows]
        return text.columns(self.columns, rows, ">" * len(self.columns))


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, tuple):
        return " ".join(map(_csv_cell, cell))
    if cell is None:
        return ""
    if isinstance(cell, str):
        # A spreadsheet would run text that starts like a formula.
        if cell.startswith(("=", "+", "-", "@")):
            cell = "'" + cell
        if any(sign in cell for sign in ',"\r\n'):
            return '"' + cell.replace('"', '""') + '"'
        return cell
    return str(cell) if isinstance(cell, int) else repr(float(cell))


def _json_cell(cell: Cell) -> object:
    if isinstance(cell, tuple):
        return list(map(_json_cell, cell))
    return cell if cell is None or isinstance(cell, int | str) else num(cell)


def _text_cell(cell: Cell, places: int) -> str:
    if isinstance(cell, tuple):
        return " ".join(_text_cell(item, places) for item in cell)
    return _csv_cell(cell) if cell is None or isinstance(cell, int | str) else decimal(cell, places)
