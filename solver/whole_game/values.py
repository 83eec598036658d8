"""What a `GameSolution` stands on, and how sure that is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self

from solver.rules import Position
from solver.rules.base import Choice
from solver.turn.advice import N
from solver.whole_game.accuracy import Accuracy, Roughness
from solver.whole_game.graph import Row
from solver.whole_game.ways import Seats

# In floating point, values whose relative difference is at most this are tied. It is 64 times the
# largest error of one operation.
TIE = 2.0**-47


class Worths(NamedTuple):
    """The mover's chance by total and choice."""

    numerators: list[dict[Choice | None, Fraction]]
    # Fractions thousands of digits long are whole numbers over this, to spare Python's slow gcd.
    denominator: int = 1


class Mix(NamedTuple):
    """One of the policies in a position where play is mixed."""

    weight: float
    worths: Sequence[float]  # of the totals, for which it is the best play
    choices: Sequence[Choice | None]  # by total


class Values(ABC, Generic[N]):
    """The chances in a set of positions."""

    tie = Fraction(TIE)
    estimated = False  # then `win` and `accuracy` take play-outs, and `worths` are guesses

    @property
    def key(self) -> object:
        """Whatever else than the rules, the seats and a position decides the play."""
        return type(self).__name__

    @staticmethod
    def divide(numerator: Any, denominator: Any) -> Any:
        """A ratio as the kind of number that these values are."""
        return float(numerator / denominator)

    @abstractmethod
    def seated(self, seats: Seats) -> Self:
        """The same values, to be asked about positions that list these described players."""

    @abstractmethod
    def covers(self, position: Position) -> bool: ...

    @abstractmethod
    def win(self, position: Position) -> tuple[N, ...]: ...

    @abstractmethod
    def worths(self, position: Position) -> Worths: ...

    @abstractmethod
    def accuracy(self, position: Position) -> Accuracy: ...

    @abstractmethod
    def listing(self, start: Position) -> tuple[list[str], Iterator[Row]]:
        """The columns and rows of a table of positions."""

    def guess(self, position: Position) -> tuple[N, ...]:
        """`win` as the worths have it, with no long work."""
        return self.win(position)

    def from_solved(self, position: Position) -> float | None:
        """How far `win` is from the solved chances, as a rule. None if that was not measured."""
        return 0.0

    def roughness(self, position: Position) -> Roughness:
        return Roughness()

    def close_choices(self, position: Position) -> float:
        """A smaller lead does not show which of two choices is better."""
        return self.roughness(position).close_choices

    def mixes(self, position: Position) -> Iterable[Mix]:
        return ()

    def mean_turns(self, position: Position) -> float | None:
        return None
