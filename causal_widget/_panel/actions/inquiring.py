"""The questions behind the differences: their counts, their order, and one effect."""

from dataclasses import replace

from ..._scores.confusion import By, Of
from .. import ordering
from ..state import Listing, Order, State
from .looking import patience, show_all
from .registry import Context, action, quiet_action


@quiet_action
def open_listing(state: State, context: Context, listing: Listing) -> State:
    state = replace(state, tool="differences", listing=listing, page=0, tracing=False)
    if listing != "effect":
        return state
    reference = context.results.shown(state).pair.reference
    roles = reference.roles.exposure, reference.roles.outcome
    exposure, outcome = (reference.names[own[0]] if len(own) == 1 else None for own in roles)
    return trace(state, context, state.exposure or exposure, state.outcome or outcome)


@action
def trace(
    state: State,
    context: Context,
    exposure: str | None,
    outcome: str | None,
    chosen_set: int | None = None,
) -> State:
    """Show what the estimate would adjust for, and the paths that make that right or wrong."""
    state = replace(show_all(state, context), exposure=exposure, outcome=outcome)
    return replace(state, tracing=True, chosen_set=chosen_set and max(chosen_set, 0))


@action
def set_order(state: State, context: Context, order: Order) -> State:
    return replace(state, order=order, page=0)


@action
def compute_harm(state: State, context: Context, attempt: int = 0) -> State:
    with patience(attempt):
        ordering.harm(context.results, context.results.shown(state).card, asked=True)
    return state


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
