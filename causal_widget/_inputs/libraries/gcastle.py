"""gCastle: a learner, or its causal_matrix. All of them run row to column, its LiNGAM too."""

from typing import Any

import numpy as np

from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..arrays import from_dense
from .results import class_names, fitted, read_as, weighted


def recognises(source: Any) -> bool:
    return bool(class_names(source, "castle"))


def read(source: Any) -> MarkedGraph:
    tensor = source if isinstance(source, np.ndarray) else fitted(source, "causal_matrix")
    labels = list(getattr(tensor, "columns", ()))
    nodes = None if labels == list(range(len(labels))) else Nodes.of(labels)
    graph = read_as(from_dense(np.asarray(tensor), nodes), "notears")
    # The weights are kept from before the learner's own threshold, so they make no edges.
    weights = getattr(source, "weight_causal_matrix", None)
    return graph if weights is None else weighted(graph, weights)
