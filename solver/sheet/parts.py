"""What a game supplies for its cheat sheet."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from solver.report.parts import ReportRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.sheet.game_sheet import GameSheet


class SheetRules(ReportRules):
    @abstractmethod
    def sheet(self) -> "GameSheet": ...
