"""Exact probabilities and optimal play for Třicet and Threes Away.

The names listed here are the public API; everything in the subpackages may change.
"""

from solver.errors import InputError, LimitError
from solver.rules import Threes, Tricet
from solver.rules.table import State
from solver.turn.policies import Evaluation, Policy, evaluate, text_advice
from solver.turn.solution import Advice, KeepRow, Turn, solve_turn
from solver.turn.steal import StealOdds, steal_odds, swing

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Evaluation",
    "InputError",
    "KeepRow",
    "LimitError",
    "Policy",
    "State",
    "StealOdds",
    "Threes",
    "Tricet",
    "Turn",
    "evaluate",
    "solve_turn",
    "steal_odds",
    "swing",
    "text_advice",
]
