"""What is legal and what it scores. Nothing here knows a probability."""

from solver.rules.threes import Threes
from solver.rules.tricet import Tricet

Rules = Tricet | Threes

__all__ = ["Rules", "Threes", "Tricet"]
