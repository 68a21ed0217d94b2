"""A set of marked edges as one sorted integer array, so that cost follows the edges."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._base.types import Flags, Floats, Ints
from . import marks

_NODE_BITS = 24


def pair_key(low: Ints, high: Ints) -> Ints:
    return (low.astype(np.int64, copy=False) << _NODE_BITS) | high


def edge_keys(a: Ints, b: Ints, kind: Ints) -> Ints:
    a, b = a.astype(np.int64, copy=False), b.astype(np.int64, copy=False)
    flip = a > b
    if kind.ndim:
        flip |= (a == b) & marks.WRITTEN_BACKWARDS[kind]
    keys = pair_key(np.minimum(a, b), np.maximum(a, b))
    keys <<= 4
    keys |= kind.astype(np.int8) + flip * (marks.MIRROR[kind] - kind).astype(np.int8)
    return keys


def pair_nodes(pairs: Ints) -> tuple[Ints, Ints]:
    """The lower and the higher node index of each pair key."""
    return pairs >> _NODE_BITS, pairs & ((1 << _NODE_BITS) - 1)


def run_starts(values: Ints) -> Flags:
    """Which entries of a sorted array differ from the one before."""
    first = np.empty(len(values), dtype=bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


@dataclass(frozen=True, eq=False)
class Edges:
    """`keys` holds pair × 16 + kind, sorted and distinct, with the kind read from the lower node.

    `weights` is None when no edge has one, and NaN for an edge without one.
    """

    keys: Ints
    weights: Floats | None = None

    @classmethod
    def build(
        cls,
        source: Ints | Sequence[int],
        target: Ints | Sequence[int],
        kinds: Ints | Sequence[int] | int = marks.FORWARD,
        weights: Floats | None = None,
    ) -> Edges:
        """Edges in any order. Of repeated ones, that with the largest |weight| stays."""
        keys = edge_keys(*(np.asarray(each, dtype=np.int64) for each in (source, target, kinds)))
        if weights is None or np.isnan(weights).all():
            keys.sort()
            first = run_starts(keys)
            return cls(keys if first.all() else keys[first])
        order = np.argsort(keys)
        keys = keys[order]
        first = run_starts(keys)
        if not first.all():
            repeated = np.flatnonzero(~(first & np.append(first[1:], True)))
            listed = order[repeated]
            order[repeated] = listed[np.lexsort((listed, -np.abs(weights[listed]), keys[repeated]))]
            keys, order = keys[first], order[first]
        return cls(keys, weights[order].astype(np.float64, copy=False))

    @classmethod
    def from_cells(cls, rows: Ints, columns: Ints) -> Edges:
        """An arc for each of a matrix's distinct cells."""
        a, b = rows.astype(np.int64, copy=False), columns.astype(np.int64, copy=False)
        # FORWARD is 1, and BACKWARD 3.
        keys = pair_key(np.minimum(a, b), np.maximum(a, b)) << 4 | (a > b) << 1 | 1
        keys.sort()
        return cls(keys)

    @classmethod
    def shares(cls, samples: Sequence[Edges]) -> Edges:
        """Every edge of any sample, weighted by the share of the samples that have it."""
        keys, counts = np.unique(np.concatenate([s.keys for s in samples]), return_counts=True)
        return cls(keys, counts / len(samples))

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def pair(self) -> Ints:
        return self.keys >> 4

    @property
    def kind(self) -> Ints:
        return self.keys & 15

    @property
    def weight(self) -> Floats:
        return np.full(len(self), np.nan) if self.weights is None else self.weights

    @cached_property
    def by_pair(self) -> tuple[Ints, Ints]:
        """The adjacent pairs, and the mask of the edges on each."""
        pair, bits = self.pair, np.int16(1) << (self.keys.astype(np.int16) & 15)
        first = run_starts(pair)
        if first.all():
            return pair, bits
        starts = np.flatnonzero(first)
        return pair[starts], np.add.reduceat(bits, starts)

    def written(self) -> tuple[Ints, Ints, Ints]:
        """Source, target and kind of each edge, from the end that Tetrad writes first."""
        (low, high), kind = pair_nodes(self.pair), self.kind
        flip = marks.WRITTEN_BACKWARDS[kind]
        return (
            np.where(flip, high, low),
            np.where(flip, low, high),
            np.where(flip, marks.MIRROR[kind], kind),
        )

    def listed(self) -> Iterator[tuple[int, int, int, float]]:
        """Each edge as it is `written`, with its weight, in plain numbers for a loop."""
        return zip(*(column.tolist() for column in (*self.written(), self.weight)), strict=True)

    def select(self, keep: Flags) -> Edges:
        return Edges(self.keys[keep], None if self.weights is None else self.weights[keep])

    def without(self, other: Edges) -> Edges:
        return self.select(~np.isin(self.keys, other.keys))

    def joined(self, other: Edges) -> Edges:
        """Return the edges of either, without weights."""
        return Edges(np.union1d(self.keys, other.keys))

    def replacing(self, pairs: Ints, other: Edges) -> Edges:
        own = self.select(~np.isin(self.pair, pairs))
        return own.merged(other.select(np.isin(other.pair, pairs)))

    def merged(self, other: Edges) -> Edges:
        """Return the edges of either, with their weights."""
        keys = np.concatenate([self.keys, other.keys])
        weights = np.concatenate([self.weight, other.weight])
        return Edges.build(*pair_nodes(keys >> 4), keys & 15, weights)

    def on_pairs(self, pairs: Ints) -> tuple[Edges, Ints]:
        """The edges on these sorted pairs, and for each the position of its pair."""
        start, stop = (np.searchsorted(self.keys, (pairs + i) << 4) for i in (0, 1))
        counts = stop - start
        row = np.repeat(np.arange(len(pairs)), counts)
        where = start[row] + np.arange(len(row)) - (counts.cumsum() - counts)[row]
        return Edges(self.keys[where], None if self.weights is None else self.weights[where]), row

    def masks_while_removing(self, order: Ints) -> tuple[Ints, Ints]:
        """Take these edges away in turn, and give the mask of each one's pair before and after."""
        pair, bit = self.pair, 1 << self.kind
        turn = np.full(len(self), len(self))
        turn[order] = np.arange(len(order))
        # A pair's edges lie next to each other.
        after = np.zeros(len(self), dtype=np.int64)
        for gap in range(1, int(np.bitwise_count(self.by_pair[1]).max(initial=1))):
            together = pair[gap:] == pair[:-gap]
            after[:-gap] |= bit[gap:] * (together & (turn[gap:] > turn[:-gap]))
            after[gap:] |= bit[:-gap] * (together & (turn[:-gap] > turn[gap:]))
        return (after | bit)[order], after[order]

    def above(self, threshold: float) -> Edges:
        """The edges with |weight| > threshold, and those without a weight."""
        if self.weights is None or not threshold:
            return self
        return self.select(~(np.abs(self.weights) <= threshold))

    def renumber(self, index: Ints) -> Edges:
        """The same edges after node i has become node index[i]."""
        if np.array_equal(index, np.arange(len(index))):
            return self
        low, high = pair_nodes(self.pair)
        return Edges.build(index[low], index[high], self.kind, self.weights)

    def with_kinds(self, kinds: Ints | int) -> Edges:
        """Other marks on the same pairs. Edges that become equal are merged."""
        return Edges.build(*pair_nodes(self.pair), kinds, self.weights)

    def skeleton(self) -> Edges:
        return self.with_kinds(marks.UNDIRECTED)

    def opposite_signs(self, other: Edges) -> Flags:
        """Which of these edges `other` has too, with a weight of the other sign."""
        if self.weights is None or other.weights is None or not len(other):
            return np.zeros(len(self), dtype=bool)
        found = np.searchsorted(other.keys, self.keys).clip(max=len(other) - 1)
        signs = np.sign(self.weights) * np.sign(other.weights[found])
        clash: Flags = (other.keys[found] == self.keys) & (signs < 0)
        return clash

    def opposite_arcs(self) -> tuple[Ints, Ints]:
        """The positions of a --> b and of b --> a, for each pair that has both."""
        pairs, masks = self.by_pair
        if len(pairs) == len(self):
            return pairs[:0], pairs[:0]
        both = pairs[masks & marks.ARC_BITS == marks.ARC_BITS] << 4
        return (
            np.searchsorted(self.keys, both | marks.FORWARD),
            np.searchsorted(self.keys, both | marks.BACKWARD),
        )


def masks_side_by_side(a: Edges, b: Edges) -> tuple[Ints, Ints, Ints]:
    """The pairs that are adjacent in either set of edges, and each set's mask on them."""
    # One sort of pair, side and mask packed together brings a pair's two sides together.
    (left, left_masks), (right, right_masks) = a.by_pair, b.by_pair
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
    # The second entry of a pair, where there is one, is b's.
    right_masks[:-1] |= right_masks[1:] * ~starts[1:]
    return packed.take(first), left_masks.take(first), right_masks.take(first)
