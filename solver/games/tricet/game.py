"""Třicet with all its parts. Each is imported on first use, so that a report starts fast."""

from typing import TYPE_CHECKING, Any, ClassVar

from solver.games.game import Game
from solver.games.tricet.objectives import GOALS
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.rules import Position
from solver.rules.goals import Goal

if TYPE_CHECKING:
    from solver.model.prism import Model
    from solver.report.fair import GameFrom
    from solver.report.words import Words
    from solver.rules.referee import Referee
    from solver.sheet.game_sheet import GameSheet
    from solver.simulation.dice_stream import DiceStream
    from solver.simulation.samples import Sample
    from solver.verify.checks import Checks
    from solver.verify.engine.driver import Driver
    from solver.verify.engine.umpire import Umpire
    from solver.whole_game.graph import GameGraph
    from solver.whole_game.guide import Guide
    from solver.whole_game.progress import Progress
    from solver.whole_game.solution import GameSolution
    from solver.whole_game.tally import Tally
    from solver.whole_game.ways import Seats


class Tricet(TricetRules, Game):
    """The rules of Třicet. Each argument is the command-line option of the same name."""

    has_fair_start: ClassVar = True

    @classmethod
    def goals(cls) -> dict[str, Goal]:
        return GOALS

    def referee(self, start: Position) -> "Referee":
        from solver.games.tricet.referee import TricetReferee

        return TricetReferee(self, _ours(start))

    def graph(self, start: Position) -> "GameGraph":
        from solver.games.tricet.whole_game.graph import TricetGraph

        return TricetGraph(self, _ours(start))

    def guide(
        self, start: Position, cached: bool, progress: "Progress", seats: "Seats" = ()
    ) -> "Guide":
        from solver.games.tricet.whole_game.guide import TricetGuide

        return TricetGuide(self, _ours(start), cached, progress, seats)

    def tally(self, start: Position) -> "Tally":
        from solver.games.tricet.whole_game.tally import TricetTally

        return TricetTally(self, _ours(start))

    def words(self, game: "GameSolution[Any] | None" = None) -> "Words":
        from solver.games.tricet.report import TricetWords

        return TricetWords(self, game)

    def fair_game(self, given: Position, game_from: "GameFrom") -> "GameSolution[Any]":
        from solver.games.tricet.fair import fair_game

        return fair_game(self, _ours(given).lives, game_from)

    def sheet(self) -> "GameSheet":
        from solver.games.tricet.sheet.content import TricetSheet

        return TricetSheet(self)

    def checks(self) -> "Checks":
        from solver.games.tricet.verify.checks import TricetChecks

        return TricetChecks(self)

    def driver(self, seed: int) -> "Driver":
        from solver.games.tricet.verify.driver import TricetDriver

        return TricetDriver(self, seed)

    def umpire(self) -> "Umpire":
        from solver.games.tricet.verify.umpire import TricetUmpire

        return TricetUmpire(self)

    def samples_after_the_turn(
        self, dice: "DiceStream", trials: int, progress: "Progress"
    ) -> list["Sample"]:
        from solver.games.tricet.simulation import chain_sample

        return [chain_sample(self, dice, trials, progress)] if self.steals else []

    def chain_model(self) -> "Model":
        from solver.games.tricet.model import chain_model

        return chain_model(self) if self.steals else super().chain_model()


def _ours(position: Position) -> TricetPosition:
    assert isinstance(position, TricetPosition)  # `checked_position` has refused any other
    return position
