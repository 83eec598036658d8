"""What a cheat sheet is made of, and what it needs a game to say."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.output.language import Language
from solver.rules import Position, Rules
from solver.sheet.habits import ShortRules
from solver.turn.solution import Turn

if TYPE_CHECKING:  # slow to import, and advice for one turn needs only the heading
    from solver.whole_game.progress import Progress
    from solver.whole_game.solution import GameSolution


@dataclass(frozen=True)
class Chart:
    header: list[str]
    rows: list[list[str]]
    above: str = ""  # a title over all columns but the first


Block = str | list[str] | Chart  # a paragraph, numbered lines, or a table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]
    boxed: bool = False


@dataclass(frozen=True)
class Sheet:
    language: str
    title: str
    rules: str
    sections: list[Section]  # the first says what to keep, and a card has no other
    beside: Section | None = None  # the grid, which has a column of its own on paper


class Price(NamedTuple):
    """The estimated win chance that a box adds for its reader, at a table of so many."""

    players: int
    gain: float
    within: float  # the half-width of a 95% interval


class Box(NamedTuple):
    """Lines for playing to win."""

    name: str  # its title and introduction in `[boxes]`
    lines: Callable[[Language], list[str]]
    price: Price
    priced: str  # the sentence there for its price


class GameSheet(ABC):
    """Each game's folder has its own in `sheet.py`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    @abstractmethod
    def start(self) -> Position:
        """Of the game that the odds are read from."""

    @abstractmethod
    def table(self, asked: Position | None) -> Position:
        """The start of a game with as many players as were asked for, or as is usual."""

    @abstractmethod
    def boxes(
        self, habits: ShortRules, table: Any, cached: bool, progress: "Progress"
    ) -> list[Box]:
        """Searched for in whole games, which takes a while."""

    @abstractmethod
    def odds(
        self, turn: Turn[Fraction], game: "GameSolution[Any] | None", say: Language
    ) -> list[Block]: ...

    def after_the_turn(self, game: "GameSolution[Any]", say: Language) -> list[Section]:
        """For a position, what is left to choose."""
        return []


def cost_of(turn: Turn[Any], value: Fraction, say: Language) -> dict[str, Any]:
    """The blanks of a sentence on what a way of playing gives up."""
    cost, unit = abs(Fraction(turn.value) - value), turn.goal.wording.unit
    if unit != "chance":
        figures = [say.decimal(n) for n in (cost, value, turn.value)]
    else:
        lost = say.decimal(100 * cost, 2) if cost >= 5e-5 else f"<{say.decimal(0.01, 2)}"
        figures = [lost, say.percent(value, 2), say.percent(turn.value, 2)]
    return {"cost": say(f"habits.in_{unit}", figures[0]), "value": figures[1], "best": figures[2]}
