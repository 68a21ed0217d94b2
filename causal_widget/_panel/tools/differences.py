"""The Differences tool: the pairs that differ, listed, ordered and counted."""

import math
from collections.abc import Callable
from typing import Literal, TypedDict

import numpy as np

from ..._base.messages import quote, say
from ..._drawing import summary
from ..._drawing.types import PairRow
from ..._drawing.view import View
from ..._scores import confusion
from ..._scores.confusion import By, Of
from ..._scores.results import show
from ..._scores.scorecard import Scorecard
from .. import spotlight
from ..action import Context, action, quiet_action
from ..cache import Cache
from ..results.check import ShownCheck
from ..stage import focus, show_all, timeout
from ..state import Listing, Order, State
from ..types import ROWS_PER_PAGE, Option, Pager, page_of
from . import question
from .claims import ClaimListing, claim_listing
from .effect import EffectQuestion, effect_question, trace
from .order import Harm, curing, harm, listed_rows, matching_nodes, orders_for

_MOST_MATCHES = 6


class EdgeListing(TypedDict):
    listing: Literal["edges"]
    query: str
    matches: list[str]
    caption: str
    orders: list[Order]
    order: Order
    # What the order means, or why it cannot be had; and whether it has yet to be computed.
    about: str
    isCostly: bool
    rows: list[PairRow]
    pager: Pager


class Counted(TypedDict):
    """The first of the pairs behind the chosen count, and whether they are all."""

    caption: str
    rows: list[PairRow]
    complete: bool


class ConfusionTable(TypedDict):
    listing: Literal["confusion"]
    of: Of
    caption: str
    rows: list[Option]
    columns: list[Option]
    counts: list[list[int]]
    chosen: tuple[str, str] | None
    counted: Counted | None


class BreakdownRow(TypedDict):
    value: str
    label: str
    cells: list[str]
    hasEdges: bool


class BreakdownTable(TypedDict):
    listing: Literal["breakdown"]
    by: By
    ways: list[By]
    caption: str
    columns: list[str]
    rows: list[BreakdownRow]
    chosen: str | None
    counted: Counted | None
    pager: Pager


Content = ClaimListing | EdgeListing | ConfusionTable | BreakdownTable | EffectQuestion


class DifferencesTool(TypedDict):
    tool: Literal["differences"]
    listings: list[Listing]
    content: Content


@quiet_action
def open_listing(state: State, context: Context, listing: Listing) -> State:
    state = state.with_tool("differences", listing=listing, tracing=False)
    if listing != "effect":
        return state
    reference = context.cache.shown(state).pair.reference
    roles = reference.roles.exposure, reference.roles.outcome
    exposure, outcome = (reference.names[own[0]] if len(own) == 1 else None for own in roles)
    return trace(state, context, state.chosen.exposure or exposure, state.chosen.outcome or outcome)


@action
def set_order(state: State, context: Context, order: Order) -> State:
    return state.changed(order=order, page=0)


@action
def compute_harm(state: State, context: Context, attempt: int = 0) -> State:
    with timeout(attempt):
        harm(context.cache, context.cache.shown(state).card, asked=True)
    return state


@action
def count_by(state: State, context: Context, of: Of | None = None, by: By | None = None) -> State:
    return state.changed(
        confusion_of=of or state.tools.confusion_of,
        breakdown_by=by or state.tools.breakdown_by,
        cell=None,
        page=0,
    )


@action
def show_cell(state: State, context: Context, cell: tuple[Of | By, str, str] | None) -> State:
    return show_all(state, context).changed(cell=cell, page=state.tools.page)


