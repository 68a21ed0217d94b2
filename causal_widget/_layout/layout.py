"""Positions and curves by node name, kept from one scene to the next so that the eye can follow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .._base.types import Array
from . import curves, frames, given_positions, placement
from .labels import Box, box
from .layers import Link
from .route_costs import Edge, Obstacles
from .routes import Router

# Two names in order, and which of the edges between them.
Lane = tuple[str, str, int]
_Routes = dict[Lane, tuple[complex, ...]]

_LOOP_ROOM = 56
# How many of the routes that other estimates or filters show are taken into account.
_MOST_HIDDEN = 40
_PULLS = 3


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
    # On a page the names have a fixed size, so the picture has to fit the frame unscaled.
    on_page: bool = False
    # Boxes that were measured in a figure's own font, or wrapped for its width.
    boxes: Mapping[str, Box] = field(default_factory=dict)
    # Whether to place the nodes afresh, even if their source says where they go.
    automatic: bool = False

    @classmethod
    def pinned(cls, places: Mapping[str, complex] | None) -> Layout:
        """Places that will do as a screen's pixels are kept exactly, and others are scaled."""
        blank = cls(automatic=places is not None)
        if not places:
            return blank
        is_clear = given_positions.is_clear(np.array(list(places.values())), blank.sizes(places))
        return replace(blank, dragged=dict(places) if is_clear else blank.spread(places))

    def is_blank(self, names: Sequence[str]) -> bool:
        """Whether so few of these nodes have a place that the eye has nothing to follow."""
        return sum(name in self.centres or name in self.dragged for name in names) < len(names) / 4

    def box(self, name: str) -> Box:
        return self.boxes.get(name) or box(name)

    def size(self, name: str) -> complex:
        return self.box(name).size

    def sizes(self, names: Iterable[str]) -> Array:
        return np.array([self.size(name) for name in names], dtype=complex)

    def spread(self, places: Mapping[str, complex]) -> dict[str, complex]:
        """Places in any unit, scaled to suit the frame and so that no boxes overlap."""
        points, sizes = np.array(list(places.values()), dtype=complex), self.sizes(places)
        centres = given_positions.spread(points, sizes, self.frame, on_page=self.on_page)
        return dict(zip(places, centres.tolist(), strict=True))

    def with_centres(self, centres: Mapping[str, complex]) -> Layout:
        """Settle these nodes there. Any others will be put beside their neighbours."""
        return replace(self._moved(centres), settled=frozenset(centres))

    def with_dragged(self, name: str, centre: complex) -> Layout:
        if name not in self.centres:
            return self
        return replace(self._moved({name: centre}), dragged={**self.dragged, name: centre})

    def keeping(self, stays: Callable[[str], bool]) -> Layout:
        kept = replace(
            self,
            centres={name: centre for name, centre in self.centres.items() if stays(name)},
            dragged={name: centre for name, centre in self.dragged.items() if stays(name)},
            routes={lane: way for lane, way in self.routes.items() if all(map(stays, lane[:2]))},
            settled=frozenset(filter(stays, self.settled)),
        )
        return self if kept == self else kept

    def arranged(
        self, names: Sequence[str], links: Sequence[Link], lanes: Sequence[Lane], *, window: bool
    ) -> Layout:
        """Give each node a place and each lane a route, changing as little as possible.

        A `window` on a large graph keeps no places for other nodes.
        """
        layout = self
        if window:
            layout = replace(self, centres={n: self.centres[n] for n in names if n in self.centres})
        if all(name in layout.centres and name in layout.settled for name in names):
            layout, _ = layout._routed(names, lanes, {})
        else:
            options = [
                replace(placed, disturbed=True)._routed(names, lanes, guides)
                for placed, guides in layout._placed(names, links)
            ]
            # A smaller picture needs fewer crossings to make up for it.
            options.sort(key=lambda option: option[1] and option[1] / option[0].zoom(names))
            layout, _ = options[0]
        layout = replace(layout, settled=frozenset(names), disturbed=False)
        return self if layout == self else layout

    def among(self, names: Sequence[str], drawn: Sequence[Lane], more: Sequence[Lane]) -> Layout:
        """Route `more` afresh and clear of the `drawn` lanes, as if there were no others."""
        own = replace(
            self, routes={lane: self.routes[lane] for lane in drawn if lane[0] != lane[1]}
        )
        layout, _ = own._routed(names, [*drawn, *more], {})
        return layout.tucked_in(names) if self.on_page else layout

    def controls(self, lane: Lane) -> Sequence[complex]:
        """The control points of a lane that has been arranged."""
        a, b, number = lane
        return curves.loop(self.centres[a], self.size(a), number) if a == b else self.routes[lane]

    def zoom(self, names: Sequence[str]) -> float:
        """How large these nodes and the routes between them come out, fitted to the frame."""
        if not names:
            return 1.0
        low, high = self._covered(names)
        return frames.zoom(high - low, self.frame)

    def tucked_in(self, names: Sequence[str]) -> Layout:
        """Draw the curves that leave a frame around these nodes closer to them."""
        layout, index = self, {name: i for i, name in enumerate(names)}
        centres = np.array([self.centres[name] for name in names])
        obstacles = Obstacles(centres, self.sizes(names))
        boxes = frames.corners(centres, obstacles.sizes)
        # A curve follows its control points only part of the way, so this takes several pulls.
        for _ in range(_PULLS):
            pull, routes = frames.pull_inside(boxes, layout._covered(names), self.frame), _Routes()
            for lane, controls in layout.routes.items():
                a, b, pulled = index[lane[0]], index[lane[1]], tuple(map(pull, controls))
                if pulled != controls and not obstacles.touches(
                    a, b, obstacles.trace(a, b, pulled)
                ):
                    routes[lane] = pulled
            layout = replace(layout, routes={**layout.routes, **routes})
        return layout

    def _covered(self, names: Sequence[str]) -> tuple[complex, complex]:
        """The top left and bottom right of these nodes and the routes between them."""
        centres = np.array([self.centres[name] for name in names])
        points, shown = [*frames.corners(centres, self.sizes(names))], set(names)
        for (a, b, _), controls in self.routes.items():
            if controls and a in shown and b in shown:
                start, end = curves.ends(
                    (self.centres[a], self.centres[b]), (self.size(a), self.size(b)), controls
                )
                points += curves.trace(start, controls, end, 12).tolist()
        return frames.corners(np.array(points), np.zeros(len(points)))

    def _moved(self, centres: Mapping[str, complex]) -> Layout:
        """Move these nodes, and drop the routes that led to their old places."""
        routes = {
            lane: controls
            for lane, controls in self.routes.items()
            if lane[0] not in centres and lane[1] not in centres
        }
        return replace(self, centres={**self.centres, **centres}, routes=routes, disturbed=True)

    def _placed(
        self, names: Sequence[str], links: Sequence[Link]
    ) -> Iterator[tuple[Layout, _Routes]]:
        """Layouts with a place for each node, and the routes that their placements suggest."""
        sizes = self.sizes(names)
        for a in {a for a, b, _ in links if a == b}:
            sizes[a] += _LOOP_ROOM
        pinned = {name: self.dragged[name] for name in names if name in self.dragged}
        if not self.centres and len(pinned) >= 0.25 * len(names):
            yield self._moved(pinned)._with_room(names, sizes, links, frozenset(pinned)), {}
            return
        if sum(name not in self.centres for name in names) <= 0.75 * len(names):
            yield self._with_room(names, sizes, links, self.settled.intersection(names)), {}
            return
        proper = [link for link in links if link[0] != link[1]]
        for centres, ways in placement.placements(sizes, proper, self.frame, on_page=self.on_page):
            fresh = dict(zip(names, centres.tolist(), strict=True))
            layout = replace(self, centres={**self.centres, **fresh, **pinned}, routes={})
            layout, guides = layout._with_room(names, sizes, links, frozenset(pinned)), _Routes()
            for (a, b), way in ways.items():
                if all(layout.centres[names[end]] == centres[end] for end in (a, b)):
                    low, high = sorted((names[a], names[b]))
                    guides[low, high, 0] = tuple(way if low == names[a] else way[::-1])
            yield layout, guides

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

    def _routed(
        self, names: Sequence[str], lanes: Sequence[Lane], guides: _Routes
    ) -> tuple[Layout, float]:
        """Give each lane a route, and return also the router's cost of the new ones."""
        proper = [lane for lane in lanes if lane[0] != lane[1]]
        routes = dict(self.routes)
        if self.disturbed:
            routes = {lane: routes[lane] for lane in proper if lane in routes}
        if not proper or (not self.disturbed and all(lane in routes for lane in proper)):
            return replace(self, routes=routes), 0.0
        index = {name: i for i, name in enumerate(names)}
        centres = np.array([self.centres[name] for name in names])
        obstacles = Obstacles(centres, self.sizes(names))
        hidden = sorted(lane for lane in routes.keys() - proper if index.keys() >= set(lane[:2]))
        edges = {
            lane: Edge(number, index[lane[0]], index[lane[1]], is_first=not lane[2])
            for number, lane in enumerate([*lanes, *hidden[:_MOST_HIDDEN]])
        }
        kept: dict[Edge, Array] = {}
        for lane, edge in edges.items():
            if lane in routes or edge.a == edge.b:
                points = obstacles.trace(edge.a, edge.b, self.controls(lane))
                if self.disturbed and obstacles.touches(edge.a, edge.b, points):
                    routes.pop(lane, None)
                else:
                    kept[edge] = points
        drawn = np.concatenate([centres, *kept.values(), *guides.values()])
        bounds = frames.bounds(centres, obstacles.sizes, drawn, self.frame, on_page=self.on_page)
        router = Router(obstacles, bounds, len(lanes))
        for (number, a, b, _), points in kept.items():
            add = router.traffic.add if number < len(lanes) else router.traffic.add_hidden
            add(number, a, b, points)
        # Short edges have the least choice, so they go first.
        missing = [lane for lane in proper if lane not in routes]
        missing.sort(key=lambda lane: (lane[2], abs(self.centres[lane[0]] - self.centres[lane[1]])))
        found, cost = router.routes({edges[lane]: guides.get(lane, ()) for lane in missing})
        return replace(self, routes=routes | dict(zip(missing, found, strict=True))), cost
