"""What the attributes of an edge or a node say, in a file or in a library's graph of that file."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from .._base.errors import graph_error
from .._base.messages import quote
from .._graph import marks
from .._graph.nodes import node_name
from .._graph.writers import DOT_EXACT_NAME
from .edge_labels import weight_in_label
from .raw import EdgeCollector, edge_place, mark_kind

_ENDS = {name: end for end, name in enumerate(marks.END_NAMES)} | {"none": marks.TAIL}


def endpoint_kind(data: Mapping[str, Any], source: object, target: object) -> int | None:
    """The marks that an edge's attributes state, if they state any."""
    if "mark" in data:
        return mark_kind(data["mark"], edge_place(source, target))
    if "sourceEndpoint" not in data and "targetEndpoint" not in data:
        return None
    ends = [data.get("sourceEndpoint", "tail"), data.get("targetEndpoint", "arrow")]
    codes = [_ENDS.get(str(end).strip().lower(), -1) for end in ends]
    if -1 in codes:
        found = quote(ends[codes.index(-1)])
        raise graph_error("error.endpoint", edge_place(source, target), found=found)
    return marks.kind_of(codes[0], codes[1])


def drawn_kind(values: Mapping[str, Any], directed: bool) -> int | None:
    """The marks that Graphviz would draw, or None for a plain arc of a digraph."""
    if not {"dir", "arrowhead", "arrowtail"} & values.keys():
        return None if directed else marks.UNDIRECTED
    # Tetrad states both ends without dir=both.
    default = "both" if "arrowtail" in values else "forward" if directed else "none"
    direction = values.get("dir", default)

    def end(attribute: str, drawn: tuple[str, str]) -> int:
        shape = values.get(attribute, "normal") if direction in drawn else "none"
        if shape == "none":
            return marks.TAIL
        return marks.CIRCLE if shape in ("odot", "dot") else marks.ARROW

    return marks.kind_of(end("arrowtail", ("back", "both")), end("arrowhead", ("forward", "both")))


def stated(data: Mapping[Any, Any]) -> dict[Any, Any]:
    """Drop what igraph fills in for an absent attribute, and pydot's quotation marks."""
    return {
        key: value.strip('"') if isinstance(value, str) else value
        for key, value in data.items()
        if value is not None and not (isinstance(value, str) and not value)
    }


def name_in(node: object, data: Mapping[Any, Any]) -> str:
    exact = data.get(DOT_EXACT_NAME)
    return unquote(exact.strip('"')) if exact else node_name(node)


def add_edge(edges: EdgeCollector, a: str, b: str, data: Mapping[Any, Any], directed: bool) -> None:
    data = stated(data)
    kind, weight = endpoint_kind(data, a, b), edges.weight_in(data)
    is_from_dot = weight is None and edges.weight is None and "dir" in data
    if is_from_dot or edges.weight == "label":
        weight = weight_in_label(data.get("label", ""))
    edges.lags.describe(len(edges), data)
    edges.add(a, b, drawn_kind(data, directed) if kind is None else kind, weight)
