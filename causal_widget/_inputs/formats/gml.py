"""GML, parsed by networkx."""

import re

from ..._base.errors import refusal
from ..._graph.marks import TEXT
from ..libraries import networkx as adapter
from ..limits import check_nesting
from ..raw import RawEdges, edge_place
from .graphml import endpoint_kind

_STRING_OR_COMMENT = re.compile(r'"[^"]*(?:"|\Z)|#[^\n]*')
_GRAPH = re.compile(r"(?<!\S)graph\s*\[")


def recognises(start: str) -> bool:
    outline = _STRING_OR_COMMENT.sub(" s ", re.sub(r"(?m)^#.*", "", start))
    return bool(re.match(r"\s*(\w+\s+\S+\s+){0,5}graph\s*\[", outline))


def read(text: str) -> RawEdges:
    import networkx as nx

    outline = _STRING_OR_COMMENT.sub(lambda m: " " * len(m[0]), text)
    check_nesting(outline, "[", "]")
    opening = _GRAPH.search(outline)
    if opening and not re.search(r"\bmultigraph\s", outline):
        # Without this networkx refuses two edges on one pair.
        text = f"{text[: opening.end()]} multigraph 1 {text[opening.end() :]}"
    try:
        graph = nx.parse_gml(text.encode("ascii", "xmlcharrefreplace").decode(), label=None)  # type: ignore[call-overload]
    except Exception as error:  # networkx lets TypeError and others through for misplaced values
        reason = " ".join(str(error).split())[:200]
        raise refusal("error.damaged", format="GML", reason=reason) from None
    for a, b, data in graph.edges(data=True):
        if (kind := endpoint_kind(data, a, b)) is not None:
            if not graph.is_directed() and TEXT[kind] not in ("---", "<->", "o-o"):
                raise refusal("error.gml_undirected", edge_place(a, b))
            data["mark"] = TEXT[kind]
    labels = {node: data.get("label", data.get("name", node)) for node, data in graph.nodes.items()}
    return adapter.read(graph, labels)
