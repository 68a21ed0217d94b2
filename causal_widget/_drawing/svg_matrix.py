"""A scene as an adjacency matrix coloured by status."""

from .._layout.labels import text_width
from .markup import Markup, escaped, tag, text
from .palette import STYLES
from .types import Scene, SceneEdge

_FONT = 13


def draw_matrix(scene: Scene, *, highlight: bool) -> Markup:
    names = [node["name"] for node in scene["nodes"]]
    cell = 34 if len(names) <= 14 else 24 if len(names) <= 24 else 17
    side = cell * len(names)
    labels = [node["short"] for node in scene["nodes"]]
    margin = max((text_width(label, _FONT) for label in labels), default=0) + 12
    upright = margin - 12 > cell - 2
    parts = []
    for i, (node, label) in enumerate(zip(scene["nodes"], labels, strict=True)):
        middle = cell * (i + 0.5)
        row = text(label, -6, middle + 4.5, text_anchor="end")
        if upright:
            column = text(label, 6, middle + 4.5, transform="rotate(-90)")
        else:
            column = text(label, middle, -8, text_anchor="middle")
        title = tag("title", escaped(node["name"]))
        opacity = 0.3 if node["dim"] else None
        parts.append(tag("g", title + row + column, class_="node", opacity=opacity))
    lines = "".join(f"M0 {cell * i}H{side}M{cell * i} 0V{side}" for i in range(len(names) + 1))
    parts.append(tag("path", d=lines, stroke="#888888", stroke_opacity=0.3, class_="grid"))

    index = {name: i for i, name in enumerate(names)}
    cells: dict[tuple[int, int], SceneEdge] = {}
    for edge in scene["canvases"][0]:  # the estimate's edges come first, and so win a shared cell
        a, b = index[edge["source"]], index[edge["target"]]
        for place in [(a, b)] if edge["mark"] in ("-->", "o->") else [(a, b), (b, a)]:
            cells.setdefault(place, edge)
    parts += [_cell(edge, row, column, cell, highlight) for (row, column), edge in cells.items()]
    top = margin if upright else 26.0
    return Markup(
        tag("g", "".join(parts), font_size=_FONT), -margin, -top, margin + side + 2, top + side + 2
    )


def _cell(edge: SceneEdge, row: int, column: int, size: int, highlight: bool) -> str:
    style = STYLES[edge["status"] if highlight else "plain"]
    filled = edge["side"] != "reference"
    box = tag(
        "rect",
        x=column * size + 2,
        y=row * size + 2,
        width=size - 4,
        height=size - 4,
        rx=2,
        fill=style["light"],
        fill_opacity=0 if not filled else 0.4 if not highlight and edge["count"] == "fp" else 1,
        stroke=style["light"],
        stroke_width=1.5,
    )
    shows_label = bool(edge["label"]) and size > 30
    glyph = "±" if edge["label"].startswith("±") else style["glyph"]
    words = text(
        edge["label"].replace(" ", "") if shows_label else glyph,
        size * (column + 0.5),
        size * (row + 0.5) + (3.5 if shows_label else 4.5),
        text_anchor="middle",
        font_size=10 if shows_label else None,
        font_weight=None if shows_label else "bold",
        fill="#fff" if filled else style["light"],
        class_=None if shows_label else "glyph",
    )
    return tag(
        "g",
        box + words,
        class_="cell filled" if filled else "cell",
        data_row=edge["row"],
        data_status=edge["status"],
        opacity=0.15 if edge["dim"] else None,
    )
