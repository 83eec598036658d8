"""Digests of our own source, so that nothing cached outlives a change to the code that made it."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from solver\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def of_the_solver() -> str:
    """Of all the code, and of the phrases, which a cached sheet holds."""
    return _digest([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.toml")])


@cache
def of_file(path: Path) -> str:
    """Of one source file, and of all ours that it imports, directly or not."""
    found, waiting = set(), {path}
    while waiting:
        found.add(file := waiting.pop())
        waiting |= _imported_by(file) - found
    return _digest(found)


@cache
def _imported_by(path: Path) -> set[Path]:
    files = set()
    for module, names in _IMPORT.findall(path.read_text(encoding="utf-8")):
        place = _PACKAGE.joinpath(*module.split("."))
        if place.is_dir():
            files |= {place / f"{name}.py" for name in ["__init__", *re.findall(r"\w+", names)]}
        else:
            files.add(place.with_suffix(".py"))
    return {file for file in files if file.is_file()}


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()
