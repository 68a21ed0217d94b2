"""A comparison as it is being looked at: which of its nodes and edges are drawn.

Scores never depend on that.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, get_args

import numpy as np

from .._base.types import Flags, Ints
from .._graph import marks
from .._graph.shares import holds_shares
from .._layout.layout import Lane
from .._scores.diff import PER_PAIR, Diff
from .._scores.pair import AlignedPair, Sides
from .._scores.scorecard import Scorecard
from .types import Filter

ALWAYS_WHOLE = 12
MOST_NODES = 300
MOST_PAIRS = 900
MOST_MATRIX_PAIRS = 5000
# What is drawn for someone who asks for the whole graph, and so is ready to wait.
MOST_NODES_ON_REQUEST = 1000
MOST_PAIRS_ON_REQUEST = 2500
_OPENING_NODES = 36
_NEIGHBOURS_AT_OPENING = 8
_NEIGHBOURS_PER_CLICK = 24

FILTERS: tuple[str, ...] = get_args(Filter)


VIEWS = ("side_by_side", "overlay", "matrix")


def is_large(pair: AlignedPair, most_pairs: int) -> bool:
    return pair.size > MOST_NODES or len(pair.diff.pairs) > most_pairs


def wanted_pairs(pair: AlignedPair, only: str | None, rows: Ints | slice = slice(None)) -> Flags:
    """Which rows a filter keeps. An edge that the evidence singles out is among the differences."""
    reference, estimate = pair.diff.reference[rows], pair.diff.estimate[rows]
    if only is None:
        return np.ones(len(reference), dtype=bool)
    wanted: Flags = PER_PAIR[only](reference, estimate) != 0
    return wanted | pair.stands_out[rows] if only == "shd" else wanted


def opening(pair: AlignedPair, only: str | None, most: int = _OPENING_NODES) -> list[int]:
    """The nodes with the most changes, or the most edges of the kind asked for, and neighbours."""
    diff = pair.diff
    (low, high), wanted = diff.ends, wanted_pairs(pair, only or "shd")
    if not wanted.any():
        wanted = wanted_pairs(pair, None)
    load = np.bincount(np.concatenate([low[wanted], high[wanted]]), minlength=pair.size)
    nodes: dict[int, None] = {}
    for node in np.argsort(-load, kind="stable")[:most].tolist():
        if len(nodes) >= most:
            break
        nodes |= dict.fromkeys([node, *_neighbours(diff, node, wanted)[:_NEIGHBOURS_AT_OPENING]])
    return list(nodes)


def expanded(pair: AlignedPair, nodes: Sequence[int], node: int) -> list[int]:
    """The window with a node and more of its neighbours. The oldest nodes make way."""
    diff, shown = pair.diff, set(nodes)
    # The reference's edges come first, since a wrong estimate may have any number of others.
    around = _neighbours(diff, node, 2 * (diff.reference != 0) + wanted_pairs(pair, "shd"))
    # Go on from the last one shown, so that repeated clicks reach all of a hub's neighbours.
    near = set(around)
    seen = [other for other in nodes if other in near][-1:]
    start = around.index(seen[0]) if seen and len(around) > MOST_NODES else 0
    more = [other for other in around[start:] + around[:start] if other not in shown]
    kept = [other for other in nodes if other != node]
    return [*kept, node, *more[:_NEIGHBOURS_PER_CLICK]][-MOST_NODES:]


def _neighbours(diff: Diff, node: int, priority: Flags | Ints) -> list[int]:
    low, high = diff.ends
    rows = np.flatnonzero((low == node) ^ (high == node))
    rows = rows[np.argsort(-priority[rows].astype(int), kind="stable")]
    return list((low[rows] + high[rows] - node).tolist())


def without_idle_past(pair: AlignedPair) -> list[int] | None:
    """The nodes that are at t or have an edge, unless they are all, or all are few."""
    if pair.timing is None or pair.size <= ALWAYS_WHOLE:
        return None
    is_kept = pair.timing.lag == 0
    is_kept[np.concatenate(pair.diff.ends)] = True
    return None if is_kept.all() else np.flatnonzero(is_kept).tolist()


def pairs_among(pair: AlignedPair, nodes: Sequence[int]) -> Ints:
    """The rows of the diff that join two of these nodes."""
    shown = np.zeros(pair.size, dtype=bool)
    shown[list(nodes)] = True
    low, high = pair.diff.ends
    return np.flatnonzero(shown[low] & shown[high])


def capped(diff: Diff, rows: Ints, most: int, focus: int | None) -> Ints:
    """Keep at most `most` rows: the focused node's first, and then differences."""
    if len(rows) <= most:
        return rows
    elsewhere = (diff.ends[0][rows] != focus) & (diff.ends[1][rows] != focus)
    return np.sort(rows[np.lexsort((diff.status[rows] == 0, elsewhere))[:most]])


