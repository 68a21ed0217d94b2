"""pywhy-graphs, which keeps a networkx graph for each type of edge."""

from typing import Any

from ..._base.errors import graph_error
from ..._graph import marks
from ..._graph.lags import lagged_name
from ..._graph.model import MarkedGraph
from ..._graph.nodes import node_name
from ..raw import EdgeCollector
from .results import class_names, read_as

_KINDS = {"directed": marks.FORWARD, "bidirected": marks.BIDIRECTED, "undirected": marks.UNDIRECTED}


def recognises(source: Any) -> bool:
    return bool(class_names(source, "pywhy_graphs")) and hasattr(source, "nodes")


def read(source: Any) -> MarkedGraph:
    is_series = any("TimeSeries" in name for name in class_names(source, "pywhy_graphs"))
    nodes = sorted(source.nodes, key=lambda node: -node[1]) if is_series else source.nodes
    names = {n: lagged_name(node_name(n[0]), -n[1]) if is_series else node_name(n) for n in nodes}
    if hasattr(source, "get_graphs"):
        roles = {getattr(source, f"{role}_edge_name", role): role for role in (*_KINDS, "circle")}
        layers = {roles.get(name, name): layer for name, layer in source.get_graphs().items()}
    else:
        layers = {"directed" if source.is_directed() else "undirected": source}
    if any(len(layers[name].edges) for name in layers.keys() - {*_KINDS, "circle"}):
        raise graph_error("error.unsupported_result", kind=type(source).__name__)
    # The circle edge (a, b) puts a circle at b.
    circles = set(layers["circle"].edges) if "circle" in layers else set()
    arcs = set(layers["directed"].edges) if "directed" in layers else set()
    found: list[tuple[Any, Any, int, Any]] = []
    for role in layers.keys() & _KINDS:
        for a, b, weight in layers[role].edges(data="weight"):
            is_open = role == "directed" and (b, a) in circles
            found.append((a, b, marks.KIND["o->"] if is_open else _KINDS[role], weight))
    for a, b in circles:
        if (b, a) not in arcs and ((b, a) not in circles or names[a] <= names[b]):
            found.append((a, b, marks.KIND["o-o" if (b, a) in circles else "--o"], None))
    edges = EdgeCollector()
    for a, b, kind, weight in found:
        # A stationary graph repeats each edge at every lag. As in tigramite, one end is at t.
        if not (is_series and source.stationary and a[1] and b[1]):
            edges.add(names[a], names[b], kind, weight)
    return read_as(edges.finish(names.values()))
