"""What a game supplies so that it can be solved or estimated."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from solver.rules import Position
from solver.rules.referee import PlayableRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.whole_game.graph import GameGraph
    from solver.whole_game.guide import Guide
    from solver.whole_game.progress import Progress
    from solver.whole_game.tally import Tally
    from solver.whole_game.ways import Seats


class SolvableRules(PlayableRules):
    @abstractmethod
    def graph(self, start: Position) -> "GameGraph":
        """Every position that can follow the start."""

    @abstractmethod
    def guide(
        self, start: Position, cached: bool, progress: "Progress", seats: "Seats" = ()
    ) -> "Guide":
        """Guesses for those positions, where they are too many to solve."""

    @abstractmethod
    def tally(self, start: Position) -> "Tally":
        """How the games from this start are counted, to say how they turn out."""

    @abstractmethod
    def seated(self, seats: object, start: Position, progress: "Progress") -> "Seats":
        """A way for each player, from a caller's list of names, files and policies."""
