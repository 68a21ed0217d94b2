"""The tables of all the graphs: their leaderboard, their distances and their edges."""

import math
from collections.abc import Sequence
from typing import Literal, TypedDict

from ..._base.errors import check_option
from ..._base.messages import say
from ..._drawing import dialog, summary
from ..._graph.levels import LEVELS
from ..._graph.model import MarkedGraph
from ..._graph.shares import with_threshold
from ..._scores.registry import SCORES
from ..._scores.tables import CommonGraphs, score_all, stable_pairs
from .. import notices
from ..action import Context, action
from ..cache import LEADERBOARD_COLUMNS, Cache, leaderboard_columns, named
from ..state import State
from ..types import Notice, Pager, page_of

_MOST_GRAPHS_ACROSS = 100


class GraphLabel(TypedDict):
    name: str
    short: str
    side: Literal["reference", "estimate"] | None
    notices: list[Notice]


class Column(TypedDict):
    name: str
    label: str
    descending: bool


class LeaderboardRow(TypedDict):
    graph: GraphLabel
    cells: list[str]


class Leaderboard(TypedDict):
    section: Literal["leaderboard"]
    caption: str
    columns: list[Column]
    sortBy: str
    descending: bool
    rows: list[LeaderboardRow]
    baseline: str
    pager: Pager


class Distances(TypedDict):
    section: Literal["distances"]
    caption: str
    graphs: list[GraphLabel]
    rows: list[list[int | None]]


class EdgesByGraphRow(TypedDict):
    ends: tuple[str, str]
    marks: list[str]
    count: int
    stable: bool


class EdgesByGraph(TypedDict):
    section: Literal["stability"]
    caption: str
    graphs: list[GraphLabel]
    leftOut: list[GraphLabel]
    rows: list[EdgesByGraphRow]
    pager: Pager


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


def _caption(state: State, key: str, names: Sequence[str]) -> str:
    """What the table holds, and at which level and thresholds."""
    lang, thresholds = state.language, {name: state.threshold_of(name) for name in names}
    basis = summary.basis(LEVELS[state.compared.level], [], lang)
    parts = [
        say(key, lang, reference=state.compared.reference),
        f"{say('ui.level', lang)}: {basis}",
    ]
    if own := thresholds.pop(str(state.compared.reference), 0):
        parts.append(
            say("scene.threshold", lang, name=state.compared.reference, threshold=f"{own:g}")
        )
    if any(thresholds.values()):
        parts.append(say("scene.weighted_above", lang, threshold=f"{state.compared.threshold:g}"))
    return " · ".join(parts)


def leaderboard(state: State, cache: Cache) -> Leaderboard:
    scored, lang = cache.leaderboard(state), state.language
    names = sorted(scored, key=str.casefold, reverse=state.tools.descending)
    columns = leaderboard_columns(state)
    if state.tools.sort_by in (*LEADERBOARD_COLUMNS, *columns):
        sign = -1 if state.tools.descending else 1
        values = {name: scores.values[state.tools.sort_by] for name, scores in scored.items()}
        names = sorted(
            values, key=lambda n: math.inf if math.isnan(values[n]) else sign * values[n]
        )
    shown, pager = page_of(len(names), state.tools.page)
    level, reference = LEVELS[state.compared.level], str(state.compared.reference)
    truth = level.on_edges(named(state, reference, state.compared.reference_threshold).graph)
    baseline = f"{say('label.shd_empty', lang)}: {len(truth.edges.by_pair[0]):,}"
    return {
        "section": "leaderboard",
        "caption": _caption(state, "scene.leaderboard", list(state.graphs)),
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
                    summary.figure(v, lang) if v == v else "–"
                    for v in map(scored[label["name"]].values.__getitem__, columns)
                ],
            }
            for label in graph_labels(state, cache, names[shown])
        ],
        "baseline": baseline if state.compared.truth else "",
        "pager": pager,
    }


def _across(state: State, names: list[str], key: str) -> tuple[list[str], str]:
    """The graphs that fit across a table, around the estimate, and its caption."""
    if len(names) <= _MOST_GRAPHS_ACROSS:
        return names, _caption(state, key, names)
    middle = (
        names.index(state.compared.estimate)
        if state.compared.estimate in names and state.compared.estimate
        else 0
    )
    start = max(0, min(middle - _MOST_GRAPHS_ACROSS // 2, len(names) - _MOST_GRAPHS_ACROSS))
    shown = names[start : start + _MOST_GRAPHS_ACROSS]
    counts = {"first": start + 1, "last": start + len(shown), "total": len(names)}
    cut = say("scene.graphs_shown", state.language, **counts)
    return shown, f"{_caption(state, key, shown)} · {cut}"


def distances(state: State, cache: Cache) -> Distances:
    names, caption = _across(state, list(state.graphs), "scene.distances")

    def compute() -> list[list[int | None]]:
        graphs = [named(state, name, state.threshold_of(name), reused=True) for name in names]
        rows: list[list[int | None]] = [[None] * len(names) for _ in names]
        for i, j, scored in score_all(graphs, SCORES["shd"], LEVELS[state.compared.level]):
            (shd,) = scored.values
            rows[i][j] = rows[j][i] = int(shd) if shd == shd else None
        return rows

    key = tuple(cache.key(state, name) for name in names)
    return {
        "section": "distances",
        "caption": caption,
        "graphs": graph_labels(state, cache, names),
        "rows": cache.remembered("distances", key, compute),
    }


def edges_by_graph(state: State, cache: Cache) -> EdgesByGraph:
    left_out = [name for name, scores in cache.leaderboard(state).items() if scores.error]
    names, caption = _across(
        state, [n for n in state.graphs if n not in left_out], "scene.stability"
    )

    def compute() -> list[MarkedGraph]:
        # The reference leads, since each of the others is known to fit it.
        every = dict.fromkeys([str(state.compared.reference), *names])
        graphs = [with_threshold(state.graphs[name], state.threshold_of(name)) for name in every]
        common = CommonGraphs.of(
            dict(zip(every, graphs, strict=True)), LEVELS[state.compared.level]
        )
        by_name = dict(zip(every, common.graphs, strict=True))
        return [by_name[name] for name in names]

    key = tuple(cache.key(state, name) for name in (str(state.compared.reference), *names))
    graphs = cache.remembered("stability", key, compute)
    shown, pager = page_of(len(stable_pairs(graphs, slice(0))[3]), state.tools.page)
    source, target, texts, joined = stable_pairs(graphs, shown)
    rows: list[EdgesByGraphRow] = [
        {"ends": (a, b), "marks": marks, "count": count, "stable": len(set(marks)) == 1}
        for a, b, count, *marks in zip(source, target, joined[shown].tolist(), *texts, strict=True)
    ]
    return {
        "section": "stability",
        "caption": caption,
        "graphs": graph_labels(state, cache, names),
        "leftOut": graph_labels(state, cache, left_out),
        "rows": rows,
        "pager": pager,
    }
