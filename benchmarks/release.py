"""Whole processes beside an earlier release, in one run: `release.py [COMMIT]`, in a clone."""

import compileall
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import HERE, SOLVE, once, print_table

WARM_UP = [
    "tricet --lives 3 --variant healing --heal-cap 3 --players 3",
    "tricet --lives 2,2,2",
    "simulate tricet --seats win,obvious --lives 3 --games 5",
    "sheet tricet --dice 2",
]
# The command, the runs of which the best counts, and whether it has been asked for before.
WORK = [
    ("tricet --target 30", 15, False),
    ("advise tricet 665321", 15, False),
    ("threes --players 4", 3, False),
    ("simulate tricet --seats win,obvious,obvious --seed 1", 1, False),
    ("tricet --players 3 --variant healing", 1, False),
    ("tricet --players 4", 3, False),
    ("sheet tricet", 2, False),
    ("sheet tricet", 2, True),
]


def seconds(solve: list[str], line: str, again: bool) -> float:
    with TemporaryDirectory() as cache:
        if again:
            once([*solve, *line.split()], cache=cache)
        return once([*solve, *line.split()], cache=cache).seconds


def row(theirs: list[str], line: str, runs: int, again: bool) -> list[str]:
    """The two take turns, since a machine's speed can drift."""
    pairs = [(seconds(theirs, line, again), seconds(SOLVE, line, again)) for _ in range(runs)]
    then, now = map(min, zip(*pairs, strict=True))
    words = f"`{line}`, a second time" if again else f"`{line}`"
    return [words, f"{then:.3g} s", f"{now:.3g} s", f"{now / then:.2f}"]


if __name__ == "__main__":
    commit = sys.argv[1] if len(sys.argv) > 1 else "c4f6ade"
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=HERE.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        compileall.compile_dir(Path(folder, "solver"), quiet=1)
        theirs = [sys.executable, str(Path(folder, "cli.py"))]
        for line in WARM_UP:  # compiles both kernels
            for solve in (theirs, SOLVE):
                once([*solve, *line.split()])
        rows = [row(theirs, *work) for work in WORK]
    print_table(["Command", commit, "Now", "Ratio"], rows)
