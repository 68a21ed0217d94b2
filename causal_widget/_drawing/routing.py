"""Curves that go around nodes whose positions are fixed.

In a causal graph an edge through a node reads as a chain that is not there. Graphviz can route
around pinned nodes too (nop2), but takes seconds at 200 nodes, and its cubic splines are not what
cytoscape draws. So each edge tries a straight line, then a fan of arcs, then a shortest path
around box corners, each time checking the drawn curve against a raster of the boxes.
"""

from functools import cache, cached_property
from typing import Any

import numpy as np

from .._base.types import Array, Flags
from . import curves

_MARGIN = 9
_CELL = 4.0
_MOST_CELLS_ACROSS = 2000
_PADDING = 300
_SHARED = -1  # in the margins of two boxes
_NEAREST_CORNERS = 20


def _fan() -> tuple[Array, Array]:
    """The arcs to try, as two control points each: how far along the edge, and how far aside."""
    offsets = [sign * d for d in (12, 22, 34, 48, 64, 84, 110, 145, 190, 250) for sign in (1, -1)]
    shapes = [(0.3, 0.7, 1, 1), (0.08, 0.92, 1, 1), (0.2, 0.6, 1, 0.3), (0.4, 0.8, 0.3, 1)]
    rows = [(s, t, p * d, q * d) for s, t, p, q in shapes for d in offsets]
    rows += [(0.25, 0.75, d, -d) for d in offsets[2:14]]
    table = np.array(rows)
    return table[:, :2], table[:, 2:]


_ALONG, _ASIDE = _fan()
# Gentle, even arcs look best; boxy and S-shaped ones are for when they are needed.
_BEND = abs(_ASIDE).max(axis=1)
_UGLINESS = 0.35 * _BEND + 0.15 * abs(_ASIDE[:, 0] - _ASIDE[:, 1]) + 12 * (_ALONG[:, 0] < 0.1)


