"""pgmpy: its graph classes and networks, and estimators with a causal_graph_."""

from dataclasses import replace
from typing import Any

from ..._graph import marks
from ..._graph.lags import lagged_name
from ..._graph.model import MarkedGraph
from ..._graph.nodes import node_name
from ..._graph.roles import ROLE_NAMES
from ..raw import EdgeCollector
from .results import class_names, fitted, read_as

_ENDS = {"-": marks.TAIL, ">": marks.ARROW, "o": marks.CIRCLE}


def recognises(source: Any) -> bool:
    return bool(class_names(source, "pgmpy"))


def read(source: Any) -> MarkedGraph:
    # An estimator's adjacency_matrix_ is not used: it cannot hold every mark.
    graph = source if class_names(source, "networkx") else fitted(source, "causal_graph_")
    partially_directed = "PDAG" in class_names(graph, "pgmpy")
    edges, seen, names = EdgeCollector(), set(), {node: node_name(node) for node in graph.nodes}
    listed = graph.edges(data=True)
    if "DynamicBayesianNetwork" in class_names(graph, "pgmpy"):
        # The last slice is the present, and the first only repeats the edges within a step.
        now = max((node[1] for node in graph.nodes), default=0)
        names = {n: lagged_name(node_name(n[0]), now - n[1]) for n in graph.nodes}
        listed = [edge for edge in listed if edge[1][1] == now]
    for a, b, data in listed:
        if ends := data.get("marks"):
            kind = marks.kind_of(_ENDS[ends[a]], _ENDS[ends[b]])
        elif data.get("type") == "bidirected":
            kind = marks.BIDIRECTED
        elif not graph.is_directed() or (partially_directed and graph.has_edge(b, a)):
            kind = marks.UNDIRECTED
        else:
            kind = marks.FORWARD
        # Symmetric edges are stored once from each end.
        if kind == marks.FORWARD or (b, a, kind) not in seen:
            seen.add((a, b, kind))
            edges.add(names[a], names[b], kind, data.get("weight"))
    for role in ROLE_NAMES:
        for node in getattr(graph, f"{role}s", None) or ():
            edges.roles.mark(node_name(node), role)
    # The graph's own order of nodes is an accident of the search; the data's columns are not.
    columns = list(map(node_name, getattr(source, "feature_names_in_", ())))
    own = list(names.values())
    nodes = columns if set(own) <= set(columns) else own
    return replace(read_as(edges.finish(nodes)), notes=())
