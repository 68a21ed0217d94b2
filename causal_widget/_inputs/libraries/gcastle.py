"""gCastle: a learner, or its causal_matrix. All of them run row to column, its LiNGAM too."""

from typing import Any

import numpy as np

from ..._graph.model import Graph
from ..._graph.nodes import Nodes
from ..arrays import from_dense
from .results import class_names, fitted, settled


def recognises(source: Any) -> bool:
    return bool(class_names(source, "castle"))


def read(source: Any) -> Graph:
    tensor = source if isinstance(source, np.ndarray) else fitted(source, "causal_matrix")
    labels = list(getattr(tensor, "columns", ()))
    nodes = None if labels == list(range(len(labels))) else Nodes.of(labels)
    return settled(from_dense(np.asarray(tensor), nodes), "row_to_column")
