"""Estimates as whole processes, with the kernel compiled, beside the solve of four players."""

import json
from tempfile import TemporaryDirectory

from measure import SOLVE, once, print_table

TABLES = [
    *(f"tricet --players {n}" for n in (6, 8, 12)),
    *(f"tricet --players {n} --variant spite" for n in (6, 8, 12)),
    *(f"tricet --players {n} --variant healing" for n in (4, 8, 12)),
    "threes --players 4 --rounds die",
    "threes --players 8 --rounds 20",
    "threes --players 12 --rounds 20",
]


def asked(line: str) -> list[str]:
    return [*SOLVE, *line.split(), "--format", "json"]


if __name__ == "__main__":
    for warm in ("tricet --lives 2,2,2", "tricet --estimate", "threes --estimate"):
        once(asked(warm))
    yardstick, rows = once(asked("tricet --players 4")).seconds, []
    for line in TABLES:
        game, options = line.replace("die", "6").split(" ", 1)
        with TemporaryDirectory() as cache:
            seconds, megabytes, output, _ = once(asked(line), cache=cache)
            roll = "665321" if game == "tricet" else "65321"
            advice = once(asked(f"advise {game} {roll} {options}"), cache=cache).seconds
        within = f"{json.loads(output)['estimate']['within']:.4f}"
        costs = f"{seconds:.1f} s", f"{seconds / yardstick:.1f}", f"{megabytes:,.0f} MB"
        rows.append([f"`{line}`", *costs, within, f"{advice:.1f} s"])
    print_table(["Table", "Report", "× solving four", "Memory", "Within", "Then advice"], rows)
