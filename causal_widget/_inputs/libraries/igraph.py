"""igraph. Nodes are named by their `name`, and an edge's attributes may state its marks."""

from dataclasses import replace
from typing import Any

from ..._graph.nodes import Nodes, node_name
from ..attributes import add_edge
from ..raw import EdgeCollector, RawEdges, Weight
from .results import class_names


def recognises(source: Any) -> bool:
    return "Graph" in class_names(source, "igraph")


def read(source: Any, weight: Weight = None) -> RawEdges:
    keys = [key for key in ("name", "label", "id") if key in source.vs.attributes()]
    # GraphML's ids are names, unless igraph itself made them up. GML's are numbers.
    if keys == ["id"] and all(v["id"] in (f"n{v.index}", v.index) for v in source.vs):
        keys = []
    names = source.vs[keys[0]] if keys else []
    if keys == ["id"]:  # igraph leaves an ampersand there escaped
        names = [node_name(name).replace("&#38;", "&") for name in names]
    nodes = Nodes.of(names) if keys else Nodes(source.vcount())
    edges, directed = EdgeCollector(weight), source.is_directed()
    for edge in source.es:
        a, b = nodes.names[edge.source], nodes.names[edge.target]
        add_edge(edges, a, b, edge.attributes(), directed)
    for name, node in zip(nodes.names, source.vs, strict=True):
        edges.roles.describe(name, node.attributes())
    raw = edges.finish(nodes.names)
    if raw.nodes.same_names(nodes):
        return replace(raw, nodes=nodes)
    # The edges had lags, which are now in the names.
    return raw if keys else replace(raw, nodes=replace(raw.nodes, naming="lagged"))
