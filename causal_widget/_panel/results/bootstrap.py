"""A bootstrap in the panel. It is one of the graphs, and says how stable each pair on screen is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from ..._api.stability import Stability
from ..._base.errors import GraphError
from ..._base.types import Ints
from ..._graph import marks
from ..._graph.edges import Edges
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.unnamed_nodes import align
from ..._scores.evidence import Evidence, OnPair, Side
from ..._scores.pair import AlignedPair
from ..._stats.accounts.stability import StablePair, stability_account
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

    def accounts(self, state: State, names: Sequence[str]) -> list[Evidence]:
        every = list(filter(state.has_share_threshold, names))
        return [
            stability_account(_stable_pairs(name, state.entries[name])[1], None, name)
            for name in [name for name in every if name in state.shown] or every[:_MOST_BOOTSTRAPS]
        ]


def _on_pairs(
    name: str, entry: Entry, pair: AlignedPair, side: Side | None, title: str
) -> Iterator[OnPair]:
    """`title` names the bootstrap, unless it is the only one and is on screen."""
    try:
        nodes, pairs = _stable_pairs(name, entry)
        match = align(pair.reference.nodes, nodes, ("", ""))
    except GraphError:  # it is of other nodes
        return
    shown = dict(zip(_places(match.left, pair.size), pair.nodes, strict=True))
    places = zip(nodes.names, _places(match.right, nodes.count), strict=True)
    names = {own: shown.get(place, "") for own, place in places}
    renamed = (own._replace(source=names[own.source], target=names[own.target]) for own in pairs)
    known, covered = (
        {frozenset((own.source, own.target)): own for own in renamed},
        {*names.values()},
    )
    for low, high in zip(*(end.tolist() for end in pair.diff.ends), strict=True):
        a, b = pair.nodes[low], pair.nodes[high]
        if {a, b} <= covered:
            own = known.get(frozenset((a, b)), StablePair(a, "", b))
            yield OnPair(a, b, own.as_marks(side, title), (own.adjacency, own.share))


def _stable_pairs(name: str, entry: Entry) -> tuple[Nodes, list[StablePair]]:
    """Return its nodes and its pairs, under the names that the panel has given them."""
    assert isinstance(entry.raw, MarkedGraph)
    assert entry.support is not None
    # Naming the nodes may reorder the edges, so each is read again with its row as its weight.
    rows = Edges(entry.raw.edges.keys, np.arange(len(entry.support), dtype=float))
    numbered = replace(entry, raw=replace(entry.raw, edges=rows))
    reading = reread(numbered, name, entry.settings).reading
    assert reading is not None
    graph, figures = (
        reading.graph,
        np.column_stack([entry.raw.edges.weight, entry.support]).tolist(),
    )
    return graph.nodes, [
        StablePair(graph.names[a], marks.TEXT[kind], graph.names[b], *figures[int(row)])
        for a, b, kind, row in graph.edges.listed()
    ]


def _places(moved: Ints | None, count: int) -> list[int]:
    return list(range(count)) if moved is None else moved.tolist()
