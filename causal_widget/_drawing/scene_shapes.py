"""A scene as shapes: the nodes and curves that cytoscape draws, or a matrix coloured by status."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._base.types import Array
from .._graph import marks
from .._layout import curves, frames
from .._layout.labels import FONT_SIZE, LINE_HEIGHT
from .edge_labels import BADGE_HEIGHT, LABEL_SIZE, SIGN_FLIP, boxes_of, centre_of, path_of, size_of
from .shapes import Circle, Group, Line, Pen, Polygon, Rectangle, Shape, ShapeGroup, Text
from .style import STYLES, Style
from .types import Scene, SceneEdge, SceneNode

PADDING = 12 + 12j
_ARROW, _CIRCLE = 10.0, 4.0
_AXIS_SIZE = FONT_SIZE
_HALO, _HALO_WIDTH = "#f0e442", 12
HEADING_SIZE = 13
_GRID = Pen("#888888", opacity=0.3)


class _Stroke(NamedTuple):
    edge: SceneEdge
    shape: Group
    line: Line
    points: Array


def draw_graphs(scene: Scene, style: Style, *, highlight: bool) -> list[ShapeGroup]:
    """A drawing for each canvas, all with the same rectangle."""
    nodes = {node["name"]: node for node in scene["nodes"]}
    boxes = [_node(node, style) for node in scene["nodes"]]
    headings, covered = _axis(scene, style)
    covered += covered_by_nodes(scene)
    drawings: list[list[Shape]] = []
    for edges in scene["canvases"]:
        strokes = [_edge(edge, nodes, style, highlight) for edge in edges]
        labels, corners = _labels(strokes, style)
        covered += [*corners, *(point for stroke in strokes for point in stroke.points)]
        halos = [_halo(each) for each in strokes if each.edge["marked"] and not each.edge["dim"]]
        drawings.append([*halos, *(each.shape for each in strokes), *boxes, *labels, *headings])
    low, high = frames.corners(np.array(covered), np.zeros(len(covered)))
    return [ShapeGroup(shapes, high - low + 2 * PADDING, low - PADDING) for shapes in drawings]


def covered_by_nodes(scene: Scene) -> tuple[complex, complex]:
    """The top left and bottom right of the boxes."""
    return frames.corners(*boxes_of(scene["nodes"])) if scene["nodes"] else (0j, 0j)


def _axis(scene: Scene, style: Style) -> tuple[list[Shape], list[complex]]:
    """The headings of the time layout's columns, and their corners."""
    headings: list[Shape] = []
    corners: list[complex] = []
    for label in scene["axis"]:
        centre = complex(label["x"], label["y"])
        half = complex(style.width(label["text"], _AXIS_SIZE), LINE_HEIGHT) / 2
        words = Text(label["text"], centre + 0.35j * _AXIS_SIZE, _AXIS_SIZE, "middle", italic=True)
        headings.append(Group([words], role="axis"))
        corners += [centre - half, centre + half]
    return headings, corners


def _node(node: SceneNode, style: Style) -> Group:
    fill, ink = style.node(node["name"], hidden=node["hidden"])
    dash = (1.5, 2.5) if node["hidden"] else (4, 3) if node["oneSided"] else ()
    pen = Pen(style.outline, 2.5 if node["more"] else 1.4 if node["hidden"] else 1, dash)
    box = Rectangle(centre_of(node) - size_of(node) / 2, size_of(node), fill, pen, radius=7)
    first = centre_of(node) + 1j * (0.35 * FONT_SIZE - LINE_HEIGHT * (len(node["lines"]) - 1) / 2)
    lines = [
        Text(line, first + 1j * LINE_HEIGHT * i, FONT_SIZE, "middle", ink, italic=node["hidden"])
        for i, line in enumerate(node["lines"])
    ]
    tooltip = "\n".join([node["name"], *node["hints"]])
    return Group([box, *lines], opacity=0.2 if node["dim"] else 1, role="node", tooltip=tooltip)


