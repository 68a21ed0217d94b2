"""The tables that count the differences, and the way from a count to its edges."""

from dataclasses import replace

from ..._scores.tallies import By, Of
from ..state import Listing, State
from .looking import show_all
from .registry import Context, action, quiet_action


@quiet_action
def open_listing(state: State, context: Context, listing: Listing) -> State:
    return replace(state, tool="differences", listing=listing, page=0)


@action
def count_by(state: State, context: Context, of: Of | None = None, by: By | None = None) -> State:
    return replace(
        state,
        confusion_of=of or state.confusion_of,
        breakdown_by=by or state.breakdown_by,
        cell=None,
        page=0,
    )


@action
def show_cell(state: State, context: Context, cell: tuple[Of | By, str, str] | None) -> State:
    return replace(show_all(state, context), cell=cell, page=state.page)
