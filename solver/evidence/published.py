"""Values that others have published, beside the solver's. The proof document cites the sources."""

from fractions import Fraction
from typing import NamedTuple

from solver.games.threes.game import Threes
from solver.games.tricet.game import Tricet
from solver.turn.solution import solve_turn

# By the number of dice, from 1. Josh Silverman, "Maximum dice", 16 August 2021.
BEST_TOTALS = (
    "7/2",
    "593/72",
    "13049/972",
    "989065/52488",
    "1108166095/45349632",
    "332273594663/11019960576",
)
# The icepool notebook "The dice game of threes".
LOWEST_SCORES = ("3.000", "4.389", "5.234", "5.834", "6.254")


class Comparison(NamedTuple):
    published: str
    ours: Fraction

    @property
    def agrees(self) -> bool:
        """A fraction exactly, and a decimal to its last place."""
        places = len(self.published.partition(".")[2])
        return Fraction(self.published) == (round(self.ours, places) if places else self.ours)


def comparisons() -> dict[str, list[Comparison]]:
    return {
        "best mean total": [
            Comparison(value, solve_turn(Tricet(dice=dice), "sum").value)
            for dice, value in enumerate(BEST_TOTALS, 1)
        ],
        "lowest mean score": [
            Comparison(value, solve_turn(Threes(dice=dice)).value)
            for dice, value in enumerate(LOWEST_SCORES, 1)
        ],
    }
