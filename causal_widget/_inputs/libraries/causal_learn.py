"""causal-learn: a GeneralGraph, or the object, dict or tuple that holds one."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..._graph.marks import BIDIRECTED
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.roles import Roles
from ..arrays import from_dense
from ..raw import EdgeCollector
from .results import class_names, read_as, weighted


def _general_graph(source: Any) -> Any:
    if isinstance(source, dict):
        source = source.get("G")
    elif isinstance(source, tuple) and source:
        source = source[0]
    elif "CausalGraph" in class_names(source, "causallearn"):
        source = source.G
    return source if "GeneralGraph" in class_names(source, "causallearn") else None


def _is_exact_search(source: Any) -> bool:
    is_pair = isinstance(source, tuple) and len(source) == 2 and isinstance(source[1], dict)
    return is_pair and isinstance(source[0], np.ndarray) and "n_parent_graphs_entries" in source[1]


def _is_camuv(source: Any) -> bool:
    """Each variable's set of parents, and the pairs that have a hidden common cause."""
    is_pair = isinstance(source, tuple) and len(source) == 2
    are_lists = is_pair and all(isinstance(part, list) for part in source) and source[0]
    return bool(are_lists) and all(isinstance(each, set) for each in [*source[0], *source[1]])


def recognises(source: Any) -> bool:
    if _is_exact_search(source) or _is_camuv(source):
        return True
    if isinstance(source, tuple) and len(source) > 1 and _general_graph(source[1:]) is not None:
        return False  # several graphs, not fci's (graph, edges)
    if isinstance(source, dict) and not source.keys() & {"score", "B_weighted"} and len(source) > 1:
        return False  # several graphs, one of them named G, not the record of ges or CALM
    return _general_graph(source) is not None


def read(source: Any) -> MarkedGraph:
    if _is_exact_search(source):
        return read_as(from_dense(source[0]), "row_to_column")
    if _is_camuv(source):
        edges, nodes = EdgeCollector(), Nodes(len(source[0]))
        for child, parents in enumerate(source[0]):
            for parent in parents:
                edges.add(f"x{parent}", f"x{child}")
        for pair in source[1]:
            edges.add(f"x{min(pair)}", f"x{max(pair)}", BIDIRECTED)
        return read_as(replace(edges.finish(nodes.names), nodes=nodes))
    graph = _general_graph(source)
    names = [node.get_name() for node in graph.get_nodes()]
    default = names == [f"X{i + 1}" for i in range(len(names))]
    nodes = Nodes.of(names, "bare" if default else "written")
    found = read_as(from_dense(np.asarray(graph.graph), nodes), "causal-learn")
    kinds = [node.get_node_type().name for node in graph.get_nodes()]
    latent = tuple(i for i, kind in enumerate(kinds) if kind == "LATENT")
    found = replace(found, roles=Roles(latent))
    weights = source.get("B_weighted") if isinstance(source, dict) else None
    if weights is None:
        return found
    return weighted(found, weights.detach().cpu() if hasattr(weights, "detach") else weights)
