"""Rows of text out of an xlsx workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from solver.errors import InputError
from solver.verify.reading.formats import Cells

_MOST_UNZIPPED = 2_000_000_000


class Spoilt(str):
    """What is wrong with a cell. That is harmless in a column that we do not read."""


class Date(str):
    """A cell that may label a game, but holds no dice or numbers."""


def sheets(path: Path) -> dict[str, bool]:
    """Whether each sheet is visible, by title."""
    with closing(_opened(path, stored=True)) as book:
        return {sheet.title: sheet.sheet_state == "visible" for sheet in book.worksheets}


def rows(path: Path, title: str) -> Cells:
    line = 0
    # Only the formulas show that an empty value is a missing one. Most sheets have none.
    values = enumerate(_cells(path, title, stored=True), 1)
    try:
        for line, row in enumerate(_cells(path, title, stored=False), 1):
            stored = row
            if any(cell.data_type == "f" for cell in row):
                stored = next(found for at, found in values if at == line)
            yield line, list(map(_text, row, stored))
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise almost anything
        raise InputError(f"line {line + 1}: the workbook is damaged") from None


def _cells(path: Path, title: str, *, stored: bool) -> Iterator[Any]:
    with closing(_opened(path, stored=stored)) as book:
        book[title].reset_dimensions()  # some programs state them wrongly
        sheet_rows = book[title].iter_rows()
        while True:
            with _quietly():  # a row at a time, so that our caller's own warnings are shown
                row = next(sheet_rows, None)
            if row is None:
                return
            yield row


@contextmanager
def _quietly() -> Iterator[None]:
    """openpyxl warns of styles and extensions that we do not need, and of cells that we refuse."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def _opened(path: Path, *, stored: bool) -> Any:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            too_large = sum(entry.file_size for entry in archive.infolist()) > _MOST_UNZIPPED
        if not too_large:
            with _quietly():
                content = io.BytesIO(path.read_bytes())  # by name, it would insist on .xlsx
                return openpyxl.load_workbook(content, read_only=True, data_only=stored)
    except Exception:
        raise InputError("this zip file is damaged or no xlsx workbook") from None
    raise InputError("this workbook unpacks to more than the limit of 2 GB")


def _text(written: Any, cell: Any) -> str:
    value = cell.value
    if written.data_type == "f" and value is None and cell.data_type != "str":
        return Spoilt(
            f"the cell {written.coordinate} is a formula with no stored value; "
            "open the workbook in a spreadsheet and save it again"
        )
    if cell.data_type == "e":
        return Spoilt(f"the cell {cell.coordinate} holds the error {value}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(str(value).removesuffix(" 00:00:00"))
    if not isinstance(value, int | float) or isinstance(value, bool):
        return "" if value is None else str(value)
    return _as_shown(value, cell.number_format or "")


def _as_shown(number: float, number_format: str) -> str:
    """With the per cent sign and the trailing zeros of its format, which say how exact it is.

    0.125 as `0.00%` gives 12.50%. No digit is rounded away: as `0%` it gives 12.5%.
    """
    number_format = re.sub(r'"[^"]*"|[\\_*].|\[[^]]*\]| ', "", number_format).partition(";")[0]
    text, sign = repr(number).removesuffix(".0"), ""
    if "%" in number_format:
        text, sign = f"{Decimal(text).scaleb(2):f}", "%"
    zeros = re.fullmatch(r"[#,]*0\.(0+)%?", number_format)
    if zeros:
        padded = f"{Decimal(text):.{len(zeros[1])}f}"
        if Decimal(padded) == Decimal(text):
            text = padded
    return text + sign


def address(line: int, place: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(place + 1)}{line}"
