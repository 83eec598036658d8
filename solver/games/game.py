"""All that a game must supply."""

from solver.model.parts import ModelRules
from solver.sheet.parts import SheetRules
from solver.simulation.parts import SimulationRules
from solver.verify.parts import VerifyRules


class Game(SheetRules, SimulationRules, ModelRules, VerifyRules):
    """Rules with every part that a feature asks for. Each feature's `parts.py` declares its own."""
