"""Marking a node as hidden by hand."""

from dataclasses import replace

from .._graph.hidden_nodes import found_in, hiding
from .._graph.model import MarkedGraph
from .._graph.unnamed_nodes import is_unnamed
from .entries import Entry
from .state import State


def with_hidden(state: State, name: str, *, hidden: bool) -> State:
    """Every graph that has the node is marked.

    A default name such as x2 may be another node in a graph of another size, so one that has no
    other names is marked only if it has the very nodes of the first on screen.
    """
    shown = [side for side in (state.reference, state.estimate) if side is not None]
    having = {
        each: found
        for each in dict.fromkeys([*shown, *state.graphs])
        if (found := found_in(state.graphs[each].nodes, [name]).get(name))
    }
    changed = {}
    for each, nodes in having.items():
        graph, first = state.graphs[each], state.graphs[next(iter(having))]
        if not (hidden and is_unnamed(graph.nodes)) or graph.nodes.same_names(first.nodes):
            own = set(graph.roles.latent)
            marked = hiding(graph, own.union(nodes) if hidden else own.difference(nodes))
            if marked is not graph:
                changed[each] = _holding(state.entries[each], graph, marked)
    return state.with_entries(changed) if changed else state


def _holding(entry: Entry, before: MarkedGraph, graph: MarkedGraph) -> Entry:
    assert entry.reading is not None
    # Those that it lacks may be needed to give it its names.
    lacking = [name for name in entry.settings.latent or () if not found_in(before.nodes, [name])]
    return replace(
        entry,
        raw=graph if entry.origin == "edit" else entry.raw,
        settings=replace(entry.settings, latent=(*graph.latent, *lacking), hides_by_number=True),
        reading=replace(entry.reading, graph=graph),
        adjusted=entry.adjusted | {"latent"},
    )
