"""Python's bnlearn, whose models are dicts with a matrix of sources by targets."""

from typing import Any

from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes, node_name
from ..arrays import from_dense, row_order
from .results import read_as


def recognises(source: Any) -> bool:
    return isinstance(source, dict) and "model" in source and hasattr(source.get("adjmat"), "iloc")


def read(source: Any) -> MarkedGraph:
    frame = source["adjmat"]
    nodes = Nodes.of(frame.columns)
    rows = frame.iloc[row_order(list(map(node_name, frame.index)), nodes)]
    return read_as(from_dense(rows.to_numpy(), nodes), "row_to_column")
