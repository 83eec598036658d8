"""Threes Away with all its parts. Each is imported on first use, so that a report starts fast."""

from typing import TYPE_CHECKING, Any

from solver.games.game import Game
from solver.games.threes.objectives import GOALS
from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.rules import Position
from solver.rules.goals import Goal

if TYPE_CHECKING:
    from solver.report.words import Words
    from solver.rules.referee import Referee
    from solver.sheet.game_sheet import GameSheet
    from solver.verify.checks import Checks
    from solver.verify.engine.driver import Driver
    from solver.verify.engine.umpire import Umpire
    from solver.whole_game.graph import GameGraph
    from solver.whole_game.guide import Guide
    from solver.whole_game.progress import Progress
    from solver.whole_game.solution import GameSolution
    from solver.whole_game.tally import Tally
    from solver.whole_game.ways import Seats


class Threes(ThreesRules, Game):
    """The rules of Threes Away. `mode` is `--low` or `--high`; the rest are options by name."""

    @classmethod
    def goals(cls) -> dict[str, Goal]:
        return GOALS

    def referee(self, start: Position) -> "Referee":
        from solver.games.threes.referee import ThreesReferee

        return ThreesReferee(self, _ours(start))

    def graph(self, start: Position) -> "GameGraph":
        from solver.games.threes.whole_game.graph import ThreesGraph

        return ThreesGraph(self, _ours(start))

    def guide(
        self, start: Position, cached: bool, progress: "Progress", seats: "Seats" = ()
    ) -> "Guide":
        from solver.games.threes.whole_game.guide import ThreesGuide

        return ThreesGuide(self, _ours(start), cached, progress, seats)

    def tally(self, start: Position) -> "Tally":
        from solver.games.threes.whole_game.tally import ThreesTally

        return ThreesTally(self, _ours(start))

    def words(self, game: "GameSolution[Any] | None" = None) -> "Words":
        from solver.games.threes.report import ThreesWords

        return ThreesWords(self, game)

    def sheet(self) -> "GameSheet":
        from solver.games.threes.sheet.content import ThreesSheet

        return ThreesSheet(self)

    def checks(self) -> "Checks":
        from solver.games.threes.verify.checks import ThreesChecks

        return ThreesChecks(self)

    def driver(self, seed: int) -> "Driver":
        from solver.games.threes.verify.driver import ThreesDriver

        return ThreesDriver(self, seed)

    def umpire(self) -> "Umpire":
        from solver.games.threes.verify.umpire import ThreesUmpire

        return ThreesUmpire(self)


def _ours(position: Position) -> ThreesPosition:
    assert isinstance(position, ThreesPosition)  # `checked_position` has refused any other
    return position
