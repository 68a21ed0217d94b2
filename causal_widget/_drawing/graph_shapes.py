"""The canvases of a scene as shapes: the same nodes and curves as cytoscape draws."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._base.types import Array
from .._layout import curves, frames
from .._layout.labels import FONT_SIZE, LINE_HEIGHT
from .look import Look
from .shapes import Artwork, Circle, Group, Line, Pen, Polygon, Rectangle, Shape, Text
from .types import Scene, SceneEdge, SceneNode

PADDING = 12 + 12j
_ARROW, _CIRCLE = 10.0, 4.0
_LABEL_SIZE, _AXIS_SIZE = 12, FONT_SIZE
_HALO, _HALO_WIDTH = "#f0e442", 12
# Where along its edge a weight may stand, best first.
_LABEL_SPOTS = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82])


class _Stroke(NamedTuple):
    edge: SceneEdge
    shape: Group
    line: Line
    points: Array


def draw_graphs(scene: Scene, look: Look, *, highlight: bool) -> list[Artwork]:
    """A drawing for each canvas, all with the same rectangle."""
    nodes = {node["name"]: node for node in scene["nodes"]}
    boxes = [_node(node, look) for node in scene["nodes"]]
    headings, covered = _axis(scene, look)
    covered += covered_by_nodes(scene)
    drawings: list[list[Shape]] = []
    for edges in scene["canvases"]:
        strokes = [_edge(edge, nodes, look, highlight) for edge in edges]
        labels, corners = _labels(strokes, scene["nodes"], look)
        covered += [*corners, *(point for stroke in strokes for point in stroke.points)]
        halos = [_halo(each) for each in strokes if each.edge["marked"] and not each.edge["dim"]]
        drawings.append([*halos, *(each.shape for each in strokes), *boxes, *labels, *headings])
    low, high = frames.corners(np.array(covered), np.zeros(len(covered)))
    return [Artwork(shapes, high - low + 2 * PADDING, low - PADDING) for shapes in drawings]


def covered_by_nodes(scene: Scene) -> tuple[complex, complex]:
    """The top left and bottom right of the boxes."""
    return frames.corners(*_boxes(scene["nodes"])) if scene["nodes"] else (0j, 0j)


def _boxes(nodes: Sequence[SceneNode]) -> tuple[Array, Array]:
    return np.array(list(map(_centre, nodes))), np.array(list(map(_size, nodes)))


def _centre(node: SceneNode) -> complex:
    return complex(node["x"], node["y"])


def _size(node: SceneNode) -> complex:
    return complex(node["w"], node["h"])


def _axis(scene: Scene, look: Look) -> tuple[list[Shape], list[complex]]:
    """The headings of the time layout's columns, and their corners."""
    headings: list[Shape] = []
    corners: list[complex] = []
    for label in scene["axis"]:
        centre = complex(label["x"], label["y"])
        half = complex(look.width(label["text"], _AXIS_SIZE), LINE_HEIGHT) / 2
        words = Text(label["text"], centre + 0.35j * _AXIS_SIZE, _AXIS_SIZE, "middle", italic=True)
        headings.append(Group([words], role="axis"))
        corners += [centre - half, centre + half]
    return headings, corners


def _node(node: SceneNode, look: Look) -> Group:
    fill, ink = look.node(node["name"], hidden=node["hidden"])
    dash = (1.5, 2.5) if node["hidden"] else (4, 3) if node["oneSided"] else ()
    pen = Pen(look.outline, 2.5 if node["more"] else 1.4 if node["hidden"] else 1, dash)
    box = Rectangle(_centre(node) - _size(node) / 2, _size(node), fill, pen, radius=7)
    first = _centre(node) + 1j * (0.35 * FONT_SIZE - LINE_HEIGHT * (len(node["lines"]) - 1) / 2)
    lines = [
        Text(line, first + 1j * LINE_HEIGHT * i, FONT_SIZE, "middle", ink, italic=node["hidden"])
        for i, line in enumerate(node["lines"])
    ]
    tooltip = "\n".join([node["name"], *node["hints"]])
    return Group([box, *lines], opacity=0.2 if node["dim"] else 1, role="node", tooltip=tooltip)


def _edge(edge: SceneEdge, nodes: dict[str, SceneNode], look: Look, highlight: bool) -> _Stroke:
    pen = look.pen(edge["status"] if highlight else edge["plain"])
    pen = pen._replace(width=edge["width"] or pen.width)
    a, b = nodes[edge["source"]], nodes[edge["target"]]
    controls = [complex(x, y) for x, y in edge["controls"]]
    start, end = curves.ends((_centre(a), _centre(b)), (_size(a), _size(b)), controls)
    head, start = _end(edge["mark"][0], start, (controls or [end])[0], pen, look)
    tail, end = _end(edge["mark"][2], end, (controls or [start])[-1], pen, look)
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
    mark: str, tip: complex, towards: complex, pen: Pen, look: Look
) -> tuple[list[Shape], complex]:
    """The arrowhead or circle at one end, and where the line stops for it."""
    if mark == "-" or tip == towards:
        return [], tip
    way = (towards - tip) / abs(towards - tip)
    if mark == "o":
        centre = tip + way * (_CIRCLE + 1)
        circle = Circle(centre, _CIRCLE, look.background, Pen(pen.color, 1.5))
        return [circle], centre + way * _CIRCLE
    # A head has to stand out from however thick a line.
    length = max(_ARROW, 2.8 * pen.width)
    corners = [tip, tip + way * length * (1 + 0.42j), tip + way * length * (1 - 0.42j)]
    return [Polygon(corners, pen.color)], tip + way * (length - 1)


def _labels(
    strokes: Sequence[_Stroke], nodes: Sequence[SceneNode], look: Look
) -> tuple[list[Shape], list[complex]]:
    """Each weight where it hides the least, and the corners of them all."""
    labelled = [stroke for stroke in strokes if stroke.edge["label"] and not stroke.edge["dim"]]
    if not labelled:
        return [], []
    centres, sizes = _boxes(nodes)
    lines = np.concatenate([stroke.points for stroke in strokes])
    labels: list[Shape] = []
    corners: list[complex] = []
    # Short edges have the least choice, so they go first.
    for edge, _, _, points in sorted(labelled, key=lambda stroke: len(stroke.points)):
        size = complex(look.width(edge["label"], _LABEL_SIZE) + 4, _LABEL_SIZE + 1)
        along = np.append(0, np.cumsum(abs(np.diff(points))))
        spots = np.interp(_LABEL_SPOTS * along[-1], along, points)
        near = lines[abs(lines - spots[0]) < along[-1] / 2 + abs(size)]
        crossed = _overlaps(spots, size, near, 0) - _overlaps(spots, size, points, 0)
        spot = complex(spots[(20 * _overlaps(spots, size, centres, sizes) + crossed).argmin()])
        centres, sizes = np.append(centres, spot), np.append(sizes, size)
        corners += [spot - size / 2, spot + size / 2]
        back = Rectangle(spot - size / 2, size, look.background)
        words = Text(edge["label"], spot + 0.35j * _LABEL_SIZE, _LABEL_SIZE, "middle")
        labels.append(Group([back, words], role="weight", data=_data(edge)))
    return labels, corners


def _overlaps(spots: Array, size: complex, centres: Array, sizes: Array | int) -> Array:
    """How many of the boxes a box at each spot would meet."""
    way, reach = spots[:, None] - centres, (size + sizes) / 2
    return np.asarray(((abs(way.real) < reach.real) & (abs(way.imag) < reach.imag)).sum(axis=1))
