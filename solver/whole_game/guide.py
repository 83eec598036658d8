"""All that an estimate may ask of a game that is too large to solve."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from solver.rules import Position, Rules
from solver.whole_game.accuracy import Roughness
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import Outcomes
from solver.whole_game.progress import Progress
from solver.whole_game.ways import Seats


class SmallTable(NamedTuple):
    start: Position
    positions: Sequence[Position]  # drawn at random from those that can follow it


class Guide(ABC):
    """Quick guesses at everyone's chance, in many games at once.

    A *state* is a row of numbers that starts with the mover's seat. Seats stay as the first
    position lists them. Totals, choices and slots are as in `graph.py`.
    """

    rules: Rules
    players: int
    seats: Seats = ()  # how each plays, if they are described; otherwise all play to win
    outcomes: Outcomes  # with the choices of a full table
    key: object = None  # whatever else than the rules and a position decides the guesses

    @abstractmethod
    def __init__(
        self, rules: Any, start: Any, cached: bool, progress: Progress, seats: Seats = ()
    ) -> None: ...

    def prepare(self) -> None:  # noqa: B027 (most guides need nothing)
        """Do now any long work that the first guess would need."""

    def hurried(self) -> "Guide":
        """One that is prepared in a second or two, at the price of rougher guesses."""
        return self

    def seconds_spared_by_hurrying(self) -> float:
        """A cautious guess, for one core."""
        return 0

    @abstractmethod
    def covers(self, position: Any) -> bool: ...

    def just_for(self, position: Any) -> "Guide":
        """One with the same guesses from this position on, whose `key` more guides may share."""
        return self

    @abstractmethod
    def roughness(self, players: int) -> Roughness:
        """With so many left in the game."""

    @abstractmethod
    def small_tables(self, players: int, positions: int) -> list[SmallTable]:
        """Those that are like a table of so many, but solved in a moment. There may be none."""

    @abstractmethod
    def as_rough_as(self, players: int, start: Any, seats: Seats) -> "Guide":
        """A guide for a small table, whose guesses are no finer than ours for so many."""

    @abstractmethod
    def state(self, position: Any, places: Sequence[int] = ()) -> list[int]:
        """`places` are the seats of those whom the position lists; by default, the first ones."""

    @abstractmethod
    def views(self, states: Ints) -> Ints:
        """What a described mover sees. `ways.py` has more."""

    @abstractmethod
    def after(self, states: Ints) -> Floats:
        """(games, slots, seats): the guesses, which are the results where a slot ends the game."""

    @abstractmethod
    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, Mask]:
        """The states after these slots, and which games are over."""

    @abstractmethod
    def marks(self, before: Ints, after: Ints) -> Ints | Mask:
        """(games, seats): what a turn between these states adds to a `Record`."""

    def tied(self, states: Ints, slots: Ints) -> Mask:
        """Whether the win is shared, if these slots have ended the games in these states."""
        return np.zeros(len(states), bool)

    @abstractmethod
    def work(self, states: Ints) -> float:
        """Roughly the seconds that `after` takes. It bounds play-outs, which a clock must not."""
