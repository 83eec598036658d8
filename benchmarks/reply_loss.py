"""The win chance that an estimated reply gives up to the solved one, on tables that can be solved.

The estimate's chance is that of its advice as really played, so the loss is the difference. ± is
the estimate's own 95% interval.
"""

from measure import print_table

from solver import Threes, ThreesPosition, Tricet, TricetPosition, estimate_game, solve_game

SPITE = Tricet(variants="spite")
TABLES = [
    (Tricet(), TricetPosition([30] * 4), "obvious"),
    *(
        (SPITE, TricetPosition([30] * 4), f"obvious:{habit}")
        for habit in ("next", "leader", "weakest", "mixed")
    ),
    (SPITE, TricetPosition([14] * 5), "obvious:weakest"),
    (SPITE, TricetPosition([9, 11, 8, 10, 7, 11]), "obvious:leader"),
    (SPITE, TricetPosition([9, 11, 8, 10, 7, 11]), "obvious:weakest"),
    (Tricet(variants="healing"), TricetPosition([30] * 3), "obvious"),
    (Tricet(spill=True, on="30:others:-1"), TricetPosition([20] * 4), "margin"),
    (Threes(), ThreesPosition([0] * 3, rounds=3), "obvious"),
]


def row(rules, start, way: str) -> list[str]:
    seats = ["reply", *[way] * (start.players - 1)]
    solved = solve_game(rules, start, seats=seats, cache=False).value
    estimate = estimate_game(rules, start, seats=seats, cache=False)
    loss = f"{100 * (solved - estimate.value):.2f} ± {100 * estimate.within:.2f}"
    table = " ".join([rules.game, *rules.spelt(), *start.spelt()])
    return [f"`{table}`", f"`{way}`", f"{100 * solved:.1f}%", loss]


if __name__ == "__main__":
    print_table(["Table", "Against", "Solved", "Points given up"], [row(*one) for one in TABLES])
