"""A file as records: for each row, its line and its cells by our column names."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from solver.errors import InputError, LimitError
from solver.verify.reading import cells, columns, formats

MOST_BYTES = 200_000_000

_HEADER_WITHIN = 200  # lines
_KEYS_WITHIN = 1000  # JSON rows, which may leave out keys that they do not need

T = TypeVar("T")


class Record(NamedTuple):
    line: int
    cells: dict[str, str]

    def read(self, column: str, meaning: Callable[[str], T]) -> T:
        try:
            return meaning(self.cells.get(column, ""))
        except InputError as error:
            raise InputError(f"line {self.line}, {column}: {error}") from None


@contextmanager
def opened(path: Path, foreign: Mapping[str, str] | None = None) -> Iterator["Records"]:
    """The records of a file. Any `InputError` raised meanwhile is made to name the file."""
    names = columns.meanings(foreign or {})
    try:
        with TemporaryDirectory() as scratch:
            stored = path
            if not path.is_file():  # a pipe can be read only once, and we read more often
                with path.open("rb") as pipe:
                    (stored := Path(scratch, "copy")).write_bytes(pipe.read(MOST_BYTES + 1))
            if stored.stat().st_size > MOST_BYTES:
                raise LimitError(f"the limit for a file is {MOST_BYTES // 10**6} MB: split it")
            records = Records(stored, names)
            for name, theirs in (foreign or {}).items():
                if name not in records.columns:
                    raise InputError(f"there is no column {theirs!r} to stand for {name}")
            yield records
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        if type(error) not in (InputError, LimitError):
            raise
        raise type(error)(
            f"{path}{', ' if str(error).startswith('line ') else ': '}{error}"
        ) from None


class Records:
    """Can be gone through any number of times."""

    def __init__(self, path: Path, names: Mapping[str, str]) -> None:
        self._names = names
        self._ours: dict[str, str | None] = {}  # for each of their headers
        self.columns: set[str] = set()
        self.in_percent: set[str] = set()
        self._records: Callable[[], Iterator[Record]]
        with path.open("rb") as file:
            zipped = file.read(4) == b"PK\3\4"
        if zipped:
            self._find_in_workbook(path)
        elif formats.looks_like_json(path, encoding := formats.encoding_of(path)):
            self._records = lambda: self._from_objects(formats.json_objects(path, encoding))
            for _ in islice(self._records(), _KEYS_WITHIN):
                pass
        else:
            self._find_in_text(path, encoding)

    def __iter__(self) -> Iterator[Record]:
        empty = True
        for record in self._records():
            empty = False
            yield record
        if empty:
            raise InputError("there are no rows, so nothing can be checked")

    def need(self, what: str, *names: str) -> None:
        if missing := [name for name in names if name not in self.columns]:
            raise InputError(
                f"{what} needs a column {missing[0]}; if it goes by another name, "
                f"give --column {missing[0]}=THEIRS"
            )

    def _find_in_text(self, path: Path, encoding: str) -> None:
        with path.open(encoding=encoding) as file:
            lines = [file.readline(1 << 16).rstrip("\n") for _ in range(_HEADER_WITHIN)]
        splits = (
            (
                line,
                delimiter,
                next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), []),
            )
            for line, text in enumerate(lines, 1)
            for delimiter in formats.DELIMITERS
        )
        # A title may mention two of our columns; the header is the first line that has the most.
        line, delimiter, header = max(splits, key=lambda split: self._known(split[2]))
        if self._known(header) < 2:
            raise self._no_header(any(text.strip() for text in lines))
        self._use(line, header, partial(formats.csv_rows, path, encoding, delimiter, line))

    def _find_in_workbook(self, path: Path) -> None:
        found = {}
        for title in formats.xlsx_sheets(path):
            top = list(islice(formats.xlsx_rows(path, title), _HEADER_WITHIN))
            line, header = max(top, key=lambda row: self._known(row[1]), default=(0, []))
            if self._known(header) >= 2:
                found[title] = line, header
        if len(found) > 1:
            raise InputError(f"the sheets {' and '.join(map(repr, found))} have tables: keep one")
        if not found:
            raise self._no_header(True)
        ((title, (line, header)),) = found.items()
        self._use(
            line, header, lambda: islice(formats.xlsx_rows(path, title), line, None), ragged=True
        )

    def _known(self, header: Iterable[str]) -> int:
        return len({self._names.get(columns.plain(cell)) for cell in header} - {None})

    @staticmethod
    def _no_header(any_text: bool) -> InputError:
        return InputError(
            "found no header with two columns that we know, such as roll,keep or total,payoff; "
            "`solve verify` can rename columns with --column NAME=THEIRS"
            if any_text
            else "the file is empty"
        )

    def _name(self, header: str) -> str | None:
        if header not in self._ours:
            name = self._ours[header] = self._names.get(columns.plain(header))
            if name:
                self.columns.add(name)
                if columns.in_percent(header):
                    self.in_percent.add(name)
        return self._ours[header]

    def _places(self, line: int, header: Iterable[str]) -> dict[str, int]:
        places: dict[str, int] = {}
        for place, cell in enumerate(header := list(header)):
            if (name := self._name(cell)) and places.setdefault(name, place) != place:
                both = f"{cells.quoted(header[places[name]])} and {cells.quoted(cell)}"
                raise InputError(f"line {line}: the columns {both} both mean {name}")
        return places

    def _use(
        self, first: int, header: list[str], rows: Callable[[], formats.Cells], ragged: bool = False
    ) -> None:
        places = list(self._places(first, header).items())
        width = max(place for place, cell in enumerate(header) if cell.strip()) + 1
        lead = places[0][1]

        def records() -> Iterator[Record]:
            for line, row in rows():
                if len(row) != width:
                    if not ragged and "".join(row[width:]).strip() and not _is_comment(row):
                        raise InputError(
                            f"line {line}: more cells than the header has; quote any cell with a "
                            'comma in it, as in "6,6,5"'
                        )
                    row += [""] * (width - len(row))
                if not (row[0] and row[lead] != header[lead] and row[0][0] not in "#`\x1a \xa0"):
                    blank = not "".join(row).strip().strip("\x1a")
                    if blank or _is_comment(row) or row[:width] == header[:width]:
                        continue
                yield Record(line, {name: row[place] for name, place in places})

        self._records = records

    def _from_objects(self, objects: formats.Objects) -> Iterator[Record]:
        layouts: dict[tuple[str, ...], dict[str, int]] = {}
        for line, row in objects:
            if (keys := tuple(row)) not in layouts:
                layouts[keys] = self._places(line, keys)
            if row:
                yield Record(
                    line, {name: row[keys[place]] for name, place in layouts[keys].items()}
                )


def _is_comment(row: list[str]) -> bool:
    """A name may start with # too, but then no space follows and the row has more cells."""
    alone = not "".join(row[1:]).strip()
    return row[0].startswith("# ") or (alone and row[0].startswith(("#", "```")))