@cache
def _basis(samples: int) -> Array:
    """The weights of start, two control points and end, at each sample along an arc."""
    t = np.linspace(0, 1, samples // 2)
    a, c, b = (1 - t) ** 2, 2 * t * (1 - t), t**2
    first = np.array([a, c + b / 2, b / 2, 0 * t])
    return np.hstack([first, first[::-1, ::-1]]).astype(np.float32)


class Router:
    """Routes edges one by one, steering each away from those before it."""

    def __init__(self, centres: Array, sizes: Array) -> None:
        self.centres, self.sizes = centres, sizes
        low, high = centres - sizes / 2, centres + sizes / 2
        self.origin = complex(low.real.min() - _PADDING, low.imag.min() - _PADDING)
        extent = complex(high.real.max(), high.imag.max()) + _PADDING * (1 + 1j) - self.origin
        self.cell = max(_CELL, max(extent.real, extent.imag) / _MOST_CELLS_ACROSS)
        self.shape = int(extent.real / self.cell) + 2, int(extent.imag / self.cell) + 2
        owner = np.zeros(self.shape, dtype=np.int16)
        margin = _MARGIN * (1 + 1j)
        starts, stops = ((p - self.origin) / self.cell for p in (low - margin, high + margin))
        for node, (a, b) in enumerate(zip(starts.tolist(), stops.tolist(), strict=True), 1):
            area = owner[round(a.real) : round(b.real), round(a.imag) : round(b.imag)]
            area[:] = np.where(area == 0, node, _SHARED)
        self.owner = owner.ravel()
        # Arcs keep to the room that a view fitted to the nodes has anyway.
        spare = max(30.0, (0.6 * (extent.imag - 2 * _PADDING) - (extent.real - 2 * _PADDING)) / 2)
        x, y = (max(1, int((_PADDING - room) / self.cell)) for room in (spare, 10))
        frame = np.zeros(self.shape, dtype=bool)
        frame[x:-x, y:-y] = True
        self.frame = frame.ravel()
        self.traffic = np.zeros(len(self.owner), dtype=bool)
        self.around = np.add.outer([-self.shape[1], 0, self.shape[1]], [-1, 0, 1]).ravel()
        self.visits: dict[int, int] = {}
        self.paths_from: dict[int, Array] = {}

    def trace(self, a: int, b: int, controls: list[complex]) -> Array:
        centres = complex(self.centres[a]), complex(self.centres[b])
        sizes = complex(self.sizes[a]), complex(self.sizes[b])
        start, end = curves.ends(centres, sizes, controls)
        return curves.trace(start, controls, end, self.cell)

    def is_clear(self, a: int, b: int, points: Array) -> bool:
        return not self._blocked(a, b, self._cells(points.real, points.imag)).any()

    def occupy(self, points: Array) -> None:
        self.traffic[self._cells(points.real, points.imag)[:, None] + self.around] = True

    def route(self, a: int, b: int, *, may_be_straight: bool) -> tuple[list[complex], Array]:
        """The control points of a new edge from node a to node b, and points along it."""
        straight = self.trace(a, b, [])
        cells = self._cells(straight.real, straight.imag)
        cost = np.inf
        if may_be_straight and not self._blocked(a, b, cells).any():
            cost = self._overlap(cells)
            if cost <= 12 + 0.08 * len(cells) * self.cell:
                return [], straight
        if self.centres[a] == self.centres[b]:
            return [], straight
        controls, arc_cost, is_clear = self._best_arc(a, b, 0 if may_be_straight else 20)
        if cost < np.inf and (cost <= arc_cost or not is_clear):
            return [], straight
        if not is_clear and (found := self._around_corners(a, b)):
            return found
        return controls, self.trace(a, b, controls)

    def _cells(self, x: Array, y: Array) -> Array:
        column = ((x - self.origin.real) / self.cell).astype(np.int32)
        row = ((y - self.origin.imag) / self.cell).astype(np.int32)
        for index, size in zip((column, row), self.shape, strict=True):
            np.minimum(np.maximum(index, 1, out=index), size - 2, out=index)
        cells: Array = column * self.shape[1] + row
        return cells

    def _blocked(self, a: Any, b: Any, cells: Array) -> Flags:
        owner = self.owner.take(cells)
        blocked: Flags = (owner != 0) & (owner != a + 1) & (owner != b + 1)
        return blocked

    def _overlap(self, cells: Array) -> Any:
        """Roughly the length that runs along other edges. A crossing is too short to count much."""
        busy = self.traffic.take(cells)
        along = busy[..., :-6] & busy[..., 3:-3] & busy[..., 6:]
        return self.cell * (along.sum(axis=-1) + 0.12 * busy.sum(axis=-1))

    def _best_arc(self, a: int, b: int, least_bend: int) -> tuple[list[complex], float, bool]:
        start, way = self.centres[a], self.centres[b] - self.centres[a]
        near, far = curves.ends((start, self.centres[b]), (self.sizes[a], self.sizes[b]), [])
        controls = near + (far - near) * _ALONG + 1j * _ASIDE * way / abs(way)
        first = curves.leave(start, self.sizes[a], controls[:, 0])
        last = curves.leave(self.centres[b], self.sizes[b], controls[:, 1])
        polygon = np.column_stack([first, controls, last]).astype(np.complex64)
        # A control point inside its own box would turn the edge back on itself.
        inside = (abs(controls[:, 0] - start) < abs(first - start) + 6) | (
            abs(controls[:, 1] - self.centres[b]) < abs(last - self.centres[b]) + 6
        )

        def cells(rows: Array, step: float) -> Array:
            basis = _basis(8 * int(min(abs(way) + 200, 8000) / step / 8 + 1))
            return self._cells(polygon[rows].real @ basis, polygon[rows].imag @ basis)

        # A coarse look rules out most arcs in a crowded picture.
        unfit = inside | (least_bend > _BEND)
        rows = np.flatnonzero(~unfit) if not unfit.all() else np.arange(len(unfit))
        hits = self._blocked(a, b, cells(rows, 6 * self.cell)).sum(axis=1)
        rows = rows[hits == hits.min()]
        fine = cells(rows, self.cell)
        hits = self._blocked(a, b, fine).sum(axis=1)
        costs = _UGLINESS[rows] + self._overlap(fine) + 2 * (~self.frame.take(fine)).sum(axis=1)
        best = int((costs + 1e6 * hits).argmin())
        return controls[rows[best]].tolist(), float(costs[best]), not hits[best]

    @cached_property
    def _waypoints(self) -> tuple[Array, Any]:
        """The centres twice (to leave, to arrive) and the box corners, and the clear steps."""
        from scipy.sparse import csr_matrix

        count = len(self.centres)
        half = self.sizes / 2 + (_MARGIN + self.cell * 0.75) * (1 + 1j)
        corners = np.concatenate(
            [self.centres + h for h in (half, -half, half.conj(), -half.conj())]
        )
        corners = corners[self.owner[self._cells(corners.real, corners.imag)] == 0]
        points = np.concatenate([self.centres, corners])
        nearest = min(_NEAREST_CORNERS, len(corners))
        apart = abs(points.astype(np.complex64)[:, None] - corners.astype(np.complex64))
        near = np.argpartition(apart, nearest - 1, axis=1)[:, :nearest] if nearest else apart
        source = np.repeat(np.arange(len(points)), nearest)
        target = near.ravel().astype(np.int64) + count
        node = np.where(source < count, source, -1)[:, None]
        clear = (source != target) & self._in_sight(node, node, points[source], points[target])
        source, target = source[clear], target[clear]
        length = abs(points[source] - points[target]) + 6  # fewer turns are worth a few pixels
        # Paths may end at a centre, but never pass through one.
        back = np.where(source < count, source + len(points), source)
        steps = np.concatenate([source, target]), np.concatenate([target, back])
        size = len(points) + count
        _, once = np.unique(steps[0] * size + steps[1], return_index=True)
        graph = csr_matrix(
            (np.tile(length, 2)[once], (steps[0][once], steps[1][once])), (size, size)
        )
        return np.concatenate([points, self.centres]), graph

    def _in_sight(self, a: Any, b: Any, start: Any, end: Array) -> Flags:
        """For each segment, whether it keeps out of every box but those of a and b."""
        way = (end - start).astype(np.complex64)[:, None]
        begin = np.asarray(start, dtype=np.complex64).reshape(-1, 1)
        samples = int(min(abs(way).max(initial=0), 400 if len(way) > 500 else 8000) / self.cell) + 2
        t = np.arange(samples, dtype=np.float32) / (samples - 1)
        cells = self._cells(begin.real + way.real * t, begin.imag + way.imag * t)
        return np.asarray(~self._blocked(a, b, cells).any(axis=1))

    def _around_corners(self, a: int, b: int) -> tuple[list[complex], Array] | None:
        from scipy.sparse.csgraph import dijkstra

        points, graph = self._waypoints
        if a not in self.paths_from:
            self.paths_from[a] = dijkstra(graph, indices=[a], return_predecessors=True)[1][0]
        path = [len(points) - len(self.centres) + b]
        while path[-1] != a:
            path.append(int(self.paths_from[a][path[-1]]))
            if path[-1] < 0:
                return None
        path.reverse()
        turns, here = [a], 0
        while here < len(path) - 1:  # skip to the farthest waypoint in sight
            seen = self._in_sight(a, b, points[path[here]], points[path[here + 1 : here + 9]])
            here += 1 + int(np.flatnonzero(seen).max(initial=0))
            turns.append(path[here])
        visits = [self.visits.get(turn, 0) for turn in turns]
        self.visits.update((turn, count + 1) for turn, count in zip(turns, visits, strict=True))
        polyline = points[turns].tolist()
        for radius, spread in ((36, 1), (14, 1), (8, 0)):
            controls = _rounded(polyline, radius, [spread * (2 + 3 * (v % 3)) for v in visits])
            traced = self.trace(a, b, controls)
            if self.is_clear(a, b, traced):
                break
        return controls, traced


def _rounded(polyline: list[complex], radius: float, spreads: list[int]) -> list[complex]:
    """Control points that follow a polyline, each turn rounded and moved outwards by its spread."""
    controls: list[complex] = []
    for before, turn, after, spread in zip(
        polyline, polyline[1:], polyline[2:], spreads[1:], strict=False
    ):
        back, forth = before - turn, after - turn
        if not (back and forth):
            continue
        inward = back / abs(back) + forth / abs(forth)
        if abs(inward) > 0.01:
            turn -= spread * inward / abs(inward)
        reach = [way * min(radius / abs(way), 0.4) for way in (back, forth)]
        # Next to a node the first control point is the turn itself, which is outside the box.
        controls += [turn + reach[0]] if controls or abs(back) > 150 else []
        controls += [turn]
        controls += [turn + reach[1]] if after != polyline[-1] or abs(forth) > 150 else []
    return controls
