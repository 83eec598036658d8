"""What a game supplies for reports and advice."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from solver.whole_game.parts import SolvableRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.report.words import Words


class ReportRules(SolvableRules):
    @abstractmethod
    def words(self) -> "Words": ...
