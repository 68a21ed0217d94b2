"""GML, parsed by networkx."""

import re

from ..._base.errors import graph_error, line
from ..._graph import marks
from ..._graph.nodes import node_name
from ..attributes import endpoint_kind
from ..limits import check_limit
from ..raw import EdgeCollector, ParseOptions, RawEdges, edge_place

_STRING_OR_COMMENT = r'"[^"]*(?:"|\Z)|#[^\n]*'
# networkx would take 1e-05 for 1, and refuses a repeated edge unless it expects them.
_MENDED = re.compile(rf"{_STRING_OR_COMMENT}|(?<=\s)([-+]?\d+)(?=[eE][-+]?\d)|\b(graph\s*\[)")


def recognises(start: str) -> bool:
    outline = re.sub(_STRING_OR_COMMENT, " s ", re.sub(r"(?m)^#.*", "", start))
    return bool(re.match(r"\s*(\w+\s+\S+\s+){0,5}graph\s*\[", outline))


def read(text: str, options: ParseOptions) -> RawEdges:
    from networkx import parse_gml

    check_limit("text_bytes", len(text))
    check_limit("gml_edges", text.count("source "))
    text = _MENDED.sub(lambda m: m[0] + (".0" if m[1] else " multigraph 1 " if m[2] else ""), text)
    text = re.sub(r'"[^"]*"', lambda m: m[0].replace("\n", "&#10;"), text)
    try:
        graph = parse_gml(text, "id")
    except Exception as error:  # a damaged file fails anywhere in the parser, or nests too deeply
        check_limit("nesting", (text.count("[") if isinstance(error, RecursionError) else 0))
        location = (at := re.search(r" at \((\d+),", str(error))) and line(int(at[1]))
        raise graph_error(
            "error.damaged", location, format="GML", reason=str(error)[:200]
        ) from None
    edges, labels = EdgeCollector(options.weight), []
    for a, b, data in graph.edges(data=True):
        kind = endpoint_kind(data, a, b)
        kind = marks.UNDIRECTED if kind is None and not graph.is_directed() else kind
        if not graph.is_directed() and kind != marks.MIRROR[kind]:
            raise graph_error("error.gml_undirected", edge_place(a, b))
        edges.add_described(node_name(a), node_name(b), kind, data)
    for node, data in graph.nodes(data=True):
        labels.append(data.get("label", data.get("name", node)))
        drawn = data.get("graphics")
        edges.roles.describe(node_name(node), data | (drawn if isinstance(drawn, dict) else {}))
    return edges.finish(graph.nodes, labels=labels)
