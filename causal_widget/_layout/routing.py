"""Curves that go around nodes whose positions are fixed.

In a causal graph an edge through a node reads as a chain that is not there. Graphviz can route
around pinned nodes too (nop2), but takes seconds at 200 nodes, and its cubic splines are not what
cytoscape draws. So each edge tries a straight line, then a fan of arcs, then a shortest path
around box corners, each time checking the drawn curve against a raster of the boxes.
"""

from functools import cache, cached_property

import numpy as np

from .._base.types import Array
from . import curves
from .detours import Detours
from .obstacles import Obstacles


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

    def __init__(self, obstacles: Obstacles) -> None:
        self.obstacles = obstacles

    @cached_property
    def _detours(self) -> Detours:
        return Detours(self.obstacles)

    def route(self, a: int, b: int, *, may_be_straight: bool) -> tuple[list[complex], Array]:
        """The control points of a new edge from node a to node b, and points along it."""
        obstacles = self.obstacles
        straight = obstacles.trace(a, b, [])
        cells = obstacles.cells(straight.real, straight.imag)
        cost = np.inf
        if may_be_straight and not obstacles.blocked(a, b, cells).any():
            cost = obstacles.overlap(cells)
        if cost <= 12 + 0.08 * len(cells) * obstacles.cell or (
            obstacles.centres[a] == obstacles.centres[b]
        ):
            return [], straight
        controls, arc_cost = self._best_arc(a, b, 0 if may_be_straight else 20)
        if cost < np.inf and cost <= arc_cost:
            return [], straight
        if arc_cost == np.inf and (found := self._detours.route(a, b)):
            return found
        return controls, obstacles.trace(a, b, controls)

    def _best_arc(self, a: int, b: int, least_bend: int) -> tuple[list[complex], float]:
        """The best arc and its cost, which is infinite if even that one meets a node."""
        obstacles = self.obstacles
        start, end = complex(obstacles.centres[a]), complex(obstacles.centres[b])
        sizes = complex(obstacles.sizes[a]), complex(obstacles.sizes[b])
        near, far = curves.ends((start, end), sizes, [])
        length = abs(end - start)
        polygon = np.empty((len(_ALONG), 4), dtype=complex)
        polygon[:, 1:3] = near + (far - near) * _ALONG + 1j * (end - start) / length * _ASIDE
        unfit = least_bend > _BEND
        for centre, size, outer, inner in ((start, sizes[0], 0, 1), (end, sizes[1], 3, 2)):
            polygon[:, outer] = curves.leave(centre, size, polygon[:, inner])
            # A control point inside its own box would turn the edge back on itself.
            unfit |= abs(polygon[:, inner] - centre) < abs(polygon[:, outer] - centre) + 6
        x, y = polygon.real.astype(np.float32), polygon.imag.astype(np.float32)

        def cells(rows: Array, step: float) -> Array:
            basis = _basis(8 * int(min(length + 200, 8000) / step / 8 + 1))
            return obstacles.cells(x[rows] @ basis, y[rows] @ basis)

        # A coarse look rules out most arcs in a crowded picture.
        rows = np.flatnonzero(~unfit) if not unfit.all() else np.arange(len(unfit))
        hits = obstacles.blocked(a, b, cells(rows, 6 * obstacles.cell)).sum(axis=1)
        if hits.min():
            return polygon[rows[hits.argmin()], 1:3].tolist(), np.inf
        rows = rows[hits == 0]
        fine = cells(rows, obstacles.cell)
        hits = obstacles.blocked(a, b, fine).sum(axis=1)
        costs = _UGLINESS[rows] + obstacles.overlap(fine) + 2 * obstacles.outside[fine].sum(axis=1)
        best = int((costs + 1e6 * hits).argmin())
        return polygon[rows[best], 1:3].tolist(), np.inf if hits[best] else float(costs[best])
