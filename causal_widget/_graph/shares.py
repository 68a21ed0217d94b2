"""Graphs whose weights are the shares of samples that have each edge: bootstraps and consensus."""

from dataclasses import replace

import numpy as np

from .._base.messages import Message
from .model import MarkedGraph

# The last is for a source that does not say how many samples there were.
SHARE_NOTES = ("note.bootstrap", "note.stability", "note.shares")
# The attribute of a whole graph by which DOT and GraphML files say so.
SHARES_ATTRIBUTE = "weights_are_shares"


def _note(graph: MarkedGraph, *keys: str) -> Message | None:
    return next((n for n in graph.notes if isinstance(n, Message) and n.key in keys), None)


def holds_shares(graph: MarkedGraph) -> bool:
    return graph.edges.weights is not None and _note(graph, *SHARE_NOTES) is not None


def with_threshold(graph: MarkedGraph, threshold: float) -> MarkedGraph:
    """The edges with |weight| > threshold. A graph of shares remembers that it has had one."""
    if not threshold:
        return graph
    notes = [Message("note.threshold", threshold=threshold)] if _note(graph, *SHARE_NOTES) else []
    return replace(graph, edges=graph.edges.above(threshold), notes=(*graph.notes, *notes))


def rare_edges(graph: MarkedGraph) -> list[str]:
    """A warning for a graph of shares that is scored with its rare edges in it."""
    samples, shares = _note(graph, *SHARE_NOTES), graph.edges.weights
    if samples is None or shares is None or _note(graph, "note.threshold"):
        return []
    count, rarest = samples.values.get("count", 100), float(np.nanmin(shares, initial=1))
    seen = round(rarest * count)
    return [Message("warning.rare_edges", seen=seen, count=count)] if rarest <= 0.5 else []
