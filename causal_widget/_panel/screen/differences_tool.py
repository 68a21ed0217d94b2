"""The tool for the differences on screen: listed, counted, and weighed for one effect."""

from collections.abc import Callable
from typing import get_args

import numpy as np

from ..._base.messages import quote, say
from ..._drawing import summary
from ..._drawing.types import PairRow
from ..._drawing.view import View
from ..._scores import confusion
from ..._scores.results import show
from ..._scores.scorecard import Scorecard
from .. import lighting, ordering
from ..ordering import Harm
from ..results import Results
from ..state import Listing, State
from .paging import ROWS_PER_PAGE, page_of
from .types import (
    BreakdownTable,
    ConfusionTable,
    Counted,
    DifferencesTool,
    EdgeListing,
    EffectQuestion,
    Option,
)
from .verdicts import effect_question

_MOST_MATCHES = 6


def differences_tool(state: State, results: Results, view: View) -> DifferencesTool:
    content = _LISTINGS[state.listing](state, results, view)
    return {"tool": "differences", "listings": list(get_args(Listing)), "content": content}


def _edges(state: State, results: Results, view: View) -> EdgeListing:
    pair, lang, rows = view.pair, state.language, results.listed_rows(state)
    shown, pager = page_of(len(rows), state.page)
    parts = [summary.filter_label(state.only, lang, pair)] if state.only else []
    if state.cell:
        parts.append(cell_in_words(state, view))
    elif state.query.strip():
        parts.append(say("scene.rows_matching", lang, query=quote(state.query.strip())))
    elif state.focus is not None:
        parts.append(say("scene.rows_at", lang, name=state.focus))
    card, listed = view.card, summary.pair_rows(pair, rows[shown], lang)
    harm = ordering.harm(results, card) if state.order == "harm" else None
    curing = ordering.curing(state, results, card)
    cure = say("adjustment.cure", lang, exposure=state.exposure, outcome=state.outcome)
    for row in listed:
        row["remarks"] += [cure] * (row["row"] in curing)
    return {
        "listing": "edges",
        "query": state.query,
        "matches": [pair.nodes[i] for i in results.matching_nodes(state)[:_MOST_MATCHES]],
        "caption": " · ".join([say("scene.rows", lang, count=len(rows)), *parts]),
        "orders": ordering.orders_for(state, card),
        "order": state.order,
        "about": _about_harm(harm, card, lang) if harm else "",
        "isCostly": state.order == "harm" and harm is None,
        "rows": [_remarked(row, harm, card) for row in listed],
        "pager": pager,
    }


def _about_harm(harm: Harm, card: Scorecard, lang: str) -> str:
    if np.isnan(card.value(harm.score)):
        return card.working(harm.score, lang)
    return say("tally.harm", lang, label=card.label(harm.score, lang))


def _remarked(row: PairRow, harm: Harm | None, card: Scorecard) -> PairRow:
    """With what puts it where it is in the list."""
    remarks = row["remarks"]
    if harm and row["status"] != "same" and not np.isnan(now := card.value(harm.score)):
        after = harm.mended[row["row"]]
        remarks.append(f"{show(now)} → {show(int(after)) if after == after else '–'}")
    return row


def _label(table: str, value: str, lang: str) -> str:
    """What a row or column of one of the tables is called."""
    if table in ("marks", "link"):
        return say(f"tally.{value}", lang)
    if table == "lag":
        return say("tally.lag", lang, lag=value)
    return say("ui.no_edge", lang) if table == "edges" and value == confusion.NO_EDGE else value


def cell_in_words(state: State, view: View) -> str:
    if state.cell is None:
        return ""
    (table, row, column), lang = state.cell, state.language
    if table not in confusion.CONFUSIONS:
        label = _label(table, row, lang)
        return say("tally.node", lang, name=label) if table == "node" else label
    sides = {"row": _label(table, row, lang), "column": _label(table, column, lang)}
    return say("tally.cell", lang, **sides, **view.pair.titles._asdict())


def _counted(state: State, results: Results, view: View, table: str) -> Counted | None:
    if state.cell is None or state.cell[0] != table:
        return None
    rows, lang = results.listed_rows(state), state.language
    return {
        "caption": f"{say('scene.rows', lang, count=len(rows))} · {cell_in_words(state, view)}",
        "rows": summary.pair_rows(view.pair, rows[:ROWS_PER_PAGE], lang),
        "complete": len(rows) <= ROWS_PER_PAGE,
    }


def _confusion(state: State, results: Results, view: View) -> ConfusionTable:
    of, lang = state.confusion_of, state.language
    table, counted = (
        lighting.cached_confusion(results, view.card, of),
        _counted(state, results, view, of),
    )

    def options(values: list[str]) -> list[Option]:
        return [{"value": value, "label": _label(of, value, lang)} for value in values]

    return {
        "listing": "confusion",
        "of": of,
        "caption": say(f"tally.{of}_caption", lang, **view.pair.titles._asdict()),
        "rows": options(table.rows),
        "columns": options(table.columns),
        "counts": table.counts.tolist(),
        "chosen": state.cell[1:] if state.cell and counted else None,
        "counted": counted,
    }


def _breakdown(state: State, results: Results, view: View) -> BreakdownTable:
    by, lang, card = state.breakdown_by, state.language, view.card
    table, counted = (
        lighting.cached_breakdown(results, card, by),
        _counted(state, results, view, by),
    )
    columns = table.columns
    order = np.argsort(-columns["shd"] * (by == "node"), kind="stable")
    shown, pager = page_of(len(order), state.page)
    names = list(columns) if state.truth else ["shd", "tp"]
    edges = columns["tp"] + columns["fp"] + columns["fn"]

    def cell(value: float) -> str:
        return "–" if value != value else f"{value:,}" if isinstance(value, int) else f"{value:.2f}"

    def heading(name: str) -> str:
        return card.label(name, lang) if state.truth or name == "shd" else say("tally.shared", lang)

    return {
        "listing": "breakdown",
        "by": by,
        "ways": list(lighting.breakdowns_of(card)),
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
        "chosen": state.cell[1] if state.cell and counted else None,
        "counted": counted,
        "pager": pager,
    }


_LISTINGS: dict[
    Listing,
    Callable[
        [State, Results, View], EdgeListing | ConfusionTable | BreakdownTable | EffectQuestion
    ],
] = {"edges": _edges, "confusion": _confusion, "breakdown": _breakdown, "effect": effect_question}