@dataclass(frozen=True)
class Spotlight:
    """The nodes, and each side's rows of the diff, that stay bright while the rest is dimmed."""

    nodes: frozenset[int]
    reference: frozenset[int]
    estimate: frozenset[int]
    # The nodes that a window has to hold, where all of them could be too many.
    foremost: tuple[int, ...] | None = None
    # What is bright, and why. A figure says it, since it has no tool beside it.
    captions: tuple[str, ...] = ()


@dataclass(frozen=True)
class ViewOptions:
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
    # Whether the open tool is about the fit to data, for which the differences make way.
    is_about_fit: bool = False
    # What the panel warns of, and a saved file has to tell its reader.
    cautions: tuple[str, ...] = ()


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
class View:
    card: Scorecard
    options: ViewOptions = ViewOptions()

    @property
    def pair(self) -> AlignedPair:
        return self.card.pair

    @property
    def most_pairs(self) -> int:
        if self.options.view == "matrix":
            return MOST_MATRIX_PAIRS
        return MOST_PAIRS_ON_REQUEST if self.options.whole else MOST_PAIRS

    @property
    def is_windowed(self) -> bool:
        if self.options.whole is None or self.options.view == "matrix":
            return is_large(self.pair, self.most_pairs)
        return not self.options.whole

    @property
    def focus(self) -> int | None:
        return self.pair.index.get(self.options.focus) if self.options.focus else None

    @property
    def cautions(self) -> list[str]:
        own = (*self.options.cautions, *self.pair.direction_notes)
        return [] if self.options.concealed else list(dict.fromkeys(own))

    @cached_property
    def haloed(self) -> frozenset[int]:
        return self.options.marked | frozenset(np.flatnonzero(self.pair.stands_out).tolist())

    @cached_property
    def widest(self) -> Sides[float]:
        """The |weight| of the widest line on each side, or 0 where width stands for nothing.

        Shares have a scale of their own. Other weights have one, so that the sides compare.
        """
        graphs = self.pair.graphs
        sides = zip(graphs, self.pair.shown_edges, strict=True)
        weights = [np.abs(edges.weight) for graph, edges in sides if not holds_shares(graph)]
        most = max((float(np.nanmax(each, initial=0)) for each in weights), default=0)
        return Sides(
            *(1 if holds_shares(graph) else most * self.options.weights for graph in graphs)
        )

    @cached_property
    def shown_nodes(self) -> list[int]:
        """The nodes are in the order in which they came into the window."""
        if not self.is_windowed:
            is_in_panel = self.options.view == "matrix" and self.options.whole is not None
            return (is_in_panel and without_idle_past(self.pair)) or list(range(self.pair.size))
        kept = [
            self.pair.index[name] for name in self.options.window or () if name in self.pair.index
        ]
        return kept or opening(self.pair, self.options.only)

    @cached_property
    def rows_in_window(self) -> Ints:
        """The rows of the diff that join two shown nodes."""
        return pairs_among(self.pair, self.shown_nodes)

    @cached_property
    def wanted_rows(self) -> Ints:
        among = self.rows_in_window
        return among[wanted_pairs(self.pair, self.options.only)[among]]

    @cached_property
    def drawn_rows(self) -> Ints:
        return capped(self.pair.diff, self.wanted_rows, self.most_pairs, self.focus)

    @cached_property
    def canvases(self) -> list[list[DrawnEdge]]:
        """The edges of each side, or of both in one list for the overlay and the matrix."""
        estimate, reference = self._edges_of("estimate"), self._edges_of("reference")
        if self.pair.is_alone and self.options.view == "side_by_side":
            return [_in_lanes(reference)]
        if self.options.view == "side_by_side":
            return [_in_lanes(reference), _in_lanes(estimate)]
        return [_in_lanes([*estimate, *(edge for edge in reference if not edge.shared)])]

    def _edges_of(self, side: str) -> list[DrawnEdge]:
        pair, diff, rows = self.pair, self.pair.diff, self.drawn_rows
        every, other = pair.shown_edges if side == "reference" else pair.shown_edges[::-1]
        own, row = every.on_pairs(diff.pairs[rows])
        row = rows[row]
        shared = marks.holds(diff.reference[row], own.kind) & marks.holds(
            diff.estimate[row], own.kind
        )
        keep = {
            "tp": shared,
            "fp": ~shared & (side == "estimate"),
            "fn": ~shared & (side == "reference"),
        }.get(self.options.only or "", np.ones(len(row), dtype=bool))
        twins = np.full(len(row), np.nan)
        twins[shared] = other.weight[np.searchsorted(other.keys, own.keys[shared])]
        clashes = own.opposite_signs(other) & np.isin(own.pair, pair.sign_clashes)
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
