"""All that a solver may ask of a whole game.

Positions are numbers. Each has a vector of win chances, with a *column* for each player from the
mover on. After a final total the mover makes a *choice*, chance picks one of the position's
*slots*, and the slot names the next position and who sits in which of its columns.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from solver.rules import Position, Rules
from solver.whole_game.arrays import Ints

Row = tuple[Any, ...]
Vectors = Callable[[int], list[Any]]  # the chances in a position, by column

OUT = -1  # the column of a player who can no longer win


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What a final total can lead to. Many positions share one of these."""

    chances: list[list[dict[int, Fraction]]]  # by total, then by choice: the chance of each slot
    seatings: list[list[int]]  # each gives, for a column here, that player's column next
    stay: int | None = None  # the slot that changes nothing and so leads on round a cycle

    @cached_property
    def in_floats(self) -> list[list[list[tuple[int, float]]]]:
        return [[[(s, float(p)) for s, p in one.items()] for one in row] for row in self.chances]

    @cached_property
    def in_integers(self) -> tuple[int, list[list[dict[int, int]]]]:
        """A denominator, and the chances as numerators over it."""
        unit = lcm(*(p.denominator for row in self.chances for one in row for p in one.values()))
        return unit, [
            [{slot: int(p * unit) for slot, p in choice.items()} for choice in row]
            for row in self.chances
        ]


class Successors(NamedTuple):
    positions: Ints  # (positions, slots)
    seatings: Ints  # (positions, slots), places in `Outcomes.seatings`


class Stage(NamedTuple):
    """Positions that share their outcomes and lead only to earlier stages, with two exceptions.

    Each row of `cycles` goes once round the table by the slot `stay`; without such a slot, a row
    is one position. In a `joined` stage any position may lead to any other.
    """

    cycles: Ints
    joined: bool = False


class Graph(ABC):
    rules: Rules
    players: int
    size: int  # how many positions there are, finished ones included

    # From this position on, the mover does not think, and the total has the given distribution.
    fixed: tuple[int, list[Fraction]] | None = None

    @property
    def has_cycles(self) -> bool:
        return self.outcomes(self.size - 1).stay is not None

    @abstractmethod
    def number(self, position: Any) -> int | None:
        """None if the position is not part of this game."""

    @abstractmethod
    def by_player(self, position: Any) -> list[int]:
        """The column of each player, in the order in which results list them."""

    @abstractmethod
    def finished(self) -> dict[int, list[Fraction]]:
        """The win chances in the positions where the game is over."""

    @abstractmethod
    def stages(self) -> Iterator[Stage]:
        """All other positions, in solving order."""

    @abstractmethod
    def outcomes(self, position: int) -> Outcomes: ...

    @abstractmethod
    def successors(self, positions: Ints) -> Successors:
        """Where each slot leads, for positions of one stage."""

    @abstractmethod
    def most_turns(self) -> Fraction:
        """A bound on the mean number of turns left, however all play, if no stage is joined."""


class GameGraph(Graph):
    """The graph in a game's folder: every position that can follow `start`.

    Making one allocates nothing large, so that its size can be asked first.
    """

    start: Position

    @abstractmethod
    def __init__(self, rules: Any, start: Any) -> None: ...

    @abstractmethod
    def smaller(self) -> Iterator[tuple[Position, str]]:
        """Ever smaller games to offer in place of this one, each with the words for it."""

    @abstractmethod
    def seconds(self, exact: bool, turn: float) -> float:
        """A cautious guess at one core's time for a position; `turn` is 1 for six dice."""

    @abstractmethod
    def listing(self, start: Any, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
        """The columns and rows of a table of positions. `start` may come later than our own."""

    def check_limits(self, exact: bool) -> None:
        """Refuse what this game cannot have solved, whatever its size."""

    def working_bytes(self) -> float:
        """The memory that a solve needs beside the values."""
        return 0

    def undisputed(self) -> Iterable[int]:
        """The positions that have the same chances in every equilibrium."""
        return self.finished()


def rotation(players: int, columns: int, out: int | None = None) -> list[int]:
    """The seating once the turn passes on, if need be without the player `out`."""
    order = [player for player in (*range(1, players), 0) if player != out]
    return [order.index(column) if column in order else OUT for column in range(columns)]
