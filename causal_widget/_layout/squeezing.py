"""One of dot's drawings, narrowed without changing the order in any layer.

It keeps dot's crossings, and dot's way of leading long edges around the nodes, which straight
lines cannot match in a dense graph. An edge holds a slot of its own in each layer that it passes.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .._base.types import Array
from .faults import ROW_GAP
from .layers import Drawing, Link

# The width that a passing edge takes, and that a box takes beyond its own.
_EDGE_WIDTH, _BOX_SPACE = 11, 22
# What a passing edge takes besides, where its layer has the room.
_EDGE_COMFORT = 8
_WIDEST_ROW_GAP = 48
_STEPS = 120
# How much an edge's slant counts beside its bends.
_SLANT = 0.12


class Slots:
    """A drawing's nodes, then the places where its edges pass a layer."""

    def __init__(self, drawing: Drawing, sizes: Array, links: Sequence[Link]) -> None:
        self.sizes, self.links = sizes, links
        points = np.concatenate([drawing.centres, *drawing.passes])
        self.x, self.layer = points.real.copy(), np.unique(points.imag, return_inverse=True)[1]
        self.widths = np.full(len(points), float(_EDGE_WIDTH))
        self.widths[: len(sizes)] = sizes.real + _BOX_SPACE
        stops = np.cumsum([len(sizes), *map(len, drawing.passes)]).tolist()
        self.chains = [
            [a, *range(start, stop), b]
            for (a, b, _), start, stop in zip(links, stops, stops[1:], strict=False)
        ]
        steps = [step for chain in self.chains for step in pairwise(chain)]
        self.upper, self.lower = np.array(steps, dtype=np.int64).reshape(-1, 2).T
        # dot puts nodes without edges in the top layer, but they fit best in the emptiest.
        for node in sorted(set(range(len(sizes))).difference(*self.chains)):
            self.layer[node] = np.bincount(self.layer, self.widths).argmin()
            self.x[node] = self.x.max() + 1
        self.heights = np.zeros(self.layer.max() + 1)
        np.maximum.at(self.heights, self.layer[: len(sizes)], sizes.imag)

    def crossings(self) -> int:
        upper, lower, layer = self.x[self.upper], self.x[self.lower], self.layer[self.upper]
        swapped = (upper[:, None] < upper) & (lower[:, None] > lower)
        return int((swapped & (layer[:, None] == layer)).sum())

    def least_extent(self) -> complex:
        height = self.heights.sum() + ROW_GAP * (len(self.heights) - 1)
        return complex(np.bincount(self.layer, self.widths).max(), height)

    def squeezed(self, room: complex) -> Drawing:
        """The drawing with its edges as straight as the room allows, which must hold it."""
        spare = (room.imag - self.heights.sum()) / max(1, len(self.heights) - 1)
        pitches = self.heights + min(spare // 1, _WIDEST_ROW_GAP)
        y = np.cumsum(pitches) - pitches + self.heights / 2
        points = np.rint(self._straightened(room.real) + 1j * y[self.layer])
        return Drawing(points[: len(self.sizes)], [points[chain[1:-1]] for chain in self.chains])

    def _straightened(self, width: float) -> Array:
        """Each slot's x, by projected gradient descent with momentum on bends and slants."""
        count, order = len(self.x), np.lexsort((self.x, self.layer))
        layer, widths = self.layer[order], self.widths[order]
        passing = order >= len(self.sizes)
        spare = (width - np.bincount(layer, widths)) / (np.bincount(layer, passing) + 1)
        widths = widths + passing * np.minimum(spare, _EDGE_COMFORT)[layer]
        totals = np.bincount(layer, widths)
        # Less the widths to its left, a slot's x may only rise along a layer.
        packed = np.cumsum(widths) - widths / 2 - (np.cumsum(totals) - totals)[layer]
        play, lift = (width - totals)[layer], layer * 1e5

        def in_order(x: Array) -> Array:
            free = x[order] - packed + lift
            free = np.maximum.accumulate(free) + np.minimum.accumulate(free[::-1])[::-1]
            x[order] = np.minimum(np.maximum(free / 2 - lift, 0), play) + packed
            return x

        # A step and the next belong to one edge when they meet in a slot that is not a node.
        upper, lower = self.upper, self.lower
        joined = lower[:-1] >= len(self.sizes)
        stiffness = np.bincount(np.append(upper, lower), minlength=count) * (2 + 2 * _SLANT) + 1
        stiffness[len(self.sizes) :] = 16 + 4 * _SLANT
        scale = min(1.0, width / (np.ptp(self.x) + 1))
        x = before = in_order((self.x - self.x.mean()) * scale + width / 2)
        for _ in range(_STEPS):
            ahead = x + 0.8 * (x - before)
            slant = ahead[lower] - ahead[upper]
            bend, pull = (slant[1:] - slant[:-1]) * joined, _SLANT * slant
            pull[1:] += bend
            pull[:-1] -= bend
            force = np.bincount(upper, pull, count) - np.bincount(lower, pull, count)
            before, x = x, in_order(ahead + force / (2 * stiffness))
        return x
