"""One DAG of a class or of a partly directed graph, which obeys prior knowledge."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, listing
from . import marks
from .cpdag import Pdag, extension
from .edges import Edges
from .knowledge import Rules, written
from .lagged_class import in_time
from .lags import timing_of
from .model import MarkedGraph

_Arcs = set[tuple[int, int]]


def member(graph: MarkedGraph, rules: Rules) -> MarkedGraph:
    """Direct each undirected edge, with no cycle and no new collider (Dor and Tarsi 1992)."""
    timing, names = timing_of(graph.nodes), graph.names
    edges = in_time(graph.edges, timing) if timing else graph.edges
    if isinstance(reason := extension(edges, names), Message):
        raise graph_error("editing.no_dag", reason=reason)
    if broken := rules.violations(replace(graph, edges=edges)):
        raise graph_error("editing.breaks", rule=broken[0].in_words)
    asked = _asked_arcs(edges, names, rules)
    parents = _extension_with(edges, names, asked)
    if parents is None:
        # Each arc is dropped unless the rest can be met without it, so only the clash is named.
        for arc in sorted(asked):
            if _extension_with(edges, names, asked - {arc}) is None:
                asked.remove(arc)
        arcs = [written((names[a], names[b])) for a, b in sorted(asked)]
        raise graph_error("editing.no_member", arcs=listing(arcs, 20))
    known = Pdag.of(_directed(edges, asked), len(names))
    known.orient()
    chosen = {(a, b) for b, own in parents.items() for a in own}
    free = [written((names[a], names[b])) for a, b in sorted(chosen) if a in known.loose[b]]
    notes = [Message("editing.free_choice", arcs=", ".join(free))] if free else []
    return replace(graph, edges=_directed(edges, chosen), notes=(*graph.notes, *notes))


def _asked_arcs(edges: Edges, names: tuple[str, ...], rules: Rules) -> _Arcs:
    """Return the directions that the rules give to undirected edges."""
    required, asked = set(rules.required), set()
    for a, b, kind, _ in edges.listed():
        for source, target in ((a, b), (b, a)) if kind == marks.UNDIRECTED else ():
            arc = names[source], names[target]
            if arc in required or rules.broken_by(arc[::-1]):
                asked.add((source, target))
    return asked


def _directed(edges: Edges, arcs: _Arcs) -> Edges:
    """Turn the edges on these pairs into these arcs. They keep their weights."""
    source, target, _ = edges.written()
    kinds = [
        marks.BACKWARD if (b, a) in arcs else marks.FORWARD if (a, b) in arcs else kind
        for a, b, kind, _ in edges.listed()
    ]
    return Edges.build(source, target, np.array(kinds, dtype=np.int64), edges.weights)


def _extension_with(
    edges: Edges, names: tuple[str, ...], arcs: _Arcs
) -> dict[int, set[int]] | None:
    """Return each node's parents in a member that has these arcs, if there is one."""
    directed = _directed(edges, arcs)
    graph = Pdag.of(directed, len(names))
    for child in {child for _, child in arcs}:
        for a, b in combinations(graph.parents[child], 2):
            if b not in graph.near[a] and ((a, child) in arcs or (b, child) in arcs):
                return None
    parents = extension(directed, names)
    return None if isinstance(parents, Message) else parents
