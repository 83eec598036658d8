"""All that a game must say so that its outcomes can be solved or sampled.

A player's *mark* is the one number that decides their outcome: the turns that they survived in
Třicet, and their score in Threes Away.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import AnyInts, Ints, Mask
from solver.whole_game.graph import Graph
from solver.whole_game.outcomes import GameOutcomes

Chances = NDArray[Any]  # floats, or for an exact solve gmpy2's fractions


class Moves(NamedTuple):
    """One turn from each of some positions that are alike, as a solved game plays it."""

    chances: Chances  # (positions, slots)
    following: AnyInts  # these two are as in `Successors`
    seatings: AnyInts


class Visited(NamedTuple):
    """Some positions that are alike, and how often a game is in each."""

    positions: Ints
    moves: Moves
    # (players, positions). Row r counts the turns r, r + players and so on, which are one player's
    # for as long as nobody is out.
    visits: Chances


class Course(NamedTuple):
    """Where the chance of a game has gone, turn by turn from its start."""

    graph: Graph
    start: int
    visited: list[Visited]
    lengths: list[Any]  # the chance that the game ends with its first turn, its second, and so on
    finals: dict[int, Any]  # the chance of ending in each finished position
    unfollowed: float  # the chance of the games that were too rare to follow to their end


class Record(NamedTuple):
    """How some games were played out. Each array has a row for each game."""

    turns: Ints
    marks: Ints  # (games, players): what the game counts for each player, added up over its turns
    tied: Mask  # for the win
    over: Mask  # False for a game that was cut short

    @classmethod
    def blank(cls, games: int, players: int) -> "Record":
        turns, marks = np.zeros(games, np.int64), np.zeros((games, players), np.int64)
        return cls(turns, marks, np.zeros(games, bool), np.zeros(games, bool))

    @classmethod
    def joined(cls, parts: Sequence["Record"]) -> "Record":
        return cls._make(np.concatenate(arrays) for arrays in zip(*parts, strict=True))

    def add_turn(self, games: Ints, marks: Ints | Mask, over: Mask, tied: Mask) -> None:
        self.turns[games] += 1
        self.marks[games] += marks
        self.over[games], self.tied[games] = over, tied


class Tally(ABC):
    """For games from one position. Players are in the order in which that lists them."""

    @abstractmethod
    def solvable(self, mean_turns: float = 0) -> bool:
        """Whether `solved` can work out the outcomes, with little work beside the solve.

        Without `mean_turns`, the game is taken to be short.
        """

    @abstractmethod
    def solved(self, course: Course, win: Sequence[Any]) -> GameOutcomes: ...

    @abstractmethod
    def marks_of_a_turn(self, turn: int, slots: Ints, still_in: Mask) -> Ints | Mask:
        """(games, players), for a turn in the graph. Turns are counted from 0."""

    @abstractmethod
    def marks_of_a_game(self, lasted: Ints, standing: Ints) -> Ints:
        """The same for whole games, from the turns that each player survived and their standing."""

    @abstractmethod
    def counted(self, record: Record) -> GameOutcomes:
        """How often each outcome came about in these games."""
