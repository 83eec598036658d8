"""The games. Each has a folder here, and `docs/architecture.md` says what goes in it."""

from solver.games.game import Game
from solver.games.threes.game import Threes
from solver.games.tricet.game import Tricet

GAMES: dict[str, type[Game]] = {kind.game: kind for kind in (Tricet, Threes)}
