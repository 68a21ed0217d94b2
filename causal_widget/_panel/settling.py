"""After any change: drop what no longer applies, choose what to show, and lay it out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from .._base.errors import GraphError
from .._drawing import summary, view
from .._drawing.arrangement import is_outdated, lay_out, readable_part, readable_whole
from .._drawing.view import View
from .._graph.lags import lagged_name
from .._graph.model import MarkedGraph
from .._scores.scorecard import Scorecard
from .lighting import breakdowns_of, rows_in_cell
from .ordering import orders_for
from .results import Results
from .state import Quiz, State, Tool


def settled(state: State, results: Results, before: Scorecard | None = None) -> State:
    """The state as it can be shown. `before` is the comparison that was on screen, if any."""
    try:
        card = results.card(state)
    except GraphError:  # the screen says why
        card = None
    is_new = before not in (None, card)
    if is_new:
        state = replace(state, effect=None, chosen_set=None, quiz=state.quiz and Quiz())
    if card is None:
        is_empty = state.estimate is None or state.reference is None
        return (
            replace(state, tool="graphs")
            if is_empty and state.tool not in ("adjust", "save")
            else state
        )
    if state.is_concealed:
        # A filter, or a window on the differences, would give them away.
        tool: Tool | None = "quiz" if state.tool else None
        state = replace(state, only=None, effect=None, selection=(), wants_whole=True, tool=tool)
        state = replace(state, cell=None, tracing=False)
    if state.cell and not len(rows_in_cell(state, results, card)):
        state = replace(state, cell=None)
    if state.breakdown_by != "node" and state.breakdown_by not in breakdowns_of(card):
        state = replace(state, breakdown_by="node")
    if state.order not in orders_for(state, card):
        state = replace(state, order="status")
    if state.exposure is not None and state.exposure not in card.pair.index:
        state = replace(state, exposure=None)
    if state.outcome is not None and state.outcome not in card.pair.index:
        state = replace(state, outcome=None)
    if state.focus is not None and state.focus not in card.pair.index:
        state = replace(state, focus=None)
    if state.selection and not _still_applies(state, card, is_new=is_new):
        state = replace(state, selection=())
    if state.drawn_view != "matrix":
        state = _with_extent_decided(state, results.shown(state))
    view = results.shown(state)
    if view.is_windowed:
        state = _with_window(state, view, is_new=is_new)
    return state.with_shown_layout(lay_out(results.shown(state), state.shown_layout))


def _still_applies(state: State, card: Scorecard, *, is_new: bool) -> bool:
    pair = card.pair
    if not all(name in pair.index for name in state.selection):
        return False
    if len(state.selection) == 1:
        return state.is_editing and state.edit_mode == "add"
    row = pair.row_of(*state.selection)
    if state.cell and not is_new:
        return row is not None
    if state.only:
        return row is not None and bool(view.wanted_pairs(pair, state.only)[row])
    return not is_new or (row is not None and row in summary.differing_rows(pair))


def _with_extent_decided(state: State, picture: View) -> State:
    if state.wants_whole and picture.pair.size > view.MOST_NODES_ON_REQUEST:
        state = replace(state, wants_whole=False)
    if state.crowded or (
        state.crowded is False and not view.is_large(picture.pair, view.MOST_PAIRS)
    ):
        return state
    layout = readable_whole(picture, state.layout)
    return replace(state, crowded=layout is None, layout=layout or state.layout)


def _with_window(state: State, picture: View, *, is_new: bool) -> State:
    """The window stays put while it holds what is chosen, or else a fair share of differences."""
    pair, spotlight = picture.pair, picture.options.spotlight
    chosen = [pair.index[name] for name in (*state.selection, state.focus) if name is not None]
    chosen += (spotlight.foremost or sorted(spotlight.nodes)) if spotlight else []
    stays = any(name in pair.index for name in state.window or ())
    stays &= set(chosen) <= set(picture.shown_nodes)
    if stays and is_new and not chosen and not state.is_editing:
        stays = not is_outdated(picture)
    nodes = picture.shown_nodes
    if not stays and state.drawn_view == "matrix":
        if picture.focus is not None:
            nodes = view.expanded(pair, nodes, picture.focus)
        nodes = [*(node for node in nodes if node not in chosen), *dict.fromkeys(chosen)]
    elif not stays:
        picture, layout = readable_part(picture, state.window_layout.frame, chosen)
        nodes = picture.shown_nodes
        if set(picture.options.window or ()) != state.window_layout.centres.keys():
            state = replace(state, window_layout=layout)
    return replace(state, window=tuple(pair.nodes[i] for i in nodes[-view.MOST_NODES :]))


def without_traces(state: State, before: State) -> State:
    """An upload that has gone takes along the names of the nodes that only it had."""
    kept = state.graphs.values()
    uploads = (
        each for name, each in before.graphs.items() if before.entries[name].origin != "code"
    )
    present = set(map(id, kept))
    if not (gone := [graph for graph in uploads if id(graph) not in present]):
        return state

    def is_in(name: str, graphs: Iterable[MarkedGraph]) -> bool:
        spellings = name, lagged_name(name, 0)  # at level summary, a node is a variable
        return any(each in graph.nodes.index for graph in graphs for each in spellings)

    @cache
    def stays(name: str | None) -> bool:
        return name is None or is_in(name, kept) or not is_in(name, gone)

    chosen = (*state.selection, *(state.effect or ()), *(state.cell or ()), *(state.window or ()))
    if not all(map(stays, (*chosen, state.focus, state.exposure, state.outcome))):
        state = replace(state.unlit(), selection=(), window=None, focus=None)
        state = replace(state, exposure=None, outcome=None)
    layouts = state.layout.keeping(stays), state.window_layout.keeping(stays)
    return replace(state, layout=layouts[0], window_layout=layouts[1])
