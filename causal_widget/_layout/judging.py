"""What a curve costs among the boxes and the other edges, in pixels of extra length."""

from typing import NamedTuple

import numpy as np

from .._base.types import Array
from . import curves
from .traffic import Traffic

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


class Judge:
    """Unless it `is_thorough`, it looks only at the shortest curves, and not at their shapes."""

    def __init__(
        self, traffic: Traffic, bounds: tuple[complex, complex], *, is_thorough: bool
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
