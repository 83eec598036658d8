"""All that a solver may ask of a whole game.

Positions are numbers. Each has a vector of win chances, with a *column* for each player from the
mover on. After a final total the mover makes a *choice*, chance picks one of the position's
*slots*, and the slot names the next position and who sits in which of its columns.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.rules import Rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

OUT = -1  # the column of a player who can no longer win


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What a final total can lead to. Many positions share one of these."""

    chances: list[list[dict[int, Fraction]]]  # by total, then by choice: the chance of each slot
    seatings: list[list[int]]  # each gives, for a column here, that player's column next
    stay: int | None = None  # the slot that changes nothing and so leads on round a cycle


class Successors(NamedTuple):
    positions: Ints  # (positions, slots)
    seatings: Ints  # (positions, slots), places in `Outcomes.seatings`


class Stage(NamedTuple):
    """Positions that share their outcomes and lead only to earlier stages, with two exceptions.

    Each row of `cycles` goes once round the table by the slot `stay`; without such a slot, a row
    is one position. In a `tangled` stage any position may lead to any other.
    """

    cycles: Ints
    tangled: bool = False


class Game(ABC):
    rules: Rules
    players: int
    size: int  # how many positions there are, finished ones included

    # From this position on, the mover does not think, and the total has the given distribution.
    fixed: tuple[int, list[Fraction]] | None = None

    @property
    def has_cycles(self) -> bool:
        return self.outcomes(self.size - 1).stay is not None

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
        """A bound on the mean number of turns left, however all play, if no stage is tangled."""


P = TypeVar("P")


class GameFrom(Game, Generic[P]):
    """A game that also knows positions as players describe them."""

    start: P

    @abstractmethod
    def number(self, position: P) -> int | None:
        """None if the position is not part of this game."""

    @abstractmethod
    def by_player(self, position: P) -> list[int]:
        """The column of each player, in the order in which results list them."""


WholeGame = GameFrom[Any]


def rotation(players: int, columns: int, out: int | None = None) -> list[int]:
    """The seating once the turn passes on, if need be without the player `out`."""
    order = [player for player in (*range(1, players), 0) if player != out]
    return [order.index(column) if column in order else OUT for column in range(columns)]
