"""The layout of a view, and the part of it to open on where the whole cannot be read.

A lagged graph has a column per lag, with the past on the left, and a row per variable.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .._base.types import Ints
from .._graph import marks
from .._graph.lags import Timing, timing_of
from .._graph.model import MarkedGraph
from .._layout.frames import roominess, times_held
from .._layout.given_positions import in_tiers
from .._layout.labels import FONT_SIZE, LINE_HEIGHT, lagged_box
from .._layout.layers import Link
from .._layout.layout import Layout
from .types import AxisLabel, SceneEdge, SceneNode
from .view import (
    ALWAYS_WHOLE,
    MOST_PAIRS,
    View,
    capped,
    expanded,
    is_large,
    opening,
    pairs_among,
    wanted_pairs,
    without_idle_past,
)

# The least and the most room between two boxes, on a screen and on a page.
_COLUMN_GAPS, _ROW_GAPS = (40, 110), (32, 60)
# With so many lags, a screen has each name's lag on a line of its own, and narrower gaps.
_MANY_LAGS, _TIGHT_GAPS = 4, (20, 110)
_COLUMN_GAPS_ON_PAGE, _ROW_GAPS_ON_PAGE = (24, 110), (24, 44)
# What a page keeps free for the headings, and for the curves within the outer columns.
_VERGES = 80 + 70j
_EASY_GAPS = 60 + 32j


# Heights of names, in pixels. A part leaves much out, so it has to be easy to read.
_LEAST_IN_WHOLE, _LEAST_IN_PART = 7.5, 10.5
_NEVER_WHOLE = 45
_PART_SIZES = (24, 22, 20, 18, 15, 13, 9, 6)
# With less room than this for its needs, a part seldom turns out readable, and is not tried.
_LEAST_ROOM = 0.5
# Narrower than a view, since a part is mostly explored with the table open beside it.
PART_FRAME = 340 + 470j
_BESIDE_A_TOOL, _LEAST_BESIDE_A_TOOL = 300 + 440j, 10


def on_grid(layout: Layout, timing: Timing, nodes: Sequence[int], names: Sequence[str]) -> Layout:
    """Put each node in its column and row, unless the user has put it elsewhere."""
    lags, column = np.unique(timing.lag[list(nodes)], return_inverse=True)
    variables, row = np.unique(timing.variable[list(nodes)], return_inverse=True)
    is_tight = len(lags) >= _MANY_LAGS and not layout.on_page
    boxes = {name: lagged_box(name) for name in names if is_tight}
    if not layout.on_page and boxes != layout.boxes:
        layout = replace(layout, boxes=boxes)
    sizes = layout.sizes(names)
    width, height = int(sizes.real.max()), int(sizes.imag.max())
    if layout.on_page:
        room = layout.frame - _VERGES
        across = _filling_pitch(width, len(lags), room.real, _COLUMN_GAPS_ON_PAGE)
        down = _filling_pitch(height, len(variables), room.imag, _ROW_GAPS_ON_PAGE)
    else:
        across = _pitch(
            width, len(lags), layout.frame.real, _TIGHT_GAPS if is_tight else _COLUMN_GAPS
        )
        down = _pitch(height, len(variables), layout.frame.imag, _ROW_GAPS)
    points = (-across * column + 1j * down * row).tolist()
    wanted = {n: layout.dragged.get(n, point) for n, point in zip(names, points, strict=True)}
    if moved := {name: at for name, at in wanted.items() if layout.centres.get(name) != at}:
        layout = layout._moved(moved)
    return layout if layout.settled >= wanted.keys() else replace(layout, settled=frozenset(names))


def ease(layout: Layout, timing: Timing, nodes: Sequence[int], names: Sequence[str]) -> float:
    """The result is at least 1 if a page holds the grid with room between its boxes."""
    columns, rows = (len(set(each[list(nodes)])) for each in (timing.lag, timing.variable))
    sizes = layout.sizes(names)
    width = columns * sizes.real.max() + (columns - 1) * _EASY_GAPS.real
    height = rows * sizes.imag.max() + (rows - 1) * _EASY_GAPS.imag
    return times_held(layout.frame, complex(width, height) + _VERGES)


def _pitch(size: int, count: int, room: float, gaps: tuple[int, int]) -> int:
    return size + int(np.clip(0.9 * room / count - size, *gaps))


def _filling_pitch(size: int, count: int, room: float, gaps: tuple[int, int]) -> int:
    return size + int(np.clip((room - count * size) / max(count - 1, 1), *gaps))


def axis(
    lags: Sequence[int], nodes: Sequence[SceneNode], edges: Sequence[SceneEdge]
) -> list[AxisLabel]:
    """A heading over each column, for as long as at least half of each lag's nodes are in one."""
    columns: dict[int, Counter[float]] = {}
    for lag, node in zip(lags, nodes, strict=True):
        columns.setdefault(lag, Counter())[node["x"]] += 1
    usual = {lag: xs.most_common(1)[0] for lag, xs in sorted(columns.items())}
    is_kept = all(2 * count >= columns[lag].total() for lag, (_, count) in usual.items())
    if not is_kept or len({x for x, _ in usual.values()}) < len(usual):
        return []
    top = min(node["y"] - node["h"] / 2 for node in nodes)
    # A curve with one control point reaches half way to it.
    tops = [
        y if len(edge["controls"]) > 1 else (y + top) / 2
        for edge in edges
        for _, y in edge["controls"]
    ]
    y = min([top, *tops]) - LINE_HEIGHT
    return [{"text": f"t − {lag}" if lag else "t", "x": x, "y": y} for lag, (x, _) in usual.items()]


