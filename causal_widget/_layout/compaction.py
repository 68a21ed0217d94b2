"""Ways to bring dot's layers nearer to the shape of a frame.

It keeps dot's crossings, and dot's way of leading long edges around the nodes, which straight
lines cannot match in a dense graph. An edge holds a slot of its own in each layer that it passes.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .._base.types import Array
from . import curves
from .annealer import ROW_GAP
from .frames import corners, extent
from .layers import GAP, Drawing, Link

_PORT_GAP = 9
# How far from the box a moved edge is held to its new direction.
_HOLD = 20


# The width that a passing edge takes, and that a box takes beyond its own.
_EDGE_WIDTH, _BOX_SPACE = 11, 22
# What a passing edge takes besides, where its layer has the room.
_EDGE_COMFORT = 8
_WIDEST_ROW_GAP = 48
_STEPS = 120
# How much an edge's slant counts beside its bends.
_SLANT = 0.12


def fanned(drawing: Drawing, sizes: Array, links: Sequence[Link]) -> list[list[complex]]:
    """Control points for each link: its passes, and one more at an end that has to move."""
    centres = drawing.centres
    paths = [
        [complex(centres[a]), *passes.tolist(), complex(centres[b])]
        for (a, b, _), passes in zip(links, drawing.passes, strict=True)
    ]
    sides = defaultdict(list)
    for link, (a, b, _) in enumerate(links):
        sides[a, True].append((link, paths[link][1]))
        sides[b, False].append((link, paths[link][-2]))
    for (node, is_below), leaving in sides.items():
        if len(leaving) < 2:
            continue
        ways = np.array([point for _, point in leaving]) - centres[node]
        ports = curves.leave(0, sizes[node], ways if is_below else ways.conj())
        spread = _spread(ports, sizes[node] / 2)
        holds = spread * (1 + _HOLD / abs(spread))
        holds = np.rint(centres[node] + (holds if is_below else holds.conj())).tolist()
        for (link, _), hold, move in zip(leaving, holds, abs(spread - ports), strict=True):
            if move > 1.5:
                paths[link].insert(1 if is_below else -1, hold)
    return [path[1:-1] for path in paths]


def _spread(ports: Array, half: complex) -> Array:
    """Points on the lower half of a box's outline, moved along it until they are apart."""
    along = ports.real + np.sign(ports.real) * (half.imag - ports.imag)
    order, reach = along.argsort(kind="stable"), half.real + half.imag - _PORT_GAP / 2
    packed = min(_PORT_GAP, 2 * reach / (len(ports) - 1)) * np.arange(len(ports))
    free = along[order] - packed
    free = (np.maximum.accumulate(free) + np.minimum.accumulate(free[::-1])[::-1]) / 2
    along[order] = np.clip(free, -reach, reach - packed[-1]) + packed
    x = np.clip(along, -half.real, half.real)
    return np.asarray(x + 1j * (half.imag - abs(along - x)))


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


def staggered(centres: Array, sizes: Array, scale: float) -> Array:
    """Narrow the picture, and spread each layer over as many rows as it then needs."""
    shaped, top = np.zeros_like(centres), 0.0
    for y in np.unique(centres.imag):
        layer = np.flatnonzero(centres.imag == y)
        pitch = sizes.imag[layer].max() + GAP
        row_ends: list[float] = []
        for node in layer[np.argsort(centres.real[layer])].tolist():
            x, half = centres[node].real * scale, sizes[node].real / 2
            # A node may give way by most of its width before it opens a new row.
            slack = 0.8 * (half + GAP) / scale**0.5
            fits = [i for i, end in enumerate(row_ends) if end + GAP + half <= x + slack]
            row = fits[0] if fits else len(row_ends)
            if fits:
                x = max(x, row_ends[row] + GAP + half)
            row_ends[row : row + 1] = [x + half]
            shaped[node] = complex(x, top + (row + 0.5) * pitch)
        top += len(row_ends) * pitch
    return shaped


def folded(centres: Array, sizes: Array, columns: int) -> Array:
    """Cut a very long picture into columns that stand side by side."""
    whole = extent(centres, sizes)
    height = (whole.imag + GAP) / columns
    column = np.floor((centres.imag - centres.imag.min()) / height)
    shaped: Array = centres + column * complex(whole.real + 2 * GAP, -height)
    return shaped


def packed(centres: Array, sizes: Array, links: Sequence[Link], room: complex) -> Array:
    """The connected parts on shelves, tallest first, in about the proportions of the room."""
    part = np.arange(len(centres))
    for a, b, _ in links:
        part[part == part[a]] = part[b]
    blocks, own = [], np.zeros_like(centres)
    for label in dict.fromkeys(part.tolist()):
        nodes = np.flatnonzero(part == label)
        block = centres[nodes]
        if (columns := round(extent(block, sizes[nodes]).imag / room.imag - 0.25)) > 1:
            block = folded(block, sizes[nodes], columns)
        # Untangling will spread a wide layer over several rows, so the part gets them now.
        whole = extent(block, sizes[nodes])
        if (excess := whole.real / room.real) > 1:
            taller = np.clip(room.imag / whole.imag, 1, excess)
            block = block.real / excess + 1j * block.imag * taller
        low, high = corners(block, sizes[nodes])
        own[nodes] = block - low
        blocks.append((nodes, high - low + GAP * (1 + 1j)))
    blocks.sort(key=lambda block: -block[1].imag)

    def shelved(width: float) -> Array:
        shaped, x, top, bottom = own.copy(), 0.0, 0.0, 0.0
        for nodes, block in blocks:
            if x and x + block.real > width:
                x, top = 0.0, bottom
            shaped[nodes] += complex(x, top)
            x, bottom = x + block.real, max(bottom, top + block.imag)
        return shaped

    def excess_over_room(shaped: Array) -> float:
        whole = extent(shaped, sizes)
        return max(whole.real / room.real, whole.imag / room.imag)

    widths = (room.real + GAP) * np.array([0.6, 0.8, 1, 1.2, 1.5, 2])
    return min(map(shelved, widths), key=excess_over_room)
