"""Digests of our own source, so that nothing cached outlives a change to the code that made it."""

import hashlib
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from solver\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def of_the_solver() -> str:
    """Of all the code, and of the phrases, which a cached sheet holds."""
    # Every answer from the cache waits for this, and `pathlib` would take twice as long.
    every = ((folder, name) for folder, _, names in os.walk(_PACKAGE) for name in names)
    return _digest(f"{folder}/{name}" for folder, name in every if name.endswith((".py", ".toml")))


@cache
def of_file(path: Path) -> str:
    """Of one source file, and of all ours that it imports, directly or not."""
    found, waiting = set(), {path}
    while waiting:
        found.add(file := waiting.pop())
        waiting |= _imported_by(file) - found
    return _digest(map(str, found))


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


def _digest(paths: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            digest.update(file.read())
    return digest.hexdigest()
