"""networkx graphs, which DoWhy uses too. An edge's attributes may state its marks."""

from typing import Any

from ..attributes import add_edge, name_in, stated
from ..raw import EdgeCollector, RawEdges, Weight
from .results import class_names


def recognises(source: Any) -> bool:
    return "Graph" in class_names(source, "networkx")


def read(source: Any, weight: Weight = None) -> RawEdges:
    names = {node: name_in(node, data) for node, data in source.nodes(data=True)}
    edges, directed = EdgeCollector(weight), source.is_directed()
    for a, b, data in source.edges(data=True):
        add_edge(edges, names[a], names[b], data, directed)
    for node, data in source.nodes(data=True):
        edges.roles.describe(names[node], stated(data))
    return edges.finish(names.values())
