"""What a turn of Třicet can be played for."""

from solver.games.tricet.steal import mean_swing
from solver.rules.goals import Goal

GOALS = {
    "margin": Goal("lives", mean_swing),
    "sum": Goal("points"),
    "reach": Goal("chance", lambda rules, total: rules.excess(total) >= 0),
    "exceed": Goal("chance", lambda rules, total: rules.excess(total) > 0),
    "safe": Goal("lives", lambda rules, total: max(0, -rules.excess(total)), sense=-1),
}
