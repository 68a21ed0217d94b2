"""Where two graphs could have had edges, and how likely a random skeleton is to do as well.

The test against chance is that of Petersen (2025), arXiv:2412.10039.
"""

from dataclasses import dataclass

import numpy as np

from .._base.messages import Message
from .._graph import marks
from .pair import AlignedPair
from .results import ScoreResult, undefined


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
        return self.size**2 * self.lags + self.size * (self.size - 1) // 2

    @property
    def cells(self) -> int:
        """The diagonal is included."""
        return self.size**2 * (self.lags + 1)


def pairs_with_loops(pair: AlignedPair) -> int:
    """The possible pairs. Once either graph has a self-loop, each node is a pair with itself."""
    possible, (low, high) = Possible.of(pair), pair.diff.ends
    return possible.pairs + (possible.size if (low == high).any() else 0)


def chance_p(pair: AlignedPair) -> ScoreResult:
    diff, pairs = pair.diff, Possible.of(pair).pairs
    if not pairs:
        return undefined("reason.one_node")
    proper = diff.ends[0] != diff.ends[1]
    a, b = proper & (diff.reference != 0), proper & (diff.estimate != 0)
    true, drawn, shared = (int(np.count_nonzero(flags)) for flags in (a, b, a & b))
    detail = Message("working.chance_p", pairs=pairs, true=true, drawn=drawn, shared=shared)
    terms = f"C({true}, k)·C({pairs - true}, {drawn} − k) / C({pairs}, {drawn})"
    formula = f"Σ[k={shared}…{min(true, drawn)}] {terms}"
    return ScoreResult(_hypergeometric_tail(pairs, true, drawn, shared), detail, (formula,))


def _hypergeometric_tail(population: int, marked: int, drawn: int, least: int) -> float:
    """P(X ≥ least), from the ratios of neighbouring terms.

    The dialog needs this for its first paint, and importing scipy.stats takes most of a second.
    """
    low = max(0, marked + drawn - population)
    k = np.arange(low, min(marked, drawn), dtype=np.float64)
    ratios = (marked - k) * (drawn - k) / ((k + 1) * (population - marked - drawn + k + 1))
    logs = np.concatenate([[0.0], np.cumsum(np.log(ratios))])
    terms = np.exp(logs - logs.max())
    return min(1.0, float(terms[least - low :].sum() / terms.sum()))
