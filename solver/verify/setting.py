"""What an input is judged against."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from solver.errors import InputError
from solver.rules import Position
from solver.turn.objectives import Payoff
from solver.turn.solution import Turn, solve_turn
from solver.verify.parts import VerifyRules

if TYPE_CHECKING:
    from solver.whole_game.progress import Progress
    from solver.whole_game.solution import GameSolution

_TRIAL_SECONDS = 5


@dataclass(frozen=True)
class Setting:
    rules: VerifyRules
    objective: str | Payoff | None = None
    position: Position | None = None
    exact: bool = False
    progress: "Progress | None" = None
    trial: bool = False  # of other rules: stop at the first fault, and start no long solve
    estimate: bool | None = None  # None: where the game is too large to solve
    bots_totals: Mapping[int, Fraction] | None = None  # their chances, in place of best play's

    def for_one_turn(self) -> "Setting":
        """A position implies playing to win, for anything but a log."""
        if self.position and self.objective not in (None, "win"):
            raise InputError(
                "a position is about winning the game, so it excludes any other objective"
            )
        return replace(self, objective="win") if self.position else self

    def solve(self, position: Position | None, *, exact: bool = False) -> "GameSolution[Any]":
        from solver.whole_game.request import Request
        from solver.whole_game.solution import GameSolution

        request = Request(
            self.rules,
            position,
            exact=True if exact or self.exact else None,
            cached=not self.trial,
            progress=self.progress,
            patience=_TRIAL_SECONDS if self.trial else None,
            estimate=False if self.trial else self.estimate,
        )
        return GameSolution(request)

    @cached_property
    def game(self) -> "GameSolution[Any]":
        return self.solve(self.position)

    @cached_property
    def turn(self) -> Turn[Any]:
        return self.game.turn if self.objective == "win" else solve_turn(self.rules, self.objective)

    @property
    def play(self) -> str:
        """Whose turns a sample or claims are held to."""
        return "the bot's play" if self.bots_totals else "best play"

    @property
    def distribution(self) -> Mapping[int, Fraction]:
        """The chance of each total under that play."""
        return self.bots_totals or self.turn.distribution

    @property
    def slack(self) -> Fraction:
        """How far the turn's own values may be off."""
        if self.turn.estimated or self.objective != "win":
            return Fraction(0)
        return Fraction(self.game.accuracy.size)

    @cached_property
    def solved(self) -> "Setting":
        """The same, for judging numbers, which only a solved game can."""
        if self.estimate:
            raise InputError("numbers cannot be judged by an estimate: leave out --estimate")
        return replace(self, estimate=False)
