"""Where a solved game mixes its play, the policies that it mixes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Ints

MixedPlay = NDArray[np.void]  # a record for each `MixedPolicy`, with the same fields


class MixedPolicy(NamedTuple):
    position: int
    weight: float  # how often it is played there
    worths: Floats  # by total. Its keeps are the best for these
    choices: Ints  # by total: a place among that total's choices


def as_records(policies: Sequence[MixedPolicy], totals: int) -> MixedPlay:
    """In one array, which the cache can hold."""
    kinds = np.int64, np.float64, (np.float64, (totals,)), (np.int64, (totals,))
    return np.array(policies, list(zip(MixedPolicy._fields, kinds, strict=True)))
