"""All that an estimate may ask of a game that is too large to solve."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from solver.rules import Position, Rules
from solver.whole_game.accuracy import Roughness
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import Outcomes
from solver.whole_game.progress import Progress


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
    outcomes: Outcomes  # with the choices of a full table
    key: object = None  # whatever else than the rules and a position decides the guesses

    @abstractmethod
    def __init__(self, rules: Any, start: Any, cached: bool, progress: Progress) -> None: ...

    @abstractmethod
    def covers(self, position: Any) -> bool: ...

    @abstractmethod
    def roughness(self, players: int) -> Roughness:
        """With so many left in the game."""

    @abstractmethod
    def small_tables(self, players: int, positions: int) -> list[SmallTable]:
        """Those that are like a table of so many, but solved in a moment. There may be none."""

    @abstractmethod
    def as_rough_as(self, players: int, start: Any) -> "Guide":
        """A guide for a small table, whose guesses are no finer than ours for so many."""

    @abstractmethod
    def state(self, position: Any) -> list[int]: ...

    @abstractmethod
    def after(self, states: Ints) -> Floats:
        """(games, slots, seats): the guesses, which are the results where a slot ends the game."""

    @abstractmethod
    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, Mask]:
        """The states after these slots, and which games are over."""

    @abstractmethod
    def work(self, states: Ints) -> float:
        """Roughly the seconds that `after` takes. It bounds play-outs, which a clock must not."""
