"""The edited copy on screen: making it, and recording each step so that it can be undone."""

from dataclasses import replace

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, say
from .._graph.edges import Edges
from .._graph.hidden_nodes import hiding
from .._graph.levels import EXACT
from .._graph.model import MarkedGraph
from .._scores.evidence import Side
from .cache import Cache
from .entries import History, Reasons, Version, from_edits, unused_name
from .state import State

_MOST_STEPS = 500
_MOST_REMEMBERED_EDGES = 5_000_000


def drawn(state: State, cache: Cache, side: Side) -> MarkedGraph:
    """Return a side's marks, without the weights and notes that edits would make untrue.

    It has the common nodes, so that a node which only the other side has can get an edge too.
    """
    pair = cache.shown(state).pair
    if pair.level is not EXACT:
        raise graph_error("error.edit_level", level=Message(f"level.{state.compared.level}"))
    graph = hiding(getattr(pair, side), pair.hidden)
    nodes = replace(graph.nodes, complete=True)
    return MarkedGraph(nodes, Edges(graph.edges.keys), roles=graph.roles)


def with_copy_of(state: State, cache: Cache, side: Side) -> State:
    """Put a copy in that side's place, unless it is one. A lone graph gets its copy beside it."""
    source = state.choice("reference" if state.is_alone else side)
    if source is not None and state.entries[source].history:
        return state.changed(edit_side=side)
    copy = drawn(state, cache, side)
    side = "estimate" if state.is_alone else side
    name = unused_name(say("scene.edited", state.language, name=source), state.entries)
    state = state.with_entries({name: from_edits(copy, History(copy, source=source))})
    if side == "reference":
        state = state.changed(chosen_reference=name, reference_threshold=0.0)
    return state.changed(**{side: name}, edit_side=side, only=None, focus=None)


def working_copy(state: State) -> tuple[Side, Version, History]:
    side = state.edited_side
    if side is None or (history := state.entries[state.choice(side)].history) is None:
        raise graph_error("error.not_a_copy")
    return side, Version(state.graphs[state.choice(side)], history.reasons), history


def with_step(state: State, graph: MarkedGraph, reasons: Reasons) -> State:
    """Change the working copy. The oldest steps make way."""
    _, before, history = working_copy(state)
    room = min(_MOST_STEPS, max(1, _MOST_REMEMBERED_EDGES // max(1, len(graph.edges))))
    history = replace(history, past=(*history.past, before)[-room:], future=())
    # A filter could hide the very edge that was just made.
    return with_version(state.changed(only=None), Version(graph, reasons), history)


def with_version(state: State, version: Version, history: History) -> State:
    name = state.choice(working_copy(state)[0])
    history = replace(history, reasons=version.reasons)
    return state.with_entries({name: from_edits(version.graph, history, state.entries[name].given)})


def with_roles_of(version: Version, now: MarkedGraph) -> Version:
    """Undo and Redo change edges, and leave hidden what is hidden now."""
    nodes = version.graph.nodes
    index = [
        i if nodes.count == now.nodes.count else nodes.index.get(n, -1)
        for i, n in enumerate(now.names)
    ]
    roles = now.roles.renumber(np.array(index, dtype=np.int64))
    return version._replace(graph=replace(version.graph, roles=roles))
