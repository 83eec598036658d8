"""Rows of text out of CSV, JSON and JSON Lines, told apart by content and not by name."""

import codecs
import csv
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from solver.errors import InputError

Cells = Iterator[tuple[int, list[str]]]  # each row with the line on which it starts
Objects = Iterator[tuple[int, dict[str, str]]]

DELIMITERS = ",;\t|"

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"]
_END = "\uffff"
_FLAT_OBJECT = re.compile(r"\{[^{\n]*\}[ \t]*\n")
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")
_TEXT_OR_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+")|,(?=\s*[\]}])')
_SPACE = re.compile(r"(?:[\s\ufeff\x1a]+|(?://|#|```)[^\n]*)*+")  # with comments and code fences


class Encoding(NamedTuple):
    name: str
    guessed: bool


def encoding_of(path: Path) -> Encoding:
    import chardet

    content = path.read_bytes()
    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,  # the only accent may be in the last row
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )
    if not found["encoding"]:
        raise InputError(
            "this is not text in UTF-8, UTF-16 or Windows-1250, nor xlsx: save it as one of those"
        )
    return Encoding(found["encoding"], guessed=found["confidence"] < 1)  # sure of ASCII or a BOM


def encoding_named(name: object) -> Encoding:
    try:
        codec = codecs.lookup(name).name  # type: ignore[arg-type]
        "a".encode(codec)  # which codecs such as hex cannot
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"there is no encoding {name!r}: give one such as utf-8, cp1250 or cp1252"
        ) from None
    return Encoding("utf-8-sig" if codec == "utf-8" else codec, guessed=False)


def looks_like_json(path: Path, encoding: str) -> bool:
    with path.open(encoding=encoding) as file:
        return bool(re.match(_SPACE.pattern + r'(\{\s*["}]|\[\s*[\[{\]])', file.read(4096)))


def csv_rows(path: Path, encoding: str, delimiter: str, skip: int = 0) -> Cells:
    """The rows after the first `skip` lines."""
    csv.field_size_limit(max(csv.field_size_limit(), 1 << 22))  # for long fractions
    with path.open(encoding=encoding) as file:
        for _ in range(skip):
            file.readline()
        # A last line of our own comes out as a row of its own, unless a quote was left open.
        lines = chain(file, ["\n", _END])
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        line = skip + 1
        try:
            for row in reader:
                if not row or not row[-1].endswith(_END):
                    yield line, row
                elif row != [_END]:
                    raise InputError(f"line {line}: a quotation mark is never closed")
                line = reader.line_num + skip + 1
        except csv.Error as error:
            raise InputError(f"line {line}: broken CSV, {error}") from None


def json_objects(path: Path, encoding: str, beside: dict[str, None]) -> Objects:
    """Objects in a list, in a list within an object, or one after another.

    `beside` gains the keys of an object that holds the rows, other than that of the rows.
    """
    scanner = _Scanner(path.read_text(encoding=encoding), beside)
    try:
        while scanner.next_sign():
            yield from scanner.rows() if scanner.next_sign() == "[" else scanner.document()
            scanner.skip(",")
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: broken JSON, {error.msg.lower()}") from None
    except RecursionError:
        raise InputError(f"line {scanner.line()}: the JSON is nested too deeply") from None


class _Scanner:
    """Takes JSON a row at a time, which saves memory and tells each row's line."""

    def __init__(self, text: str, beside: dict[str, None]) -> None:
        self._text = text
        self._beside = beside
        self._mended = False  # whether trailing commas have been taken out
        self._at = 0
        self._counted = 0  # the place up to which lines have been counted
        self._line = 1
        # Numbers stay text, because their digits say how exact they are.
        self._decoder = json.JSONDecoder(
            parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=self._object
        )

    def next_sign(self) -> str:
        self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
        return self._text[self._at : self._at + 1]

    def skip(self, sign: str) -> None:
        if self.next_sign() == sign:
            self._at += 1

    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def rows(self) -> Objects:
        header = None
        for _ in self._items("[", "]"):
            line, row = self.line(), self._value()
            if isinstance(row, list) and header is None:
                header = list(map(_json_text, row))
                continue
            if isinstance(row, list) and len(row) == len(header or ()):
                row = dict(zip(header or (), row, strict=True))
            if not isinstance(row, dict):
                raise InputError(f"line {line}: a row must be an object, or a list like the header")
            yield line, {key: _json_text(value) for key, value in row.items()}

    def document(self) -> Objects:
        """An object that is a row, or that holds the rows."""
        line, start = self.line(), self._at
        fields = {}
        has_rows = False
        if _FLAT_OBJECT.match(self._text, start):  # the quick way, for JSON Lines
            yield line, {key: _json_text(value) for key, value in self._value().items()}
            return
        if self.next_sign() != "{":
            raise json.JSONDecodeError("Expecting an object or a list", self._text, start)
        for _ in self._items("{", "}"):
            key = str(self._value())
            self._expect(":")
            self.next_sign()
            if key != "win" and _LIST_OF_OBJECTS.match(self._text, self._at):
                if has_rows:
                    raise InputError(f"line {self.line()}: a second list of rows; keep only one")
                has_rows = True
                yield from self.rows()
            else:
                fields[key] = self._value()
        if not has_rows and isinstance(fields.get("distribution"), dict):  # a report of ours
            for total, chance in fields.pop("distribution").items():
                yield line, {"total": total, "probability": _json_text(chance)}
        elif not has_rows:
            yield line, {key: _json_text(value) for key, value in fields.items()}
            return
        self._beside.update(dict.fromkeys(fields))

    def _items(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self.next_sign() != closing:
            yield
            if self.next_sign() != closing:
                self._expect(",")
        self._at += 1

    def _expect(self, sign: str) -> None:
        if self.next_sign() != sign:
            raise json.JSONDecodeError(f"Expecting {sign!r}", self._text, self._at)
        self._at += 1

    def _value(self) -> Any:
        try:
            value, self._at = self._decoder.raw_decode(self._text, self._at)
        except json.JSONDecodeError:
            if self._mended:
                raise
            # A space for each trailing comma leaves everything else in its place.
            self._text = _TEXT_OR_LAST_COMMA.sub(lambda found: found[1] or " ", self._text)
            self._mended = True
            return self._value()
        return value

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            raise InputError(f"line {self.line()}: an object has the same key twice")
        return found


def _json_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return " ".join(map(_json_text, value))
    if isinstance(value, dict) and (number := value.get("exact", value.get("approx"))):
        return f"{number}/1" if "exact" in value and "/" not in str(number) else str(number)
    return "" if value is None else json.dumps(value)
