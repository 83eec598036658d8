"""What a turn of Třicet can be played for."""

from solver.games.tricet.steal import mean_swing
from solver.rules.goals import Goal

GOALS = {
    "margin": Goal("lives", mean_swing),
    "sum": Goal("points"),
    "reach": Goal("chance", lambda rules, total: not rules.effect(total).own_loss),
    "exceed": Goal("chance", lambda rules, total: rules.passes_target(total)),
    "safe": Goal("lives", lambda rules, total: rules.effect(total).own_loss, sense=-1),
}
