"""How long a report or advice takes with `--against`, beside the same without it."""

from measure import SOLVE, once, print_table

WARM_UP = ["--lives 2,2,2", "--lives 2,2,2 --estimate"]
TABLES = [(players, "") for players in (4, 6, 8, 12)] + [(players, "spite") for players in (4, 8)]


def row(command: str, players: int, variant: str) -> list[str]:
    line = f"{command} --players {players}" + (f" --variant {variant}" if variant else "")
    against = ["--against", "obvious:mixed" if variant else "obvious"]
    without, with_it = (once([*SOLVE, *line.split(), *more]).seconds for more in ([], against))
    return [f"`{line}`", f"{with_it:.1f} s", f"{with_it / without:.2f}"]


if __name__ == "__main__":
    for line in WARM_UP:  # compiles the loops
        once([*SOLVE, "tricet", "--variant", "spite", "--against", "obvious:mixed", *line.split()])
        once([*SOLVE, "tricet", *line.split()])
    rows = [
        row(command, *table) for command in ("tricet", "advise tricet 665321") for table in TABLES
    ]
    print_table(["Command", "With `--against`", "× without"], rows)
