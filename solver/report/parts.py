"""What a game supplies for reports and advice."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from solver.whole_game.parts import SolvableRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.report.words import Words
    from solver.whole_game.solution import GameSolution


class ReportRules(SolvableRules):
    @abstractmethod
    def words(self, game: "GameSolution[Any] | None" = None) -> "Words": ...
