"""A bootstrap in the panel. It is one of the graphs, and says how stable each pair on screen is."""

from dataclasses import replace

import numpy as np

from .._base.errors import GraphError
from .._base.messages import Message
from .._base.numerals import percent
from .._base.types import Ints
from .._graph import marks
from .._graph.edges import Edges
from .._graph.model import MarkedGraph
from .._graph.stability import STABLE
from .._graph.unnamed_nodes import align
from .._scores.annotations import Annotation, Annotations
from .._scores.pair import AlignedPair
from .entries import Entry, reread
from .state import State

_MOST_BOOTSTRAPS = 3


def stability_of(state: State, pair: AlignedPair, estimate: str) -> list[Annotations]:
    """From the bootstraps that are compared, or else from the first few in the panel."""
    sides = {state.compared.reference: "reference", estimate: "estimate"}
    every = list(filter(state.is_stability, state.graphs))
    names = [name for name in every if name in sides] or every[:_MOST_BOOTSTRAPS]
    # The shares are of the edges as they were learned, which other levels draw otherwise.
    is_drawn = pair.level.keeps_edges
    return [
        _annotations(name, state.entries[name], pair, sides.get(name) if is_drawn else None, every)
        for name in names
        if not pair.level.hides and state.graphs[name].nodes.count
    ]


def _annotations(
    name: str, entry: Entry, pair: AlignedPair, side: str | None, every: list[str]
) -> Annotations:
    try:
        known, nodes = _shares(name, entry, pair)
    except GraphError:  # it is of other nodes
        return Annotations({})
    found = {}
    for low, high in zip(*(end.tolist() for end in pair.diff.ends), strict=True):
        if not (ends := frozenset((pair.nodes[low], pair.nodes[high]))) <= nodes:
            continue
        edge, adjacency, share = known.get(ends, ("", 0, 0))
        shares = {"adjacency": percent(adjacency), "edge": edge, "share": percent(share)}
        text = Message("stability.shares", **shares) if edge else Message("stability.never")
        text = Message("stability.of", name=name, text=text) if len(every) > 1 else text
        label = percent(adjacency) * (adjacency < STABLE)
        found[ends] = [Annotation(text, side, label, is_open=share < STABLE)]
    return Annotations(found, Message("stability.key", least=percent(STABLE)) if side else "")


def _shares(
    name: str, entry: Entry, pair: AlignedPair
) -> tuple[dict[frozenset[str], tuple[str, float, float]], set[str]]:
    """Each pair's edge and its two shares, and all its nodes, by the names that `pair` has."""
    assert isinstance(entry.raw, MarkedGraph)
    assert entry.support is not None
    # Naming the nodes may reorder the edges, so each is read again with its row as its weight.
    rows = Edges(entry.raw.edges.keys, np.arange(len(entry.support), dtype=float))
    reading = reread(
        replace(entry, raw=replace(entry.raw, edges=rows)), name, entry.settings
    ).reading
    assert reading is not None
    graph, adjacency = reading.graph, entry.raw.edges.weight
    match = align(pair.reference.nodes, graph.nodes, ("", ""))
    shown = dict(zip(_places(match.left, pair.size), pair.nodes, strict=True))
    names = [shown.get(place, "") for place in _places(match.right, graph.nodes.count)]
    known = {}
    for a, b, kind, row in graph.edges.listed():
        edge = f"{names[a]} {marks.TEXT[kind]} {names[b]}"
        shares = float(adjacency[int(row)]), float(entry.support[int(row), 0])
        known[frozenset((names[a], names[b]))] = edge, *shares
    return known, set(names)


def _places(moved: Ints | None, count: int) -> list[int]:
    return list(range(count)) if moved is None else moved.tolist()
