"""Whole games beside the baseline: `game.py`, or `game.py --five` to add five players."""

import sys

from measure import SOLVE, once, print_table, script

SAMPLE = 9000  # positions that the baseline really runs; its time for more is in proportion
THREE = 30**3  # positions of three players

# The words, the options, the positions, and the runs of which the best counts.
TRICET = [
    ("two players", "--lives 30", 30**2, 5),
    ("two players, 300 lives", "--lives 300", 300**2, 1),
    ("two players, `--exact`", "--lives 30 --exact", THREE, 5),
    ("three players", "--players 3", THREE, 5),
    ("three players, `--target 24`", "--players 3 --target 24", THREE, 5),
    ("four players", "--players 4", 30**4, 2),
    *[("five players", "--players 5", 30**5, 1)] * ("--five" in sys.argv),
    ("two players, healing", "--lives 30 --variant healing", 30**2, 1),
    ("three players, healing", "--players 3 --variant healing", THREE, 1),
]
THREES = [
    "--players 4",
    "--players 12",
    "--rounds 6",
    "--rounds die",
    "--rounds 20",
    "--players 3 --rounds 6",
    "--players 4 --rounds 2",
]


def report(game: str, options: str) -> list[str]:
    return [*SOLVE, game, *options.split(), "--format", "json"]


def baseline() -> float:
    """Seconds a position."""
    return float(once(script("game_baseline.py", SAMPLE)).output) / SAMPLE


def row(words: str, command: list[str], positions: int, runs: int) -> list[str]:
    """The baseline runs before and after each run, since a machine's speed can drift."""
    baselines, costs = [baseline()], []
    for _ in range(runs):
        costs.append(once(command))
        baselines.append(baseline())
    (seconds, megabytes, *_), each = min(costs), min(baselines)
    share = f"{seconds / (positions * each):.2f}"
    return [words, f"{seconds:.1f} s", f"{each * 1e6:.0f} µs", share, f"{megabytes:,.0f} MB"]


if __name__ == "__main__":
    once(report("tricet", "--lives 2 --variant healing --heal-cap 2"))  # compiles the kernel
    once(report("tricet", "--lives 2,2,2"))
    columns = ["Time", "Baseline", "× baseline", "Memory"]
    rows = [row(words, report("tricet", options), *rest) for words, options, *rest in TRICET]
    print_table(["Třicet, 30 lives", *columns], rows)
    rows = [row(f"`{options}`", report("threes", options), THREE, 2) for options in THREES]
    print_table(["Threes Away", *columns], rows)
