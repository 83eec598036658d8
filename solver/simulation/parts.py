"""What a game may add to a simulation of its turn."""

from typing import TYPE_CHECKING

from solver.whole_game.parts import SolvableRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.simulation.bulk import DiceStream
    from solver.simulation.samples import Sample
    from solver.whole_game.progress import Progress


class SimulationRules(SolvableRules):
    def further_samples(
        self, dice: "DiceStream", trials: int, progress: "Progress"
    ) -> list["Sample"]:
        """Of whatever else the dice decide, once the turn has its total."""
        return []
