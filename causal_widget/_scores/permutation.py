"""P-values for two groups' graphs, from the graphs of many splits of their pooled rows.

The first split is the observed one. Each pair's p-value is adjusted over all pairs by the
single-step method of Westfall and Young (1993): it is held against each split's most extreme pair.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from .._base.types import Floats, Ints
from .._graph import marks
from .._graph.edges import Edges
from .._graph.model import Graph
from .diff import Diff

Split: TypeAlias = tuple[Edges, Edges]


@dataclass(frozen=True)
class PValues:
    """The p-value of the whole, and by pair key those of the pairs that differ as observed."""

    whole: float
    pairs: dict[int, float]


def structure_p_values(splits: Sequence[Split]) -> tuple[PValues, float]:
    """The minP test, and the least p-value that any observed split could have had among these.

    A pair that seldom differs says more than one that flickers, which SHD would count the same.
    """
    diffs = (Diff.between(*split) for split in splits)
    differing = [diff.pairs[diff.reference != diff.estimate] for diff in diffs]
    pairs, counts = np.unique(np.concatenate(differing), return_counts=True)
    each = [counts[np.searchsorted(pairs, own)] for own in differing]
    least = np.array([own.min(initial=len(splits)) for own in each])
    floor = (1 + np.count_nonzero(least[1:] == 1)) / len(splits)
    return _against(-least, differing[0], -each[0]), float(floor)


def weight_p_values(splits: Sequence[Split]) -> PValues | None:
    """The test of the largest difference of weights, if there are weights."""
    if all(edges.weights is None for split in splits for edges in split):
        return None
    gaps = [_weight_gaps(*split) for split in splits]
    return _against(np.array([gap.max(initial=0) for _, gap in gaps]), *gaps[0])


def standardised(graph: Graph, spreads: Mapping[str, float]) -> Graph:
    """Each arc's weight in standard deviations of its effect per one of its cause.

    Otherwise the largest difference would be a matter of units. Other edges keep their weights.
    """
    edges = graph._edges
    if edges.weights is None:
        return graph
    spread = np.array([spreads.get(name, 1.0) for name in graph.nodes])
    source, target, kind = edges.written()
    scale = np.where(kind == marks.FORWARD, spread[source] / spread[target], 1)
    return replace(graph, _edges=Edges(edges.keys, edges.weights * scale))


def _weight_gaps(a: Edges, b: Edges) -> tuple[Ints, Floats]:
    """The pair of each edge of either graph, and how far its weights differ.

    An absent edge weighs 0, and one without a weight gives no difference.
    """
    keys = np.union1d(a.keys, b.keys)
    gaps = np.zeros(len(keys))
    gaps[np.searchsorted(keys, a.keys)] += a.weight
    gaps[np.searchsorted(keys, b.keys)] -= b.weight
    return keys >> 4, np.where(np.isnan(gaps), 0, np.abs(gaps))


def _against(extremes: Floats | Ints, pairs: Ints, observed: Floats | Ints) -> PValues:
    """The share of splits that are at least as extreme. A pair listed twice takes its least."""
    ordered, values = np.sort(extremes), np.append(observed, extremes[0])
    # Values that differ only by rounding are ties, and ties count against the finding.
    below = np.searchsorted(ordered, values - 1e-12 * np.abs(values))
    *shares, whole = ((len(ordered) - below) / len(ordered)).tolist()
    by_pair = sorted(zip(pairs.tolist(), shares, strict=True), reverse=True)
    return PValues(whole, dict(by_pair))
