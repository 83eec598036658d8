"""What a game may add to a simulation."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from solver.sheet.parts import SheetRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from pathlib import Path

    from solver.simulation.dice_stream import DiceStream
    from solver.simulation.samples import Sample
    from solver.turn.policies import Policy
    from solver.whole_game.progress import Progress


class SimulationRules(SheetRules):
    @abstractmethod
    def policy_in(self, path: "Path") -> "Policy":
        """Follows the keep table in this file."""

    def samples_after_the_turn(
        self, dice: "DiceStream", trials: int, progress: "Progress"
    ) -> list["Sample"]:
        """Of whatever else the dice decide, once the turn has its total."""
        return []
