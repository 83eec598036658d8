"""What a turn of Třicet can be played for."""

from solver.games.tricet.steal import mean_swing
from solver.rules.goals import Goal, Wording

GOALS = {
    "margin": Goal(
        Wording(
            "the mean of lives taken minus lives lost",
            "Best play is worth {} lives a turn: lives taken minus lives lost.",
            "lives",
        ),
        mean_swing,
    ),
    "sum": Goal(Wording("the mean total", "Best play makes a mean total of {}.", "points")),
    "reach": Goal(
        Wording(
            "the chance of losing no life", "Best play loses no life with probability {}.", "chance"
        ),
        lambda rules, total: rules.excess(total) >= 0,
    ),
    "exceed": Goal(
        Wording(
            "the chance of passing the target",
            "Best play passes the target with probability {}.",
            "chance",
        ),
        lambda rules, total: rules.excess(total) > 0,
    ),
    "safe": Goal(
        Wording(
            "the mean loss of lives", "The safest play loses {} lives a turn on average.", "lives"
        ),
        lambda rules, total: max(0, -rules.excess(total)),
        sense=-1,
    ),
}
