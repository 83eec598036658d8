"""Short names for the types of arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.uint32]  # unsigned, so that numba need not check for negative ones
AnyInts = NDArray[np.signedinteger[Any]]
