"""Graphs whose weights are the shares of samples that have each edge: bootstraps and consensus."""

from dataclasses import replace

from .._base.messages import Message
from .model import Graph


def _note(graph: Graph, key: str) -> Message | None:
    return next((n for n in graph._notes if isinstance(n, Message) and n.key == key), None)


def holds_shares(graph: Graph) -> bool:
    return graph._edges.weights is not None and _note(graph, "note.bootstrap") is not None


def thinned(graph: Graph, threshold: float) -> Graph:
    """The edges with |weight| > threshold. A graph of shares remembers that it has had one."""
    if not threshold:
        return graph
    notes = [Message("note.threshold", threshold=threshold)] * bool(_note(graph, "note.bootstrap"))
    return replace(graph, _edges=graph._edges.above(threshold), _notes=(*graph._notes, *notes))


def rare_edges(graph: Graph) -> list[str]:
    """A warning for a graph of shares that is scored with its rare edges in it."""
    samples, shares = _note(graph, "note.bootstrap"), graph._edges.weights
    if samples is None or shares is None or _note(graph, "note.threshold"):
        return []
    count, rarest = samples.values["count"], float(shares.min(initial=1))
    seen = round(rarest * count)
    return [Message("warning.rare_edges", seen=seen, count=count)] if rarest <= 0.5 else []
