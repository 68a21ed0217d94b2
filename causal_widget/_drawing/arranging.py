"""Laying a picture out: what the layout is told about its nodes and edges."""

from collections.abc import Sequence

import numpy as np

from .._base.types import Ints
from .._graph import marks
from .._graph.lags import timing_of
from .._graph.model import MarkedGraph
from .._layout.given_positions import in_tiers
from .._layout.layers import Link
from .._layout.layout import Layout
from . import timeline, window
from .picture import Picture


def lay_out(picture: Picture, layout: Layout) -> Layout:
    """The layout with room for all that the picture draws. What it already holds stays put."""
    if picture.view.view == "matrix":
        return layout
    nodes = sorted(picture.shown_nodes)
    names = [picture.pair.nodes[i] for i in nodes]
    lanes = dict.fromkeys(edge.lane for canvas in picture.canvases for edge in canvas)
    layout = _with_known_places(layout, picture.pair.given, nodes)
    return layout.arranged(names, links(picture), list(lanes), window=picture.is_windowed)


def shared_centres(
    graphs: Sequence[MarkedGraph], tiers: Sequence[Sequence[int]]
) -> dict[str, complex]:
    """A place for each of the graphs' common nodes, which suits the union of their edges."""
    names, layout = graphs[0].names, Layout()
    pairs = np.unique(np.concatenate([graph.edges.by_pair[0] for graph in graphs]))
    union = _union(graphs, pairs, range(len(names)))
    if tiers:
        return dict(zip(names, in_tiers(layout.sizes(names), union, tiers).tolist(), strict=True))
    layout = _with_known_places(layout, graphs, range(len(names)))
    # Routing only chooses between placements, and a graph with more pairs gets just one.
    joined = union if len(union) <= window.MOST_PAIRS // 6 else []
    lanes = [(min(names[a], names[b]), max(names[a], names[b]), 0) for a, b, _ in joined]
    return dict(layout.arranged(names, union, lanes, window=False).centres)


def _with_known_places(
    layout: Layout, graphs: Sequence[MarkedGraph], nodes: Sequence[int]
) -> Layout:
    """With the nodes where a file puts them, or else on the grid of a lagged graph."""
    names = [graphs[0].names[i] for i in nodes]
    if not layout.automatic and (places := places_in_files(graphs, names)):
        return layout.with_centres(layout.spread(places)) if layout.is_blank(names) else layout
    timing = timing_of(graphs[0].nodes)
    return timeline.on_grid(layout, timing, nodes, names) if timing and names else layout


def places_in_files(graphs: Sequence[MarkedGraph], names: Sequence[str]) -> dict[str, complex]:
    """Those of the first graph that places half of the nodes. Two files would differ in units."""
    for graph in graphs:
        if known := graph.roles.positions:
            index = graph.nodes.index
            places = {name: known[index[name]] for name in names if index[name] in known}
            if 2 * len(places) >= len(names) and len(set(places.values())) > len(places) / 2:
                return places
    return {}


def links(picture: Picture) -> list[Link]:
    """The union of the two graphs, with directions from before any level was applied."""
    diff = picture.pair.diff
    rows = window.capped(diff, picture.rows_in_window, picture.most_pairs, None)
    return _union(picture.pair.given, diff.pairs[rows], sorted(picture.shown_nodes))


def _union(graphs: Sequence[MarkedGraph], pairs: Ints, nodes: Sequence[int]) -> list[Link]:
    """A link for each of these pairs. The first graph's directions are the firmest."""
    place = {node: i for i, node in enumerate(nodes)}
    found: dict[int, Link] = {}
    for number, graph in enumerate(graphs):
        own, row = graph.edges.on_pairs(pairs)
        for key, a, b, kind in zip(*(c.tolist() for c in (row, *own.written())), strict=True):
            directed = marks.TEXT[kind] in ("-->", "o->")
            if key not in found or (directed and not found[key][2]):
                found[key] = place[a], place[b], (1 if number else 2) * directed
    return list(found.values())
