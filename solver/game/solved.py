"""A solved game, as plain arrays that the cache can hold."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from gmpy2 import mpz
from numpy.typing import NDArray

from solver.game.graph import Floats, Ints

# In floating point, values whose relative difference is at most this are tied. It is 64 times the
# largest error of one operation.
TIE = 2.0**-47

Progress = Callable[[float], None]  # told the share of the work that is done


class Solved(NamedTuple):
    """A game solved in floating point."""

    values: Floats  # by position: a chance for each column, then the mean number of turns left
    accuracy: Floats  # one number: for two players a bound on the error, for more the gap
    # Where play is mixed, a row for each turn policy in the mix: the position, the policy's
    # weight, the worths of the totals for which it is the best play, and its choice at each total.
    mixes: Floats

    def chance(self, position: int, column: int) -> tuple[int, int]:
        """A numerator and a denominator, which need not be in lowest terms."""
        return float(self.values[position, column]).as_integer_ratio()


class Settled(NamedTuple):
    """What solving some positions adds to `Solved`, beside their values."""

    gap: float  # the most by which a mover's best reply differs from their value
    mixes: list[Floats]


class SolvedExactly(NamedTuple):
    """A game solved in fractions."""

    digits: NDArray[np.uint8]  # for each position, a denominator and a numerator for each column
    starts: Ints  # (positions, columns + 2): where each of them begins, and the last one ends

    def chance(self, position: int, column: int) -> tuple[mpz, mpz]:
        """A numerator and a denominator, which need not be in lowest terms."""
        starts = self.starts[position]
        above, below = (self.digits[starts[n] : starts[n + 1]].tobytes() for n in (column + 1, 0))
        return mpz.from_bytes(above), mpz.from_bytes(below)


def pack_fractions(vectors: Sequence[Sequence[mpz]]) -> SolvedExactly:
    """Each vector is a denominator and then its numerators."""
    digits, starts = bytearray(), []
    for vector in vectors:
        starts.append([len(digits)])
        for number in vector:
            digits += number.to_bytes((number.bit_length() + 7) // 8)
            starts[-1].append(len(digits))
    return SolvedExactly(np.frombuffer(digits, np.uint8), np.array(starts))
