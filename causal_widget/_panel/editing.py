"""Changing one edge of a graph at a time."""

from dataclasses import replace

import numpy as np

from .._base.errors import check_option, refusal
from .._base.messages import listing, quote
from .._graph import marks
from .._graph.edges import Edges
from .._graph.model import Graph

TOOLS = ("add", "reverse", "delete")


def editable_copy(graph: Graph) -> Graph:
    """The same marks, without the weights and notes that edits would make untrue."""
    return Graph(replace(graph._nodes, complete=True), Edges(graph._edges.keys))


def edited(graph: Graph, tool: str, source: str, target: str, mark: str = "-->") -> Graph:
    """Add source --> target, or reverse or delete the edge between them.

    Where a pair has several edges, `mark` says which. Otherwise it is the one that is there.
    """
    check_option("tool", tool, TOOLS)
    index = graph._nodes.index
    if unknown := [name for name in (source, target) if name not in index]:
        raise refusal("error.no_such_nodes", names=listing(unknown), nodes=listing(graph.nodes))
    edges = graph._edges
    named = Edges.build([index[source]], [index[target]], [marks.KIND[mark]])
    on_pair = edges.pair == named.pair[0]
    if tool == "add":
        # An arrow orients an undecided edge, and makes a two-cycle with an opposite arrow.
        drop = on_pair & ~np.isin(edges.kind, (marks.FORWARD, marks.BACKWARD, marks.BIDIRECTED))
        new = named.keys
    else:
        exact = edges.keys == named.keys[0]
        drop, new = exact if exact.any() else on_pair, named.keys[:0]
        if not drop.any():
            raise refusal("error.no_edge", a=quote(source), b=quote(target))
        if tool == "reverse":
            old = edges.select(drop)
            new = old.with_kinds(marks.MIRROR[old.kind]).keys
            if np.array_equal(new, old.keys):
                raise refusal("error.no_direction", a=quote(source), b=quote(target))
    return replace(graph, _edges=Edges(np.union1d(edges.keys[~drop], new)))
