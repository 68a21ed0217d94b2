"""Curves that go around nodes whose positions are fixed.

In a causal graph an edge through a node reads as a chain that is not there. Graphviz can route
around pinned nodes too (nop2), but takes seconds at 200 nodes, and its cubic splines are not what
cytoscape draws. So each edge follows its guide or a straight line, else the best of a fan of arcs,
else a short path around box corners. In a small graph each then tries again, seeing all the others.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from heapq import heappop, heappush

import numpy as np

from .._base.types import Array
from . import curves
from .route_costs import (
    BLOCKED,
    CROSSING,
    CURVED,
    MARGIN,
    OUT_OF_BOUNDS,
    Controls,
    DrawnEdges,
    Edge,
    Obstacles,
    Option,
    RouteCost,
)

_NUDGES = 36
# Curves that cross over in the gap between two rows, as parts of the way across + i·down.
_STEPS = np.array([[a + 0.5j, b + 0.5j] for a in (0.0, 0.15, 0.3) for b in (1.0, 0.85, 0.7)])


_SAMPLES = 32
_TOLERANCE = 7


_NEAREST_CORNERS = 14
_LONGEST_STEP = 300
_LOOK_AHEAD = 4
# Costs in pixels: of one more turn, and of a corner for each edge that already passes it.
_TURN, _CROWDING = 6, 10
# Overrating the way still to go finds a good path after a few steps, not the best after many.
_HASTE = 1.5


_MOST_REVISED_EDGES = 170
# What a crossing costs in each turn of revision. An edge that is still mistakable in a late turn
# may pay for its way out with crossings.
_PER_CROSSING = (CROSSING, 170, 100, 50)
# So many edges that were drafted from arcs have time to try the arcs again.
_FEW = 16
# An edge whose confusion costs less than this can be told from the others.
_TOLERATED = 130


def _fan() -> tuple[Array, Array]:
    """Two control points each, along the edge + i·aside from it, and how far each arc bends."""
    sizes = (6, 13, 22, 34, 48, 64, 84, 110, 145, 190, 250)
    bends = [sign * size for size in sizes for sign in (1.0, -1.0)]
    rows = [(0.3, 0.7, d, d) for d in bends] + [(0.08, 0.92, d, d) for d in bends[2:]]
    rows += [(0.2, 0.6, d, d / 2) for d in bends[2:]] + [(0.4, 0.8, d / 2, d) for d in bends[2:]]
    rows += [(0.25, 0.75, d, -d) for d in bends[4:14]]
    table = np.array(rows)
    return table[:, :2] + 1j * table[:, 2:], abs(table[:, 2:]).max(axis=1)


_FAN, _BEND = _fan()


def arcs(start: complex, end: complex, least_bend: float) -> Array:
    """A fan of curves between two points, which bend no farther than their length warrants."""
    way = end - start
    fan = _FAN[(least_bend < _BEND) & (40 + 0.6 * abs(way) > _BEND)]
    fan = way * fan.real + 1j * way / max(abs(way), 1e-9) * fan.imag
    if abs(way.real) > 2 * abs(way.imag) > 20:
        fan = np.vstack([fan, way.real * _STEPS.real + 1j * way.imag * _STEPS.imag])
    return np.asarray(np.rint(start + fan))


def nudged(controls: Sequence[complex], turn: int) -> Array:
    """The curve itself, then curves near it. Each turn gives others."""
    return np.asarray(np.rint(np.array(controls) + _nudges(len(controls), turn)))


@cache
def _nudges(count: int, turn: int) -> Array:
    """Smooth moves: none, then of either end, of the whole, or of one end against the other."""
    x, y = np.random.default_rng(turn).standard_normal((2, _NUDGES, 1))
    t = np.linspace(0, 1, count)
    shapes = np.tile([(1 - t) ** 3, t**3, np.ones(count), 1 - 2 * t], (_NUDGES // 4, 1))
    sizes = np.append(0, np.geomspace(4, 50, _NUDGES - 1))
    return np.asarray((x + 1j * y) * sizes[:, None] * shapes)


def smoothed(start: complex, controls: Sequence[complex], end: complex) -> tuple[complex, ...]:
    """The fewest control points that stay near the curve and leave both ends in its directions."""
    if len(controls) <= 2:
        return tuple(controls)
    points = curves.trace(start, controls, end, 5)
    run = np.append(0, np.cumsum(abs(np.diff(points))))
    leaving, arriving = controls[0] - start, controls[-1] - end
    for count in range(2, min(len(controls), 5)):
        weights = curves.basis(count, _SAMPLES).astype(float)
        fixed = start * weights[:2].sum(axis=0) + end * weights[-2:].sum(axis=0)
        # The outer control points slide along their lines, and the inner ones are free.
        free = np.vstack(
            [leaving * weights[1], arriving * weights[-2], weights[2:-2], 1j * weights[2:-2]]
        )
        solver = np.linalg.solve((free @ free.conj().T).real, free)
        target = np.interp(np.linspace(0, run[-1], _SAMPLES), run, points)
        for _ in range(3):
            amounts = (solver @ (target - fixed).conj()).real
            fitted = fixed + amounts @ free
            target = points[abs(fitted[:, None] - points).argmin(axis=1)]
        outer = amounts[:2] * [leaving, arriving]
        is_close = abs(fitted - target).max() < _TOLERANCE
        if is_close and (amounts[:2] > 0).all() and abs(outer).min() > 10:
            inner = amounts[2:count] + 1j * amounts[count:]
            return tuple(np.rint([start + outer[0], *inner, end + outer[1]]).tolist())
    return tuple(controls)


class Detours:
    """The waypoints are the nodes' centres, then the corners of their margins."""

    def __init__(self, obstacles: Obstacles) -> None:
        self.obstacles, centres = obstacles, obstacles.centres
        half = obstacles.sizes / 2 + (MARGIN + obstacles.cell * 0.75) * (1 + 1j)
        corners = np.concatenate([centres + h for h in (half, -half, half.conj(), -half.conj())])
        corners = corners[obstacles.owner[obstacles.cells(corners.real, corners.imag)] == 0]
        self.points = points = np.concatenate([centres, corners])
        self.places: list[complex] = points.tolist()
        self.visits, self.tolls = [0] * len(points), [0] * len(points)
        self.steps: list[dict[int, float]] = [{} for _ in points]
        nearest = min(_NEAREST_CORNERS, len(corners))
        if not nearest:
            return
        x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
        apart = (x[:, None] - x[len(centres) :]) ** 2 + (y[:, None] - y[len(centres) :]) ** 2
        source = np.repeat(np.arange(len(points)), nearest)
        target = np.argpartition(apart, nearest - 1, axis=1)[:, :nearest].ravel() + len(centres)
        near = abs(points[source] - points[target]) < _LONGEST_STEP
        # Most steps are found from both ends.
        low, high = np.minimum(source, target)[near], np.maximum(source, target)[near]
        self._link(*np.divmod(np.unique(low * len(points) + high), len(points)))

    def _link(self, source: Array, target: Array) -> None:
        """Add the steps, from waypoints to corners, that meet no box."""
        obstacles, points = self.obstacles, self.points
        node = np.where(source < len(obstacles.centres), source, -1)[:, None]
        clear = (source != target) & obstacles.in_sight(node, node, points[source], points[target])
        source, target = source[clear], target[clear]
        lengths = abs(points[source] - points[target]) + _TURN
        for a, b, length in zip(source.tolist(), target.tolist(), lengths.tolist(), strict=True):
            self.steps[a][b] = self.steps[b][a] = length

    def route(self, a: int, b: int) -> list[complex] | None:
        path = self._search(a, b)
        if path is None:  # the ends lie in clusters that no short step joins
            corners = np.arange(len(self.obstacles.centres), len(self.points))
            for end in (a, b):
                for start in (end, *list(self.steps[end])[:4]):
                    self._link(np.full(len(corners), start), corners)
            path = self._search(a, b)
        if path is None:
            return None
        turns = self._straightened(path)
        polyline = [self.places[turn] for turn in turns]
        spreads = [2 + 3 * (self.visits[turn] % 4) for turn in turns]
        for corner in path[1:-1]:
            self.visits[corner] += 1
            self.tolls[corner] = _CROWDING * min(self.visits[corner], 3)
        for radius, outwards in ((30, spreads), (14, spreads), (8, [0] * len(turns))):
            controls = _rounded(polyline, radius, outwards)
            if not self.obstacles.touches(a, b, self.obstacles.trace(a, b, controls)):
                return controls
        # A doubled control point is a sharp corner, so this follows the path exactly.
        return [self.places[waypoint] for waypoint in path[1:-1] for _ in range(2)]

    def _search(self, a: int, b: int) -> list[int] | None:
        """A* from one centre to another, through corners only."""
        places, tolls, goal = self.places, self.tolls, self.places[b]
        corners_from = len(self.obstacles.centres)
        came_from: dict[int, int] = {}
        cheapest = [np.inf] * len(places)
        frontier = [(0.0, 0.0, a, a)]
        while frontier and b not in came_from:
            _, cost, here, before = heappop(frontier)
            if here in came_from:
                continue
            came_from[here], cheapest[here] = before, 0
            for there, length in self.steps[here].items():
                so_far = cost + length + tolls[there]
                if so_far < cheapest[there] and (there >= corners_from or there == b):
                    cheapest[there] = so_far
                    guess = so_far + _HASTE * abs(places[there] - goal)
                    heappush(frontier, (guess, so_far, there, here))
        if b not in came_from:
            return None
        path = [b]
        while path[-1] != a:
            path.append(came_from[path[-1]])
        return path[::-1]

    def _straightened(self, path: list[int]) -> list[int]:
        """The path without the waypoints that can be seen past."""
        last = len(path) - 1
        ahead = np.minimum(np.arange(last)[:, None] + np.arange(1, _LOOK_AHEAD + 1), last)
        points = self.points[path]
        starts = points[:-1].repeat(_LOOK_AHEAD)
        seen = self.obstacles.in_sight(path[0], path[-1], starts, points[ahead.ravel()])
        farthest = np.where(seen.reshape(ahead.shape), ahead, ahead[:, :1]).max(axis=1).tolist()
        kept = [0]
        while kept[-1] < last:
            kept.append(farthest[kept[-1]])
        return [path[i] for i in kept]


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
        # A curve strays from a turn by an eighth of this, unless nearer points hold it.
        if abs(inward) * max(abs(back), abs(forth)) < 2 * radius:
            controls.append(turn)
            continue
        # Next to a node the control point is the turn itself, which lies outside the box.
        holds = (controls or abs(back) > 150, after != polyline[-1] or abs(forth) > 150)
        for way, is_held in zip((back, forth), holds, strict=True):
            controls.append(turn + way * min(radius / 2 / abs(way), 0.3) if is_held else turn)
        if controls[-1] == controls[-2]:
            controls.pop()
    return controls


