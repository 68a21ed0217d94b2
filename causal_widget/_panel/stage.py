"""The actions on the pickers and the picture, which belong to no tool."""

from contextlib import AbstractContextManager
from typing import Literal

import numpy as np

from .._base.errors import check_option
from .._base.messages import LANGUAGES
from .._drawing.types import Filter
from .._drawing.view import expanded
from .._layout.layout import Layout
from .._scores.sid import time_limit
from .action import Context, action, quiet_action
from .state import State, Tool

# The catalogue's ui.compute_hint states this figure.
COSTLY_SECONDS = 20
_FARTHEST = 1e6


@quiet_action
def greet(state: State, context: Context, language: str) -> State:
    return state.changed(browser_lang=language[:2] if language[:2] in LANGUAGES else "en")


@quiet_action
def ping(state: State, context: Context) -> State:
    """The answer tells the browser that an ipywidgets control has been heard."""
    return state


@action
def dismiss(state: State, context: Context) -> State:
    return state


@action
def pick(
    state: State, context: Context, side: Literal["reference", "estimate"], name: str
) -> State:
    """Choosing the graph that is on the other side swaps the two."""
    check_option(side, name, state.graphs)
    reference, estimate = state.compared.pair
    if side == "estimate":
        return swap(state, context) if name == reference else state.with_pair(reference, name)
    state = state.changed(chosen_reference=name)
    return swap(state, context) if name == estimate else state.with_pair(name, estimate)


@action
def swap(state: State, context: Context) -> State:
    reference, estimate = state.compared.pair
    if reference is None or estimate is None:
        return state
    kept = state.as_estimate(estimate)
    # Until a reference is settled, a swap is how the user puts the true graph on the left.
    if state.usual_reference is None or len(state.graphs) == 2:
        state = state.changed(chosen_reference=estimate)
    swapped = show_pair(state, context, estimate, reference)
    return swapped.changed(reference_threshold=kept)


@action
def show_pair(state: State, context: Context, reference: str, estimate: str) -> State:
    """Two graphs as the tables have them: each takes its threshold along."""
    for name in (reference, estimate):
        check_option("graph", name, state.graphs)
    return state.with_pair(reference, estimate).changed(
        chosen_reference=state.usual_reference or state.compared.reference,
        reference_threshold=state.threshold_of(reference),
        threshold=state.threshold_of(estimate)
        if state.is_weighted(estimate) and not state.has_share_threshold(estimate)
        else state.compared.threshold,
    )


@action
def set_language(state: State, context: Context, lang: str) -> State:
    check_option("lang", lang, LANGUAGES)
    return state.changed(lang=lang)


@action
def isolate(state: State, context: Context, only: Filter | None) -> State:
    return state.unlit().changed(only=only, window=None, page=0)


@action
def focus(state: State, context: Context, name: str | None) -> State:
    """In a window, focusing on a node also brings in more of its neighbours."""
    view = context.cache.shown(state)
    state = state.unlit().changed(focus=name, selection=(), query="", page=0)
    is_in_window = view.is_windowed and name in (state.extent.window or ())
    if not is_in_window or name not in view.pair.index:
        return state  # a window then opens around a node that lies outside it
    nodes = expanded(view.pair, view.shown_nodes, view.pair.index[name])
    return state.changed(window=tuple(view.pair.nodes[i] for i in nodes))


@action
def show_all(state: State, context: Context) -> State:
    """Undo the filter, the focus, the search and any spotlight."""
    chosen = state.chosen
    if chosen.only or chosen.focus is not None or chosen.effect or chosen.cell or chosen.tracing:
        state = isolate(state, context, None)
    return state.unlit().changed(focus=None, selection=(), query="", page=0)


@action
def show_effect(state: State, context: Context, cause: str, effect: str) -> State:
    """Show why one of the effects that SID counts goes wrong."""
    return show_all(state, context).changed(effect=(cause, effect))


@action
def show_whole(state: State, context: Context, whole: bool) -> State:
    return state.changed(wants_whole=whole)


@quiet_action
def move(state: State, context: Context, name: str, x: float, y: float) -> State:
    x, y = np.clip([x, y], -_FARTHEST, _FARTHEST).round(1).tolist()
    return state.with_shown_layout(state.shown_layout.with_dragged(name, complex(x, y)))


@action
def relayout(state: State, context: Context, width: float, height: float) -> State:
    """Start again, for a view of this size."""
    frame = complex(*np.clip([width, height], 200, 4000).round())
    state = state.with_shown_layout(Layout(frame=frame, automatic=True))
    return state if state.shows_whole else state.changed(window=None)


@quiet_action
def open_tool(state: State, context: Context, tool: Tool | None) -> State:
    return state.with_tool(tool)


@quiet_action
def turn_page(state: State, context: Context, page: int) -> State:
    return state.changed(page=max(0, page))


def timeout(attempt: int) -> AbstractContextManager[None]:
    """Each further attempt may take three times as long."""
    # Jupyter may handle widget messages on a thread that an interrupt does not reach.
    return time_limit(COSTLY_SECONDS * 3 ** min(attempt, 6))


@action
def compute_costly(state: State, context: Context, attempt: int = 0) -> State:
    with timeout(attempt):
        context.cache.shown(state).card.compute_costly()
    return state
