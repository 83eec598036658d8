"""Solved games and other long work, on disk. A cache that cannot be used is as if empty.

A file is a zip of arrays, so each has a checksum. Its name and its label both carry a key made of
the rules and of the solver's source, and the label says from which position the game was solved.
"""

import hashlib
import json
import logging
import os
import time
import uuid
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.whole_game import fingerprint

_MOST_BYTES = 4_000_000_000
_ABANDONED_AFTER = 24 * 3600  # seconds, for a file that a killed run left half written
# Only names of just our shape are ever removed, since the folder may be one of the user's own.
_WHOLE_FILES, _PARTIAL_FILES = f"{'?' * 24}-{'?' * 12}.npz", f"{'?' * 32}.solving"

Label = dict[str, Any]
Arrays = Mapping[str, NDArray[Any]]

_log = logging.getLogger("solver")


def folder() -> Path:
    if chosen := os.environ.get("SOLVE_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tricet-solver")


def key_of(*description: object) -> str:
    return hashlib.sha256(repr((fingerprint.of_the_solver(), *description)).encode()).hexdigest()[
        :24
    ]


def load(
    key: str, suits: Callable[[Label], bool] = lambda label: True
) -> tuple[Label, Arrays] | None:
    """The smallest sound file with this key whose label suits."""
    for path, label, names in _suiting(key, suits):
        # Damage can surface as almost any error from zipfile, json or numpy.
        with suppress(Exception), zipfile.ZipFile(path) as archive:
            arrays = {name: _read(archive, name) for name in names}
            with suppress(OSError):
                path.touch()
            return label, arrays
    return None


def has(key: str, suits: Callable[[Label], bool]) -> bool:
    """Whether `load` will find something, unless it proves damaged."""
    return any(_suiting(key, suits))


def _suiting(key: str, suits: Callable[[Label], bool]) -> Iterator[tuple[Path, Label, list[str]]]:
    """Files from the smallest, each with its label and the names of its arrays."""
    for _, path in sorted((stat.st_size, path) for path, stat in _files(f"{key}-*.npz")):
        found = None
        with suppress(Exception), zipfile.ZipFile(path) as archive:
            stored = json.loads(archive.read("label.json"))
            if stored["key"] == key and suits(stored["label"]):
                found = path, stored["label"], stored["arrays"]
        if found:
            yield found


def store(key: str, label: Label, arrays: Arrays) -> None:
    path = folder() / f"{key}-{key_of(label)[:12]}.npz"
    partial = path.with_name(f"{uuid.uuid4().hex}.solving")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(partial, "w") as archive:
            archive.writestr(
                "label.json", json.dumps({"key": key, "label": label, "arrays": [*arrays]})
            )
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                    np.lib.format.write_array(file, array, allow_pickle=False)
        partial.replace(path)
        _tidy(keep=path)
    except OSError as error:
        _log.info("Could not keep the result in %s: %s.", folder(), error.strerror)
    finally:
        with suppress(OSError):
            partial.unlink()


def _read(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as file:
        array: NDArray[Any] = np.lib.format.read_array(file, allow_pickle=False)
        if file.read(1):  # the checksum is compared only at the very end
            raise zipfile.BadZipFile(name)
    return array


def _files(pattern: str) -> list[tuple[Path, os.stat_result]]:
    found = []
    with suppress(OSError):
        for path in folder().glob(pattern):
            with suppress(OSError):  # another run may have just removed it
                found.append((path, path.stat()))
    return found


def _tidy(keep: Path) -> None:
    """Remove abandoned files, and the least recently used games beyond the bound on size."""
    for path, stat in _files(_PARTIAL_FILES):
        if time.time() - stat.st_mtime > _ABANDONED_AFTER:
            path.unlink(missing_ok=True)
    size = 0
    for path, stat in sorted(_files(_WHOLE_FILES), key=lambda file: file[1].st_mtime, reverse=True):
        size += stat.st_size
        if size > _MOST_BYTES and path != keep:
            path.unlink(missing_ok=True)
