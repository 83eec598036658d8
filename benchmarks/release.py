"""Whole processes beside an earlier release, in one run, in a clone.

`release.py --longest` runs only the longest waits, and `release.py COMMIT` takes another release.
"""

import argparse
import compileall
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from measure import HERE, SOLVE, Cost, once, print_table


class Work(NamedTuple):
    line: str
    runs: int  # of which the best counts
    again: bool = False  # whether it has been asked for before


WARM_UP = [
    "tricet --lives 3 --variant healing --heal-cap 3 --players 3",
    "tricet --lives 5 --players 4 --dice 3",
    "tricet --lives 9 --players 3 --variant spite --estimate",
    "threes --players 4 --rounds 3 --dice 1",
    "simulate tricet --seats win,obvious --lives 3 --games 5",
    "sheet tricet --dice 2 --players 3",
]
LONGEST = [
    Work("tricet --players 4", 3),
    Work("threes --players 4 --rounds 3", 2),
    Work("sheet tricet --players 6", 2),
    Work("advise tricet 665321 --players 8 --variant spite", 3),
    Work("simulate tricet --seats obvious --players 6", 2),
]
OTHERS = [
    Work("tricet --target 30", 15),
    Work("advise tricet 665321", 15),
    Work("threes --players 4", 3),
    Work("threes --rounds 3", 3),
    Work("simulate tricet --seats win,obvious,obvious --seed 1", 1),
    Work("tricet --players 3 --variant healing", 1),
    Work("sheet tricet", 2),
    Work("sheet tricet", 2, again=True),
    Work("sheet tricet --card --players 6", 2),
]


def cost(solve: list[str], work: Work) -> Cost:
    with TemporaryDirectory() as cache:
        if work.again:
            once([*solve, *work.line.split()], cache=cache)
        return once([*solve, *work.line.split()], cache=cache)


def row(theirs: list[str], work: Work) -> list[str]:
    """The two take turns, since a machine's speed can drift."""
    pairs = [(cost(theirs, work), cost(SOLVE, work)) for _ in range(work.runs)]
    then, now = map(min, zip(*pairs, strict=True))
    words = f"`{work.line}`, a second time" if work.again else f"`{work.line}`"
    ratios = (
        now.seconds / then.seconds,
        now.cpu_seconds / then.cpu_seconds,
        now.megabytes / then.megabytes,
    )
    return [words, f"{then.seconds:.3g} s", f"{now.seconds:.3g} s", *(f"{r:.2f}" for r in ratios)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="c4f6ade")
    parser.add_argument("--longest", action="store_true")
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", asked.commit], cwd=HERE.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        compileall.compile_dir(Path(folder, "solver"), quiet=1)
        theirs = [sys.executable, str(Path(folder, "cli.py"))]
        for line in WARM_UP:  # compiles both kernels
            for solve in (theirs, SOLVE):
                once([*solve, *line.split()])
        rows = [row(theirs, work) for work in (LONGEST if asked.longest else LONGEST + OTHERS)]
    print_table(["Command", asked.commit, "Now", "Ratio", "Of CPU time", "Of memory"], rows)
