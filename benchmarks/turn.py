"""One turn of Třicet beside icepool and Storm. All three must give the same fraction."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import SOLVE, once, print_table, script

from solver import Tricet
from solver.model.prism import turn_model
from solver.turn.objectives import objective_for

OURS = """
import sys, time, solver
start = time.perf_counter()
value = solver.solve_turn(solver.Tricet(dice=int(sys.argv[1]))).value
print(time.perf_counter() - start, value)
"""


def compare(dice: int, runs: int, folder: Path) -> list[list[str]]:
    rules = Tricet(dice=dice)
    model, path = turn_model(rules.turn, objective_for(rules)), folder / "turn.prism"
    path.write_text(model.source)
    commands = {
        "this solver": [sys.executable, "-c", OURS, str(dice)],
        "icepool": script("turn_icepool.py", dice),
        "Storm": script("turn_storm.py", path, model.properties["value"]),
    }
    report = [*SOLVE, "tricet", "--dice", str(dice)]
    everything = commands | {"json": [*report, "--format", "json"], "text": report}
    # Taking turns spreads the machine's moods evenly.
    rounds = [{name: once(command) for name, command in everything.items()} for _ in range(runs)]
    printed = {name: [costs[name].output.split() for costs in rounds] for name in commands}
    if len({value for lines in printed.values() for _, value in lines}) != 1:
        sys.exit(f"the three disagree at {dice} dice")
    solving = {name: min(float(time) for time, _ in lines) for name, lines in printed.items()}
    whole = {name: min(costs[name] for costs in rounds) for name in everything}
    whole["this solver"] = whole.pop("json")
    whole["this solver, text report"] = whole.pop("text")
    return [
        [
            str(dice),
            name,
            f"{solving[name] * 1000:,.0f} ms" if name in solving else "",
            f"{solving[name] / solving['this solver']:.1f}" if name in solving else "",
            f"{cost.seconds:.3f} s",
            f"{cost.seconds / whole['icepool'].seconds:.2f}",
            f"{cost.megabytes:.0f} MB",
        ]
        for name, cost in whole.items()
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        rows = compare(6, 10, Path(scratch)) + compare(10, 2, Path(scratch))
    print_table(["Dice", "Program", "Solve", "× ours", "Process", "× icepool", "Memory"], rows)
