"""What a game supplies so that other implementations of it can be judged."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from solver.whole_game.parts import SolvableRules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.verify.checks import Checks
    from solver.verify.engine.driver import Driver
    from solver.verify.engine.umpire import Umpire


class VerifyRules(SolvableRules):
    @abstractmethod
    def checks(self) -> "Checks":
        """How its logs and tables are read, and its test vectors."""

    @abstractmethod
    def driver(self, seed: int) -> "Driver":
        """Random games to play against an engine."""

    @abstractmethod
    def umpire(self) -> "Umpire":
        """What names the rule in which an engine differs."""
