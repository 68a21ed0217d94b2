"""A graph as the text of a file. It reads back as an equal graph, but for <-> in GML."""

import json
import math
import re
from collections.abc import Callable
from functools import reduce
from typing import Any
from urllib.parse import quote as percent_encode
from xml.sax.saxutils import quoteattr

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, quote
from .._base.spreadsheet import protect, to_csv
from . import marks
from .conversions import edge_rows
from .cpdag import foreign_edge
from .model import MarkedGraph
from .roles import ROLE_NAMES
from .shares import SHARES_ATTRIBUTE, holds_shares

# The DOT attribute that carries, percent-encoded, a name which DOT's quoting would alter.
DOT_EXACT_NAME = "exact_name"
_DAGITTY_MARKS = {
    "-->": "->",
    "---": "--",
    "<->": "<->",
    "o->": "@->",
    "o-o": "@-@",
    "o--": "@--",
    "--o": "--@",
}
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _csv(graph: MarkedGraph) -> str:
    names, edges = graph.names, graph.edges
    cells = [protect(name) for name in names]
    if any("\0" in name for name in names):
        raise graph_error("error.name_in_format", name=quote(next(n for n in names if "\0" in n)))
    rows = edge_rows(cells, edges)
    linked = {row[0] for row in rows} | {row[2] for row in rows}
    isolated = [(cell, "", "", "") for cell in cells if cell not in linked]
    return to_csv(("source", "mark", "target", "weight"), [*rows, *isolated])


def _tetrad(graph: MarkedGraph) -> str:
    names, edges, roles = graph.names, graph.edges, graph.roles

    def written(name: str) -> str:
        # Tetrad itself has no way to write such names, so they are JSON strings.
        plain = re.fullmatch(r'[^\s;,"(\[][^\s;,"]*', name) and name.isprintable()
        return name if plain and name not in marks.KIND else json.dumps(name, ensure_ascii=False)

    tokens = [written(name) for name in names]
    lines = [
        f"{i}. {a} {mark} {b}\n" for i, (a, mark, b, _) in enumerate(edge_rows(tokens, edges), 1)
    ]
    for node in roles.latent:
        tokens[node] = f"({tokens[node]})"
    return f"Graph Nodes:\n{';'.join(tokens)}\n\nGraph Edges:\n{''.join(lines)}"


def _dot(graph: MarkedGraph) -> str:
    names, edges, roles = graph.names, graph.edges, graph.roles
    shapes = ("none", "normal", "odot")
    ids, lines = [], ["digraph {"]
    if holds_shares(graph):
        lines.append(f"  {SHARES_ATTRIBUTE}=true;")
    for name in names:
        encoded = percent_encode(name, safe="", errors="surrogatepass")
        if name.isprintable() and not re.search(r'[\\"%]', name):
            ids.append(f'"{name}"')
            lines.append(f"  {ids[-1]};")
        else:
            label = "".join(c if c.isprintable() else " " for c in name)
            label = label.replace("\\", "\\\\").replace('"', '\\"')
            # The added % keeps this id apart from every plain one.
            ids.append(f'"n%{encoded}"')
            lines.append(f'  {ids[-1]} [label="{label}", {DOT_EXACT_NAME}="{encoded}"];')
    for node, own in sorted(roles.attributes_with_variances().items()):
        stated = [f"{role}=true" for role in ROLE_NAMES if role in own]
        stated += ["style=dotted"] if "latent" in own else []
        stated += [f'pos="{own["x"]!r},{0 - own["y"]!r}"'] if "x" in own else []
        stated += [f'eps="{own["eps"]!r}"'] if "eps" in own else []
        lines.append(f"  {ids[node]} [{', '.join(stated)}];")
    for a, mark, b, weight in edge_rows(ids, edges):
        start, end = divmod(marks.KIND[mark], 3)
        label = "" if math.isnan(weight) else f', label="{weight!r}"'
        lines.append(
            f"  {a} -> {b} [dir=both, arrowtail={shapes[start]}, arrowhead={shapes[end]}{label}];"
        )
    return "\n".join([*lines, "}\n"])


