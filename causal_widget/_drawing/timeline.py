"""The layout of a lagged graph: a column per lag, the past on the left, and a row per variable."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .._graph.lags import Timing
from .._layout.frames import times_held
from .._layout.labels import LINE_HEIGHT
from .._layout.layout import Layout
from .types import AxisLabel, SceneEdge, SceneNode

# The least and the most room between two boxes, on a screen and on a page.
_COLUMN_GAPS, _ROW_GAPS = (40, 110), (32, 60)
_COLUMN_GAPS_ON_PAGE, _ROW_GAPS_ON_PAGE = (24, 110), (24, 44)
# What a page keeps free for the headings, and for the curves within the outer columns.
_VERGES = 80 + 70j
_EASY_GAPS = 60 + 32j


def on_grid(layout: Layout, timing: Timing, nodes: Sequence[int], names: Sequence[str]) -> Layout:
    """With each of these nodes in its column and row, unless the user has put it elsewhere."""
    lags, column = np.unique(timing.lag[list(nodes)], return_inverse=True)
    variables, row = np.unique(timing.variable[list(nodes)], return_inverse=True)
    sizes = layout.sizes(names)
    width, height = int(sizes.real.max()), int(sizes.imag.max())
    if layout.on_page:
        room = layout.frame - _VERGES
        across = _filling_pitch(width, len(lags), room.real, _COLUMN_GAPS_ON_PAGE)
        down = _filling_pitch(height, len(variables), room.imag, _ROW_GAPS_ON_PAGE)
    else:
        across = _pitch(width, len(lags), layout.frame.real, _COLUMN_GAPS)
        down = _pitch(height, len(variables), layout.frame.imag, _ROW_GAPS)
    points = (-across * column + 1j * down * row).tolist()
    wanted = {n: layout.dragged.get(n, point) for n, point in zip(names, points, strict=True)}
    if moved := {name: at for name, at in wanted.items() if layout.centres.get(name) != at}:
        layout = layout._moved(moved)
    return layout if layout.settled >= wanted.keys() else replace(layout, settled=frozenset(names))


def ease(layout: Layout, timing: Timing, nodes: Sequence[int], names: Sequence[str]) -> float:
    """At least 1 if a page holds the grid with room between its boxes."""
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