def lay_out(view: View, layout: Layout) -> Layout:
    """The layout with room for all that the picture draws. What it already holds stays put."""
    if view.options.view == "matrix":
        return layout
    nodes = sorted(view.shown_nodes)
    names = [view.pair.nodes[i] for i in nodes]
    lanes = dict.fromkeys(edge.lane for canvas in view.canvases for edge in canvas)
    layout = _with_known_places(layout, view.pair.given, nodes)
    return layout.arranged(names, links(view), list(lanes), window=view.is_windowed)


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
    joined = union if len(union) <= MOST_PAIRS // 6 else []
    lanes = [(min(names[a], names[b]), max(names[a], names[b]), 0) for a, b, _ in joined]
    return dict(layout.arranged(names, union, lanes, window=False).centres)


def _with_known_places(
    layout: Layout, graphs: Sequence[MarkedGraph], nodes: Sequence[int]
) -> Layout:
    """Put the nodes where a file has them, or else on the grid of a lagged graph."""
    names = [graphs[0].names[i] for i in nodes]
    if not layout.automatic and (places := places_in_files(graphs, names)):
        if not layout.is_blank(names):
            return layout
        centres = layout.spread(places)
        return layout.with_centres({n: layout.dragged.get(n, at) for n, at in centres.items()})
    timing = timing_of(graphs[0].nodes)
    return on_grid(layout, timing, nodes, names) if timing and names else layout


def places_in_files(graphs: Sequence[MarkedGraph], names: Sequence[str]) -> dict[str, complex]:
    """Take the first graph that places half of the nodes. Two files would differ in units."""
    for graph in graphs:
        if known := graph.roles.positions:
            index = graph.nodes.index
            places = {name: known[index[name]] for name in names if index[name] in known}
            if 2 * len(places) >= len(names) and len(set(places.values())) > len(places) / 2:
                return places
    return {}


def links(view: View) -> list[Link]:
    """The union of the two graphs, with directions from before any level was applied."""
    diff = view.pair.diff
    rows = capped(diff, view.rows_in_window, view.most_pairs, None)
    return _union(view.pair.given, diff.pairs[rows], sorted(view.shown_nodes))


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


def readable_whole(view: View, layout: Layout) -> Layout | None:
    """The layout of the whole graph, unless its names would be too small to read."""
    pair = view.pair
    if pair.size > _NEVER_WHOLE or is_large(pair, MOST_PAIRS):
        return None
    layout = lay_out(replace(view, options=replace(view.options, whole=True)), layout)
    # Someone who has been arranging the nodes has seen them all, and wants to go on.
    if pair.size <= ALWAYS_WHOLE or not layout.dragged.keys().isdisjoint(pair.nodes):
        return layout
    if pair.timing and without_idle_past(pair):
        has_few_lags = pair.timing.lag.max() + 1 < _MANY_LAGS
        return layout if has_few_lags and _suits_a_tool(layout, pair.nodes) else None
    return layout if FONT_SIZE * layout.zoom(pair.nodes) >= _LEAST_IN_WHOLE else None


def _suits_a_tool(layout: Layout, names: Sequence[str]) -> bool:
    """A grid is wide, so it has to be readable in what an open tool leaves."""
    return FONT_SIZE * replace(layout, frame=_BESIDE_A_TOOL).zoom(names) >= _LEAST_BESIDE_A_TOOL


def readable_part(view: View, frame: complex, needed: Sequence[int] = ()) -> tuple[View, Layout]:
    """A window on the `needed` nodes, the focus, and as many of the most changed as can be read."""
    pair, options = view.pair, view.options
    active = without_idle_past(pair)
    if active and len(active) <= _NEVER_WHOLE and {*active} >= {*needed}:
        names = tuple(pair.nodes[i] for i in active)
        part = replace(view, options=replace(options, window=names, whole=False))
        if _suits_a_tool(layout := lay_out(part, Layout(frame=frame)), names):
            return part, layout
    around = [] if view.focus is None else expanded(pair, [], view.focus)
    first = list(dict.fromkeys([*needed, *around]))
    for most in _PART_SIZES:
        nodes = list(dict.fromkeys([*first, *opening(pair, options.only, most)]))
        names = tuple(pair.nodes[i] for i in nodes[: max(most, len(first))])
        part = replace(view, options=replace(options, window=names, whole=False))
        layout, is_last = Layout(frame=frame), len(first) >= most or most == _PART_SIZES[-1]
        if not is_last and roominess(layout.sizes(names), len(links(part)), frame) < _LEAST_ROOM:
            continue
        layout = lay_out(part, layout)
        is_readable = FONT_SIZE * layout.zoom(names) >= _LEAST_IN_PART
        if is_last or (_suits_a_tool(layout, names) if pair.timing else is_readable):
            break
    return part, layout


def is_outdated(view: View) -> bool:
    """Whether a window opened now would hold more than twice the differences that this one does."""
    pair, only = view.pair, view.options.only
    if without_idle_past(pair):  # any change may bring a node of the past into use
        return True
    wanted, size = wanted_pairs(pair, only or "shd"), len(view.shown_nodes)
    fresh = pairs_among(pair, opening(pair, only, size)[:size])
    return bool(wanted[fresh].sum() > 2 * wanted[view.rows_in_window].sum())
