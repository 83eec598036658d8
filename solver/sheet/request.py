"""What a sheet is asked for."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol

from solver.rules import Position
from solver.sheet.parts import SheetRules
from solver.turn.objectives import Payoff
from solver.whole_game.progress import Progress
from solver.whole_game.ways import Seats, Way

if TYPE_CHECKING:  # slow to import, and a sheet from the cache needs none
    from solver.whole_game.solution import GameSolution


class Solves(Protocol):
    """Solves a game in the manner that the user asked for, and shows the progress."""

    def at(self, position: Position, ways: Seats = ()) -> "Solves": ...

    def game(
        self, patience: float | None = None, *, chances: bool = False
    ) -> "GameSolution[Any]": ...

    def games(self, patience: float | None = None) -> "list[GameSolution[Any]]": ...

    def fair_game(self) -> "GameSolution[Any]": ...


@dataclass(frozen=True)
class SheetRequest:
    """Its `repr` is its key in the cache, and has all that decides the sheet."""

    rules: SheetRules
    goal: str | Payoff | None  # of the turn, unless that is `placed`
    card: bool
    placed: Position | None  # if the sheet is for the turn in one position
    starts: tuple[Position, ...]  # of the table's game, equally likely
    friends: Way | None = field(repr=False)  # how the others play; None if they play to win
    friends_key: object  # what tells them apart, which is quicker to find than the way's own
    exact: bool
    estimate: bool
    cached: bool
    solves: Solves = field(repr=False)
    waiting: Callable[[str], AbstractContextManager[Progress]] = field(repr=False)

    @property
    def lacks_whole_games(self) -> bool:
        """A card would tell of them, but can do without if numba is not installed."""
        tells_of_them = not self.placed and self.goal in (None, self.rules.default_goal())
        return self.card and tells_of_them and not find_spec("numba")
