"""Where results go: standard output, or a file that is replaced only once the new one is whole."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import click

from solver.errors import InputError
from solver.output.answer import Answer

FORMATS = {".txt": "text", ".json": "json", ".csv": "csv"}

_PLAIN_SIGNS = {
    "█": "#",
    "−": "-",
    "–": "-",
    "×": "x",
    "„": '"',
    "“": '"',
    "→": "->",
    "’": "'",
    "±": "+-",
}


@dataclass(frozen=True)
class Output:
    format: str
    path: Path | None

    @classmethod
    def choose(
        cls, format: str | None, path: Path | None, default: str, formats: Mapping[str, str]
    ) -> "Output":
        """Settle `--format` and `-o`, and fail before any long work if the file is unwritable."""
        if path is None:
            return cls(format or default, None)
        implied = formats.get(path.suffix.lower())
        if format and implied and format != implied:
            raise InputError(f"--format {format} contradicts the extension of {path}")
        _check_writable(path)
        if not (format := format or implied):
            raise InputError(f"cannot tell the format of {path}: end it in {' or '.join(formats)}")
        return cls(format, path)

    def show(self, answer: Answer) -> None:
        self.write(answer.render(self.format))

    def write(self, content: Iterable[str] | bytes) -> None:
        content = [content] if isinstance(content, str) else content
        if self.path:
            write_file(self.path, content)
            tell(f"Wrote {self.path}")
        else:
            assert not isinstance(content, bytes)
            styled = wants_colour()
            if self.format != "text" and isinstance(sys.stdout, io.TextIOWrapper):
                # As in a file. Windows would use its code page for a redirected stream.
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
            for piece in content:
                if self.format == "text":
                    click.echo(piece, sys.stdout, nl=False, color=styled)
                else:
                    sys.stdout.write(piece)
            sys.stdout.flush()


def wants_colour() -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not refused


def tell(message: str) -> None:
    """A message for the person, kept out of the results."""
    click.echo(message, sys.stderr)


def write_file(path: Path, content: Iterable[str] | bytes) -> None:
    target = Path(os.path.realpath(path))
    special = path.exists() and not path.is_file()  # a device or a pipe is written, not replaced
    partial = path if special else target.with_name(f".solve-{os.getpid()}.part")
    pieces = [content] if isinstance(content, bytes) else map(_unstyled, content)
    try:
        try:
            with partial.open("wb") as file:
                file.writelines(pieces)
            if not special:
                if target.exists():
                    partial.chmod(target.stat().st_mode)
                partial.replace(target)
        finally:
            if not special:
                partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _unstyled(piece: str) -> bytes:
    return (click.unstyle(piece) if "\x1b" in piece else piece).encode(errors="backslashreplace")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    _check_writable(folder / "any")


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def tolerate_any_console() -> None:
    """Make a console that lacks a letter show the nearest plain one: "Tricet" for "Třicet"."""
    codecs.register_error("nearest-plain", _nearest_plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest-plain")


def _nearest_plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    plain = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return _PLAIN_SIGNS.get(sign, plain or "?"), error.start + 1
