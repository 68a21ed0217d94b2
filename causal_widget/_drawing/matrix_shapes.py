"""A scene as an adjacency matrix coloured by status."""

from .look import Look
from .palette import STYLES
from .shapes import Artwork, Group, Line, Pen, Rectangle, Shape, Text
from .types import Scene, SceneEdge

HEADING_SIZE = 13
_GRID = Pen("#888888", opacity=0.3)


def draw_matrix(scene: Scene, look: Look, *, highlight: bool) -> Artwork:
    names = [node["name"] for node in scene["nodes"]]
    cell = 34 if len(names) <= 14 else 24 if len(names) <= 24 else 17
    side = cell * len(names)
    margin = max((look.width(n["short"], HEADING_SIZE) for n in scene["nodes"]), default=0) + 12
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
    cells: dict[complex, SceneEdge] = {}
    for edge in scene["canvases"][0]:  # the estimate's edges come first, and so win a shared cell
        a, b = index[edge["source"]], index[edge["target"]]
        for down, across in [(a, b)] if edge["mark"] in ("-->", "o->") else [(a, b), (b, a)]:
            cells.setdefault(complex(across, down) * cell, edge)
    shapes += [_cell(edge, corner, cell, look, highlight) for corner, edge in cells.items()]
    headings = complex(margin, margin if upright else 26)
    return Artwork(shapes, headings + (side + 2) * (1 + 1j), -headings)


def _cell(edge: SceneEdge, corner: complex, size: int, look: Look, highlight: bool) -> Group:
    style = edge["status"] if highlight else "plain"
    color, filled = look.pen(style).color, edge["side"] != "reference"
    opacity = 0 if not filled else 0.4 if not highlight and edge["count"] == "fp" else 1
    box = Rectangle(corner + 2 + 2j, (size - 4) * (1 + 1j), color, Pen(color, 1.5), 2, opacity)
    middle, ink = corner + size * (0.5 + 0.5j), look.background if filled else color
    if edge["label"] and size > 30:
        words = Text(edge["label"].replace(" ", ""), middle + 3.5j, 10, "middle", ink)
    else:
        glyph = "±" if edge["label"].startswith("±") else STYLES[style]["glyph"]
        words = Text(glyph, middle + 4.5j, HEADING_SIZE, "middle", ink, bold=True)
    data = {"row": edge["row"], "status": edge["status"]}
    return Group([box, words], opacity=0.15 if edge["dim"] else 1, role="cell", data=data)
