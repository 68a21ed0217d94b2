"""Changing single edges of a graph, by the names of their nodes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._base.errors import check_option, graph_error
from .._base.messages import listing, quote
from . import marks
from .edges import Edges
from .model import MarkedGraph
from .nodes import Nodes, respell


class NamedEdge(NamedTuple):
    """Without a `mark` it is a bare pair: an arrow to add, or whatever leads from its source."""

    source: str
    target: str
    mark: str | None = None


def spelled(graph: MarkedGraph, name: str) -> str:
    """Return the graph's own spelling of a name that is typed in any case, width or spacing."""
    return respell([name], graph.nodes).get(name, name)


def with_nodes(graph: MarkedGraph, names: list[str]) -> MarkedGraph:
    """Add those of these nodes that the graph lacks."""
    new = [name for name in dict.fromkeys(names) if spelled(graph, name) not in graph.nodes.index]
    if not new:
        return graph
    nodes = Nodes.of([*graph.names, *new], "given")
    return replace(graph, nodes=replace(nodes, complete=graph.nodes.complete))


def located(graph: MarkedGraph, edge: NamedEdge) -> Edges:
    ends, index = [spelled(graph, name) for name in edge[:2]], graph.nodes.index
    if unknown := [name for name in ends if name not in index]:
        raise graph_error("error.no_such_nodes", names=listing(unknown), nodes=listing(graph.names))
    check_option("mark", mark := edge.mark or "-->", marks.TEXT)
    return Edges.build([index[ends[0]]], [index[ends[1]]], [marks.KIND[mark]])


def marks_between(graph: MarkedGraph, source: str, target: str) -> str:
    """Return the marks of a pair's edges as read from `source`, with spaces between them."""
    a, b = (graph.nodes.index.get(name) for name in (source, target))
    if a is None or b is None:
        return ""
    kinds = graph.edges.on_pairs(Edges.build([a], [b]).pair)[0].kind
    mask = sum(1 << kind for kind in kinds.tolist())
    return str(marks.MASK_TEXT[mask if a <= b else marks.MASK_MIRROR[mask]])


def with_marks(graph: MarkedGraph, source: str, target: str, text: str) -> MarkedGraph:
    """Give a pair exactly the edges that `marks_between` would write as this text."""
    pair = located(graph, NamedEdge(source, target)).pair
    edges = graph.edges.select(graph.edges.pair != pair)
    for mark in text.split():
        edges = edges.merged(located(graph, NamedEdge(source, target, mark)))
    return replace(graph, edges=edges)


def with_added(graph: MarkedGraph, edge: NamedEdge) -> MarkedGraph:
    """An arrow orients an undecided edge, and makes a two-cycle with an opposite arrow."""
    new = located(graph, edge)
    old = graph.edges.on_pairs(new.pair)[0]
    if edge.mark in (None, "-->", "<--"):
        old = old.select(~np.isin(old.kind, (marks.FORWARD, marks.BACKWARD, marks.BIDIRECTED)))
    elif edge.mark == "<->":  # a hidden cause may stand beside an arrow
        old = old.select(~np.isin(old.kind, (marks.FORWARD, marks.BACKWARD)))
    return replace(graph, edges=graph.edges.without(old.without(new)).merged(new))


def with_removed(graph: MarkedGraph, edge: NamedEdge) -> MarkedGraph:
    return replace(graph, edges=graph.edges.without(_meant(graph, edge)))


def with_reversed(graph: MarkedGraph, edge: NamedEdge) -> MarkedGraph:
    """The edge loses its weight, which was that of the other direction."""
    old = Edges(_meant(graph, edge).keys)
    mirrored = old.with_kinds(marks.MIRROR[old.kind])
    if not len(mirrored.without(old)):
        raise graph_error("error.no_direction", a=quote(edge.source), b=quote(edge.target))
    return replace(graph, edges=graph.edges.without(old).merged(mirrored))


def _meant(graph: MarkedGraph, edge: NamedEdge) -> Edges:
    named, ends = located(graph, edge), {"a": quote(edge.source), "b": quote(edge.target)}
    present = graph.edges.on_pairs(named.pair)[0]
    if not len(named.without(present)):
        return named
    if not len(present):
        raise graph_error("error.no_edge", **ends)
    onward = present
    for mark in ("-->", "o->"):  # an arrow that points the other way is another edge
        onward = onward.without(located(graph, NamedEdge(edge.target, edge.source, mark)))
    if not len(onward):
        raise graph_error("error.other_way", **ends)
    if edge.mark:
        found = marks_between(graph, *(spelled(graph, name) for name in edge[:2]))
        raise graph_error("editing.other_mark", mark=edge.mark, found=found, **ends)
    return onward
