"""The tables of all the graphs: their leaderboard and their distances."""

import math
from collections.abc import Sequence
from typing import Literal, TypedDict

from ..._base.abbreviation import shortened
from ..._base.errors import check_option
from ..._base.messages import say, translate
from ..._base.notes import graph_called
from ..._base.numerals import is_nan
from ..._drawing import dialog, summary
from ..._scores.registry import SCORES
from ..._scores.tables import score_all
from .. import notices
from ..action import Context, action
from ..cache import LEADERBOARD_COLUMNS, Cache, leaderboard_columns, named
from ..state import State
from ..types import Notice, Pager, page_of

_MOST_GRAPHS_ACROSS = 100
# With more graphs than this across a table, a name has one line of so many columns.
_FEW_GRAPHS, _CROWDED_COLUMNS = 8, 21


class GraphLabel(TypedDict):
    name: str
    short: str
    side: Literal["reference", "estimate"] | None
    notices: list[Notice]


class ScoreHeading(TypedDict):
    name: str
    label: str
    descending: bool


class LeaderboardRow(TypedDict):
    graph: GraphLabel
    cells: list[str]


class Leaderboard(TypedDict):
    section: Literal["leaderboard"]
    caption: str
    columns: list[ScoreHeading]
    sortBy: str
    descending: bool
    rows: list[LeaderboardRow]
    baseline: str
    # That the reference is no longer the graph that was chosen as such.
    notice: Notice | None
    pager: Pager


class Distances(TypedDict):
    section: Literal["distances"]
    caption: str
    graphs: list[GraphLabel]
    rows: list[list[int | None]]


@action
def sort(state: State, context: Context, column: str, descending: bool) -> State:
    check_option("column", column, ("name", *SCORES))
    return state.changed(sort_by=column, descending=descending, page=0)


def graph_labels(state: State, cache: Cache, names: Sequence[str]) -> list[GraphLabel]:
    short, scored = dialog.labels(state.entries), cache.leaderboard(state)
    sides: dict[str | None, Literal["reference", "estimate"]]
    sides = {state.compared.estimate: "estimate", state.compared.reference: "reference"}
    return [
        {
            "name": name,
            "short": short[name],
            "side": sides.get(name),
            "notices": notices.of_graph(state, name, scored.get(name)),
        }
        for name in names
    ]


def labels_across(state: State, cache: Cache, names: Sequence[str]) -> list[GraphLabel]:
    labels = graph_labels(state, cache, names)
    if len(names) <= _FEW_GRAPHS:
        return labels
    short = shortened(state.entries, _CROWDED_COLUMNS)
    return [label | {"short": short[label["name"]]} for label in labels]


def caption_of(state: State, key: str, names: Sequence[str]) -> str:
    """What the table holds, and at which level and thresholds."""
    lang, thresholds = state.language, {name: state.threshold_of(name) for name in names}
    basis = summary.basis(state.level, [], lang)
    parts = [
        say(key, lang, reference=state.compared.reference),
        f"{say('ui.level', lang)}: {basis}",
    ]
    for name in [n for n in names if n == state.compared.reference or state.has_share_threshold(n)]:
        if own := thresholds.pop(name):
            parts.append(translate(summary.with_threshold(name, state.graphs[name], own), lang))
    if any(thresholds.values()):
        parts.append(say("scene.weighted_above", lang, threshold=f"{state.compared.threshold:g}"))
    return " · ".join(parts)


def ranked(state: State, cache: Cache) -> list[str]:
    scored, by = cache.leaderboard(state), state.tools.sort_by
    if by not in (*LEADERBOARD_COLUMNS, *leaderboard_columns(state)):
        return sorted(scored, key=str.casefold, reverse=state.tools.descending)
    sign = -1 if state.tools.descending else 1
    values = {name: scores.values[by] for name, scores in scored.items()}
    return sorted(values, key=lambda n: math.inf if math.isnan(values[n]) else sign * values[n])


def leaderboard(state: State, cache: Cache) -> Leaderboard:
    scored, lang = cache.leaderboard(state), state.language
    names, columns = ranked(state, cache), leaderboard_columns(state)
    shown, pager = page_of(len(names), state.tools.page)
    truth = state.level.on_edges(named(state, *state.sides[0]).graph)
    baseline = f"{say('label.shd_empty', lang)}: {len(truth.edges.by_pair[0]):,}"
    return {
        "section": "leaderboard",
        "caption": caption_of(state, "scene.leaderboard", list(state.graphs)),
        "columns": [
            {
                "name": n,
                "label": say(f"label.{n}", lang),
                "descending": SCORES[n].better == "higher",
            }
            for n in columns
        ],
        "sortBy": state.tools.sort_by,
        "descending": state.tools.descending,
        "rows": [
            {
                "graph": label,
                "cells": [
                    "–" if is_nan(v) else summary.figure(v, lang)
                    for v in map(scored[label["name"]].values.__getitem__, columns)
                ],
            }
            for label in graph_labels(state, cache, names[shown])
        ],
        "baseline": baseline if state.compared.truth else "",
        "notice": _other_reference(state),
        "pager": pager,
    }


def _other_reference(state: State) -> Notice | None:
    usual, reference = state.usual_reference, state.compared.reference
    if usual in (None, reference) or not state.compared.truth or state.tools.run_names:
        return None
    back = notices.call("pick", side="reference", name=usual)
    text = say("scene.other_reference", state.language, name=graph_called(reference))
    way_back = notices.fix(state, "fix.reference", back, name=graph_called(usual))
    return notices.notice(text, way_back, severity="warning")


def across(state: State, names: list[str], key: str) -> tuple[list[str], str]:
    """The graphs that fit across a table, around the estimate, and its caption."""
    if len(names) <= _MOST_GRAPHS_ACROSS:
        return names, caption_of(state, key, names)
    estimate = state.compared.estimate
    middle = names.index(estimate) if estimate and estimate in names else 0
    start = max(0, min(middle - _MOST_GRAPHS_ACROSS // 2, len(names) - _MOST_GRAPHS_ACROSS))
    shown = names[start : start + _MOST_GRAPHS_ACROSS]
    counts = {"first": start + 1, "last": start + len(shown), "total": len(names)}
    cut = say("scene.graphs_shown", state.language, **counts)
    return shown, f"{caption_of(state, key, shown)} · {cut}"


def distances(state: State, cache: Cache) -> Distances:
    names, caption = across(state, list(state.graphs), "scene.distances")

    def compute() -> list[list[int | None]]:
        graphs = [named(state, name, state.threshold_of(name), reused=True) for name in names]
        rows: list[list[int | None]] = [[None] * len(names) for _ in names]
        for i, j, scored in score_all(graphs, SCORES["shd"], state.level):
            (shd,) = scored.values
            rows[i][j] = rows[j][i] = None if is_nan(shd) else int(shd)
        return rows

    key = tuple(cache.key(state, name) for name in names)
    return {
        "section": "distances",
        "caption": caption,
        "graphs": labels_across(state, cache, names),
        "rows": cache.remembered("distances", key, compute),
    }
