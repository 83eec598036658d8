"""Where the table is in a text or a workbook, and which of its rows hold data."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from solver.errors import InputError
from solver.verify.reading import cells, columns, formats, workbook

_HEADER_WITHIN = 200  # lines
_RULE = re.compile(r"(?=.*\|)[\s|:]*-[\s|:-]*")  # under the header of a Markdown table
_UNIT = re.compile(r"[^\d#]*|\s*[(\[](?=.*([^\W\d]|%|\d[-–]\d)).*[)\]]\s*")  # pips, or (1-6)
_END_OF_FILE = "\x1a"  # as old DOS programs mark it
_ODD_STARTS = "#` \xa0" + _END_OF_FILE  # of comments, code fences and blank rows

Skipped = dict[str, list[int]]  # the lines that were not read, by what they were taken for


class TextRow(NamedTuple):
    number: int  # of its line
    cells: list[str]
    delimiter: str = ""  # by which the line was split


_NO_ROW = TextRow(0, [])


class FileTable:
    """`line` is that of the header, and `above` the lines with text before it."""

    def __init__(
        self,
        line: int,
        header: list[str],
        rows: Callable[[], formats.Cells],
        names: Mapping[str, str],
        above: list[int],
    ) -> None:
        self.line = line
        self.header = header
        self._rows = rows
        self._above = above
        self.width = max(place for place, cell in enumerate(header) if cell.strip()) + 1
        self._ours = [names.get(columns.plain(cell)) for cell in header]
        self.skipped: Skipped = {}  # in the last pass over the rows
        self.other_sheets: list[str] = []
        self.in_workbook = False

    @cached_property
    def units(self) -> TextRow:
        """The row under the header, if it has words or signs wherever numbers belong."""
        first = next((TextRow(line, row) for line, row in self._rows() if any(row)), _NO_ROW)
        return first if first.cells and self._are_units(first.cells) else _NO_ROW

    def _are_units(self, row: list[str]) -> bool:
        ours = {name: cell for name, cell in zip(self._ours, row, strict=False) if name}
        if self._is_comment(row) or any(isinstance(c, workbook.Spoilt) for c in ours.values()):
            return False
        filled = {name for name, cell in ours.items() if cells.tidy(cell)}
        if not filled:
            return all(map(_UNIT.fullmatch, row))
        if filled <= set(columns.LABELS):  # a name alone is a broken row
            return False
        return all(map(_UNIT.fullmatch, ours.values()))

    def rows(self) -> formats.Cells:
        """Those with data, each at least as wide as the header."""
        header, width = self.header, self.width
        first_known = next((place for place, name in enumerate(self._ours) if name), 0)
        units = self.units.number
        self.skipped = {"above the header": self._above} if self._above else {}
        for line, row in self._rows():
            if len(row) != width:
                self._fill_out(line, row)
            # Nearly every row passes this quick test, and needs none of the others.
            starts_plainly = row[0] and row[0][0] not in _ODD_STARTS
            if starts_plainly and row[first_known] != header[first_known] and line != units:
                yield line, row
            elif _is_blank(row) or row[:width] == header[:width]:
                continue
            elif line == units:
                self.skipped.setdefault("units", []).append(line)
            elif self._is_comment(row):
                self.skipped.setdefault("comments", []).append(line)
            else:
                yield line, row

    def _fill_out(self, line: int, row: list[str]) -> None:
        """Lengthen a short row, and refuse a long one."""
        has_more = "".join(row[self.width :]).strip()
        if has_more and not self.in_workbook and not self._is_comment(row):
            raise InputError(
                f"line {line}: more cells than the header has; quote any cell with a "
                'comma in it, as in "6,6,5"'
            )
        row += [""] * (self.width - len(row))

    def _is_comment(self, row: list[str]) -> bool:
        if not "".join(row[1:]).strip():
            return row[0].startswith(("#", "```")) and not cells.is_error(row[0])
        return row[0].startswith("# ") and not self._is_a_players(row)

    def _is_a_players(self, row: list[str]) -> bool:
        """A player may be called `# 2`. But `# Olga` beside `Olga` is a row struck out."""
        played = (c for n, c in zip(self._ours, row, strict=False) if n in ("roll", "total"))
        return (
            self._ours[0] == "player"
            and any(re.fullmatch(r"\W*\d[\W\d]*", cell) for cell in played)
            and row[0][1:].strip() not in self._first_cells
        )

    @cached_property
    def _first_cells(self) -> set[str]:
        return {row[0].strip() for _, row in self._rows() if row}


class _Markdown(FileTable):
    def rows(self) -> formats.Cells:
        """The table ends at a gap, and goes on only under the same header."""
        self.skipped = {"above the header": self._above} if self._above else {}
        inside = True
        for line, row in self._rows():
            is_a_row = len(row) > 1 or len(row) == self.width
            inside = row == self.header or (inside and is_a_row)
            if not any(row) or row == self.header:
                continue
            if not inside or line == self.units.number:
                self.skipped.setdefault("units" if inside else "outside the table", []).append(line)
            elif any(row[self.width :]):
                raise InputError(f"line {line}: more cells than the header has")
            else:
                yield line, row + [""] * (self.width - len(row))


def in_text(path: Path, encoding: str, names: Mapping[str, str]) -> FileTable:
    with path.open(encoding=encoding) as file:
        texts = [file.readline(1 << 16).rstrip("\n") for _ in range(_HEADER_WITHIN)]
    lines = [
        TextRow(number, next(csv.reader([text], delimiter=sign, skipinitialspace=True), []), sign)
        for number, text in enumerate(texts, 1)
        for sign in formats.DELIMITERS
    ]
    found = _header(lines, names)
    if not found:
        raise InputError("the file is empty")
    line, header, delimiter = found
    above = sorted({one.number for one in lines if one.number < line and _has_text(one, delimiter)})
    below = texts[line] if line < len(texts) else ""
    as_markdown = _markdown_cells(texts[line - 1])
    if _RULE.fullmatch(below) and any(as_markdown):
        rows = partial(_markdown_rows, path, encoding, line)
        return _Markdown(line, as_markdown, rows, names, above)
    rows = partial(formats.csv_rows, path, encoding, delimiter, line)
    return FileTable(line, header, rows, names, above)


def in_workbook(path: Path, names: Mapping[str, str]) -> FileTable:
    sheets = workbook.sheets(path)
    tops = {
        title: [TextRow(*row) for row in islice(workbook.rows(path, title), _HEADER_WITHIN)]
        for title, visible in sheets.items()
        if visible
    }
    found = {title: one for title, top in tops.items() if (one := _header(top, names))}
    known = {title: _known(one.cells, names) for title, one in found.items()}
    tables = [title for title in found if known[title] >= 2]
    if len(tables) > 1:
        raise InputError(f"the sheets {' and '.join(map(repr, tables))} have tables: keep one")
    if not found:
        raise InputError("the workbook is empty, apart from any hidden sheets")
    title = max(found, key=known.__getitem__)
    line, header, _ = found[title]
    above = [one.number for one in tops[title][: line - 1] if _has_text(one)]
    table = FileTable(
        line, header, lambda: islice(workbook.rows(path, title), line, None), names, above
    )
    table.in_workbook = True
    table.other_sheets = [
        cells.quoted(other) if visible else f"{cells.quoted(other)} (hidden)"
        for other, visible in sheets.items()
        if other != title and (other in found or not visible)
    ]
    return table


def _header(lines: list[TextRow], names: Mapping[str, str]) -> TextRow | None:
    """A title may mention two of our columns; the header is the first line that has the most."""
    lines = [line for line in lines if _has_text(line, line.delimiter)]
    if not lines:
        return None
    best = max(lines, key=lambda line: _known(line.cells, names))
    if _known(best.cells, names) >= 2:
        return best

    # Failing that, it is the first of the many lines that have one shape.
    def shape(line: TextRow) -> tuple[str, int]:
        return line.delimiter, sum(bool(cell.strip()) for cell in line.cells)

    def likelihood(line: TextRow) -> tuple[bool, int, int]:
        worded = all(re.search(r"[^\W\d]|%", cell) for cell in line.cells if cell.strip())
        _, filled = shape(line)
        alike = shapes[shape(line)] if filled > 1 else 0  # any delimiter gives one cell
        return worded, _known(line.cells, names), alike

    shapes = Counter(map(shape, lines))
    return max(lines, key=likelihood)


def _known(header: Iterable[str], names: Mapping[str, str]) -> int:
    return len({names.get(columns.plain(cell)) for cell in header} - {None})


def _is_blank(row: list[str]) -> bool:
    return not "".join(row).strip().strip(_END_OF_FILE)


def _has_text(line: TextRow, delimiter: str = "") -> bool:
    return line.delimiter == delimiter and bool("".join(line.cells).strip())


def _markdown_rows(path: Path, encoding: str, skip: int) -> formats.Cells:
    with path.open(encoding=encoding) as file:
        for line, text in islice(enumerate(file, 1), skip, None):
            if "-" not in text or not _RULE.fullmatch(text.rstrip("\n")):
                yield line, _markdown_cells(text)


def _markdown_cells(text: str) -> list[str]:
    bare = text.strip().removeprefix("|").removesuffix("|")
    parts = re.split(r"(?<!\\)\|", bare) if text.strip() else []
    return [part.strip().strip("*`").replace("\\|", "|") for part in parts]
