"""What a cheat sheet needs a game to say. Each game has its own in `sheet/content.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from solver.output.language import Language
from solver.rules import Position, Rules
from solver.sheet.content import Block, Section
from solver.sheet.habits import ShortRules
from solver.sheet.safeguard import Safeguard
from solver.turn.solution import Turn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import GameSolution


class Price(NamedTuple):
    """The estimated win chance that a box adds for its reader, at a table of so many."""

    players: int
    gain: float
    within: float  # the half-width of a 95% interval


class Box(NamedTuple):
    """A few lines for playing to win, which the sheet prints in a frame."""

    name: str  # the key of its title in `[boxes]`, in the language files
    lines: Callable[[Language], list[str]]
    price: Price
    price_phrase: str  # the key there of the sentence that gives its price


class CardWins(NamedTuple):
    """The estimated chance of someone who follows a card against the solver, over all seats."""

    players: int
    share: float
    within: float  # the half-width of a 95% interval


class CardPlay(NamedTuple):
    wins: CardWins
    box: Box | None = None  # its lines on a choice after the turn, if the rules leave one


class GameSheet(ABC):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def safeguard(self) -> Safeguard | None:
        """In a game where a turn can put the roller out."""
        return None

    @property
    @abstractmethod
    def start(self) -> Position:
        """The start of the game that the odds are read from."""

    @abstractmethod
    def table(self, asked: Position | None) -> Position:
        """The start of a game with as many players as were asked for, or as is usual."""

    @abstractmethod
    def boxes(self, habits: ShortRules, table: Any, cached: bool, progress: Progress) -> list[Box]:
        """They are searched for in whole games, which takes a while."""

    @abstractmethod
    def card(self, habits: ShortRules, table: Any, cached: bool, progress: Progress) -> CardPlay:
        """How a card with these habits does in whole games, and what else it should say."""

    @abstractmethod
    def odds(
        self, turn: Turn[Fraction], game: GameSolution[Any] | None, say: Language
    ) -> list[Block]:
        """`game` is solved from `start`, or None if it cannot be."""

    def after_the_turn(self, game: GameSolution[Any], say: Language) -> list[Section]:
        """For a position, what is left to choose."""
        return []
