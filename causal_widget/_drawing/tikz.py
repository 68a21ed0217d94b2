"""A graph as a TikZ picture, with the layout that its figure has."""

from .._base.errors import graph_error
from .._graph.model import MarkedGraph
from .._layout import curves
from .edge_labels import path_of
from .latex import escaped
from .lone_graph import whole_scene
from .types import SceneEdge, SceneNode
from .view import MOST_NODES_ON_REQUEST, MOST_PAIRS_ON_REQUEST

_TIPS = {"-": "", "<": "Stealth", ">": "Stealth", "o": "{Circle[open]}"}
_OPENING = r"""% Needs \usepackage{tikz}. Names in Japanese need LuaLaTeX with luatexja, or upLaTeX.
\usetikzlibrary{arrows.meta}
\begin{tikzpicture}[x=0.7pt, y=-0.7pt, semithick,
  every node/.style={draw, rounded corners, align=center, font=\small}]"""


def tikz(graph: MarkedGraph) -> str:
    if graph.nodes.count > MOST_NODES_ON_REQUEST or len(graph.edges) > MOST_PAIRS_ON_REQUEST:
        limits = {"nodes": MOST_NODES_ON_REQUEST, "edges": MOST_PAIRS_ON_REQUEST}
        raise graph_error("editing.too_large_for_tikz", **limits)
    scene = whole_scene(graph)
    nodes = {node["name"]: node for node in scene["nodes"]}
    ids, lines = {name: f"(n{i})" for i, name in enumerate(nodes)}, [_OPENING]
    for name, node in nodes.items():
        text, place = r"\\".join(map(escaped, node["lines"])), _point(complex(node["x"], node["y"]))
        style = "[dotted]" if node["hidden"] else ""
        lines.append(rf"  \node{style} {ids[name]} at {place} {{{text}}};")
    for edge in scene["canvases"][0]:
        tips = f"{_TIPS[edge['mark'][0]]}-{_TIPS[edge['mark'][2]]}"
        path = f"{ids[edge['source']]} {_way(edge, nodes)} {ids[edge['target']]}"
        lines.append(rf"  \draw[{tips}] {path};")
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def _way(edge: SceneEdge, nodes: dict[str, SceneNode]) -> str:
    """Write what lies between the two nodes. TikZ's curves are cubic, and ours quadratic."""
    if not edge["controls"]:
        return "--"
    parts = []
    for start, control, end in curves.pieces(*path_of(edge, nodes)):
        first, second = (_point((tip + 2 * control) / 3) for tip in (start, end))
        parts += [f".. controls {first} and {second} ..", _point(end)]
    return " ".join(parts[:-1])


def _point(point: complex) -> str:
    return f"({point.real:z.0f}, {point.imag:z.0f})"
