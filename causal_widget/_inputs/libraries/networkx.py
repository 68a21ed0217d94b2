"""networkx graphs, which DoWhy uses too. An edge's `mark` attribute overrides its class."""

from typing import Any

from ..._graph.marks import KIND, UNDIRECTED
from ..._graph.nodes import node_name
from ..raw import EdgeCollector, RawEdges, edge_place, mark_kind
from .results import class_names


def recognises(source: Any) -> bool:
    return "Graph" in class_names(source, "networkx")


def read(source: Any, labels: dict[Any, Any] | None = None) -> RawEdges:
    names = {node: node_name(labels[node] if labels else node) for node in source.nodes}
    default = None if source.is_directed() else UNDIRECTED
    edges = EdgeCollector()
    for a, b, data in source.edges(data=True):
        mark = data.get("mark")
        kind = default if mark is None else KIND.get(str(mark))
        if kind is None and mark is not None:
            kind = mark_kind(mark, edge_place(a, b))
        edges.add(names[a], names[b], kind, data.get("weight"))
    return edges.finish(names.values())
