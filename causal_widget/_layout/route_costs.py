"""What a curve costs among the boxes and the edges drawn so far, in pixels of extra length."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._base.types import Array, Flags
from . import curves

MARGIN = 8
_TOUCHING = 4
_CELL = 4.0
_MOST_CELLS_ACROSS = 2000
_PADDING = 300
_SHARED = -1  # in the margins of two boxes


# Ends nearer than this share an arrowhead's room.
_PORT_GAP = 7.5
# The cosine beyond which edges on opposite sides of a node look like one line through it.
_OPPOSITE = -0.996
# An edge that stays near another for this many samples is running along it.
_STRETCH = 5


Controls = tuple[complex, ...]

CURVED = 25
OUT_OF_BOUNDS = 2000
BLOCKED = 1e6
CROSSING = 260
_ALONG_PER_PIXEL = 7.0
_CONFUSION = 180
_PER_CONTROL = 15
_PER_RADIAN = 22
_WIGGLE_PER_RADIAN = 70
_OVERSHOOT_PER_PIXEL = 14
# A turn next to a side of this length costs its square once more.
_SHARP_RADIUS = 50

# The distance between samples on a curve, in cells.
_COARSE, _FINE = 6, 1.1
_SHORTLIST = 10


class Obstacles:
    def __init__(self, centres: Array, sizes: Array) -> None:
        self.centres, self.sizes = centres, sizes
        low, high = centres - sizes / 2, centres + sizes / 2
        corner = complex(low.real.min(), low.imag.min())
        filled = complex(high.real.max(), high.imag.max()) - corner
        self.origin, extent = corner - _PADDING * (1 + 1j), filled + 2 * _PADDING * (1 + 1j)
        self.cell = max(_CELL, max(extent.real, extent.imag) / _MOST_CELLS_ACROSS)
        self.shape = int(extent.real / self.cell) + 2, int(extent.imag / self.cell) + 2

        owner, margin = np.zeros(self.shape, dtype=np.int16), MARGIN * (1 + 1j)
        starts, stops = ((p - self.origin) / self.cell for p in (low - margin, high + margin))
        for node, (a, b) in enumerate(zip(starts.tolist(), stops.tolist(), strict=True), 1):
            area = owner[round(a.real) : round(b.real), round(a.imag) : round(b.imag)]
            area[:] = np.where(area == 0, node, _SHARED)
        self.owner = owner.ravel()
        self._last_trace: dict[tuple[complex, ...], Array] = {}

    def cells(self, x: Array, y: Array) -> Array:
        """A point somewhat beyond the raster gets another cell of the padding."""
        rows, scale = self.shape[1], 1 / self.cell
        cells: Array = ((x - self.origin.real) * scale).astype(np.int32)
        cells *= rows
        cells += ((y - self.origin.imag) * scale).astype(np.int32)
        return np.minimum(
            np.maximum(cells, rows + 1, out=cells), len(self.owner) - rows - 2, out=cells
        )

    def blocked(self, a: Any, b: Any, cells: Array) -> Flags:
        """Which cells belong to a box other than those of nodes a and b."""
        owner = self.owner.take(cells)
        blocked: Flags = (owner != 0) & (owner != a + 1) & (owner != b + 1)
        return blocked

    def ends(self, a: int, b: int, controls: Sequence[complex]) -> tuple[complex, complex]:
        """Where the curve leaves node a and reaches node b."""
        centres = complex(self.centres[a]), complex(self.centres[b])
        return curves.ends(centres, (complex(self.sizes[a]), complex(self.sizes[b])), controls)

    def trace(self, a: int, b: int, controls: Sequence[complex]) -> Array:
        """Points along the curve from node a to node b."""
        # A curve is mostly checked and then drawn, one right after the other.
        if (key := (a, b, *controls)) not in self._last_trace:
            start, end = self.ends(a, b, controls)
            self._last_trace = {key: curves.trace(start, controls, end, self.cell)}
        return self._last_trace[key]

    def is_clear(self, a: int, b: int, points: Array) -> bool:
        return not self.blocked(a, b, self.cells(points.real, points.imag)).any()

    def touches(self, a: int, b: int, points: Array) -> bool:
        """Whether the points come up to a box other than those of a and b. Margins do not count."""
        points = points[self.blocked(a, b, self.cells(points.real, points.imag))]
        if not len(points):
            return False
        apart, reach = points[:, None] - self.centres, self.sizes / 2 + _TOUCHING * (1 + 1j)
        near = (abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag)
        near[:, [a, b]] = False
        return bool(near.any())

    def in_sight(self, a: Any, b: Any, start: Array, end: Array) -> Flags:
        """Say for each segment whether it keeps out of every box but those of a and b."""
        begin, way = (p.astype(np.complex64)[:, None] for p in (start, end - start))
        longest = min(abs(way).max(initial=0), 8000)
        samples = int(longest / (1.5 * self.cell)) + 2
        t = np.arange(samples, dtype=np.float32) / (samples - 1)
        cells = self.cells(begin.real + way.real * t, begin.imag + way.imag * t)
        return np.asarray(~self.blocked(a, b, cells).any(axis=1))


class DrawnEdges:
    """A raster in which each edge sets a bit of its own, in a band three cells wide.

    A curve crosses an edge where that bit comes on, and runs along it while the bit stays on.
    When there are more edges than bits, they share them, and the counts are estimates.
    """

    def __init__(self, obstacles: Obstacles, dtype: type[np.unsignedinteger]) -> None:
        self.obstacles = obstacles
        self._bits = np.zeros(len(obstacles.owner), dtype=dtype)
        self._masks = dtype(1) << np.arange(8 * self._bits.itemsize, dtype=dtype)
        self._hidden: Any = dtype(0)
        rows = obstacles.shape[1]
        self._band = np.add.outer([-rows, 0, rows], [-1, 0, 1]).ravel()
        self._drawn: dict[int, tuple[int, int, Array]] = {}
        # For each node, where each edge leaves it, as seen from its centre.
        self._ports: list[dict[int, complex]] = [{} for _ in obstacles.centres]

    def add(self, edge: int, a: int, b: int, points: Array) -> None:
        """Draw an edge, in place of any that has this number."""
        if edge in self._drawn:
            self._remove(edge)
        # Where counts are rough anyway, every other point is enough to leave no gap in the band.
        marked = np.append(points[::2], points[-1]) if self._bits.itemsize == 1 else points
        cells = self.obstacles.cells(marked.real, marked.imag)[:, None] + self._band
        self._bits[cells] |= self._masks[edge % len(self._masks)]
        self._drawn[edge] = a, b, cells
        for node, end in ((a, points[0]), (b, points[-1])):
            self._ports[node][edge] = complex(end - self.obstacles.centres[node])

    def add_hidden(self, edge: int, a: int, b: int, points: Array) -> None:
        """An edge that may be shown later: no other should run along it, but any may cross it."""
        if edge < len(self._masks):
            self.add(edge, a, b, points)
            self._hidden |= self._masks[edge]

    def _remove(self, edge: int) -> None:
        a, b, cells = self._drawn.pop(edge)
        self._bits[cells] &= ~self._masks[edge % len(self._masks)]
        del self._ports[a][edge], self._ports[b][edge]

    def met(self, edge: int, cells: Array) -> tuple[Array, Array]:
        """Count for each row of cells the edges it crosses, and the samples that run along one."""
        bits = self._bits.take(cells)
        if edge in self._drawn:
            bits &= ~self._masks[edge % len(self._masks)]
        # Forgiving one sample keeps the ragged side of a band from counting again and again.
        entered = bits[:, 2:] & ~(bits[:, 1:-1] | bits[:, :-2] | self._hidden)
        along = bits[:, _STRETCH:] & bits[:, :-_STRETCH]
        return np.bitwise_count(entered).sum(axis=1), (along != 0).sum(axis=1)

    def confusion(self, edge: int, node: int, ports: Array) -> Array | float:
        """How much the edge would pass for another, if it left the node at each of the ports."""
        taken = np.array([port for other, port in self._ports[node].items() if other != edge])
        if not len(taken):
            return 0.0
        near = np.maximum(1 - abs(ports - taken[:, None]) / _PORT_GAP, 0)
        turn = ports * taken.conj()[:, None]
        return np.asarray((4 * near + (turn.real < _OPPOSITE * abs(turn))).sum(axis=0))


class Edge(NamedTuple):
    """An edge to route, between two nodes. Only the first on a pair may be straight."""

    number: int
    a: int
    b: int
    is_first: bool


class Option(NamedTuple):
    cost: float
    controls: Controls
    # The part of the cost that comes from being hard to tell from another edge.
    confusion: float = 0.0
    crossings: int = 0


class RouteCost:
    """Unless it `is_thorough`, it looks only at the shortest curves, and not at their shapes."""

    def __init__(
        self, traffic: DrawnEdges, bounds: tuple[complex, complex], *, is_thorough: bool
    ) -> None:
        self.obstacles, self._traffic = traffic.obstacles, traffic
        self.bounds, self.is_thorough = bounds, is_thorough
        self.per_crossing = CROSSING

    def straight(self, edge: Edge) -> Option:
        obstacles, (number, a, b, _) = self.obstacles, edge
        points = obstacles.trace(a, b, ())
        cells = obstacles.cells(points.real, points.imag)
        if obstacles.blocked(a, b, cells).any():
            return Option(np.inf, ())
        ports = points[None, [0, -1]] - obstacles.centres[[a, b]]
        crossings, along = self._traffic.met(number, cells[None])
        confusion = _ALONG_PER_PIXEL * obstacles.cell * along + self._confusion(edge, ports)
        cost = self.per_crossing * crossings + confusion
        return Option(float(cost[0]), (), float(confusion[0]), int(crossings[0]))

    def best(self, edge: Edge, options: Array, to_beat: float) -> Option:
        """The cheapest row of control points. If all meet a box, the one that least does."""
        obstacles, (number, a, b, _) = self.obstacles, edge
        count, centres = options.shape[1], obstacles.centres[[a, b]]
        outer = options[:, [0, -1]] - centres
        ports = curves.leave(0, obstacles.sizes[[a, b]], outer)
        polygon = np.empty((len(options), count + 2), dtype=np.complex64)
        polygon[:, 1:-1], polygon[:, :: count + 1] = options, centres + ports
        sides = polygon[:, 1:] - polygon[:, :-1]
        lengths = abs(sides).sum(axis=1)

        def sampled(rows: Array, step: float) -> tuple[Array, Array]:
            longest = min(float(lengths[rows].max()), 8000)
            basis = curves.basis(count, 8 * int(longest / (step * obstacles.cell) / 8 + 1))
            return polygon.real[rows] @ basis, polygon.imag[rows] @ basis

        # A coarse look rules out most options in a crowded picture.
        xs, ys = sampled(np.arange(len(options)), _COARSE)
        hits = obstacles.blocked(a, b, obstacles.cells(xs, ys)).sum(axis=1)
        if hits.min():
            return Option(BLOCKED * float(hits.min()), tuple(options[hits.argmin()].tolist()))
        costs = CURVED + 0.5 * (lengths - abs(sides.sum(axis=1))) + self._straying(xs, ys, centres)
        # A control point inside its own box would turn the edge back on itself.
        costs += OUT_OF_BOUNDS * (abs(outer) < abs(ports) + 8).sum(axis=1)
        confusion = np.zeros(len(options))
        if self.is_thorough:
            confusion += self._confusion(edge, ports)
            costs += confusion + _bending(sides) + _PER_CONTROL * max(count - 2, 0)
        rows = np.flatnonzero((hits == 0) & (costs < to_beat))
        if not len(rows):
            return Option(np.inf, ())
        rows = rows[costs[rows] < costs[rows].min() + OUT_OF_BOUNDS / 2]

        if not self.is_thorough:
            rows = rows[costs[rows].argsort(kind="stable")[:_SHORTLIST]]
        cells = obstacles.cells(*sampled(rows, _FINE))
        crossings, along = self._traffic.met(number, cells)
        costs = costs[rows] + BLOCKED * obstacles.blocked(a, b, cells).sum(axis=1)
        along = _ALONG_PER_PIXEL * along * lengths[rows] / cells.shape[1]
        costs += self.per_crossing * crossings + along
        best = int(costs.argmin())
        controls = tuple(options[rows[best]].tolist())
        mistakable = float(confusion[rows[best]] + along[best])
        return Option(float(costs[best]), controls, mistakable, int(crossings[best]))

    def _confusion(self, edge: Edge, ports: Array) -> Array | float:
        at_a = self._traffic.confusion(edge.number, edge.a, ports[:, 0])
        return _CONFUSION * (at_a + self._traffic.confusion(edge.number, edge.b, ports[:, 1]))

    def _straying(self, xs: Array, ys: Array, centres: Array) -> Array:
        """The cost of leaving the bounds, and of rising above both ends or sinking below them."""
        (low, high), top, bottom = self.bounds, ys.min(axis=1), ys.max(axis=1)
        beyond = np.maximum(low.real - xs.min(axis=1), xs.max(axis=1) - high.real)
        beyond = np.maximum(beyond, np.maximum(low.imag - top, bottom - high.imag))
        overshoot = np.maximum(centres.imag.min() - top, bottom - centres.imag.max()) - 2
        if centres[0].imag == centres[1].imag:  # it can only bow up or down
            overshoot -= 40
        costs = _OVERSHOOT_PER_PIXEL * np.maximum(overshoot, 0)
        return np.asarray(costs + np.where(beyond > 0, OUT_OF_BOUNDS + 10 * beyond, 0))


def _bending(sides: Array) -> Array:
    """The cost of a control polygon's turns. Sharp ones, and turning back, are the worst."""
    turns = np.angle(sides[:, 1:] * sides[:, :-1].conj())
    total, lengths = abs(turns).sum(axis=1), abs(sides)
    wiggle = total - abs(turns.sum(axis=1))
    # The shorter side next to a turn sets the radius that it is rounded with.
    sharpness = turns**2 * _SHARP_RADIUS / (np.minimum(lengths[:, 1:], lengths[:, :-1]) + 5)
    costs = _PER_RADIAN * (total / 2 + (turns**4 + sharpness).sum(axis=1))
    return np.asarray(costs + _WIGGLE_PER_RADIAN * wiggle)
