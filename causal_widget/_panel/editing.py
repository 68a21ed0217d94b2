"""Changing one pair's edges at a time."""

from dataclasses import replace
from typing import Literal

import numpy as np

from .._base.errors import graph_error
from .._base.messages import listing, quote
from .._graph import marks
from .._graph.edges import Edges
from .._graph.model import MarkedGraph
from .._graph.nodes import respell
from .entries import History

Change = Literal["add", "set", "reverse", "delete"]

_MOST_STEPS = 500
_MOST_REMEMBERED_EDGES = 5_000_000


def editable_copy(graph: MarkedGraph) -> MarkedGraph:
    """The same marks, without the weights and notes that edits would make untrue."""
    return MarkedGraph(
        replace(graph.nodes, complete=True), Edges(graph.edges.keys), roles=graph.roles
    )


def with_roles_of(version: MarkedGraph, now: MarkedGraph) -> MarkedGraph:
    """Undo and Redo change edges, and leave hidden what is hidden now."""
    same_size = version.nodes.count == now.nodes.count
    index = [i if same_size else version.nodes.index.get(n, -1) for i, n in enumerate(now.names)]
    return replace(version, roles=now.roles.renumber(np.array(index, dtype=np.int64)))


def after_step(history: History, before: MarkedGraph) -> History:
    """The history once `before` has been changed. The oldest steps make way."""
    room = min(_MOST_STEPS, max(1, _MOST_REMEMBERED_EDGES // max(1, len(before.edges))))
    return History(history.original, (*history.past, before)[-room:])


def edge_named(graph: MarkedGraph, source: str, target: str, mark: str) -> Edges:
    """One edge, whose ends may be typed in any case, width or spacing."""
    ends = [respell([name], graph.nodes).get(name, name) for name in (source, target)]
    index = graph.nodes.index
    if unknown := [name for name in ends if name not in index]:
        raise graph_error("error.no_such_nodes", names=listing(unknown), nodes=listing(graph.names))
    return Edges.build([index[ends[0]]], [index[ends[1]]], [marks.KIND[mark]])


def edited(graph: MarkedGraph, change: Change, source: str, target: str, mark: str) -> MarkedGraph:
    """Add an edge, set the only edge of a pair, or reverse or delete an edge.

    To reverse or delete on a pair that has several edges, `mark` says which.
    """
    edges, named = graph.edges, edge_named(graph, source, target, mark)
    old = edges.on_pairs(named.pair)[0]
    if change == "add" and mark == "-->":
        # An arrow orients an undecided edge, and makes a two-cycle with an opposite arrow.
        old = old.select(~np.isin(old.kind, (marks.FORWARD, marks.BACKWARD, marks.BIDIRECTED)))
    if change in ("add", "set"):
        return replace(graph, edges=edges.without(old).joined(named))
    if not len(old):
        raise graph_error("error.no_edge", a=quote(source), b=quote(target))
    if not len(named.without(old)):
        old = named
    if change == "delete":
        return replace(graph, edges=edges.without(old))
    mirrored = old.with_kinds(marks.MIRROR[old.kind])
    if not len(mirrored.without(old)):
        raise graph_error("error.no_direction", a=quote(source), b=quote(target))
    return replace(graph, edges=edges.without(old).joined(mirrored))
