"""What an input is judged against."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from solver.rules import Rules
from solver.rules.positions import Position, checked_position, exact_by_default
from solver.turn.objectives import Payoff
from solver.turn.solution import Turn, solve_turn

if TYPE_CHECKING:
    from solver.game.solution import GameSolution
    from solver.game.solved import Progress

_TRIAL_SECONDS = 5


@dataclass(frozen=True)
class Setting:
    rules: Rules
    objective: str | Payoff | None = None
    position: Position | None = None
    exact: bool = False
    progress: "Progress | None" = None
    trial: bool = False  # of other rules: stop at the first fault, and start no long solve

    def solve(self, position: Position | None, *, exact: bool = False) -> "GameSolution[Any]":
        from solver.game.solution import answer
        from solver.game.solve import Request

        start = checked_position(self.rules, position)
        exact = exact or self.exact or exact_by_default(start)
        patience = _TRIAL_SECONDS if self.trial else None
        return answer(Request(self.rules, start, exact, not self.trial, self.progress, patience))

    @cached_property
    def game(self) -> "GameSolution[Any]":
        return self.solve(self.position)

    @cached_property
    def turn(self) -> Turn[Any]:
        return self.game.turn if self.objective == "win" else solve_turn(self.rules, self.objective)

    @property
    def slack(self) -> Fraction:
        """How far the turn's own values may be off."""
        return slack_of(self.game) if self.objective == "win" else Fraction(0)


def slack_of(game: "GameSolution[Any]") -> Fraction:
    return Fraction(game.error or game.gap or 0)
