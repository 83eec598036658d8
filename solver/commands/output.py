"""Where results go: standard output, or a file that is replaced only once the new one is whole."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TextIO

import click

from solver.commands.inputs import Input
from solver.errors import InputError
from solver.output.answer import Answer

FORMATS = {".txt": "text", ".json": "json", ".csv": "csv"}
WITH_PICTURES = {**FORMATS, ".svg": "svg", ".png": "png"}

_PACKAGE = Path(__file__).resolve().parents[1]
# What a write to a pipe raises once its reader has left.
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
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
    inputs: Sequence[Input] = ()

    @classmethod
    def choose(
        cls,
        format: str | None,
        path: Path | None,
        default: str,
        formats: Mapping[str, str],
        inputs: Sequence[Input] = (),
    ) -> "Output":
        """Settle `--format` and `-o`, and fail before any long work if the file is unwritable."""
        if path is None:
            return cls(format or default, None)
        implied = formats.get(path.suffix.lower())
        if format and implied and format != implied:
            raise InputError(f"--format {format} contradicts the extension of {path}")
        _check_writable(path, inputs)
        format = format or implied
        if not format:
            raise InputError(f"cannot tell the format of {path}: end it in {' or '.join(formats)}")
        return cls(format, path, inputs)

    def beside(self, suffix: str) -> "Output | None":
        """A second file of the same name. A device or a pipe has none."""
        if self.path is None or _is_a_stream(self.path):
            return None
        path = self.path.with_suffix(suffix)
        _check_writable(path, self.inputs)
        return Output(self.format, path, self.inputs)

    def picture_format(self) -> Literal["svg", "png"] | None:
        """None if no picture is asked for."""
        if self.format == "png" and not self.path:
            raise InputError("a PNG needs a file: give -o chart.png")
        return "svg" if self.format == "svg" else "png" if self.format == "png" else None

    def draw(self, picture: bytes) -> None:
        self.write(picture if self.path else [picture.decode()])

    def show(self, answer: Answer) -> None:
        self.write(answer.render(self.format))

    def write(self, content: Iterable[str] | bytes) -> None:
        content = [content] if isinstance(content, str) else content
        if self.path:
            write_file(self.path, content)
            tell(f"Wrote {self.path}")
            return
        assert not isinstance(content, bytes)
        with _while_it_is_read(sys.stdout):
            self._print(content)

    def _print(self, content: Iterable[str]) -> None:
        if self.format == "text":
            styled = wants_colour()
            for piece in content:
                click.echo(piece, sys.stdout, nl=False, color=styled)
        else:
            if isinstance(sys.stdout, io.TextIOWrapper):
                # As in a file. Windows would use its code page for a redirected stream.
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
            sys.stdout.writelines(content)
        sys.stdout.flush()


def wants_colour() -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not refused


def tell(message: str) -> None:
    """A message for the person, kept out of the results."""
    with _while_it_is_read(sys.stderr):
        click.echo(message, sys.stderr)


@contextmanager
def _while_it_is_read(stream: TextIO) -> Iterator[None]:
    """A reader such as `head` may leave early. That is no fault, and changes no exit status."""
    try:
        yield
    except OSError as error:
        if error.errno not in _READER_LEFT:
            raise
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere, or the interpreter would try it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_file(path: Path, content: Iterable[str] | bytes) -> None:
    pieces = [content] if isinstance(content, bytes) else map(_unstyled, content)
    try:
        if _is_a_stream(path):
            with suppress(BrokenPipeError):
                _write(path, pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _is_a_stream(path: Path) -> bool:
    """A device or a pipe, which cannot be replaced."""
    return path.exists() and not path.is_file()


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _replace(target: Path, pieces: Iterable[bytes]) -> None:
    partial = target.with_name(f".solve-{os.getpid()}.part")
    try:
        _write(partial, pieces)
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _unstyled(piece: str) -> bytes:
    return (click.unstyle(piece) if "\x1b" in piece else piece).encode(errors="backslashreplace")


def make_folder(folder: Path) -> None:
    _check_not_ours(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    _check_writable(folder / "any")


def _check_writable(path: Path, inputs: Sequence[Input] = ()) -> None:
    for option, given in inputs:
        if _is_one_file(path, given):
            raise InputError(
                f"-o would replace {given}, which is read ({option}): use another name"
            )
    _check_not_ours(path)
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def _is_one_file(path: Path, other: Path) -> bool:
    try:
        return path.is_file() and path.samefile(other)
    except OSError:  # the other is missing, or too long to be a name
        return False


def _check_not_ours(path: Path) -> None:
    """Commands also read the templates, words and checkers in the package."""
    if Path(os.path.realpath(path)).is_relative_to(_PACKAGE):
        raise InputError(f"cannot write {path}: it is inside the solver itself")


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
