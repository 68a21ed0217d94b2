"""networkx graphs, which DoWhy uses too. An edge's `mark` attribute overrides its class."""

from typing import Any

from ..._graph.marks import KIND, UNDIRECTED
from ..._graph.nodes import node_name
from ..options import Weight
from ..raw import EdgeCollector, RawEdges, edge_place, mark_kind
from .results import class_names


def recognises(source: Any) -> bool:
    return "Graph" in class_names(source, "networkx")


def read(source: Any, weight: Weight = None) -> RawEdges:
    names = {node: node_name(node) for node in source.nodes}
    default = None if source.is_directed() else UNDIRECTED
    edges = EdgeCollector(weight)
    for a, b, data in source.edges(data=True):
        mark = data.get("mark")
        kind = default if mark is None else KIND.get(str(mark))
        if kind is None and mark is not None:
            kind = mark_kind(mark, edge_place(a, b))
        edges.add(names[a], names[b], kind, edges.weight_in(data))
    for node, data in source.nodes(data=True):
        edges.roles.describe(names[node], data)
    return edges.finish(names.values())