def _edge(edge: SceneEdge, nodes: dict[str, SceneNode], style: Style, highlight: bool) -> _Stroke:
    pen = style.pen(edge["status"] if highlight else edge["plain"])
    pen = pen._replace(width=edge["width"] or pen.width)
    start, controls, end = path_of(edge, nodes)
    mark = re.sub("[<>]", "^", edge["mark"]) if edge.get("open") else edge["mark"]
    head, start = _end(mark[0], start, (controls or [end])[0], pen, style)
    tail, end = _end(mark[2], end, (controls or [start])[-1], pen, style)
    steps = [piece[1:] for piece in curves.pieces(start, controls, end)] if controls else [(end,)]
    opacity = 0.1 if edge["dim"] else 0.4 if edge["faint"] and highlight else 1
    line = Line(start, steps, pen)
    group = Group([line, *head, *tail], opacity=opacity, role="edge", data=_data(edge))
    return _Stroke(edge, group, line, curves.trace(start, controls, end, 8))


def _halo(stroke: _Stroke) -> Group:
    pen = Pen(_HALO, stroke.line.pen.width + _HALO_WIDTH, opacity=0.75)
    return Group([replace(stroke.line, pen=pen)], role="halo")


def _data(edge: SceneEdge) -> dict[str, object]:
    return {"row": edge["row"], "status": edge["status"], "count": edge["count"]}


def _end(
    mark: str, tip: complex, towards: complex, pen: Pen, style: Style
) -> tuple[list[Shape], complex]:
    """The arrowhead, open ("^") or not, or the circle at one end, and where the line stops."""
    if mark == "-" or tip == towards:
        return [], tip
    way = (towards - tip) / abs(towards - tip)
    if mark == "o":
        centre = tip + way * (_CIRCLE + 1)
        circle = Circle(centre, _CIRCLE, style.background, Pen(pen.color, 1.5))
        return [circle], centre + way * _CIRCLE
    # A head has to stand out from however thick a line.
    length = max(_ARROW, 2.8 * pen.width)
    corners = [tip, tip + way * length * (1 + 0.42j), tip + way * length * (1 - 0.42j)]
    if mark == "^":
        outline = Line(tip, [(corner,) for corner in (*corners[1:], tip)], Pen(pen.color, 1.3))
        return [outline], tip + way * length
    return [Polygon(corners, pen.color)], tip + way * (length - 1)


def _labels(strokes: Sequence[_Stroke], style: Style) -> tuple[list[Shape], list[complex]]:
    """The edges' labels, and the corners of them all."""
    labels: list[Shape] = []
    corners: list[complex] = []
    for edge, _, line, _ in strokes:
        if "tag" in edge and not edge["dim"]:
            spot, is_badge = complex(edge["tag"]["x"], edge["tag"]["y"]), "badge" in edge
            half = complex(edge["tag"]["w"], BADGE_HEIGHT if is_badge else LABEL_SIZE + 1) / 2
            corners += [spot - half, spot + half]
            words = Text(edge["label"], spot + 0.35j * LABEL_SIZE, LABEL_SIZE, "middle")
            shapes: list[Shape] = [words]
            if is_badge:
                fill, ink, rim = style.badge(edge["status"], line.pen)
                box = Rectangle(spot - half, 2 * half, fill, Pen(rim, 1.5), radius=3)
                shapes = [box, replace(words, color=ink, bold=True)]
            labels.append(Group(shapes, role="weight", data=_data(edge)))
    return labels, corners


