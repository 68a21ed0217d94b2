"""Editing a copy of the estimate, and what a click in the picture means."""

from dataclasses import replace

from ..._base.errors import graph_error
from ..._base.messages import Message, say
from ..._graph.hidden_nodes import hiding
from ..._graph.levels import EXACT
from ..._graph.model import MarkedGraph
from ..arguments import unused_name
from ..editing import Change, after_step, edge_named, editable_copy, edited, with_roles_of
from ..entries import History, from_edits
from ..state import EditMode, Mark, State
from .inquiring import trace
from .looking import focus, select
from .quizzing import mark_pair
from .registry import Context, action


def _drawn_estimate(state: State, context: Context) -> MarkedGraph:
    """On the common nodes, so that a node which only the reference has can get an edge too."""
    pair = context.results.shown(state).pair
    if pair.level is not EXACT:
        raise graph_error("error.edit_level", level=Message(f"level.{state.level}"))
    return hiding(pair.estimate, pair.hidden)


def _history(state: State) -> tuple[MarkedGraph, History]:
    history = state.entries[state.estimate].history if state.estimate else None
    if history is None:
        raise graph_error("error.not_a_copy")
    return state.graphs[str(state.estimate)], history


def _with_copy(state: State, graph: MarkedGraph, history: History) -> State:
    name = str(state.estimate)
    given = state.entries[name].given if name in state.entries else None
    state = state.with_entries({name: from_edits(graph, history, given)})
    return replace(state, selection=())


@action
def start_editing(state: State, context: Context) -> State:
    copy = editable_copy(_drawn_estimate(state, context))
    name = unused_name(say("scene.edited", state.language, name=state.estimate), state.entries)
    state = replace(state, estimate=name, tool="edit", only=None, focus=None)
    return _with_copy(state, copy, History(copy))


@action
def choose_edit(state: State, context: Context, mode: EditMode, mark: Mark) -> State:
    return replace(state, edit_mode=mode, mark=mark)


@action
def edit(
    state: State, context: Context, change: Change, source: str, target: str, mark: Mark = "-->"
) -> State:
    before, history = _history(state)
    drawn = _drawn_estimate(state, context)
    graph = editable_copy(edited(drawn, change, source, target, mark))
    if graph == drawn:
        return replace(state, selection=())
    # A filter could hide the very edge that was just made.
    return _with_copy(replace(state, only=None), graph, after_step(history, before))


@action
def undo(state: State, context: Context) -> State:
    graph, history = _history(state)
    if not history.past:
        return state
    earlier = replace(history, past=history.past[:-1], future=(*history.future, graph))
    return _with_copy(state, with_roles_of(history.past[-1], graph), earlier)


@action
def redo(state: State, context: Context) -> State:
    graph, history = _history(state)
    if not history.future:
        return state
    later = replace(history, past=(*history.past, graph), future=history.future[:-1])
    return _with_copy(state, with_roles_of(history.future[-1], graph), later)


@action
def reset(state: State, context: Context) -> State:
    """Back to the copy as it was made. This can be undone too."""
    graph, history = _history(state)
    if graph == history.original:
        return state
    return _with_copy(state, with_roles_of(history.original, graph), after_step(history, graph))


@action
def tap_node(state: State, context: Context, name: str | None, editable: bool) -> State:
    """A click on a node or the background. `editable` says that the view holds the estimate."""
    is_asking = state.tool == "differences" and state.listing == "effect"
    if is_asking and name is not None and None in (state.exposure, state.outcome):
        ends = (name, state.outcome) if state.exposure is None else (state.exposure, name)
        return state if ends[0] == ends[1] else trace(state, context, *ends)
    if not (state.is_editing and editable):
        # In a window, another click brings in more neighbours.
        again = name == state.focus and not context.results.shown(state).is_windowed
        return focus(state, context, None if again else name)
    if name is None:
        return replace(state, selection=(), focus=None)
    if state.edit_mode != "add" or state.selection == (name,):
        return replace(state, selection=())
    if len(state.selection) == 1:
        return edit(state, context, "add", state.selection[0], name, state.mark)
    _drawn_estimate(state, context)  # an edit that cannot be made is refused at its start
    return replace(state, selection=(name,))


@action
def tap_edge(
    state: State, context: Context, source: str, target: str, mark: Mark, editable: bool
) -> State:
    if state.is_concealed:
        return mark_pair(state, context, source, target)
    if not (state.is_editing and editable):
        return select(state, context, (source, target))
    if state.edit_mode == "add":
        return edit(state, context, "set", source, target, state.mark)
    return edit(state, context, state.edit_mode, source, target, mark)


@action
def tap_cell(state: State, context: Context, row: str, column: str) -> State:
    """With Add, a click fills a cell of the matrix, and another empties it."""
    if not state.is_editing:
        return select(state, context, None if state.selection == (row, column) else (row, column))
    if state.edit_mode != "add":
        return edit(state, context, state.edit_mode, row, column)
    graph = _drawn_estimate(state, context)
    is_new = len(edge_named(graph, row, column, state.mark).without(graph.edges))
    return edit(state, context, "add" if is_new else "delete", row, column, state.mark)
