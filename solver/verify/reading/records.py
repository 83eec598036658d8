"""A file as records: for each row, its line and its cells by our column names."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from solver.errors import InputError, LimitError
from solver.output.text import printable
from solver.rules import Rules
from solver.verify.reading import cells, columns, formats, tables, workbook
from solver.verify.reading.guesses import Guesser

MOST_BYTES = 200_000_000

_KEYS_WITHIN = 1000  # JSON rows, which may leave out keys that they do not need
_SAMPLE = 200  # rows, from which we guess what a column holds
_LISTED = 8  # columns or lines, in a message

T = TypeVar("T")


class Record(NamedTuple):
    line: int
    cells: dict[str, str]

    def read(self, column: str, meaning: Callable[[str], T]) -> T:
        try:
            return meaning(self.cells.get(column, ""))
        except InputError as error:
            kind = LimitError if isinstance(error, LimitError) else InputError
            raise kind(f"line {self.line}, {column}: {error}") from None


class WrongColumns(InputError):
    """The file may be sound, but its columns are not the ones that we need."""


@contextmanager
def opened(
    path: Path, foreign: Mapping[str, str] | None = None, encoding: str | None = None
) -> Iterator["Records"]:
    """The records of a file. Any `InputError` raised meanwhile is made to name the file."""
    names = columns.meanings(foreign or {})
    given = None if encoding is None else formats.encoding_named(encoding)
    shown = printable(str(path))
    try:
        with TemporaryDirectory() as scratch:
            stored = path
            if not path.is_file():  # a pipe can be read only once, and we read more often
                stored = Path(scratch, "copy")
                with path.open("rb") as pipe:
                    stored.write_bytes(pipe.read(MOST_BYTES + 1))
            if stored.stat().st_size > MOST_BYTES:
                raise LimitError(f"the limit for a file is {MOST_BYTES // 10**6} MB: split it")
            records = Records(stored, names, given)
            for name, theirs in (foreign or {}).items():
                if name not in records.columns:
                    raise InputError(
                        f"there is no column {theirs!r} to stand for {name}; {records.found}"
                    )
            yield records
    except OSError as error:
        raise InputError(f"cannot read {shown}: {error.strerror}") from None
    except UnicodeError:
        which = encoding or "the encoding that it seems to have"
        raise InputError(f"{shown}: this is not text in {which}") from None
    except InputError as error:
        if type(error) not in (InputError, LimitError):
            raise
        joint = ", " if str(error).startswith("line ") else ": "
        raise type(error)(f"{shown}{joint}{error}") from None


class Records:
    """Can be gone through any number of times. A reader first says which columns it will use."""

    def __init__(
        self, path: Path, names: Mapping[str, str], given: formats.Encoding | None
    ) -> None:
        self._names = names
        self._ours: dict[str, str | None] = {}  # for each of their headers
        self._used: set[str] = set()
        self._beside: dict[str, None] = {}  # fields of JSON beside its rows
        self._headless: set[int] = set()  # the columns with cells but no header, from 1
        self._table: tables.FileTable | None = None
        self.kind = ""  # what a reader took this for
        self.guessed_encoding: str | None = None
        self.columns: set[str] = set()
        self.in_percent: set[str] = set()
        with path.open("rb") as file:
            zipped = file.read(4) == b"PK\3\4"
        if zipped:
            self._take(tables.in_workbook(path, names))
            return
        encoding, guessed = given or formats.encoding_of(path)
        if guessed:
            self.guessed_encoding = encoding
        if formats.looks_like_json(path, encoding):
            self._objects = partial(formats.json_objects, path, encoding, self._beside)
            for _ in islice(self._from_objects(), _KEYS_WITHIN):
                pass  # which finds the columns
        else:
            self._take(tables.in_text(path, encoding, names))

    def _take(self, table: tables.FileTable) -> None:
        self._table = table
        self._table_places = self._places(table.line, table.header)
        for header, unit in zip(table.header, table.units.cells, strict=False):
            name = self._ours[header]
            if name and columns.in_percent(unit):
                self.in_percent.add(name)

    def __iter__(self) -> Iterator[Record]:
        empty = True
        for record in self._from_table(self._table) if self._table else self._from_objects():
            empty = False
            yield record
        if empty:
            raise InputError("there are no rows, so nothing can be checked")

    def need(self, what: str, *names: str) -> None:
        self.kind = what
        self.use(*names)
        if missing := [name for name in names if name not in self.columns]:
            raise WrongColumns(f"{what} needs a column {missing[0]}")

    def use(self, *names: str) -> None:
        self._used.update(names)

    @property
    def found(self) -> str:
        headers = [cells.quoted(header.strip()) for header in self._ours if header.strip()]
        return f"the columns found are {_listed(headers, 20) or 'none'}"

    def likely_options(self, rules: Rules, among: Iterable[str] = ()) -> str:
        """The `--column` options that would probably make sense of this."""
        return " ".join(Guesser(self._sample, self._names, rules).options(among=list(among)))

    @property
    def unread_columns(self) -> list[str]:
        return [h.strip() for h, name in self._ours.items() if h.strip() and name not in self._used]

    def is_split(self, name: str) -> bool:
        """Whether rows repeat a cell of this column, and are told apart by unread columns."""
        own = [header for header, ours in self._ours.items() if ours == name]
        others = [h for h, ours in self._ours.items() if h.strip() and ours not in self._used]

        def distinct(headers: list[str]) -> bool:
            rows = list(zip(*(self._sample[header] for header in headers), strict=True))
            return len(set(rows)) == len(rows)

        return not distinct(own) and distinct(own + others)

    def account(self) -> str:
        """What this was taken for and what was left unread, once the rows have been read."""
        table = self._table
        parts = [
            _some("column", list(map(cells.quoted, self.unread_columns))),
            _some("column", sorted(self._headless), " (no header)"),
            _some("field", list(map(cells.quoted, self._beside)), " beside the rows"),
        ]
        if table:
            parts += [_some("line", n, f" ({why})") for why, n in table.skipped.items()]
            parts.append(_some("sheet", table.other_sheets))
        unread = "; ".join(filter(None, parts))
        if unread:
            return f"This was read as {self.kind}. Not read: {unread}."
        return f"This was read as {self.kind}. Every column and row was read."

    @cached_property
    def _sample(self) -> dict[str, list[str]]:
        rows: list[dict[str, str]] = []
        with suppress(InputError):
            if table := self._table:
                some = islice(table.rows(), _SAMPLE)
                rows.extend(dict(zip(table.header, row, strict=False)) for _, row in some)
            else:
                rows.extend(row for _, row in islice(self._objects(), _SAMPLE))
        return {header: [row.get(header, "") for row in rows] for header in self._ours}

    def _name(self, header: str) -> str | None:
        if header not in self._ours:
            name = self._ours[header] = self._names.get(columns.plain(header))
            if name:
                self.columns.add(name)
                if columns.in_percent(header):
                    self.in_percent.add(name)
        return self._ours[header]

    def _places(self, line: int, header: Sequence[str]) -> dict[str, int]:
        places: dict[str, int] = {}
        for place, cell in enumerate(header):
            name = self._name(cell)
            if name and places.setdefault(name, place) != place:
                both = f"{cells.quoted(header[places[name]])} and {cells.quoted(cell)}"
                raise InputError(f"line {line}: the columns {both} both mean {name}")
        return places

    def _from_table(self, table: tables.FileTable) -> Iterator[Record]:
        places = list(self._table_places.items())
        headless = [place for place in range(table.width) if not table.header[place].strip()]
        for line, row in table.rows():
            if headless:
                self._headless.update(place + 1 for place in headless if row[place])
            if table.in_workbook:
                self._refuse_spoilt(line, row)
                if "".join(row[table.width :]):
                    table.skipped.setdefault("only the cells under no header", []).append(line)
            yield Record(line, {name: row[place] for name, place in places})

    def _refuse_spoilt(self, line: int, row: list[str]) -> None:
        for name, place in self._table_places.items():
            if name in self._used:
                cell = row[place]
                if isinstance(cell, workbook.Spoilt):
                    raise InputError(f"line {line}, {name}: {cell}")
                if isinstance(cell, workbook.Date) and name not in columns.LABELS:
                    why = cells.turned(f"date {cell}")
                    raise InputError(
                        f"line {line}, {name}: in {workbook.address(line, place)}, {why}"
                    )

    def _from_objects(self) -> Iterator[Record]:
        layouts: dict[tuple[str, ...], dict[str, int]] = {}
        for line, row in self._objects():
            keys = tuple(row)
            if keys not in layouts:
                layouts[keys] = self._places(line, keys)
            if row:
                yield Record(
                    line, {name: row[keys[place]] for name, place in layouts[keys].items()}
                )


def _some(noun: str, things: Sequence[object], remark: str = "") -> str:
    """As in "the lines 3, 4 (comments)"; nothing if there are none."""
    if not things:
        return ""
    nouns = noun if len(things) == 1 else f"{noun}s"
    return f"the {nouns} {_listed(things, _LISTED)}{remark}"


def _listed(things: Sequence[object], most: int) -> str:
    listed = ", ".join(map(str, things[:most]))
    return f"{listed} and {len(things) - most:,} more" if len(things) > most else listed
