"""Choosing what is compared, and how it is looked at."""

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Literal

import numpy as np

from ..._base.errors import check_option
from ..._base.messages import LANGUAGES
from ..._drawing.types import Filter
from ..._drawing.view import VIEWS, expanded
from ..._graph.levels import LEVELS
from ..._inputs.sources import check_threshold
from ..._layout.layout import Layout
from ..._scores.registry import SCORES
from ..._scores.sid import time_limit
from ..screen.paging import ROWS_PER_PAGE
from ..state import Section, State, Tool
from .registry import Context, action, quiet_action

# The catalogue's ui.compute_hint states this figure.
COSTLY_SECONDS = 20
_FARTHEST = 1e6


@quiet_action
def greet(state: State, context: Context, language: str) -> State:
    return replace(state, browser_lang=language[:2] if language[:2] in LANGUAGES else "en")


@quiet_action
def ping(state: State, context: Context) -> State:
    """Its answer tells the browser that an ipywidgets control has been heard."""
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
    if side == "reference":
        is_other, chosen = name == state.estimate, state.with_pair(name, state.estimate)
    else:
        is_other, chosen = name == state.reference, state.with_pair(state.reference, name)
    return swap(state, context) if is_other else chosen


@action
def swap(state: State, context: Context) -> State:
    if state.reference is None or state.estimate is None:
        return state
    kept = state.threshold if state.is_weighted(state.estimate) else 0.0
    swapped = show_pair(state, context, state.estimate, state.reference)
    return replace(swapped, reference_threshold=kept)


@action
def show_pair(state: State, context: Context, reference: str, estimate: str) -> State:
    """Two graphs as the tables have them: each takes its threshold along."""
    for name in (reference, estimate):
        check_option("graph", name, state.graphs)
    return replace(
        state.with_pair(reference, estimate),
        reference_threshold=state.threshold_of(reference),
        threshold=state.threshold_of(estimate) if state.is_weighted(estimate) else state.threshold,
    )


@action
def set_view(state: State, context: Context, view: str) -> State:
    check_option("view", view, VIEWS)
    return replace(state, view=view)


@action
def set_level(state: State, context: Context, level: str) -> State:
    check_option("level", level, LEVELS)
    return replace(state, level=level)


@action
def set_truth(state: State, context: Context, truth: bool) -> State:
    return replace(state, truth=truth, sort_by="shd", descending=False)


@action
def set_language(state: State, context: Context, lang: str) -> State:
    check_option("lang", lang, LANGUAGES)
    return replace(state, lang=lang)


@action
def set_threshold(state: State, context: Context, threshold: float) -> State:
    check_threshold(threshold)
    return replace(state, threshold=threshold)


@action
def restore_reference(state: State, context: Context) -> State:
    return replace(state, reference_threshold=0.0)


@action
def show_weights(state: State, context: Context, shown: bool) -> State:
    return replace(state, weights=shown)


@action
def isolate(state: State, context: Context, only: Filter | None) -> State:
    return replace(state.unlit(), only=only, window=None, page=0)


@action
def focus(state: State, context: Context, name: str | None) -> State:
    """In a window, focusing on a node also brings in more of its neighbours."""
    view = context.results.shown(state)
    state = replace(state.unlit(), focus=name, selection=(), query="", page=0)
    if not view.is_windowed or name not in (state.window or ()) or name not in view.pair.index:
        return state  # a window then opens around a node that lies outside it
    nodes = expanded(view.pair, view.shown_nodes, view.pair.index[name])
    return replace(state, window=tuple(view.pair.nodes[i] for i in nodes))


@action
def select(state: State, context: Context, ends: tuple[str, str] | None) -> State:
    """Choose a pair of nodes, and turn the table of differences to it."""
    pair = context.results.shown(state).pair
    if ends is None or not all(name in pair.index for name in ends):
        return replace(state, selection=())
    state = replace(state, selection=ends, effect=None)
    if state.tool != "differences" or state.listing != "edges":
        return state
    found = np.flatnonzero(context.results.listed_rows(state) == pair.row_of(*ends))
    return replace(state, page=int(found[0]) // ROWS_PER_PAGE) if len(found) else state


@action
def show_all(state: State, context: Context) -> State:
    """Undo the filter, the focus, the search and any spotlight."""
    if state.only or state.focus is not None or state.effect or state.cell or state.tracing:
        state = isolate(state, context, None)
    return replace(state.unlit(), focus=None, selection=(), query="", page=0)


@action
def show_effect(state: State, context: Context, cause: str, effect: str) -> State:
    """Show why one of the effects that SID counts goes wrong."""
    return replace(show_all(state, context), effect=(cause, effect))


@action
def show_whole(state: State, context: Context, whole: bool) -> State:
    return replace(state, wants_whole=whole)


@quiet_action
def find(state: State, context: Context, query: str, choose: bool = False) -> State:
    """`choose` also focuses on the best match."""
    state = replace(state, query=query, cell=None, page=0)
    if choose and (found := context.results.matching_nodes(state)):
        return focus(state, context, context.results.shown(state).pair.nodes[found[0]])
    return state


@quiet_action
def move(state: State, context: Context, name: str, x: float, y: float) -> State:
    x, y = np.clip([x, y], -_FARTHEST, _FARTHEST).round(1).tolist()
    return state.with_shown_layout(state.shown_layout.with_dragged(name, complex(x, y)))


@action
def relayout(state: State, context: Context, width: float, height: float) -> State:
    """Start again, for a view of this size."""
    frame = complex(*np.clip([width, height], 200, 4000).round())
    state = state.with_shown_layout(Layout(frame=frame, automatic=True))
    return state if state.shows_whole else replace(state, window=None)


@quiet_action
def open_tool(state: State, context: Context, tool: Tool | None) -> State:
    return replace(state, tool=tool, page=0)


@quiet_action
def open_section(state: State, context: Context, section: Section) -> State:
    return replace(state, tool="graphs", section=section, page=0)


@quiet_action
def turn_page(state: State, context: Context, page: int) -> State:
    return replace(state, page=max(0, page))


@action
def sort(state: State, context: Context, column: str, descending: bool) -> State:
    check_option("column", column, ("name", *SCORES))
    return replace(state, sort_by=column, descending=descending, page=0)


def patience(attempt: int) -> AbstractContextManager[None]:
    """Each further attempt may take three times as long."""
    # Jupyter may handle widget messages on a thread that an interrupt does not reach.
    return time_limit(COSTLY_SECONDS * 3 ** min(attempt, 6))


@action
def compute_costly(state: State, context: Context, attempt: int = 0) -> State:
    with patience(attempt):
        context.results.shown(state).card.compute_costly()
    return state
