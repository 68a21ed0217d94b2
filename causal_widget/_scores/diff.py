"""The one per-pair diff that every score, table and picture is made from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .._base.types import Array, Ints
from .._graph import marks
from .._graph.edges import Edges, pair_nodes, run_starts

STATUSES = ("same", "added", "removed", "reversed", "changed")

_HEADS = marks.MASK_HEADS
_FORWARD, _BACKWARD = 1 << marks.FORWARD, 1 << marks.BACKWARD


def _reversed(a: Ints, b: Ints) -> Array:
    flipped: Array = ((a == _FORWARD) & (b == _BACKWARD)) | ((a == _BACKWARD) & (b == _FORWARD))
    return flipped


# What one pair adds to each count, from the masks of its reference and its estimate edges.
PER_PAIR: dict[str, Callable[[Ints, Ints], Array]] = {
    "shd": lambda a, b: a != b,
    "same": lambda a, b: (a == b) & (a != 0),
    "added": lambda a, b: (a == 0) & (b != 0),
    "removed": lambda a, b: (a != 0) & (b == 0),
    "reversed": _reversed,
    "changed": lambda a, b: (a != b) & (a != 0) & (b != 0) & ~_reversed(a, b),
    "tp": lambda a, b: np.bitwise_count(a & b),
    "fp": lambda a, b: np.bitwise_count(b & ~a),
    "fn": lambda a, b: np.bitwise_count(a & ~b),
    "adjacency_tp": lambda a, b: (a != 0) & (b != 0),
    "arrowhead_tp": lambda a, b: np.bitwise_count(_HEADS[a] & _HEADS[b]),
    "arrowhead_fp": lambda a, b: np.bitwise_count(_HEADS[b] & ~_HEADS[a]),
    "arrowhead_fn": lambda a, b: np.bitwise_count(_HEADS[a] & ~_HEADS[b]),
}
PER_PAIR |= {"adjacency_fp": PER_PAIR["added"], "adjacency_fn": PER_PAIR["removed"]}


@dataclass(frozen=True, eq=False)
class Diff:
    """Each pair that is adjacent in either graph, with each graph's mask on it."""

    pairs: Ints
    reference: Ints
    estimate: Ints
    _counts: dict[str, int] = field(default_factory=dict)

    @classmethod
    def between(cls, reference: Edges, estimate: Edges) -> Diff:
        # One sort of pair, side and mask packed together brings a pair's two sides together.
        (left, left_masks), (right, right_masks) = reference.by_pair, estimate.by_pair
        packed = np.concatenate([left, right])
        packed <<= 10
        packed[: len(left)] |= left_masks
        packed[len(left) :] |= right_masks | 512
        packed.sort(kind="stable")  # merges the two sorted runs in linear time
        masks = packed.astype(np.int16) & 1023
        packed >>= 10
        starts = run_starts(packed)
        first = np.flatnonzero(starts)
        left_masks = masks * (masks < 512)
        right_masks = (masks - 512) * (masks >= 512)
        # The second entry of a pair, where there is one, is the estimate's.
        right_masks[:-1] |= right_masks[1:] * ~starts[1:]
        return cls(packed.take(first), left_masks.take(first), right_masks.take(first))

    def count(self, name: str) -> int:
        if name not in self._counts:
            each = PER_PAIR[name](self.reference, self.estimate)
            self._counts[name] = int(np.count_nonzero(each) if each.dtype == bool else each.sum())
        return self._counts[name]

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
        """For each pair, the weight of largest magnitude among `edges`, or NaN."""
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
    flip = marks.MASK_BACKWARDS[leading]
    low, high = pair_nodes(pairs)
    texts = [
        marks.MASK_TEXT[np.where(flip & (low != high), marks.MASK_MIRROR[m], m)] for m in masks
    ]
    return np.where(flip, high, low), np.where(flip, low, high), texts
