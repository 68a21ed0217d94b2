"""The least change that makes a learned graph obey prior knowledge, and have no cycle."""

from collections.abc import Callable
from dataclasses import replace

from .._base.messages import Message, listing
from . import marks
from .edges import Edges
from .knowledge import Rules
from .marks import ARROW, CIRCLE, TAIL
from .model import MarkedGraph

# It takes an edge's kind and whether its arcs forward and backward are barred, and gives a kind.
_Mender = Callable[[int, bool, bool], int | None]


def dag_obeying(graph: MarkedGraph, rules: Rules) -> MarkedGraph:
    """An edge is an arc one way or the other, so it goes if both are barred."""

    def mended(kind: int, is_forward_barred: bool, is_backward_barred: bool) -> int | None:
        if is_forward_barred:
            return None if is_backward_barred else marks.BACKWARD
        return marks.FORWARD if is_backward_barred else kind

    return _obeying(graph, rules, mended)


def pag_obeying(graph: MarkedGraph, rules: Rules) -> MarkedGraph:
    """A node that may not cause its neighbour gets an arrowhead, which allows a hidden cause."""

    def mended(kind: int, is_forward_barred: bool, is_backward_barred: bool) -> int:
        first, second = divmod(kind, 3)
        if (is_forward_barred and first == TAIL) or (is_backward_barred and second == TAIL):
            first = second = CIRCLE  # both ends were inferred together, and wrongly
        return marks.kind_of(
            ARROW if is_forward_barred else first, ARROW if is_backward_barred else second
        )

    found, names = _obeying(graph, rules, mended), graph.names
    ends = [(names[a], names[b]) for a, b, _, _ in found.edges.listed()]
    kept = [f"{a} ↔ {b}" for a, b in ends if rules.broken_by((a, b)) and rules.broken_by((b, a))]
    notes = [Message("learning.hidden_cause", pairs=listing(kept))] if kept else []
    return replace(found, notes=(*found.notes, *notes))


def without_cycles(graph: MarkedGraph, rules: Rules) -> MarkedGraph:
    """Tests that disagree can direct a cycle. Its arcs lose any direction that no rule gave."""
    import networkx as nx

    names, listed = graph.names, list(graph.edges.listed())
    arcs = nx.DiGraph([(a, b) for a, b, kind, _ in listed if kind == marks.FORWARD])
    on_cycles = [
        arc for ring in nx.strongly_connected_components(arcs) for arc in arcs.subgraph(ring).edges
    ]
    opened = sorted(
        (a, b)
        for a, b in on_cycles
        if (names[a], names[b]) not in rules.required and not rules.broken_by((names[b], names[a]))
    )
    if not opened:
        return graph
    kinds = [marks.UNDIRECTED if (a, b) in opened else kind for a, b, kind, _ in listed]
    note = Message("learning.cycle", pairs=listing([f"{names[a]} – {names[b]}" for a, b in opened]))
    return replace(
        graph, edges=Edges.build(*graph.edges.written()[:2], kinds), notes=(*graph.notes, note)
    )


def _obeying(graph: MarkedGraph, rules: Rules, mended: _Mender) -> MarkedGraph:
    names, index = graph.names, graph.nodes.index
    kinds = {(index[a], index[b]): marks.FORWARD for a, b in rules.required}
    for a, b, kind, _ in graph.edges.listed():
        arc = names[a], names[b]
        own = mended(kind, bool(rules.broken_by(arc)), bool(rules.broken_by(arc[::-1])))
        if own is not None and (a, b) not in kinds and (b, a) not in kinds:
            kinds[a, b] = own
    sources, targets = [a for a, _ in kinds], [b for _, b in kinds]
    return replace(graph, edges=Edges.build(sources, targets, list(kinds.values())))
