"""One claim of `solve prove`, and the games that the claims are about."""

from dataclasses import dataclass
from typing import Literal

from solver.evidence.tail import TailFit
from solver.games.game import Game
from solver.games.threes.game import Threes
from solver.games.tricet.game import Tricet
from solver.simulation.fit import Fit

Kind = Literal["derivation", "certificate", "published", "simulation", "control"]

GAMES: dict[str, Game] = {
    "Třicet": Tricet(),
    "Threes Away Low": Threes(),
    "Threes Away High": Threes(mode="high"),
}


@dataclass(frozen=True)
class Proof:
    kind: Kind
    name: str
    claim: str
    holds: bool
    fit: Fit | TailFit | None = None
