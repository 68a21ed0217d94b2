"""The Edit tool: changes to a copy of either graph, and what a click in the picture means."""

from dataclasses import replace
from typing import Literal, TypedDict, get_args

from ..._base.errors import graph_error
from ..._base.messages import quote, say
from ..._drawing import summary
from ..._drawing.view import View
from ..._graph import editing
from ..._graph.cpdag import find_cycle
from ..._graph.editing import NamedEdge
from ..._graph.levels import EXACT
from ..._graph.model import MarkedGraph
from ..._scores.effect_words import in_brief
from ..._scores.evidence import Side
from ..._scores.fits import readable_strength
from .. import copies
from ..action import Context, action
from ..decisions import differing_pairs
from ..entries import History, Version
from ..notices import Private, call, fix, not_editable
from ..results.check import ShownCheck
from ..stage import focus, pick
from ..state import EditMode, Mark, State
from ..types import Fix, Notice
from .columns import table_in
from .differences import select
from .effect import trace
from .quiz import mark_pair

Change = Literal["add", "set", "reverse", "delete"]

_CHANGES = {
    "add": editing.with_added,
    "reverse": editing.with_reversed,
    "delete": editing.with_removed,
}
_MOST_COLUMNS = 500


class EditTool(TypedDict):
    tool: Literal["edit"]
    editing: bool
    # The buttons that start to edit a side.
    starts: list[Fix]
    # The table's columns that are no node yet.
    columns: list[str]
    refusal: Notice | None
    mode: EditMode
    mark: Mark
    marks: list[Mark]
    canUndo: bool
    canRedo: bool
    canReset: bool
    cycle: str
    headline: list[str]


@action
def start_editing(state: State, context: Context, side: Side = "estimate") -> State:
    return copies.with_copy_of(state, context.cache, side).with_tool("edit", selection=())


@action
def open_edit(state: State, context: Context, name: str) -> State:
    """Only a copy can be edited, and only at level exact."""
    state = state if name in state.shown else pick(state, context, "estimate", name)
    side: Side = "estimate" if name == state.compared.estimate else "reference"
    return start_editing(state.changed(level=EXACT.name), context, side)


def _drawn_copy(state: State, context: Context) -> MarkedGraph:
    return copies.drawn(state, context.cache, copies.working_copy(state)[0])


@action
def choose_edit(state: State, context: Context, mode: EditMode, mark: Mark) -> State:
    return state.changed(edit_mode=mode, mark=mark)


@action
def edit(
    state: State, context: Context, change: Change, source: str, target: str, mark: Mark = "-->"
) -> State:
    """To reverse or delete on a pair that has several edges, `mark` says which."""
    before, edge = _drawn_copy(state, context), NamedEdge(source, target, mark)
    if change == "set":
        graph = editing.with_marks(before, source, target, mark)
    else:
        is_named = change == "add" or not len(editing.located(before, edge).without(before.edges))
        graph = _CHANGES[change](before, edge if is_named else NamedEdge(source, target))
    state = state.changed(selection=())
    if graph == before:
        return state
    # The reason for what the pair had is no reason for what it has now.
    ends, reasons = (
        {editing.spelled(graph, name) for name in edge[:2]},
        copies.working_copy(state)[1].reasons,
    )
    return copies.with_step(
        state, graph, {pair: why for pair, why in reasons.items() if pair != ends}
    )


@action
def add_node(state: State, context: Context, name: str) -> State:
    before = _drawn_copy(state, context)
    if (graph := editing.with_nodes(before, [name.strip()])) is before:
        raise graph_error("card.has_node", name=quote(editing.spelled(before, name.strip())))
    state = copies.with_step(state, graph, copies.working_copy(state)[1].reasons)
    context.cache.card(state)  # which refuses a node that would keep the two from being compared
    return state


