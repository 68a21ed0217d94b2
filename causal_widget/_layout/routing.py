"""Curves that go around nodes whose positions are fixed.

In a causal graph an edge through a node reads as a chain that is not there. Graphviz can route
around pinned nodes too (nop2), but takes seconds at 200 nodes, and its cubic splines are not what
cytoscape draws. So each edge follows its guide or a straight line, else the best of a fan of arcs,
else a short path around box corners. In a small graph each then tries again, seeing all the others.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from .._base.types import Array
from .detours import Detours
from .judging import BLOCKED, CROSSING, CURVED, OUT_OF_BOUNDS, Controls, Edge, Judge, Option
from .obstacles import Obstacles
from .options import arcs, nudged
from .smoothing import smoothed
from .traffic import Traffic

_MOST_REVISED_EDGES = 170
# What a crossing costs in each turn of revision. An edge that is still mistakable in a late turn
# may pay for its way out with crossings.
_PER_CROSSING = (CROSSING, 170, 100, 50)
# So many edges that were drafted from arcs have time to try the arcs again.
_FEW = 16
# An edge whose confusion costs less than this can be told from the others.
_TOLERATED = 130


class Router:
    """Routes edges within bounds, steering each clear of the boxes and of the other edges."""

    def __init__(self, obstacles: Obstacles, bounds: tuple[complex, complex], edges: int) -> None:
        self.obstacles, self.is_thorough = obstacles, edges <= _MOST_REVISED_EDGES
        self.traffic = Traffic(obstacles, np.uint64 if self.is_thorough else np.uint8)
        self._judge = Judge(self.traffic, bounds, is_thorough=self.is_thorough)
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
