"""The Edit tool: changes to a copy of the estimate, and what a click in the picture means."""

from dataclasses import replace
from typing import Literal, TypedDict, get_args

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message, listing, quote, say
from ..._drawing import summary
from ..._drawing.view import View
from ..._graph import marks
from ..._graph.cpdag import find_cycle
from ..._graph.edges import Edges
from ..._graph.hidden_nodes import hiding
from ..._graph.levels import EXACT
from ..._graph.model import MarkedGraph
from ..._graph.nodes import respell
from ..action import Context, action
from ..entries import History, from_edits, unused_name
from ..notices import notice, to_exact
from ..stage import focus, pick
from ..state import EditMode, Mark, State
from ..types import Notice
from .differences import select
from .effect import trace
from .quiz import mark_pair

Change = Literal["add", "set", "reverse", "delete"]

_MOST_STEPS = 500
_MOST_REMEMBERED_EDGES = 5_000_000


class EditTool(TypedDict):
    tool: Literal["edit"]
    editing: bool
    refusal: Notice | None
    mode: EditMode
    mark: Mark
    marks: list[Mark]
    canUndo: bool
    canRedo: bool
    canReset: bool
    cycle: str
    headline: list[str]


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
    else:  # an arrow that points the other way is another edge
        arrow, circled = (edge_named(graph, target, source, each) for each in ("-->", "o->"))
        if not len(old := old.without(arrow).without(circled)):
            raise graph_error("error.other_way", a=quote(source), b=quote(target))
    if change == "delete":
        return replace(graph, edges=edges.without(old))
    mirrored = old.with_kinds(marks.MIRROR[old.kind])
    if not len(mirrored.without(old)):
        raise graph_error("error.no_direction", a=quote(source), b=quote(target))
    return replace(graph, edges=edges.without(old).joined(mirrored))


def _drawn_estimate(state: State, context: Context) -> MarkedGraph:
    """Use the common nodes, so that a node which only the reference has can get an edge too."""
    pair = context.cache.shown(state).pair
    if pair.level is not EXACT:
        raise graph_error("error.edit_level", level=Message(f"level.{state.compared.level}"))
    return hiding(pair.estimate, pair.hidden)


def _history(state: State) -> tuple[MarkedGraph, History]:
    history = state.entries[state.compared.estimate].history if state.compared.estimate else None
    if history is None:
        raise graph_error("error.not_a_copy")
    return state.graphs[str(state.compared.estimate)], history


def _with_copy(state: State, graph: MarkedGraph, history: History) -> State:
    name = str(state.compared.estimate)
    given = state.entries[name].given if name in state.entries else None
    state = state.with_entries({name: from_edits(graph, history, given)})
    return state.changed(selection=())


@action
def start_editing(state: State, context: Context) -> State:
    copy = editable_copy(_drawn_estimate(state, context))
    title = say("scene.edited", state.language, name=state.compared.estimate)
    name = unused_name(title, state.entries)
    state = state.changed(estimate=name, tool="edit", only=None, focus=None)
    return _with_copy(state, copy, History(copy))


@action
def open_edit(state: State, context: Context, name: str) -> State:
    """Only a copy of the graph on the right can be edited, and only at level exact."""
    if name != state.compared.estimate:
        state = pick(state, context, "estimate", name)
    state = state.changed(tool="edit", level=EXACT.name)
    return state if state.is_editing else start_editing(state, context)


@action
def choose_edit(state: State, context: Context, mode: EditMode, mark: Mark) -> State:
    return state.changed(edit_mode=mode, mark=mark)


@action
def edit(
    state: State, context: Context, change: Change, source: str, target: str, mark: Mark = "-->"
) -> State:
    before, history = _history(state)
    drawn = _drawn_estimate(state, context)
    graph = editable_copy(edited(drawn, change, source, target, mark))
    if graph == drawn:
        return state.changed(selection=())
    # A filter could hide the very edge that was just made.
    return _with_copy(state.changed(only=None), graph, after_step(history, before))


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
    if state.tools.shows("effect") and name is not None and None in state.chosen.ends:
        exposure, outcome = state.chosen.ends
        ends = (name, outcome) if exposure is None else (exposure, name)
        return state if ends[0] == ends[1] else trace(state, context, *ends)
    if not (state.is_editing and editable):
        # In a window, another click brings in more neighbours.
        again = name == state.chosen.focus and not context.cache.shown(state).is_windowed
        return focus(state, context, None if again else name)
    if name is None:
        return state.changed(selection=(), focus=None)
    if state.tools.edit_mode != "add" or state.chosen.selection == (name,):
        return state.changed(selection=())
    if len(state.chosen.selection) == 1:
        return edit(state, context, "add", state.chosen.selection[0], name, state.tools.mark)
    _drawn_estimate(state, context)  # an edit that cannot be made is refused at its start
    return state.changed(selection=(name,))


@action
def tap_edge(
    state: State, context: Context, source: str, target: str, mark: Mark, editable: bool
) -> State:
    if state.is_concealed:
        return mark_pair(state, context, source, target)
    if not (state.is_editing and editable):
        return select(state, context, (source, target))
    if state.tools.edit_mode == "add":
        return edit(state, context, "set", source, target, state.tools.mark)
    return edit(state, context, state.tools.edit_mode, source, target, mark)


@action
def tap_cell(state: State, context: Context, row: str, column: str) -> State:
    """With Add, a click fills a cell of the matrix, and another empties it."""
    if not state.is_editing:
        is_chosen = state.chosen.selection == (row, column)
        return select(state, context, None if is_chosen else (row, column))
    if state.tools.edit_mode != "add":
        return edit(state, context, state.tools.edit_mode, row, column)
    graph = _drawn_estimate(state, context)
    is_new = len(edge_named(graph, row, column, state.tools.mark).without(graph.edges))
    return edit(state, context, "add" if is_new else "delete", row, column, state.tools.mark)


def edit_tool(state: State, view: View) -> EditTool:
    pair, lang, name = view.pair, state.language, str(state.compared.estimate)
    history = state.entries[name].history
    cycle = history and find_cycle(pair.given.estimate.edges, pair.nodes)
    why = say("error.edit_level", lang, level=Message(f"level.{state.compared.level}"))
    refusal = notice(why, *to_exact(state), severity="warning")
    return {
        "tool": "edit",
        "editing": history is not None,
        "refusal": None if pair.level is EXACT else refusal,
        "mode": state.tools.edit_mode,
        "mark": state.tools.mark,
        "marks": list(get_args(Mark)),
        "canUndo": bool(history and history.past),
        "canRedo": bool(history and history.future),
        "canReset": bool(history and history.original != state.graphs[name]),
        "cycle": say("scene.cycle", lang, cycle=cycle) if cycle else "",
        "headline": summary.headline(view.card, lang),
    }