@action
def undo(state: State, context: Context) -> State:
    _, now, history = copies.working_copy(state)
    if not history.past:
        return state
    earlier = replace(history, past=history.past[:-1], future=(*history.future, now))
    return _stepped(state, now, history.past[-1], earlier)


@action
def redo(state: State, context: Context) -> State:
    _, now, history = copies.working_copy(state)
    if not history.future:
        return state
    later = replace(history, past=(*history.past, now), future=history.future[:-1])
    return _stepped(state, now, history.future[-1], later)


def _stepped(state: State, now: Version, version: Version, history: History) -> State:
    """An open card goes to the pair that the step concerns."""
    pairs = [ends for ends, _ in now.reasons.items() ^ version.reasons.items()]
    pairs += differing_pairs(now.graph, version.graph)
    selection = state.chosen.selection if state.has_card else ()
    if selection and pairs and frozenset(selection) not in pairs:
        selection = min(pairs[0]), max(pairs[0])
    state = state.changed(selection=selection)
    return copies.with_version(state, copies.with_roles_of(version, now.graph), history)


@action
def reset(state: State, context: Context) -> State:
    """Go back to the copy as it was made. This can be undone too."""
    _, now, history = copies.working_copy(state)
    if now == (first := Version(history.original, {})):
        return state
    return copies.with_step(state.changed(selection=()), *copies.with_roles_of(first, now.graph))


@action
def tap_node(state: State, context: Context, name: str | None, editable: bool) -> State:
    """A click on a node or the background. `editable` says that the view holds the copy."""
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
    _drawn_copy(state, context)  # an edit that cannot be made is refused at its start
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
    graph = _drawn_copy(state, context)
    is_new = len(
        editing.located(graph, NamedEdge(row, column, state.tools.mark)).without(graph.edges)
    )
    return edit(state, context, "add" if is_new else "delete", row, column, state.tools.mark)


def edit_tool(state: State, view: View) -> EditTool:
    pair, lang, side = view.pair, state.language, state.edited_side
    _, now, history = copies.working_copy(state) if side else (None, None, None)
    cycle = side and find_cycle(getattr(pair.given, side).edges, pair.nodes)
    starts = []
    for each, (name, _) in zip(get_args(Side), state.sides, strict=False):
        label = "card.edit_on" if state.entries[name].history else "card.edit_copy"
        if each != side:
            starts.append(fix(state, label, call("start_editing", side=each), name=name))
    names = table.nodes.names if (table := table_in(state)) else ()
    columns: list[str] = [Private(name, "") for name in names if name not in pair.index]
    scores = [] if state.is_alone else summary.headline(view.card, lang)
    return {
        "tool": "edit",
        "editing": side is not None,
        "starts": starts[::-1],
        "columns": columns[:_MOST_COLUMNS],
        "refusal": None
        if pair.level is EXACT
        else not_editable(state, state.compared.level, "warning"),
        "mode": state.tools.edit_mode,
        "mark": state.tools.mark,
        "marks": list(get_args(Mark)),
        "canUndo": bool(history and history.past),
        "canRedo": bool(history and history.future),
        "canReset": bool(history and now != (history.original, {})),
        "cycle": say("scene.cycle", lang, cycle=cycle) if cycle else "",
        "headline": _fit_in_figures(state, side) or scores,
    }


def _fit_in_figures(state: State, side: Side | None) -> list[str]:
    if side is None or (check := ShownCheck.held_by(state)) is None or not check.holds_data:
        return []
    name, lang = state.choice(side), state.language
    fit = check.fit(state, name, 0)
    figures = {"misfit": readable_strength(fit.misfit)}
    figures |= {key: f"{fit.figures[key]:,}" for key in ("contradicted", "unsupported")}
    texts = [
        f"{say(f'ui.fit_{key}', lang)} {'–' if fit.error else own}" for key, own in figures.items()
    ]
    if len(estimates := check.estimates(state, name, 0)) == 1:
        texts[-1] = f"{say('card.effect_figure', lang)} {in_brief(estimates, lang)}"
    return texts
