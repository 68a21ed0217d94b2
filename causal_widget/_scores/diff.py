"""The one per-pair diff that every score, table and picture is made from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from .._base.types import Array, Flags, Ints
from .._graph import marks
from .._graph.edges import Edges, masks_side_by_side, pair_nodes

Status = Literal["same", "added", "removed", "reversed", "changed"]
STATUSES: tuple[Status, ...] = get_args(Status)

# What one pair adds to each count, from the masks of its reference and its estimate edges.
PER_PAIR: dict[str, Callable[[Ints, Ints], Array]] = {
    "shd": lambda a, b: a != b,
    "same": lambda a, b: (a == b) & (a != 0),
    "added": lambda a, b: (a == 0) & (b != 0),
    "removed": lambda a, b: (a != 0) & (b == 0),
    "reversed": marks.is_reversal,
    "changed": lambda a, b: (a != b) & (a != 0) & (b != 0) & ~marks.is_reversal(a, b),
    "tp": marks.count_shared,
    "fp": lambda a, b: marks.count_extra(b, a),
    "fn": marks.count_extra,
    "adjacency_tp": lambda a, b: (a != 0) & (b != 0),
    "arrowhead_tp": lambda a, b: marks.count_shared(marks.arrowheads(a), marks.arrowheads(b)),
    "arrowhead_fp": lambda a, b: marks.count_extra(marks.arrowheads(b), marks.arrowheads(a)),
    "arrowhead_fn": lambda a, b: marks.count_extra(marks.arrowheads(a), marks.arrowheads(b)),
}
PER_PAIR |= {"adjacency_fp": PER_PAIR["added"], "adjacency_fn": PER_PAIR["removed"]}


@dataclass(frozen=True, eq=False)
class Diff:
    """Each pair that is adjacent in either graph, with each graph's mask on it."""

    pairs: Ints
    reference: Ints
    estimate: Ints

    @classmethod
    def between(cls, reference: Edges, estimate: Edges) -> Diff:
        return cls(*masks_side_by_side(reference, estimate))

    def count(self, name: str) -> int:
        each = PER_PAIR[name](self.reference, self.estimate)
        return int(np.count_nonzero(each) if each.dtype == bool else each.sum())

    @cached_property
    def status(self) -> Ints:
        """Each pair's position in STATUSES."""
        status = np.zeros(len(self.pairs), dtype=np.int8)
        for code, name in enumerate(STATUSES[1:], 1):
            status[PER_PAIR[name](self.reference, self.estimate)] = code
        return status

    @cached_property
    def ends(self) -> tuple[Ints, Ints]:
        return pair_nodes(self.pairs)

    def weights(self, edges: Edges) -> Array:
        """Give each pair the weight of largest magnitude among `edges`, or NaN."""
        weights = np.full(len(self.pairs), np.nan)
        if edges.weights is not None:
            merged = edges if len(edges.by_pair[0]) == len(edges) else edges.skeleton()
            weights[np.searchsorted(self.pairs, merged.pair)] = merged.weight
        return weights


def as_written(pairs: Ints, masks: list[Ints]) -> tuple[Ints, Ints, list[Array]]:
    """Source, target and each graph's marks, following the first graph that has an edge there."""
    leading = np.zeros(len(pairs), dtype=np.int64)
    for mask in reversed(masks):
        leading = np.where(mask != 0, mask, leading)
    source, target, is_mirrored = written_ends(pairs, leading)
    texts = [marks.MASK_TEXT[np.where(is_mirrored, marks.MASK_MIRROR[m], m)] for m in masks]
    return source, target, texts


def written_ends(pairs: Ints, masks: Ints) -> tuple[Ints, Ints, Flags]:
    """Source and target as these masks are written, and where that turns a pair round."""
    flip = marks.MASK_BACKWARDS[masks]
    low, high = pair_nodes(pairs)
    return np.where(flip, high, low), np.where(flip, low, high), flip & (low != high)
