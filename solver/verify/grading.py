"""Skill and luck in a log, as a backgammon analyser measures them.

A decision's cost is what it loses against the best one. A roll's luck is what the best keep from it
is worth, less what the turn was worth before it; so luck averages 0 for any player.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.rules import Position
from solver.rules.base import Choice
from solver.rules.dice import Dice, spell
from solver.rules.referee import Referee
from solver.rules.table import State, state_after
from solver.turn.solution import Turn
from solver.verify.verdict import PlayerGrade, at_line

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution

_WORST = 3
_NOISE = 1e-9  # a smaller loss is a tie, in floating point or between the parts of a mix


class _Grade(NamedTuple):
    loss: float
    luck: float
    best: Dice
    had_a_choice: bool


class _TurnGrades:
    """The grades of one turn's keeps, each worked out once."""

    def __init__(self, turn: Turn[Any]) -> None:
        self._turn = turn
        self._rules = turn.rules.turn
        sense = turn.goal.sense  # so that more is better
        self._values = {state: sense * float(value) for state, value in turn.all_values.items()}
        self.of = lru_cache(maxsize=None)(self._grade)

    def _grade(self, roll: Dice, banked: int, keep: Dice) -> _Grade:
        best = self._turn.keep(roll, banked)
        before = self._values[State(len(roll), banked)]
        ideal = self._values[state_after(self._rules, roll, banked, best)]
        chosen = self._values[state_after(self._rules, roll, banked, keep)]
        return _Grade(ideal - chosen, ideal - before, best, _has_choice(self._rules, roll))


@lru_cache(maxsize=1 << 15)
def _has_choice(rules: Any, roll: Dice) -> bool:
    return len(rules.legal_keeps(roll)) > 1


class Grader:
    def __init__(
        self, turn: Turn[Any] | None, solve: Callable[[Position], "GameSolution[Any]"]
    ) -> None:
        """Play is graded against the turn; without one, for the win in the games of `solve`."""
        self._solve_game = solve
        self._to_win = turn is None
        self.objective = turn.objective if turn else "win"
        self.players: dict[str, PlayerGrade] = {}
        self._solved: dict[int, GameSolution[Any]] = {}  # by the number of players at the start
        self._position = lru_cache(maxsize=1000)(self._solve)
        self.game: GameSolution[Any] | None = None  # before the present turn, if graded to win
        self.estimated = False
        if turn:
            self._grades = _TurnGrades(turn)

    def player(self, name: str) -> PlayerGrade:
        if name not in self.players:
            self.players[name] = PlayerGrade(name)
        return self.players[name]

    def start_game(self, start: Position) -> None:
        if self._to_win:
            known = self._solved.get(start.players)
            self._start = known.at(start) if known else self._solve_game(start)
            self._solved[start.players] = self._start
            self.estimated |= self._start.estimated

    def start_turn(self, referee: Referee) -> None:
        if self._to_win:
            self.game, self._grades = self._position(referee.position)

    def keep(self, name: str, line: int, roll: Dice, banked: int, keep: Dice) -> None:
        loss, luck, best, had_a_choice = self._grades.of(roll, banked, keep)
        grade = self.player(name)
        grade.luck += luck
        if had_a_choice:
            grade.decisions += 1
        if loss > _NOISE and self._blame(grade, loss):
            words = f"From {spell(roll)} with {banked} banked, {spell(best)} beats {spell(keep)}."
            self._remember(grade, line, words, loss)

    def choice(self, name: str, line: int, total: int, choice: Choice) -> float:
        """Grade a choice, which only playing to win can, and return what it is worth."""
        if not self.game:
            return 0
        options, grade = self.game.choices(total), self.player(name)
        made = next(option for option in options if option.as_choice == choice)
        if len(options) > 1:
            grade.decisions += 1
        loss = float(made.loss)
        if loss > _NOISE and self._blame(grade, loss):
            if choice.action == "heal":
                best = "stealing"
            else:
                best = "healing" if options[0].choice == "heal" else "another victim"
            self._remember(grade, line, f"With a total of {total}, {best} is best.", loss)
        return float(made.value)

    def worth_of(self, total: int, choice: Choice) -> float:
        """As `choice`, but without grading it."""
        options = self.game.choices(total) if self.game else []
        return next((float(option.value) for option in options if option.as_choice == choice), 0)

    def _solve(self, position: Position) -> tuple["GameSolution[Any]", _TurnGrades]:
        game = self._start.at(position)
        return game, _TurnGrades(game.turn)

    @staticmethod
    def _blame(grade: PlayerGrade, loss: float) -> bool:
        """Count a mistake, and say whether it is among the player's worst."""
        grade.mistakes += 1
        grade.cost += loss
        return len(grade.worst) < _WORST or loss > (grade.worst[-1].cost or 0)

    @staticmethod
    def _remember(grade: PlayerGrade, line: int, words: str, loss: float) -> None:
        grade.worst.append(at_line("mistake", line, words, loss))
        grade.worst = sorted(grade.worst, key=lambda fault: -(fault.cost or 0))[:_WORST]