def _graphml(graph: MarkedGraph) -> str:
    names, edges, roles = graph.names, graph.edges, graph.roles
    for name in names:
        if NOT_IN_XML.search(name):
            raise graph_error("error.name_in_format", name=quote(name))
    ids = [quoteattr(name) for name in names]
    attributes, nodes = roles.attributes_with_variances(), [f"<node id={node}/>" for node in ids]
    for i, own in attributes.items():
        data = "".join(f'<data key="{k}">{str(v).lower()}</data>' for k, v in own.items())
        nodes[i] = f"<node id={ids[i]}>{data}</node>"
    types = {
        key: "boolean" if key in ROLE_NAMES else "double"
        for own in attributes.values()
        for key in own
    }
    declared = f'<key id="g" for="graph" attr.name="{SHARES_ATTRIBUTE}" attr.type="boolean"/>'
    shares = [declared, '<data key="g">true</data>'] if holds_shares(graph) else []
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="s" for="edge" attr.name="sourceEndpoint" attr.type="string"/>',
        '<key id="t" for="edge" attr.name="targetEndpoint" attr.type="string"/>',
        '<key id="w" for="edge" attr.name="weight" attr.type="double"/>',
        *(f'<key id="{k}" for="node" attr.name="{k}" attr.type="{t}"/>' for k, t in types.items()),
        *shares[:1],
        '<graph edgedefault="directed">',
        *shares[1:],
        *nodes,
    ]
    for a, mark, b, weight in edge_rows(ids, edges):
        start, end = (marks.END_NAMES[end] for end in divmod(marks.KIND[mark], 3))
        data = f'<data key="s">{start}</data><data key="t">{end}</data>'
        if not math.isnan(weight):
            data += f'<data key="w">{weight!r}</data>'
        lines.append(f"<edge source={a} target={b}>{data}</edge>")
    return "\n".join([*lines, "</graph>", "</graphml>\n"])


def _dagitty(graph: MarkedGraph) -> str:
    for name in graph.names:
        if not name.isprintable() or "\\" in name:
            raise graph_error("editing.name_in_format", suffix=".dagitty", name=quote(name))
    ids = ['"' + name.replace('"', '\\"') + '"' for name in graph.names]
    kinds, attributes = graph.edges.kind, graph.roles.attributes_with_variances()
    lines = [
        "pag {" if marks.has_circle(kinds) else "pdag {" if marks.UNDIRECTED in kinds else "dag {"
    ]
    for node, written in enumerate(ids):
        own = attributes.get(node, {})
        stated = [role for role in ROLE_NAMES if role in own]
        stated += [f'pos="{own["x"]!r},{own["y"]!r}"'] if "x" in own else []
        stated += [f"eps={own['eps']!r}"] if "eps" in own else []
        lines.append(f"{written} [{','.join(stated)}]" if stated else written)
    for a, mark, b, weight in edge_rows(ids, graph.edges):
        beta = "" if math.isnan(weight) or holds_shares(graph) else f' [beta="{weight!r}"]'
        lines.append(f"{a} {_DAGITTY_MARKS[mark]} {b}{beta}")
    return "\n".join([*lines, "}\n"])


def _gml(graph: MarkedGraph) -> str:
    """DoWhy knows only arrows, so <-> becomes a hidden node with two."""
    import networkx as nx

    if reason := foreign_edge(graph.edges, graph.names, (marks.FORWARD, marks.BIDIRECTED)):
        raise graph_error("editing.gml_marks", reason=reason)
    drawn: Any = nx.DiGraph()
    attributes = graph.roles.attributes_with_variances()
    for node, name in enumerate(graph.names):
        if name in ("()", "[]"):  # networkx reads these as empty collections
            raise graph_error("editing.name_in_format", suffix=".gml", name=quote(name))
        own = attributes.get(node, {})
        drawn.add_node(name, **own, observed="no" if "latent" in own else "yes")
    for a, mark, b, weight in edge_rows(graph.names, graph.edges):
        if mark == "<->":
            cause = f"U({a}, {b})"
            while cause in drawn:
                cause += "'"
            drawn.add_node(cause, observed="no")
            drawn.add_edges_from([(cause, a), (cause, b)])
        else:
            has_weight = not (math.isnan(weight) or holds_shares(graph))
            drawn.add_edge(a, b, **({"weight": weight} if has_weight else {}))
    return "\n".join([*nx.generate_gml(drawn), ""])


WRITERS: dict[str, Callable[[MarkedGraph], str]] = {
    ".csv": _csv,
    ".txt": _tetrad,
    ".dot": _dot,
    ".gv": _dot,
    ".graphml": _graphml,
    ".dagitty": _dagitty,
    ".gml": _gml,
}

_CANNOT_HOLD = {
    ".dagitty": ("shares",),
    ".gml": ("shares",),
    ".csv": ("latent", "selected", "ends", "positions", "variances"),
    ".txt": ("weights", "selected", "ends", "positions", "variances"),
}


def losses(suffix: str, graph: MarkedGraph) -> list[str]:
    """A warning that lists what this format leaves out of the graph, if anything."""
    edges, roles = graph.edges, graph.roles
    has = {
        "weights": edges.weights is not None and not np.isnan(edges.weights).all(),
        "shares": holds_shares(graph),
        "latent": roles.latent,
        "selected": roles.selected,
        "ends": roles.exposure or roles.outcome,
        "positions": roles.positions,
        "variances": roles.variances,
    }
    lost = [Message(f"lost.{part}") for part in _CANNOT_HOLD.get(suffix, ()) if has[part]]
    if not lost:
        return []
    what = reduce(lambda first, second: Message("lost.both", first=first, second=second), lost)
    return [Message("warning.not_kept", suffix=suffix, what=what, formats=Message("lost.formats"))]