@action
def select(state: State, context: Context, ends: tuple[str, str] | None) -> State:
    """Open a pair's card, and turn the table of differences under it to that pair."""
    pair = context.cache.shown(state).pair
    if ends is None or not all(name in pair.index for name in ends):
        return state.changed(selection=())
    state = state.changed(selection=ends, effect=None)
    if not state.tools.shows("edges"):
        return state
    found = np.flatnonzero(listed_rows(state, context.cache) == pair.row_of(*ends))
    return state.changed(page=int(found[0]) // ROWS_PER_PAGE) if len(found) else state


@quiet_action
def find(state: State, context: Context, query: str, choose: bool = False) -> State:
    """`choose` also focuses on the best match."""
    state = state.changed(query=query, cell=None, page=0)
    if choose and (found := matching_nodes(state, context.cache)):
        return focus(state, context, context.cache.shown(state).pair.nodes[found[0]])
    return state


def offered_listings(state: State) -> list[Listing]:
    """Without a true graph, the effect matters more than the counts of errors."""
    claims: list[Listing] = ["claims"] if ShownCheck.is_shown(state) else []
    if state.is_alone:
        return [*claims, "effect"]
    if state.compared.truth:
        return [*claims, "edges", "confusion", "breakdown", "effect"]
    return [*claims, "edges", "effect", "confusion", "breakdown"]


def differences_tool(state: State, cache: Cache, view: View) -> DifferencesTool:
    content = _LISTINGS[state.tools.listing](state, cache, view)
    return {"tool": "differences", "listings": offered_listings(state), "content": content}


def _edges(state: State, cache: Cache, view: View) -> EdgeListing:
    pair, lang, rows = view.pair, state.language, listed_rows(state, cache)
    shown, pager = page_of(len(rows), state.tools.page)
    parts = [summary.filter_label(state.chosen.only, lang, pair)] if state.chosen.only else []
    if state.chosen.cell:
        parts.append(cell_in_words(state, view))
    elif state.tools.query.strip():
        parts.append(say("scene.rows_matching", lang, query=quote(state.tools.query.strip())))
    elif state.chosen.focus is not None:
        parts.append(say("scene.rows_at", lang, name=state.chosen.focus))
    card, listed = view.card, summary.pair_rows(pair, rows[shown], lang)
    known = harm(cache, card) if state.tools.order == "harm" else None
    cures, shifts = curing(state, cache, card), question.on_screen(state, cache)
    cure = say(
        "adjustment.cure", lang, exposure=state.chosen.exposure, outcome=state.chosen.outcome
    )
    for row in listed:
        if row["row"] in cures:
            row["remarks"].append(cure)
        if frozenset(row["ends"]) in shifts:
            row["remarks"].append(say("card.moves", lang))
    about = _about_harm(known, card, lang) if known else ""
    if (
        not shifts
        and question.has_estimate(state)
        and 0 < card.value("shd") <= question.MOST_DIFFERENCES
    ):
        about = f"{say('card.no_difference_moves', lang)} {about}".strip()
    return {
        "listing": "edges",
        "query": state.tools.query,
        "matches": [pair.nodes[i] for i in matching_nodes(state, cache)[:_MOST_MATCHES]],
        "caption": " · ".join([say("scene.rows", lang, count=len(rows)), *parts]),
        "orders": orders_for(state, card),
        "order": state.tools.order,
        "about": about,
        "isCostly": state.tools.order == "harm" and known is None,
        "rows": [_remarked(row, known, card) for row in listed],
        "pager": pager,
    }


def _about_harm(harm: Harm, card: Scorecard, lang: str) -> str:
    if np.isnan(card.value(harm.score)):
        return card.working(harm.score, lang)
    return say("tally.harm", lang, label=card.label(harm.score, lang))


def _remarked(row: PairRow, harm: Harm | None, card: Scorecard) -> PairRow:
    """Add the remark that explains the row's place in the list."""
    remarks = row["remarks"]
    if harm and row["status"] != "same" and not np.isnan(now := card.value(harm.score)):
        after = harm.repaired[row["row"]]
        remarks.append(f"{show(now)} → {show(int(after)) if not math.isnan(after) else '–'}")
    return row


def _label(table: str, value: str, lang: str) -> str:
    """What a row or column of one of the tables is called."""
    if table in ("marks", "link"):
        return say(f"tally.{value}", lang)
    if table == "lag":
        return say("tally.lag", lang, lag=value)
    return say("ui.no_edge", lang) if table == "edges" and value == confusion.NO_EDGE else value


def cell_in_words(state: State, view: View) -> str:
    if state.chosen.cell is None:
        return ""
    (table, row, column), lang = state.chosen.cell, state.language
    if table not in confusion.CONFUSIONS:
        label = _label(table, row, lang)
        return say("tally.node", lang, name=label) if table == "node" else label
    sides = {"row": _label(table, row, lang), "column": _label(table, column, lang)}
    return say("tally.cell", lang, **sides, **view.pair.titles._asdict())


def _counted(state: State, cache: Cache, view: View, table: str) -> Counted | None:
    if state.chosen.cell is None or state.chosen.cell[0] != table:
        return None
    rows, lang = listed_rows(state, cache), state.language
    return {
        "caption": f"{say('scene.rows', lang, count=len(rows))} · {cell_in_words(state, view)}",
        "rows": summary.pair_rows(view.pair, rows[:ROWS_PER_PAGE], lang),
        "complete": len(rows) <= ROWS_PER_PAGE,
    }


def _confusion(state: State, cache: Cache, view: View) -> ConfusionTable:
    of, lang = state.tools.confusion_of, state.language
    table = spotlight.cached_confusion(cache, view.card, of)
    counted = _counted(state, cache, view, of)

    def options(values: list[str]) -> list[Option]:
        return [{"value": value, "label": _label(of, value, lang)} for value in values]

    return {
        "listing": "confusion",
        "of": of,
        "caption": say(f"tally.{of}_caption", lang, **view.pair.titles._asdict()),
        "rows": options(table.rows),
        "columns": options(table.columns),
        "counts": table.counts.tolist(),
        "chosen": state.chosen.cell[1:] if state.chosen.cell and counted else None,
        "counted": counted,
    }


def _breakdown(state: State, cache: Cache, view: View) -> BreakdownTable:
    by, lang, card = state.tools.breakdown_by, state.language, view.card
    table = spotlight.cached_breakdown(cache, card, by)
    counted = _counted(state, cache, view, by)
    columns = table.columns
    order = np.argsort(-columns["shd"], kind="stable")
    order = order if by == "node" else np.sort(order)
    shown, pager = page_of(len(order), state.tools.page)
    names = list(columns) if state.compared.truth else ["shd", "tp"]
    edges = columns["tp"] + columns["fp"] + columns["fn"]

    def cell(value: float) -> str:
        if isinstance(value, int):
            return f"{value:,}"
        return "–" if math.isnan(value) else f"{value:.2f}"

    def heading(name: str) -> str:
        is_neutral = not state.compared.truth and name != "shd"
        return say("tally.shared", lang) if is_neutral else card.label(name, lang)

    return {
        "listing": "breakdown",
        "by": by,
        "ways": list(spotlight.breakdowns_of(card)),
        "caption": say(f"tally.{by}_caption", lang),
        "columns": list(map(heading, names)),
        "rows": [
            {
                "value": str(table.labels[i]),
                "label": _label(by, str(table.labels[i]), lang),
                "cells": [cell(columns[name][i].item()) for name in names],
                "hasEdges": bool(edges[i]),
            }
            for i in order[shown].tolist()
        ],
        "chosen": state.chosen.cell[1] if state.chosen.cell and counted else None,
        "counted": counted,
        "pager": pager,
    }


_LISTINGS: dict[Listing, Callable[[State, Cache, View], Content]] = {
    "claims": claim_listing,
    "edges": _edges,
    "confusion": _confusion,
    "breakdown": _breakdown,
    "effect": effect_question,
}
