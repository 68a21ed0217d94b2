"""For an edge that no simple arc can carry: a short path around the corners of the boxes."""

from heapq import heappop, heappush

import numpy as np

from .._base.types import Array
from .obstacles import MARGIN, Obstacles

_NEAREST_CORNERS = 14
_LONGEST_STEP = 300
_LOOK_AHEAD = 4
# Costs in pixels: of one more turn, and of a corner for each edge that already passes it.
_TURN, _CROWDING = 6, 10
# Overrating the way still to go finds a good path after a few steps, not the best after many.
_HASTE = 1.5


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
        """Control points from node a to node b."""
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
