"""Random draws that are the same on every machine."""

from zlib import crc32

import numpy as np

from solver.rules import Position
from solver.whole_game.arrays import Floats, Ints


def seed_of(position: Position) -> int:
    """Each position has its own dice, so that the errors of several are independent."""
    return crc32(repr(position).encode())


def uniform_draws(bits: np.random.PCG64, count: int) -> Floats:
    """From 0 to 1, out of the generator's raw output, which is the same everywhere."""
    return np.asarray(bits.random_raw(count) >> np.uint64(11)) * 2.0**-53


def drawn_slots(chances: Floats, draws: Floats) -> Ints:
    """For each row of chances, the slot that its uniform draw picks."""
    running = chances.cumsum(axis=1)
    return np.asarray((running <= draws[:, None] * running[:, -1:]).sum(axis=1))
