"""causal-learn: a GeneralGraph, or the object, dict or tuple that holds one."""

from typing import Any

import numpy as np

from ..._graph.model import Graph
from ..._graph.nodes import Nodes
from ..arrays import from_dense
from .results import class_names, settled


def _general_graph(source: Any) -> Any:
    if isinstance(source, dict):
        source = source.get("G")
    elif isinstance(source, tuple) and source:
        source = source[0]
    elif "CausalGraph" in class_names(source, "causallearn"):
        source = source.G
    return source if "GeneralGraph" in class_names(source, "causallearn") else None


def recognises(source: Any) -> bool:
    if isinstance(source, tuple) and len(source) > 1 and _general_graph(source[1:]) is not None:
        return False  # several graphs, not fci's (graph, edges)
    if isinstance(source, dict) and "score" not in source and len(source) > 1:
        return False  # several graphs, one of them named G, not ges's record
    return _general_graph(source) is not None


def read(source: Any) -> Graph:
    graph = _general_graph(source)
    names = [node.get_name() for node in graph.get_nodes()]
    default = names == [f"X{i + 1}" for i in range(len(names))]
    nodes = Nodes.of(names, "bare" if default else "written")
    return settled(from_dense(np.asarray(graph.graph), nodes), "causal-learn")
