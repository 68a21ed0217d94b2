"""igraph. Nodes are named by their `name`, and an edge's `mark` overrides the graph's direction."""

from dataclasses import replace
from typing import Any

from ..._graph.marks import UNDIRECTED
from ..._graph.nodes import Nodes
from ..options import Weight
from ..raw import EdgeCollector, RawEdges, edge_place, mark_kind
from .results import class_names


def recognises(source: Any) -> bool:
    return "Graph" in class_names(source, "igraph")


def read(source: Any, weight: Weight = None) -> RawEdges:
    key = next((key for key in ("name", "label") if key in source.vs.attributes()), None)
    nodes = Nodes.of(source.vs[key]) if key else Nodes(source.vcount())
    kind, edges = None if source.is_directed() else UNDIRECTED, EdgeCollector(weight)
    for edge in source.es:
        a, b, data = nodes.names[edge.source], nodes.names[edge.target], edge.attributes()
        marked = kind if data.get("mark") is None else mark_kind(data["mark"], edge_place(a, b))
        edges.add(a, b, marked, edges.weight_in(data))
    return replace(edges.finish(nodes.names), nodes=nodes)
