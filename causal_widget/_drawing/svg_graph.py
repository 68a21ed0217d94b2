"""One canvas of a scene as SVG: the same nodes and curves as cytoscape draws."""

import numpy as np

from .._layout import curves
from .._layout.labels import FONT_SIZE, LINE_HEIGHT
from .markup import Markup, escaped, number, tag, text
from .palette import STYLES
from .types import Scene, SceneEdge, SceneNode, Style

_ARROW, _CIRCLE = 10.0, 4.0


def draw_graphs(scene: Scene, *, highlight: bool) -> list[Markup]:
    """A drawing for each canvas, all with the same rectangle."""
    nodes = {node["name"]: node for node in scene["nodes"]}
    boxes = "".join(map(_node, scene["nodes"]))
    points = [_centre(n) + sign * _size(n) / 2 for n in scene["nodes"] for sign in (1, -1)] or [0j]
    markups = []
    for edges in scene["canvases"]:
        drawn = [_edge(edge, nodes, highlight) for edge in edges]
        points += [point for _, _, outline in drawn for point in outline]
        markups.append("".join(line for line, _, _ in drawn) + boxes + "".join(d[1] for d in drawn))
    every = np.array(points)
    left, top = float(every.real.min()) - 12, float(every.imag.min()) - 12
    width, height = float(every.real.max()) + 12 - left, float(every.imag.max()) + 12 - top
    return [Markup(markup, left, top, width, height) for markup in markups]


def stroke(style: Style) -> dict[str, object]:
    dash = " ".join(map(str, style["dash"])) or None
    return {"stroke": style["light"], "stroke_width": style["width"], "stroke_dasharray": dash}


def _centre(node: SceneNode) -> complex:
    return complex(node["x"], node["y"])


def _size(node: SceneNode) -> complex:
    return complex(node["w"], node["h"])


def _point(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def _node(node: SceneNode) -> str:
    corner = _centre(node) - _size(node) / 2
    box = tag(
        "rect",
        x=corner.real,
        y=corner.imag,
        width=node["w"],
        height=node["h"],
        rx=7,
        fill="#f5f5f5",
        stroke="#555555",
        stroke_width=2.5 if node["more"] else None,
        stroke_dasharray="4 3" if node["oneSided"] else None,
    )
    first = node["y"] + 0.35 * FONT_SIZE - LINE_HEIGHT * (len(node["lines"]) - 1) / 2
    lines = "".join(
        text(line, node["x"], first + LINE_HEIGHT * i, text_anchor="middle", font_size=FONT_SIZE)
        for i, line in enumerate(node["lines"])
    )
    title = tag("title", escaped("\n".join([node["name"], *node["hints"]])))
    return tag("g", title + box + lines, class_="node", opacity=0.2 if node["dim"] else None)


def _edge(
    edge: SceneEdge, nodes: dict[str, SceneNode], highlight: bool
) -> tuple[str, str, list[complex]]:
    """The edge's markup, its label's, and points that outline it."""
    style = STYLES[edge["status"] if highlight else edge["plain"]]
    a, b = nodes[edge["source"]], nodes[edge["target"]]
    controls = [complex(x, y) for x, y in edge["controls"]]
    start, end = curves.ends((_centre(a), _centre(b)), (_size(a), _size(b)), controls)
    head, line_start = _end(edge["mark"][0], start, (controls or [end])[0], style)
    tail, line_end = _end(edge["mark"][2], end, (controls or [start])[-1], style)
    pieces = curves.pieces(line_start, controls, line_end)
    path = f"M{_point(line_start)}" + (
        "".join(f"Q{_point(c)} {_point(e)}" for _, c, e in pieces)
        if controls
        else f"L{_point(line_end)}"
    )
    outline = [point for s, c, e in pieces for point in (s, (s + 2 * c + e) / 4)]
    opacity = 0.1 if edge["dim"] else 0.4 if edge["faint"] and highlight else None
    data = {"data_row": edge["row"], "data_status": edge["status"], "data_count": edge["count"]}
    markup = tag(
        "g",
        tag("path", d=path, fill="none", **stroke(style)) + head + tail,
        class_="edge",
        **data,
        opacity=opacity,
    )
    label = ""
    if edge["label"] and not edge["dim"]:
        middle, width = outline[len(outline) // 2], 7.0 * len(edge["label"])
        back = tag(
            "rect",
            x=middle.real - width / 2,
            y=middle.imag - 7,
            width=width,
            height=14,
            fill="#fff",
        )
        words = text(
            edge["label"], middle.real, middle.imag + 4, text_anchor="middle", font_size=12
        )
        label = tag("g", back + words, class_="weight", **data)
    return markup, label, outline


def _end(mark: str, tip: complex, towards: complex, style: Style) -> tuple[str, complex]:
    """The arrowhead or circle at one end, and where the line stops for it."""
    if mark == "-" or tip == towards:
        return "", tip
    way = (towards - tip) / abs(towards - tip)
    if mark == "o":
        centre = tip + way * (_CIRCLE + 1)
        circle = tag(
            "circle",
            cx=centre.real,
            cy=centre.imag,
            r=_CIRCLE,
            fill="#fff",
            stroke=style["light"],
            stroke_width=1.5,
        )
        return circle, centre + way * _CIRCLE
    corners = [tip, tip + way * _ARROW * (1 + 0.42j), tip + way * _ARROW * (1 - 0.42j)]
    head = tag("polygon", points=" ".join(map(_point, corners)), fill=style["light"])
    return head, tip + way * (_ARROW - 1)
