"""What the adapters share: telling an object's library, and settling how it is read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message
from ..._graph.edges import Edges
from ..._graph.model import MarkedGraph
from ..conventions import interpret
from ..raw import Raw


def class_names(source: object, package: str) -> set[str]:
    """The names of the object's classes, inherited ones included, that `package` defines."""
    return {
        cls.__name__
        for cls in type(source).__mro__
        if f"{cls.__module__}.".startswith(f"{package}.")
    }


def fitted(source: object, attribute: str) -> Any:
    """An attribute that exists once the model has been fitted."""
    value = getattr(source, attribute, None)
    if value is None:
        raise graph_error("error.not_fitted", kind=type(source).__name__, attribute=attribute)
    return value


def weighted(graph: MarkedGraph, matrix: Any) -> MarkedGraph:
    """The graph with the weights that a matrix, row to column, gives its arcs."""
    source, target, kind = graph.edges.written()
    values = np.asarray(matrix, dtype=np.float64)
    if values.shape != (graph.nodes.count,) * 2:
        return graph
    weights = values[source, target]
    weights[(weights == 0) | np.isinf(weights)] = np.nan
    return replace(graph, edges=Edges.build(source, target, kind, weights))


def read_as(raw: Raw, convention: str | None = None, mutual: str | None = None) -> MarkedGraph:
    """Read by the library's own convention, which leaves nothing to assume about it."""
    graph = interpret(raw, convention, mutual).graph
    notes = [n for n in graph.notes if not isinstance(n, Message) or n.key != "note.convention"]
    return replace(graph, notes=tuple(notes))


def shares_of(samples: Sequence[MarkedGraph]) -> MarkedGraph:
    """Weigh each edge by the share of a bootstrap's samples that have it."""
    edges = Edges.shares([sample.edges for sample in samples])
    return replace(samples[0], edges=edges, notes=(Message("note.bootstrap", count=len(samples)),))
