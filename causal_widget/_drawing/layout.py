"""Positions and curves by node name, kept from one scene to the next so that the eye can follow."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .._base.types import Array
from . import curves, placement
from .labels import Box, box
from .obstacles import Obstacles
from .routing import Router

# Two names in order, and which of the edges between them.
Lane = tuple[str, str, int]

_LOOP_ROOM = 56


@dataclass
class Layout:
    centres: dict[str, complex] = field(default_factory=dict)
    boxes: dict[str, Box] = field(default_factory=dict)
    dragged: dict[str, complex] = field(default_factory=dict)
    _routes: dict[Lane, tuple[list[complex], Array]] = field(default_factory=dict)
    # The routes are known to be clear of these nodes, where they were then.
    _checked: dict[str, complex] = field(default_factory=dict)

    def copy(self) -> "Layout":
        return Layout(*(dict(part) for part in vars(self).values()))

    def size(self, name: str) -> complex:
        return complex(self.boxes[name].width, self.boxes[name].height)

    def move(self, name: str, centre: complex) -> None:
        if name in self.centres:
            self.dragged[name] = centre
            self._put(name, centre)

    def _put(self, name: str, centre: complex) -> None:
        """Place a node, and forget the routes that led to its old place."""
        self.centres[name] = centre
        self._routes = {lane: r for lane, r in self._routes.items() if name not in lane[:2]}

    def settle(
        self, names: Sequence[str], links: Sequence[placement.Link], *, window: bool
    ) -> None:
        """Give every node a place. A `window` on a large graph keeps no places for other nodes."""
        self.boxes.update((name, box(name)) for name in names if name not in self.boxes)
        if window:
            self.centres = {name: self.centres[name] for name in names if name in self.centres}
        new = [i for i, name in enumerate(names) if name not in self.centres]
        if not new and self._checked.keys() >= set(names):
            return
        sizes = np.array([self.size(name) for name in names], dtype=complex)
        for a in {a for a, b, _ in links if a == b}:
            sizes[a] += _LOOP_ROOM
        if len(new) > 0.75 * len(names):
            proper = [link for link in links if link[0] != link[1]]
            self.centres.update(zip(names, placement.place(sizes, proper).tolist(), strict=True))
            self._routes.clear()
            pinned = {name: self.dragged[name] for name in names if name in self.dragged}
            self.centres.update(pinned)
            self._make_room(names, sizes, links, first=list(pinned))
        else:
            self._make_room(names, sizes, links, first=[n for n in names if n in self._checked])

    def _make_room(
        self, names: Sequence[str], sizes: Array, links: Sequence[placement.Link], first: list[str]
    ) -> None:
        """Keep `first` where they are, and put the others where they overlap nothing."""
        fixed = set(first) & self.centres.keys()
        if not fixed and all(name in self.centres for name in names):
            return
        placed = [i for i, name in enumerate(names) if name in fixed]
        rest = [i for i, name in enumerate(names) if name not in fixed]
        for i in sorted(rest, key=lambda i: names[i] not in self.centres):
            name, taken = names[i], np.array([self.centres[names[j]] for j in placed])
            wanted = self.centres.get(name, self.dragged.get(name))
            if wanted is None:
                near = {a + b - i for a, b, _ in links if i in (a, b)}.intersection(placed)
                wanted = complex(np.mean([self.centres[names[j]] for j in sorted(near)] or taken))
            self._put(name, placement.free_spot(wanted, sizes[i], taken, sizes[placed]))
            placed.append(i)

    def curves(self, names: Sequence[str], lanes: Sequence[Lane]) -> dict[Lane, list[complex]]:
        """The control points of each lane, from its first node to its second."""
        proper = [lane for lane in lanes if lane[0] != lane[1]]
        here = {name: self.centres[name] for name in names}
        moved = not here.items() <= self._checked.items()
        if moved:
            self._routes = {lane: self._routes[lane] for lane in proper if lane in self._routes}
        if proper and (moved or any(lane not in self._routes for lane in proper)):
            self._route(names, proper, recheck=moved)
        if moved or here.keys() != self._checked.keys():
            self._checked = here
        return {
            (a, b, lane): curves.loop(here[a], self.size(a), lane)
            if a == b
            else self._routes[a, b, lane][0]
            for a, b, lane in lanes
        }

    def _route(self, names: Sequence[str], lanes: Sequence[Lane], *, recheck: bool) -> None:
        index = {name: i for i, name in enumerate(names)}
        obstacles = Obstacles(
            np.array([self.centres[name] for name in names]),
            np.array([self.size(name) for name in names]),
        )
        for lane in lanes:
            if lane in self._routes:
                points = self._routes[lane][1]
                if recheck and not obstacles.is_clear(index[lane[0]], index[lane[1]], points):
                    del self._routes[lane]
                else:
                    obstacles.occupy(points)
        router = Router(obstacles)
        # Short edges have the least choice, so they go first.
        missing = [lane for lane in lanes if lane not in self._routes]
        missing.sort(key=lambda lane: (lane[2], abs(self.centres[lane[0]] - self.centres[lane[1]])))
        for lane in missing:
            a, b, number = lane
            self._routes[lane] = router.route(index[a], index[b], may_be_straight=not number)
            obstacles.occupy(self._routes[lane][1])