def draw_matrix(scene: Scene, style: Style, *, highlight: bool) -> ShapeGroup:
    names = [node["name"] for node in scene["nodes"]]
    cell = 34 if len(names) <= 14 else 24 if len(names) <= 24 else 17
    side = cell * len(names)
    margin = max((style.width(n["short"], HEADING_SIZE) for n in scene["nodes"]), default=0) + 12
    upright = margin - 12 > cell - 2
    shapes: list[Shape] = []
    for i, node in enumerate(scene["nodes"]):
        label, middle = node["short"], cell * (i + 0.5)
        row = Text(label, complex(-6, middle + 4.5), HEADING_SIZE, "end")
        if upright:
            column = Text(label, complex(middle + 4.5, -6), HEADING_SIZE, upright=True)
        else:
            column = Text(label, complex(middle, -8), HEADING_SIZE, "middle")
        opacity = 0.3 if node["dim"] else 1
        shapes.append(Group([row, column], opacity=opacity, role="node", tooltip=node["name"]))
    for at in range(0, side + 1, cell):
        shapes += [Line(at * 1j, [(side + at * 1j,)], _GRID), Line(at, [(at + side * 1j,)], _GRID)]

    index = {name: i for i, name in enumerate(names)}
    cells: dict[complex, list[SceneEdge]] = {}
    for edge in scene["canvases"][0]:  # the estimate's edges come first
        a, b = index[edge["source"]], index[edge["target"]]
        cells.setdefault(complex(b, a) * cell, []).append(edge)
        if edge["mark"] not in ("-->", "o->") and a != b:
            turned = edge | {"mark": marks.TEXT[marks.MIRROR[marks.KIND[edge["mark"]]]]}
            cells.setdefault(complex(a, b) * cell, []).append(turned)
    for corner, (edge, *others) in cells.items():
        if edge["marked"] and not edge["dim"]:
            shapes.append(
                Group([Rectangle(corner, cell * (1 + 1j), None, Pen(_HALO, 5))], role="halo")
            )
        above = [own for own in others if own["side"] == "reference" != edge["side"]]
        if above and not highlight:
            shapes.append(_split_cell(above[0], edge, corner, cell, style))
        else:
            shapes.append(_cell(edge, corner, cell, style, highlight))
    headings = complex(margin, margin if upright else 26)
    return ShapeGroup(shapes, headings + (side + 2) * (1 + 1j), -headings)


def _split_cell(
    above: SceneEdge, below: SceneEdge, corner: complex, size: int, look: Style
) -> Group:
    color, inner, middle = look.pen("plain").color, size - 4, corner + size * (0.5 + 0.5j)
    shapes: list[Shape] = [
        Rectangle(corner + 2 + size * 0.5j, complex(inner, inner / 2), color, fill_opacity=0.4),
        Rectangle(corner + 2 + 2j, inner * (1 + 1j), None, Pen(color, 1.5), 2),
        Text(above["mark"], middle - 0.1j * size, 0.36 * size, "middle"),
        Text(below["mark"], middle + 0.32j * size, 0.36 * size, "middle"),
    ]
    data = {"row": below["row"], "status": below["status"]}
    return Group(shapes, opacity=0.15 if below["dim"] else 1, role="cell", data=data)


def _cell(edge: SceneEdge, corner: complex, size: int, look: Style, highlight: bool) -> Group:
    style = edge["status"] if highlight else "plain"
    color, filled = look.pen(style).color, edge["side"] != "reference"
    opacity = 0 if not filled else 0.4 if not highlight and edge["count"] == "fp" else 1
    box = Rectangle(corner + 2 + 2j, (size - 4) * (1 + 1j), color, Pen(color, 1.5), 2, opacity)
    middle, ink = corner + size * (0.5 + 0.5j), look.background if filled else color
    if edge["label"] and size > 30:
        text = edge["label"].replace(" ", "")
        words = Text(text, middle + 3.5j, min(10, 52 / len(text)), "middle", ink)
    else:
        glyph = SIGN_FLIP if SIGN_FLIP in edge["label"] else STYLES[style]["glyph"]
        words = Text(glyph, middle + 4.5j, HEADING_SIZE, "middle", ink, bold=True)
    data = {"row": edge["row"], "status": edge["status"]}
    return Group([box, words], opacity=0.15 if edge["dim"] else 1, role="cell", data=data)
