"""Positions and curves by node name, kept from one scene to the next so that the eye can follow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .._base.types import Array
from . import curves, placement
from .labels import box
from .obstacles import Obstacles
from .placement import Link
from .routing import Router

# Two names in order, and which of the edges between them.
Lane = tuple[str, str, int]

_LOOP_ROOM = 56


@dataclass(frozen=True)
class Layout:
    """A plain value: each method returns another. Points are complex numbers, x + iy."""

    centres: Mapping[str, complex] = field(default_factory=dict)
    # Where the user put nodes. They go back there even after a window has left them out.
    dragged: Mapping[str, complex] = field(default_factory=dict)
    # Each lane's control points, from its first node to its second.
    routes: Mapping[Lane, tuple[complex, ...]] = field(default_factory=dict)
    # The nodes last shown together: they overlap nothing.
    settled: frozenset[str] = frozenset()
    # Whether a node has moved since the routes were last checked against the boxes.
    disturbed: bool = False
    # The width + i·height, in pixels, of the view that a fresh layout is shaped for.
    frame: complex = placement.FRAME

    def with_dragged(self, name: str, centre: complex) -> Layout:
        if name not in self.centres:
            return self
        return replace(self._moved({name: centre}), dragged={**self.dragged, name: centre})

    def arranged(
        self, names: Sequence[str], links: Sequence[Link], lanes: Sequence[Lane], *, window: bool
    ) -> Layout:
        """With a place for each node and a route for each lane, changing as little as it can.

        A `window` on a large graph keeps no places for other nodes.
        """
        layout = self
        if window:
            layout = replace(self, centres={n: self.centres[n] for n in names if n in self.centres})
        if not all(name in layout.centres and name in layout.settled for name in names):
            layout = replace(layout._placed(names, links), disturbed=True)
        layout = layout._routed(names, [lane for lane in lanes if lane[0] != lane[1]])
        layout = replace(layout, settled=frozenset(names), disturbed=False)
        return self if layout == self else layout

    def controls(self, lane: Lane) -> Sequence[complex]:
        """The control points of a lane that has been arranged."""
        a, b, number = lane
        return curves.loop(self.centres[a], size(a), number) if a == b else self.routes[lane]

    def zoom(self, names: Sequence[str]) -> float:
        """How large these nodes come out, when they are fitted to the frame."""
        centres = np.array([self.centres[name] for name in names])
        return placement.zoom(centres, np.array(list(map(size, names))), self.frame)

    def _moved(self, centres: Mapping[str, complex]) -> Layout:
        """With these nodes elsewhere, and without the routes that led to their old places."""
        routes = {
            lane: controls
            for lane, controls in self.routes.items()
            if lane[0] not in centres and lane[1] not in centres
        }
        return replace(self, centres={**self.centres, **centres}, routes=routes, disturbed=True)

    def _placed(self, names: Sequence[str], links: Sequence[Link]) -> Layout:
        sizes = np.array([size(name) for name in names], dtype=complex)
        for a in {a for a, b, _ in links if a == b}:
            sizes[a] += _LOOP_ROOM
        if sum(name not in self.centres for name in names) <= 0.75 * len(names):
            return self._with_room(names, sizes, links, self.settled.intersection(names))
        proper = [link for link in links if link[0] != link[1]]
        fresh = dict(zip(names, placement.place(sizes, proper, self.frame).tolist(), strict=True))
        pinned = {name: self.dragged[name] for name in names if name in self.dragged}
        layout = replace(self, centres={**self.centres, **fresh, **pinned}, routes={})
        return layout._with_room(names, sizes, links, frozenset(pinned))

    def _with_room(
        self, names: Sequence[str], sizes: Array, links: Sequence[Link], fixed: frozenset[str]
    ) -> Layout:
        """Keep `fixed` where they are, and put the others where they overlap nothing."""
        centres, fixed = dict(self.centres), fixed.intersection(self.centres)
        if not fixed and all(name in centres for name in names):
            return self
        placed = [i for i, name in enumerate(names) if name in fixed]
        rest = [i for i, name in enumerate(names) if name not in fixed]
        for i in sorted(rest, key=lambda i: names[i] not in self.centres):
            name, taken = names[i], np.array([centres[names[j]] for j in placed])
            wanted = centres.get(name, self.dragged.get(name))
            if wanted is None:
                near = {a + b - i for a, b, _ in links if i in (a, b)}.intersection(placed)
                wanted = complex(np.mean([centres[names[j]] for j in sorted(near)] or taken))
            centres[name] = placement.free_spot(wanted, sizes[i], taken, sizes[placed])
            placed.append(i)
        return self._moved({names[i]: centres[names[i]] for i in rest})

    def _routed(self, names: Sequence[str], lanes: Sequence[Lane]) -> Layout:
        routes = dict(self.routes)
        if self.disturbed:
            routes = {lane: routes[lane] for lane in lanes if lane in routes}
        if not lanes or (not self.disturbed and all(lane in routes for lane in lanes)):
            return replace(self, routes=routes)
        index = {name: i for i, name in enumerate(names)}
        obstacles = Obstacles(
            np.array([self.centres[name] for name in names]), np.array(list(map(size, names)))
        )
        for lane in lanes:
            if lane in routes:
                a, b = index[lane[0]], index[lane[1]]
                points = obstacles.trace(a, b, list(routes[lane]))
                if self.disturbed and not obstacles.is_clear(a, b, points):
                    del routes[lane]
                else:
                    obstacles.occupy(points)
        router = Router(obstacles)
        # Short edges have the least choice, so they go first.
        missing = [lane for lane in lanes if lane not in routes]
        missing.sort(key=lambda lane: (lane[2], abs(self.centres[lane[0]] - self.centres[lane[1]])))
        for lane in missing:
            a, b = index[lane[0]], index[lane[1]]
            controls, points = router.route(a, b, may_be_straight=not lane[2])
            routes[lane] = tuple(controls)
            obstacles.occupy(points)
        return replace(self, routes=routes)


def size(name: str) -> complex:
    """The width + i·height of a node's box."""
    room = box(name)
    return complex(room.width, room.height)
