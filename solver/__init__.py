"""Exact probabilities and optimal play for Třicet and Threes Away.

The names listed here are the public API; everything in the subpackages may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.errors import InputError, LimitError, StandOffError
from solver.games.threes.game import Threes
from solver.games.threes.position import ThreesPosition
from solver.games.tricet.game import Tricet
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.steal import StealOdds, steal_odds, swing
from solver.rules.table import State
from solver.simulation.one_turn import evaluate, simulate_turns
from solver.turn.advice import Advice
from solver.turn.policies import Evaluation, Policy, text_advice
from solver.turn.solution import KeepRow, Turn, solve_turn

if TYPE_CHECKING:
    from solver.games.tricet.simulation import simulate_steals
    from solver.simulation.experiment import Experiment
    from solver.simulation.match import Simulation, simulate
    from solver.verify.judge import verify_bot, verify_engine, verify_file, verify_policy
    from solver.verify.reading.payoff import read_payoff
    from solver.verify.verdict import Fault, PlayerGrade, Verdict
    from solver.whole_game.outcomes import GameOutcomes
    from solver.whole_game.solution import (
        ChoiceAdvice,
        GameSolution,
        estimate_game,
        solve_game,
        solve_game_exactly,
    )

__version__ = "0.2.0"

__all__ = [
    "Advice",
    "ChoiceAdvice",
    "Evaluation",
    "Experiment",
    "Fault",
    "GameOutcomes",
    "GameSolution",
    "InputError",
    "KeepRow",
    "LimitError",
    "PlayerGrade",
    "Policy",
    "Simulation",
    "StandOffError",
    "State",
    "StealOdds",
    "Threes",
    "ThreesPosition",
    "Tricet",
    "TricetPosition",
    "Turn",
    "Verdict",
    "estimate_game",
    "evaluate",
    "read_payoff",
    "simulate",
    "simulate_steals",
    "simulate_turns",
    "solve_game",
    "solve_game_exactly",
    "solve_turn",
    "steal_odds",
    "swing",
    "text_advice",
    "verify_bot",
    "verify_engine",
    "verify_file",
    "verify_policy",
]

# These are imported on first use, so that one turn is solved without the wait.
_LAZY = {
    "solver.games.tricet.simulation": ("simulate_steals",),
    "solver.simulation.experiment": ("Experiment",),
    "solver.simulation.match": ("Simulation", "simulate"),
    "solver.whole_game.outcomes": ("GameOutcomes",),
    "solver.whole_game.solution": (
        "ChoiceAdvice",
        "GameSolution",
        "estimate_game",
        "solve_game",
        "solve_game_exactly",
    ),
    "solver.verify.judge": ("verify_bot", "verify_engine", "verify_file", "verify_policy"),
    "solver.verify.reading.payoff": ("read_payoff",),
    "solver.verify.verdict": ("Fault", "PlayerGrade", "Verdict"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
