"""Where two graphs could have had edges: what baselines and true negatives are counted among."""

from dataclasses import dataclass

import numpy as np

from .._graph import marks
from .pair import AlignedPair


@dataclass(frozen=True)
class Possible:
    """In time, each edge has an end at t: `lags` is then the largest, and `size` the variables."""

    size: int
    lags: int = 0
    # Arcs into the past, which fill no possible cell.
    backward: int = 0

    @classmethod
    def of(cls, pair: AlignedPair) -> "Possible":
        timing, diff = pair.timing, pair.diff
        if timing is None:
            return cls(pair.size)
        low, high = (timing.lag[end] for end in diff.ends)
        if np.minimum(low, high).any():  # an edge joins two past nodes
            return cls(pair.size)
        against_time = np.where(low > high, marks.BACKWARD, marks.FORWARD)
        backward = (low != high) & marks.holds(diff.reference | diff.estimate, against_time)
        return cls(len(timing.variables), int(timing.lag.max()), int(backward.sum()))

    @property
    def pairs(self) -> int:
        """Of two distinct nodes."""
        return self.size**2 * self.lags + self.size * (self.size - 1) // 2

    @property
    def cells(self) -> int:
        """The diagonal included."""
        return self.size**2 * (self.lags + 1)


def pairs_with_loops(pair: AlignedPair) -> int:
    """The possible pairs. Once either graph has a self-loop, each node is a pair with itself."""
    possible, (low, high) = Possible.of(pair), pair.diff.ends
    return possible.pairs + possible.size * bool((low == high).any())
