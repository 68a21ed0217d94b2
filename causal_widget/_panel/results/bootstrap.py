"""A bootstrap in the panel. It is one of the graphs, and says how stable each pair on screen is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

import numpy as np

from ..._api.stability import Stability
from ..._base.errors import GraphError
from ..._base.messages import Message
from ..._base.numerals import percent
from ..._base.types import Ints
from ..._graph import marks
from ..._graph.edges import Edges
from ..._graph.model import MarkedGraph
from ..._graph.stability import STABLE
from ..._graph.unnamed_nodes import align
from ..._scores.evidence import Evidence, Mark, OnPair, Side, Words
from ..._scores.pair import AlignedPair
from ..entries import Entry, reread
from ..result import Opening, Result, ShownSides
from ..state import State

_MOST_BOOTSTRAPS = 3


class ShownBootstraps(Result):
    """It holds nothing, since each bootstrap is among the graphs. Every panel has it."""

    key = "bootstrap"

    @classmethod
    def of(cls, argument: object) -> tuple[ShownBootstraps, Opening] | None:
        if not isinstance(argument, Stability):
            return None
        graphs = {"resample 1": argument.graphs[0], "stability": argument}
        return cls(), Opening(graphs, truth=False)

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> list[Evidence]:
        """It is of the bootstraps that are compared, or else of the first few in the panel."""
        side_of = dict(zip((name for name, _ in sides), get_args(Side), strict=False))
        every = list(filter(state.has_share_threshold, state.graphs))
        found = []
        for name in [name for name in every if name in side_of] or every[:_MOST_BOOTSTRAPS]:
            # The shares are of the edges as they were learned, which other levels draw otherwise.
            side = side_of.get(name) if pair.level.keeps_edges else None
            own = name if len(every) > 1 or name not in side_of else ""
            if not pair.level.hides and state.graphs[name].nodes.count:
                pairs = tuple(_on_pairs(name, state.entries[name], pair, side, own))
                columns = (f"{own}_adjacency", f"{own}_share") if own else ("adjacency", "share")
                found.append(Evidence("stability", pairs, columns))
        return found


def _on_pairs(
    name: str, entry: Entry, pair: AlignedPair, side: Side | None, title: str
) -> Iterator[OnPair]:
    """`title` names the bootstrap, unless it is the only one and is on screen."""
    try:
        known, nodes = _shares(name, entry, pair)
    except GraphError:  # it is of other nodes
        return
    key = Words.of(Message("stability.key", least=percent(STABLE)))
    for low, high in zip(*(end.tolist() for end in pair.diff.ends), strict=True):
        if (ends := frozenset((pair.nodes[low], pair.nodes[high]))) <= nodes:
            edge, adjacency, share = known.get(ends, ("", 0, 0))
            shares = {"adjacency": percent(adjacency), "edge": edge, "share": percent(share)}
            text = Message("stability.shares", **shares) if edge else Message("stability.never")
            text = Message("stability.of", name=title, text=text) if title else text
            label = percent(adjacency) if adjacency < STABLE else ""
            mark = Mark(Words.of(text), side, label, is_open=share < STABLE, key=key)
            yield OnPair(pair.nodes[low], pair.nodes[high], (mark,), (adjacency, share))


def _shares(
    name: str, entry: Entry, pair: AlignedPair
) -> tuple[dict[frozenset[str], tuple[str, float, float]], set[str]]:
    """Each pair's edge and its two shares, and all its nodes, by the names that `pair` has."""
    assert isinstance(entry.raw, MarkedGraph)
    assert entry.support is not None
    # Naming the nodes may reorder the edges, so each is read again with its row as its weight.
    rows = Edges(entry.raw.edges.keys, np.arange(len(entry.support), dtype=float))
    numbered = replace(entry, raw=replace(entry.raw, edges=rows))
    reading = reread(numbered, name, entry.settings).reading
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
