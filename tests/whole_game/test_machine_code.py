"""Compiled code that has gone stale or bad is compiled again."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from paths import ROOT

from solver.whole_game.floating import jit

LOOP = """
from solver.whole_game.floating.jit import compiled
from solver.step import STEP

@compiled
def add(number):
    return number + STEP
"""
ASK = "from solver.loop import add; print(add(1), sum(add.stats.cache_hits.values()))"


@pytest.fixture
def package(tmp_path):
    """A copy of the package, with one more compiled loop that imports a constant."""
    copy = tmp_path / "solver"
    shutil.copytree(ROOT / "solver", copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "loop.py").write_text(LOOP)
    (copy / "step.py").write_text("STEP = 1")
    return copy


def run(package, code):
    env = os.environ | {"PYTHONPATH": str(package.parent), "PYTHONDONTWRITEBYTECODE": "1"}
    env.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=package.parent, env=env, text=True).split()


@pytest.mark.slow
def test_a_change_to_an_imported_file_is_noticed(package):
    assert run(package, ASK) == ["2", "0"]
    assert run(package, ASK) == ["2", "1"]
    (package / "step.py").write_text("STEP = 5")
    assert run(package, ASK) == ["6", "0"]


FULL_DISK = """
from numba.core.caching import IndexDataCacheFile
def fail(*_):
    raise OSError(28, "No space left on device")
IndexDataCacheFile._save_data = fail
"""


@pytest.mark.slow
def test_a_failed_write_does_not_bring_old_code_back(package):
    assert run(package, ASK) == ["2", "0"]
    (package / "step.py").write_text("STEP = 5")
    assert run(package, FULL_DISK + ASK) == ["6", "0"]
    assert run(package, ASK) == ["6", "0"]
    assert run(package, ASK) == ["6", "1"]


@pytest.mark.parametrize("changed", ["nothing", "source", "types", "numba"])
def test_code_is_loaded_only_for_what_it_was_compiled_for(tmp_path, changed):
    def files(stamp):
        return jit._ChecksummedFiles(tmp_path, "loop", stamp)

    assert files("old").load("int") is None
    files("old").save("int", "old code")
    (code,) = tmp_path.glob("*.nbc")
    old = code.read_bytes()
    files("old").flush()

    today, key = files("new" if changed == "source" else "old"), "int"
    if changed == "types":
        key = "float"
    if changed == "numba":
        today._version = "another"
    today.save(key, "new code")
    assert today.load(key) == "new code"
    code.write_bytes(old)  # as if the index had been written, and the code not
    assert today.load(key) == ("old code" if changed == "nothing" else None)


def flip_a_bit(content):
    middle = len(content) // 4
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "spoil"), [("nbi", lambda _: b""), ("nbc", lambda _: b""), ("nbc", flip_a_bit)]
)
def test_a_damaged_file_is_replaced(package, kind, spoil):
    run(package, ASK)
    (file,) = package.rglob(f"*.{kind}")
    file.write_bytes(spoil(file.read_bytes()))
    assert run(package, ASK) == ["2", "0"]
    assert run(package, ASK) == ["2", "1"]


def test_the_key_of_a_solved_game_covers_the_code(package):
    ask = "from solver.whole_game.cache import key_of; print(key_of('a game'))"
    before = run(package, ask)
    assert run(package, ask) == before
    rules = Path(package, "games/tricet/rules.py")
    rules.write_bytes(rules.read_bytes() + b"# changed")
    assert run(package, ask) != before
