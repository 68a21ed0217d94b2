"""A comparison as it is being looked at: which of its nodes and edges are drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._base.types import Ints
from .._graph import marks
from .._graph.shares import holds_shares
from .._layout.layout import Lane
from .._scores.pair import AlignedPair, Sides
from .._scores.scorecard import Scorecard
from . import window

VIEWS = ("side_by_side", "overlay", "matrix")


@dataclass(frozen=True)
class Spotlight:
    """The nodes, and each side's rows of the diff, that stay bright while the rest is dimmed."""

    nodes: frozenset[int]
    reference: frozenset[int]
    estimate: frozenset[int]
    # The nodes that a window has to hold, where all of them could be too many.
    foremost: tuple[int, ...] | None = None


@dataclass(frozen=True)
class View:
    """What the viewer has chosen. `window` lists the nodes shown of a large graph.

    `whole` asks for all the nodes, or for a window. By default the size decides.
    """

    view: str = "side_by_side"
    highlight: bool = True
    lang: str = "en"
    only: str | None = None
    focus: str | None = None
    weights: bool = False
    window: tuple[str, ...] | None = None
    whole: bool | None = None
    spotlight: Spotlight | None = None
    # The rows that a student has marked.
    marked: frozenset[int] = frozenset()
    # For a quiz: whether only a spotlight may tell what differs.
    concealed: bool = False


class DrawnEdge(NamedTuple):
    side: str
    row: int
    source: str
    target: str
    kind: int
    weight: float
    # The weight of the same edge in the other graph.
    twin_weight: float
    # Whether both graphs have it, and whether with weights of opposite signs.
    shared: bool
    clash: bool
    lane: Lane


@dataclass(frozen=True)
class Picture:
    card: Scorecard
    view: View = View()

    @property
    def pair(self) -> AlignedPair:
        return self.card.pair

    @property
    def most_pairs(self) -> int:
        if self.view.view == "matrix":
            return window.MOST_MATRIX_PAIRS
        return window.MOST_PAIRS_ON_REQUEST if self.view.whole else window.MOST_PAIRS

    @property
    def is_windowed(self) -> bool:
        if self.view.whole is None or self.view.view == "matrix":
            return window.is_large(self.pair, self.most_pairs)
        return not self.view.whole

    @property
    def focus(self) -> int | None:
        return self.pair.index.get(self.view.focus) if self.view.focus else None

    @cached_property
    def haloed(self) -> frozenset[int]:
        return self.view.marked | frozenset(np.flatnonzero(self.pair.beyond_noise).tolist())

    @cached_property
    def widest(self) -> Sides[float]:
        """The |weight| of the widest line on each side, or 0 where width stands for nothing.

        Shares have a scale of their own. Other weights have one, so that the sides compare.
        """
        graphs = self.pair.graphs
        weights = [np.abs(graph.edges.weight) for graph in graphs if not holds_shares(graph)]
        most = max((float(np.nanmax(each, initial=0)) for each in weights), default=0)
        return Sides(*(1 if holds_shares(graph) else most * self.view.weights for graph in graphs))

    @cached_property
    def shown_nodes(self) -> list[int]:
        """In the order in which they came into the window."""
        if not self.is_windowed:
            return list(range(self.pair.size))
        kept = [self.pair.index[name] for name in self.view.window or () if name in self.pair.index]
        return kept or window.opening(self.pair, self.view.only)

    @cached_property
    def rows_in_window(self) -> Ints:
        """The rows of the diff that join two shown nodes."""
        return window.pairs_among(self.pair, self.shown_nodes)

    @cached_property
    def wanted_rows(self) -> Ints:
        among = self.rows_in_window
        return among[window.wanted_pairs(self.pair, self.view.only)[among]]

    @cached_property
    def drawn_rows(self) -> Ints:
        return window.capped(self.pair.diff, self.wanted_rows, self.most_pairs, self.focus)

    @cached_property
    def canvases(self) -> list[list[DrawnEdge]]:
        """The edges of each side, or of both in one list for the overlay and the matrix."""
        estimate, reference = self._edges_of("estimate"), self._edges_of("reference")
        if self.view.view == "side_by_side":
            return [_in_lanes(reference), _in_lanes(estimate)]
        return [_in_lanes([*estimate, *(edge for edge in reference if not edge.shared)])]

    def _edges_of(self, side: str) -> list[DrawnEdge]:
        pair, diff, rows = self.pair, self.pair.diff, self.drawn_rows
        graph, other = pair.graphs if side == "reference" else pair.graphs[::-1]
        own, row = graph.edges.on_pairs(diff.pairs[rows])
        row = rows[row]
        shared = marks.holds(diff.reference[row], own.kind) & marks.holds(
            diff.estimate[row], own.kind
        )
        keep = {
            "tp": shared,
            "fp": ~shared & (side == "estimate"),
            "fn": ~shared & (side == "reference"),
        }.get(self.view.only or "", np.ones(len(row), dtype=bool))
        twins = np.full(len(row), np.nan)
        twins[shared] = other.edges.weight[np.searchsorted(other.edges.keys, own.keys[shared])]
        clashes = own.opposite_signs(other.edges)
        columns = (row, *own.written(), own.weight, twins, shared, clashes)
        names, edges = pair.nodes, []
        for i, a, b, *rest in zip(*(column[keep].tolist() for column in columns), strict=True):
            source, target = names[a], names[b]
            lane = min(source, target), max(source, target), 0
            edges.append(DrawnEdge._make((side, i, source, target, *rest, lane)))
        return edges


def _in_lanes(edges: list[DrawnEdge]) -> list[DrawnEdge]:
    """Each further edge on a pair gets the next lane."""
    taken: dict[int, int] = {}
    spread = []
    for edge in edges:
        number = taken[edge.row] = taken.get(edge.row, -1) + 1
        spread.append(edge._replace(lane=(*edge.lane[:2], number)) if number else edge)
    return spread
