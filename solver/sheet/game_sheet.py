"""What a cheat sheet needs a game to say. Each game has its own in `sheet/content.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.output.language import Language
from solver.rules import Position, Rules
from solver.sheet.content import Block, Section
from solver.sheet.habits import ShortRules
from solver.sheet.safeguard import Safeguard
from solver.turn.solution import Turn
from solver.whole_game.progress import Progress
from solver.whole_game.ways import Seats, Way

if TYPE_CHECKING:  # slow to import, and a sheet from the cache needs none
    from solver.whole_game.solution import GameSolution


class Table(NamedTuple):
    """Where a sheet will be used, and how to go about the games that are solved for it."""

    starts: tuple[Position, ...]  # equally likely, the longest game first
    friends: Way | None  # how all but the reader play; None if they play to win
    cached: bool
    progress: Progress

    def seats(self, reader: Way, players: int) -> Seats:
        """For a guide, with the reader first; none if the others play to win."""
        return (reader, *[self.friends] * (players - 1)) if self.friends else ()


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
    """The estimated chance of someone who follows a card at its table, over all seats."""

    players: int
    share: float
    within: float  # the half-width of a 95% interval
    turns: float  # the mean of a game, counting every player's
    turns_within: float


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
    def boxes(self, habits: ShortRules, table: Table) -> list[Box]:
        """They are searched for in whole games, which takes a while."""

    @abstractmethod
    def card(self, habits: ShortRules, table: Table) -> CardPlay:
        """How a card with these habits does in whole games, and what else it should say."""

    def game_length(self, starts: tuple[Position, ...], wins: CardWins, say: Language) -> str:
        """Of the games from these starts, in which a card wins so often."""
        return say("cost.length", round(wins.turns))

    def following_the_card(self, way: Way, habits: ShortRules, table: Table) -> Way:
        """With what the card with these habits says for after the turn, if there is a choice."""
        return way

    @abstractmethod
    def odds(
        self, turn: Turn[Fraction], game: "GameSolution[Any] | None", say: Language
    ) -> list[Block]:
        """`game` is solved from `start`, or None if it cannot be."""

    def after_the_turn(self, game: "GameSolution[Any]", say: Language) -> list[Section]:
        """For a position, what is left to choose."""
        return []
