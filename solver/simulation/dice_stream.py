"""Seeded dice, for a referee to throw or for a compiled loop to read."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from solver.rules.dice import FACES, Dice
from solver.whole_game.progress import Progress

Faces = NDArray[np.uint8]

FAIR = (42,) * 6  # of the 256 values of a byte, how many show each face; the rest are skipped

_BLOCK = 1 << 14  # random words at a time


class DiceStream:
    """Seeded dice. NumPy keeps PCG64's raw output the same in every version."""

    def __init__(self, *seed: int, shares: tuple[int, ...] = FAIR) -> None:
        self._bits = np.random.PCG64(np.random.SeedSequence(seed))
        # The face for each value of a byte.
        self._table = bytes(f for f, n in zip(FACES, shares, strict=True) for _ in range(n))
        self._faces = b""
        self._used = 0
        self.throws = 0  # so far

    def throw(self, dice: int) -> Dice:
        faces = self._faces[self._used : self._used + dice]
        if len(faces) < dice:
            self._refill()
            return self.throw(dice)
        self._used += dice
        self.throws += 1
        return tuple(sorted(faces))

    def feed(
        self, loop: Callable[[Faces, int], tuple[int, int]], trials: int, progress: Progress
    ) -> None:
        """Call `loop(faces, trials left)`, which returns the trials done and the faces used."""
        done = 0
        while done < trials:
            self._refill()
            more, self._used = loop(
                np.frombuffer(self._faces, np.uint8), min(trials - done, 1 << 30)
            )
            done += more
            progress(done / trials)

    def _refill(self) -> None:
        raw = np.asarray(self._bits.random_raw(_BLOCK), "<u8").tobytes()
        skipped = bytes(range(len(self._table), 256))
        fresh = raw.translate(self._table.ljust(256, b"\0"), skipped)
        self._faces = self._faces[self._used :] + fresh
        self._used = 0
