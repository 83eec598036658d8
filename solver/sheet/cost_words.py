"""What a way of playing gives up against the best, in words."""

from fractions import Fraction
from typing import Any

from solver.output.language import Language
from solver.turn.solution import Turn


def cost_blanks(turn: Turn[Any], value: Fraction, say: Language) -> dict[str, Any]:
    """What fills {cost}, {value} and {best} in a sentence on play that is worth `value`."""
    cost = abs(Fraction(turn.value) - value)
    unit = turn.goal.unit
    if unit != "chance":
        return {
            "cost": say(f"unit.{unit}", say.decimal(cost)),
            "value": say.decimal(value),
            "best": say.decimal(turn.value),
        }
    points = say.decimal(100 * cost, 2) if cost >= 5e-5 else f"<{say.decimal(0.01, 2)}"
    return {
        "cost": say("unit.chance", points),
        "value": say.percent(value, 2),
        "best": say.percent(turn.value, 2),
    }
