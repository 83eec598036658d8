"""All that a game must supply."""

from typing import TYPE_CHECKING

from solver.model.parts import ModelRules
from solver.rules import Position
from solver.simulation.parts import SimulationRules
from solver.verify.parts import VerifyRules

if TYPE_CHECKING:
    from pathlib import Path

    from solver.turn.policies import Policy
    from solver.whole_game.progress import Progress
    from solver.whole_game.ways import Seats


class Game(SimulationRules, ModelRules, VerifyRules):
    """Rules with every part that a feature asks for. Each feature's `parts.py` declares its own.

    The two here are the same for any game. They come from features that are built on the solver.
    """

    def seated(self, seats: object, start: Position, progress: "Progress") -> "Seats":
        from solver.simulation.seats import seated

        return seated(self, seats, start, progress)

    def policy_in(self, path: "Path") -> "Policy":
        from solver.verify.opponents import from_table

        return from_table(self, path)
