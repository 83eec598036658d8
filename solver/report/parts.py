"""What a game supplies for reports and advice."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from solver.rules import Position
from solver.whole_game.parts import SolvableRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.report.fair import GameFrom
    from solver.report.words import Words
    from solver.whole_game.solution import GameSolution


class ReportRules(SolvableRules):
    has_fair_start: ClassVar[bool] = False  # whether it has `fair_game`, and so --fair

    @abstractmethod
    def words(self, game: "GameSolution[Any] | None" = None) -> "Words": ...

    def fair_game(self, given: Position, game_from: "GameFrom") -> "GameSolution[Any]":
        """The game from a start that levels the seats, and gives no one less than this one."""
        raise NotImplementedError
