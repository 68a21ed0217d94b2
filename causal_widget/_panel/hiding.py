"""Marking a node as hidden by hand."""

from dataclasses import replace

from .._graph.model import Graph
from .._matching.hidden import found_in, hiding
from .._matching.unnamed import is_unnamed
from .entries import Entry
from .state import State


def with_hidden(state: State, name: str, *, hidden: bool) -> State:
    """Every graph that has the node is marked.

    A default name such as x2 may be another node in each graph, so of those that have no other
    names only the first on screen is marked. The comparison tells the rest.
    """
    shown = [side for side in (state.reference, state.estimate) if side is not None]
    having = {
        each: found
        for each in dict.fromkeys([*shown, *state.graphs])
        if (found := found_in(state.graphs[each]._nodes, [name]).get(name))
    }
    changed = {}
    for position, (each, nodes) in enumerate(having.items()):
        graph = state.graphs[each]
        if not (hidden and position and is_unnamed(graph._nodes)):
            own = set(graph._roles.latent)
            marked = hiding(graph, own.union(nodes) if hidden else own.difference(nodes))
            if marked is not graph:
                changed[each] = _holding(state.entries[each], graph, marked)
    return state.with_entries(changed) if changed else state


def _holding(entry: Entry, before: Graph, graph: Graph) -> Entry:
    assert entry.reading is not None
    # Those that it lacks may be needed to give it its names.
    lacking = [name for name in entry.settings.latent or () if not found_in(before._nodes, [name])]
    return replace(
        entry,
        raw=graph if entry.origin == "edit" else entry.raw,
        settings=replace(entry.settings, latent=(*graph.latent, *lacking), hides_by_number=True),
        reading=replace(entry.reading, graph=graph),
        adjusted=True,
        unsaved=True,
    )
