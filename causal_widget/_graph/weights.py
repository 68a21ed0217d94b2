"""Weights in standard deviations, which compare across the units of the nodes."""

from collections.abc import Mapping

import numpy as np

from . import marks
from .edges import Edges
from .lags import timing_of
from .model import MarkedGraph
from .nodes import Nodes, respell
from .shares import holds_shares


def standardised(graph: MarkedGraph, spreads: Mapping[str, float]) -> Edges:
    """Only an arrow's weight is a slope, so other edges, and nodes of unknown spread, lose theirs.

    Without any spreads, and for a graph of shares, the edges are as they were.
    """
    if not spreads or graph.edges.weights is None or holds_shares(graph):
        return graph.edges
    names, timing = list(graph.names), timing_of(graph.nodes)
    if timing and spreads.keys().isdisjoint(names):
        names = [timing.variables[i] for i in timing.variable]
    spelling = respell(list(dict.fromkeys(names)), Nodes(len(spreads), tuple(spreads)))
    spread = np.array([spreads.get(spelling.get(name, name), np.nan) for name in names])
    source, target, kind = graph.edges.written()
    factor = np.where(kind == marks.FORWARD, spread[source] / spread[target], np.nan)
    return Edges(graph.edges.keys, graph.edges.weights * factor)
