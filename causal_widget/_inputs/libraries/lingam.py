"""lingam, and the copy of it in causal-learn: models, bootstrap results, groups and lags."""

from typing import Any

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message
from ..._graph.model import MarkedGraph
from ..arrays import from_dense
from ..raw import RawStack, SeveralGraphs
from .results import class_names, fitted, read_as, shares_of


def _classes(source: Any) -> set[str]:
    return class_names(source, "lingam") | class_names(source, "causallearn.search.FCMBased")


def _is_a(source: Any, part: str) -> bool:
    return any(part in name for name in _classes(source))


def _has_groups(source: Any) -> bool:
    return _is_a(source, "MultiGroup") and hasattr(type(source), "adjacency_matrices_")


def recognises(source: Any) -> bool:
    """A multi-group model's bootstrap gives a list of results."""
    is_list = (
        isinstance(source, list) and source and all(_is_a(s, "BootstrapResult") for s in source)
    )
    return bool(is_list or _classes(source))


def read(source: Any) -> MarkedGraph:
    if _is_a(source, "VARMA") or _is_a(source, "Longitudinal"):
        raise graph_error("error.unsupported_result", kind=type(source).__name__)
    if isinstance(source, list) or _has_groups(source):
        is_list = isinstance(source, list)
        graphs = (
            map(read, source) if is_list else map(_graph, fitted(source, "adjacency_matrices_"))
        )
        groups = {f"group {i}": graph for i, graph in enumerate(graphs, 1)}
        raise SeveralGraphs(Message("error.groups", count=len(groups)), lambda: groups)
    if _is_a(source, "BootstrapResult"):
        return shares_of(list(map(_graph, fitted(source, "adjacency_matrices_"))))
    if _is_a(source, "VARLiNGAM"):
        return _graph(fitted(source, "adjacency_matrices_"))
    matrix = np.asarray(fitted(source, "adjacency_matrix_"))
    # These are built on NOTEARS, and keep its direction.
    return _graph(matrix.T if _classes(source) & {"LiM", "LiNA", "MDLiNA"} else matrix)


def _graph(found: Any) -> MarkedGraph:
    matrix = np.asarray(found)
    if matrix.ndim == 2 and matrix.shape[1] > matrix.shape[0]:
        # A VAR bootstrap sample has the matrices of its lags side by side.
        matrix = np.stack(np.hsplit(matrix, matrix.shape[1] // matrix.shape[0]))
    if matrix.ndim == 3:
        return read_as(RawStack(matrix), "varlingam")
    return read_as(from_dense(matrix), "lingam")