class Router:
    """Routes edges within bounds, steering each clear of the boxes and of the other edges."""

    def __init__(self, obstacles: Obstacles, bounds: tuple[complex, complex], edges: int) -> None:
        self.obstacles, self.is_thorough = obstacles, edges <= _MOST_REVISED_EDGES
        self.traffic = DrawnEdges(obstacles, np.uint64 if self.is_thorough else np.uint8)
        self._judge = RouteCost(self.traffic, bounds, is_thorough=self.is_thorough)
        self._routes: dict[Edge, Controls] = {}

    @cached_property
    def _detours(self) -> Detours:
        return Detours(self.obstacles)

    def routes(self, wanted: Mapping[Edge, Controls]) -> tuple[list[Controls], float]:
        """The control points of each new edge, given any guide for it, and the cost of them all.

        Earlier edges choose first.
        """
        centres = self.obstacles.centres
        edges = [edge for edge in wanted if centres[edge.a] != centres[edge.b]]
        for edge in edges if self.is_thorough else ():
            if (obvious := self._obvious(edge, wanted[edge])) is not None:
                self._draw(edge, obvious)
        drafts = [edge for edge in edges if edge not in self._routes]
        for edge in drafts:
            self._draw(edge, self._drafted(edge))
        cost = self._revise(edges, set(drafts)) if self.is_thorough else 0.0
        return [self._routes.get(edge, ()) for edge in wanted], cost

    def _draw(self, edge: Edge, controls: Controls) -> None:
        if self._routes.get(edge) != controls:
            self._routes[edge] = controls
            self.traffic.add(edge.number, edge.a, edge.b, self._trace(edge, controls))

    def _revise(self, edges: list[Edge], drafts: set[Edge]) -> float:
        """Let each edge try again, and go on while it can be mistaken for another."""
        costs: dict[Edge, float] = {}
        unsettled = edges[::-1]
        for turn, per_crossing in enumerate(_PER_CROSSING):
            self._judge.per_crossing = per_crossing
            for edge in unsettled.copy():
                # A draft has only just tried the arcs, so it waits a turn to try them again.
                before, is_draft = self._routes[edge], edge in drafts
                best = self._revised(edge, before, turn, afresh=turn == int(is_draft))
                has_hope = len(drafts) <= _FEW if is_draft else best.controls != before
                if best.cost < CURVED or ((turn or not has_hope) and best.confusion < _TOLERATED):
                    unsettled.remove(edge)
                self._draw(edge, best.controls)
                # Between two placements, crossings count once more.
                costs[edge] = min(best.cost, OUT_OF_BOUNDS) + CROSSING * best.crossings
        # A guide can be blocked, and the judge's samples can step over the corner of a box.
        for edge in edges:
            touches = self.obstacles.touches(edge.a, edge.b, self._trace(edge, self._routes[edge]))
            if touches and (found := self._detours.route(edge.a, edge.b)):
                self._draw(edge, tuple(found))
        return sum(costs.values())

    def _obvious(self, edge: Edge, guide: Controls) -> Controls | None:
        """The edge's guide, or else the straight line if that is clear."""
        if guide:
            start, end = self.obstacles.ends(edge.a, edge.b, guide)
            smooth = smoothed(start, guide, end)
            return smooth if self._is_clear(edge, smooth) else guide
        return () if edge.is_first and self._is_clear(edge, ()) else None

    def _drafted(self, edge: Edge) -> Controls:
        best = Option(np.inf, ())
        if edge.is_first and not self.is_thorough:
            best = self._judge.straight(edge)
            # The longer a line in a large graph, the more of it may lie near others.
            length = abs(self.obstacles.centres[edge.a] - self.obstacles.centres[edge.b])
            if best.cost < BLOCKED and best.confusion < _TOLERATED + length:
                return ()
        best = self._better(edge, best, self._arcs(edge))
        if best.cost >= OUT_OF_BOUNDS and self.is_thorough and best.controls:
            best = self._better(edge, best, nudged(best.controls, 0))
        if best.cost >= BLOCKED and (found := self._detours.route(edge.a, edge.b)):
            return tuple(found)
        return best.controls

    def _revised(self, edge: Edge, controls: Controls, turn: int, *, afresh: bool) -> Option:
        """The best of the straight line, curves near the present one, and if `afresh` the arcs."""
        best = self._judge.straight(edge) if edge.is_first else Option(np.inf, ())
        if best.cost < CURVED:
            return best
        batches = [self._arcs(edge)] if afresh or not controls else []
        if len(controls) == 2:  # as many as an arc has, so one batch will do
            batches = [np.vstack([nudged(controls, turn), *batches])]
        elif controls:
            batches.append(nudged(controls, turn))
        for options in batches:
            best = self._better(edge, best, options)
        return best if best.cost < BLOCKED else Option(BLOCKED, controls)

    def _better(self, edge: Edge, best: Option, options: Array) -> Option:
        other = self._judge.best(edge, options, best.cost)
        return other if other.cost < best.cost else best

    def _arcs(self, edge: Edge) -> Array:
        options = arcs(*self.obstacles.ends(edge.a, edge.b, ()), 0 if edge.is_first else 10)
        # A large graph tries every other bend, to either side.
        return options if self.is_thorough else options[np.arange(len(options)) % 4 > 1]

    def _trace(self, edge: Edge, controls: Controls) -> Array:
        return self.obstacles.trace(edge.a, edge.b, controls)

    def _is_clear(self, edge: Edge, controls: Controls) -> bool:
        return self.obstacles.is_clear(edge.a, edge.b, self._trace(edge, controls))
