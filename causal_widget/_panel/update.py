"""What follows any change: what no longer applies is dropped, and the rest is laid out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from .._base.errors import GraphError
from .._drawing import view
from .._drawing.arrangement import is_outdated, lay_out, readable_part, readable_whole
from .._drawing.view import View
from .._graph.lags import lagged_name
from .._graph.model import MarkedGraph, marked_effect
from .._layout.layout import Layout
from .._scores.scorecard import Scorecard
from .cache import Cache
from .result import results_in
from .results.bootstrap import ShownBootstraps
from .spotlight import breakdowns_of, rows_in_cell
from .state import State, Tool
from .tools.differences import offered_listings
from .tools.order import orders_for


def normalize_state(state: State, cache: Cache, before: Scorecard | None = None) -> State:
    """The state as it can be shown. `before` is the comparison that was on screen, if any."""
    if not ShownBootstraps.held_by(state):
        state = state.with_result(ShownBootstraps())
    for result in results_in(state):
        state = result.applied_to(state)
    try:
        card = cache.card(state)
    except GraphError:  # the screen says why
        card = None
    is_new = before not in (None, card)
    if is_new:
        state = state.changed(effect=None, chosen_set=None)
    if card is None:
        needs_graphs = None in state.compared.pair and state.tools.tool not in ("adjust", "save")
        return state.changed(tool="graphs") if needs_graphs else state
    state = _without_stale_choices(state, cache, card)
    if state.drawn_view != "matrix":
        state = _with_extent_decided(state, cache.shown(state))
    view = cache.shown(state)
    if view.is_windowed:
        state = _with_window(state, view, is_new=is_new)
    return state.with_shown_layout(lay_out(cache.shown(state), state.shown_layout))


def _without_stale_choices(state: State, cache: Cache, card: Scorecard) -> State:
    if state.is_concealed:
        # A filter, or a window on the differences, would give them away.
        tool: Tool | None = "quiz" if state.tools.tool else None
        state = state.changed(only=None, effect=None, selection=(), wants_whole=True, tool=tool)
        state = state.changed(cell=None, tracing=False)
    if state.tools.listing not in (listings := offered_listings(state)):
        state = state.changed(listing=listings[0])
    if state.is_alone:
        state = state.changed(only=None, cell=None, effect=None)
    if state.chosen.ends == (None, None) and (marked := marked_effect(card.pair.given)):
        state = state.changed(exposure=marked[0], outcome=marked[1])
    if state.chosen.cell and not len(rows_in_cell(state, cache, card)):
        state = state.changed(cell=None)
    if state.tools.breakdown_by != "node" and state.tools.breakdown_by not in breakdowns_of(card):
        state = state.changed(breakdown_by="node")
    if state.tools.order not in orders_for(state, card):
        state = state.changed(order="status")
    for role in ("exposure", "outcome", "focus"):
        if state.choice(role) is not None and state.choice(role) not in card.pair.index:
            state = state.changed(**{role: None})
    if state.chosen.selection and not _still_applies(state, card):
        state = state.changed(selection=())
    return state


def _still_applies(state: State, card: Scorecard) -> bool:
    pair, selection = card.pair, state.chosen.selection
    if not all(name in pair.index for name in selection):
        return False
    if len(selection) == 1:
        return state.is_editing and state.tools.edit_mode == "add"
    if not state.chosen.only:
        return True
    row = pair.row_of(*selection)
    return row is None or bool(view.wanted_pairs(pair, state.chosen.only)[row])


def _with_extent_decided(state: State, shown: View) -> State:
    if state.extent.wants_whole and shown.pair.size > view.MOST_NODES_ON_REQUEST:
        state = state.changed(wants_whole=False)
    crowded = state.extent.crowded
    if crowded or (crowded is False and not view.is_large(shown.pair, view.MOST_PAIRS)):
        return state
    layout = readable_whole(shown, state.extent.layout)
    return state.changed(crowded=layout is None, layout=layout or state.extent.layout)


def _with_window(state: State, shown: View, *, is_new: bool) -> State:
    """The window stays put while it holds what is chosen, or else a fair share of differences."""
    pair, spotlight = shown.pair, shown.options.spotlight
    names = *state.chosen.selection, state.chosen.focus
    chosen = [pair.index[name] for name in names if name is not None]
    chosen += (spotlight.foremost or sorted(spotlight.nodes)) if spotlight else []
    stays = any(name in pair.index for name in state.extent.window or ())
    stays &= set(chosen) <= set(shown.shown_nodes)
    if stays and is_new and not chosen and not state.is_editing:
        stays = not is_outdated(shown)
    nodes = shown.shown_nodes
    if not stays and state.drawn_view == "matrix":
        if shown.focus is not None:
            nodes = view.expanded(pair, nodes, shown.focus)
        nodes = [*(node for node in nodes if node not in chosen), *dict.fromkeys(chosen)]
    elif not stays:
        shown, layout = readable_part(shown, state.extent.window_layout.frame, chosen)
        nodes = shown.shown_nodes
        if set(shown.options.window or ()) != state.extent.window_layout.centres.keys():
            state = state.changed(window_layout=_with_drags(shown, layout, state))
    return state.changed(window=tuple(pair.nodes[i] for i in nodes[-view.MOST_NODES :]))


def _with_drags(part: View, fresh: Layout, state: State) -> Layout:
    """A new window's layout, with the nodes that the user has dragged where they were put."""
    dragged = state.extent.window_layout.dragged
    if dragged.keys().isdisjoint(fresh.centres):
        return replace(fresh, dragged=dragged)
    return lay_out(part, Layout(frame=fresh.frame, dragged=dragged))


def without_traces(state: State, before: State) -> State:
    """An upload that has gone takes along the names of the nodes that only it had."""
    kept = state.graphs.values()
    uploads = (g for name, g in before.graphs.items() if before.entries[name].origin != "code")
    present = set(map(id, kept))
    if not (gone := [graph for graph in uploads if id(graph) not in present]):
        return state

    def is_in(name: str, graphs: Iterable[MarkedGraph]) -> bool:
        spellings = name, lagged_name(name, 0)  # at level summary, a node is a variable
        return any(each in graph.nodes.index for graph in graphs for each in spellings)

    @cache
    def stays(name: str | None) -> bool:
        return name is None or is_in(name, kept) or not is_in(name, gone)

    chosen = state.chosen
    names = [*chosen.selection, *chosen.ends, chosen.focus, *(state.extent.window or ())]
    if not all(map(stays, [*names, *(chosen.effect or ()), *(chosen.cell or ())])):
        state = state.unlit().changed(selection=(), window=None, focus=None)
        state = state.changed(exposure=None, outcome=None)
    layouts = state.extent.layout.keeping(stays), state.extent.window_layout.keeping(stays)
    return state.changed(layout=layouts[0], window_layout=layouts[1])
