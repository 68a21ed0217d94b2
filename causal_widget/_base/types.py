"""Short names for the array and plain-data types used throughout."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Json: TypeAlias = dict[str, Any]
# A node's name, and its (x, y) as any pair of numbers.
Positions: TypeAlias = Mapping[Any, Any]
