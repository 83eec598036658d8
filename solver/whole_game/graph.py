"""All that a solver may ask of a whole game.

Positions are numbers. Each has a vector of win chances, with a *column* for each player from the
mover on. After a final total the mover makes a *choice*, chance picks one of the position's
*slots*, and the slot names the next position and who sits in which of its columns.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple, TypeVar

import numpy as np

from solver.rules import Position, Rules
from solver.rules.base import Choice
from solver.whole_game.arrays import AnyInts, Ints
from solver.whole_game.ways import Seats, Way

T = TypeVar("T")
Row = tuple[Any, ...]
Vectors = Callable[[int], list[Any]]  # the chances in a position, by column

OUT = -1  # the column of a player who can no longer win


# After one total, the chance of each slot for each choice. A total that leaves none has None.
ByChoice = dict[Choice | None, dict[int, Fraction]]


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What a final total can lead to. Many positions share one of these."""

    chances: list[ByChoice]  # by total, ascending
    # Each gives, for a column here, that player's column next. An estimate needs none.
    seatings: list[list[int]] = field(default_factory=list)
    stay: int | None = None  # the slot that changes nothing and so leads on round a cycle

    def choices_at(self, places: Iterable[int]) -> list[Choice | None]:
        """Arrays number each total's choices. These are those of a number for each total."""
        return [list(row)[place] for row, place in zip(self.chances, places, strict=True)]

    @cached_property
    def in_floats(self) -> list[dict[Choice | None, dict[int, float]]]:
        return self._converted(float)

    @cached_property
    def in_integers(self) -> tuple[int, list[dict[Choice | None, dict[int, int]]]]:
        """A denominator, and the chances as numerators over it."""
        every = (p for row in self.chances for slots in row.values() for p in slots.values())
        denominator = lcm(*(chance.denominator for chance in every))
        return denominator, self._converted(lambda chance: int(chance * denominator))

    def _converted(
        self, convert: Callable[[Fraction], T]
    ) -> list[dict[Choice | None, dict[int, T]]]:
        return [
            {
                choice: {slot: convert(p) for slot, p in slots.items()}
                for choice, slots in row.items()
            }
            for row in self.chances
        ]


class Successors(NamedTuple):
    positions: AnyInts  # (positions, slots)
    seatings: AnyInts  # (positions, slots), places in `Outcomes.seatings`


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

    seats: Seats = ()  # how each plays, if they are described; otherwise all play to win

    @property
    def has_one_value(self) -> bool:
        """Three or more who all play to win may have several equilibria."""
        return self.players == 2 or bool(self.seats)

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

    @abstractmethod
    def alike(self, position: int) -> range:
        """The positions that share this one's outcomes, and that `successors` can take with it."""

    @abstractmethod
    def views(self, positions: Ints) -> Ints:
        """For positions that are alike, what a described mover needs to see. `ways.py` has more."""

    @abstractmethod
    def listing(self, start: Any, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
        """The columns and rows of a table of positions. `start` may come later than our own."""

    def blocks(self) -> Iterator[range]:
        """All the positions, in runs that are alike."""
        first = 0
        while first < self.size:
            yield self.alike(first)
            first = self.alike(first).stop

    def seated(self, seats: Seats) -> "Graph":
        """The same graph, to be asked about positions that list these players."""
        return self

    def way_at(self, position: int) -> Way | None:
        """The mover's, if the players are described."""
        return None

    def by_way(self, positions: Ints) -> list[Ints]:
        """Places among these positions of one stage, grouped by the way of their mover."""
        return [np.arange(len(positions))]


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
    def line_ups(self, position: int) -> Iterable[tuple[int, ...]]:
        """Who can be in its columns, and those of alike ones, as places in the start's list."""

    def check_limits(self, exact: bool) -> None:
        """Refuse what this game cannot have solved, whatever its size."""

    def working_bytes(self) -> float:
        """The memory that a solve needs beside the values."""
        return 0

    def undisputed(self) -> Iterable[int]:
        """The positions that have the same chances in every equilibrium."""
        return self.finished()
