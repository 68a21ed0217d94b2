"""lingam, and the copy of it in causal-learn: models, bootstrap results, groups and lags."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..._base.errors import refusal
from ..._base.messages import Message
from ..._base.types import Array
from ..._graph.edges import Edges
from ..._graph.model import Graph
from ..arrays import from_dense
from ..raw import RawStack
from .results import class_names, fitted, settled


def _classes(source: Any) -> set[str]:
    return class_names(source, "lingam") | class_names(source, "causallearn.search.FCMBased")


def _is_a(source: Any, part: str) -> bool:
    return any(part in name for name in _classes(source))


def _has_groups(source: Any) -> bool:
    return _is_a(source, "MultiGroup") and hasattr(type(source), "adjacency_matrices_")


def recognises(source: Any) -> bool:
    return bool(_classes(source))


def split_groups(source: Any) -> dict[str, Graph]:
    """A graph for each group of a multi-group model. Anything else has no groups."""
    if not _has_groups(source):
        return {}
    matrices = fitted(source, "adjacency_matrices_")
    return {f"group {i}": _graph(np.asarray(matrix)) for i, matrix in enumerate(matrices, 1)}


def read(source: Any) -> Graph:
    if _is_a(source, "VARMA") or _is_a(source, "Longitudinal"):
        raise refusal("error.unsupported_result", kind=type(source).__name__)
    if _has_groups(source):
        raise refusal("error.groups", count=len(split_groups(source)))
    if _is_a(source, "BootstrapResult"):
        samples = [_graph(np.asarray(m)) for m in fitted(source, "adjacency_matrices_")]
        edges = Edges.shares([sample._edges for sample in samples])
        return replace(
            samples[0], _edges=edges, _notes=(Message("note.bootstrap", count=len(samples)),)
        )
    if _is_a(source, "VARLiNGAM"):
        return _graph(np.asarray(fitted(source, "adjacency_matrices_")))
    matrix = np.asarray(fitted(source, "adjacency_matrix_"))
    # These are built on NOTEARS, and keep its direction.
    return _graph(matrix.T if _classes(source) & {"LiM", "LiNA", "MDLiNA"} else matrix)


def _graph(matrix: Array) -> Graph:
    if matrix.ndim == 2 and matrix.shape[1] > matrix.shape[0]:
        # A VAR bootstrap sample has the matrices of its lags side by side.
        matrix = np.stack(np.hsplit(matrix, matrix.shape[1] // matrix.shape[0]))
    if matrix.ndim == 3:
        return settled(RawStack(matrix), "varlingam")
    return settled(from_dense(matrix), "lingam")
