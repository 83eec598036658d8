"""What `outcomes` add to a report: CPU seconds before and after asking for them, in one process.

Each question runs in a process of its own, with an empty cache.
"""

import json
import sys
import time

from measure import once, print_table, script

QUESTIONS = [
    *(f"tricet --players {players}" for players in (2, 3, 4, 6, 12)),
    "tricet --players 3 --against obvious",
    "tricet --players 6 --seats obvious",
    "threes --players 4",
    "threes --players 4 --rounds 3",
]


def run_one(question: str) -> None:
    """Print the report, and then the seconds that its outcomes and all the rest took."""
    from solver.commands.main import run
    from solver.report import game_report

    outcomes_of, added = game_report.outcomes_of, []

    def timed(games):
        started = time.process_time()
        outcomes = outcomes_of(games)
        added.append(time.process_time() - started)
        return outcomes

    game_report.outcomes_of = timed
    run([*question.split(), "--format", "json"])
    print(time.process_time() - sum(added), sum(added))


def row(question: str) -> list[str]:
    *report, times = once(script("outcomes.py", "--one", question)).output.splitlines()
    rest, added = map(float, times.split())
    within = json.loads("".join(report))["outcomes"]["within"]
    shown = "solved" if within is None else f"{within:.4f}"
    return [f"`{question}`", f"{added:.2f}", f"{added / rest:.0%}", shown]


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        run_one(sys.argv[2])
    else:
        rows = list(map(row, sys.argv[1:] or QUESTIONS))
        print_table(["solve", "Outcomes, s", "Added", "within"], rows)
