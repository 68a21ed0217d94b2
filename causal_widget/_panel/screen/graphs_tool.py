"""The tool for all the panel's graphs: their list, leaderboard, distances and edges."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from ..._base.messages import say
from ..._drawing import dialog, summary
from ..._graph.levels import LEVELS
from ..._graph.model import MarkedGraph
from ..._graph.shares import thinned
from ..._scores.registry import SCORES
from ..._scores.tables import CommonGraphs, score_all, stable_pairs
from ..results import STANDING_SCORES, Results, named, standing_scores
from ..state import Section, State
from . import notices
from .graph_details import details
from .paging import page_of
from .runs_plot import runs_plot
from .types import (
    Distances,
    Files,
    GraphLabel,
    GraphsTool,
    Leaderboard,
    RunsPlot,
    Stability,
    StabilityRow,
)

_MOST_GRAPHS_ACROSS = 100


def graphs_tool(state: State, results: Results) -> GraphsTool:
    sections: list[Section] = ["runs", "files"] if state.runs else ["files"]
    if len(state.graphs) > 2 and state.reference is not None:
        sections += ["leaderboard", "distances", "stability"]
    build = _SECTIONS[state.section if state.section in sections else "files"]
    return {"tool": "graphs", "sections": sections, "content": build(state, results)}


def _labels(state: State, results: Results, names: Sequence[str]) -> list[GraphLabel]:
    short, standings = dialog.labels(state.entries), results.standings(state)
    sides: dict[str | None, Literal["reference", "estimate"]]
    sides = {state.estimate: "estimate", state.reference: "reference"}
    return [
        {
            "name": name,
            "short": short[name],
            "side": sides.get(name),
            "notices": notices.of_graph(state, name, standings.get(name)),
        }
        for name in names
    ]


def _caption(state: State, key: str, names: Sequence[str]) -> str:
    """What the table holds, and at which level and thresholds."""
    lang, thinned_at = state.language, {name: state.threshold_of(name) for name in names}
    basis = summary.basis(LEVELS[state.level], [], lang)
    parts = [say(key, lang, reference=state.reference), f"{say('ui.level', lang)}: {basis}"]
    if own := thinned_at.pop(str(state.reference), 0):
        parts.append(say("scene.threshold", lang, name=state.reference, threshold=f"{own:g}"))
    if any(thinned_at.values()):
        parts.append(say("scene.weighted_above", lang, threshold=f"{state.threshold:g}"))
    return " · ".join(parts)


def _files(state: State, results: Results) -> Files:
    shown, pager = page_of(len(state.entries), state.page)
    names = list(state.entries)[shown]
    return {
        "section": "files",
        "rows": [
            {
                "graph": label,
                "size": _size(state, n),
                "details": details(state, n) if n == state.inspected else None,
            }
            for n, label in zip(names, _labels(state, results, names), strict=True)
        ],
        "pager": pager,
    }


def _size(state: State, name: str) -> str:
    """A title counts the common nodes and the edges that are drawn, so this one says what it is."""
    if name not in state.graphs:
        return ""
    return say(
        "scene.as_read", state.language, size=summary.size(state.graphs[name], state.language)
    )


def _leaderboard(state: State, results: Results) -> Leaderboard:
    standings, lang = results.standings(state), state.language
    names = sorted(standings, key=str.casefold, reverse=state.descending)
    columns = standing_scores(state)
    if state.sort_by in (*STANDING_SCORES, *columns):
        sign = -1 if state.descending else 1
        values = {name: standing.values[state.sort_by] for name, standing in standings.items()}
        names = sorted(
            values, key=lambda n: math.inf if math.isnan(values[n]) else sign * values[n]
        )
    shown, pager = page_of(len(names), state.page)
    level, reference = LEVELS[state.level], str(state.reference)
    truth = level.on_edges(named(state, reference, state.reference_threshold).graph)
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
        "sortBy": state.sort_by,
        "descending": state.descending,
        "rows": [
            {
                "graph": label,
                "cells": [
                    summary.figure(v, lang) if v == v else "–"
                    for v in map(standings[label["name"]].values.__getitem__, columns)
                ],
            }
            for label in _labels(state, results, names[shown])
        ],
        "baseline": baseline if state.truth else "",
        "pager": pager,
    }


def _across(state: State, names: list[str], key: str) -> tuple[list[str], str]:
    """The graphs that fit across a table, around the estimate, and its caption."""
    if len(names) <= _MOST_GRAPHS_ACROSS:
        return names, _caption(state, key, names)
    middle = names.index(state.estimate) if state.estimate in names and state.estimate else 0
    start = max(0, min(middle - _MOST_GRAPHS_ACROSS // 2, len(names) - _MOST_GRAPHS_ACROSS))
    shown = names[start : start + _MOST_GRAPHS_ACROSS]
    counts = {"first": start + 1, "last": start + len(shown), "total": len(names)}
    cut = say("scene.graphs_shown", state.language, **counts)
    return shown, f"{_caption(state, key, shown)} · {cut}"


def _distances(state: State, results: Results) -> Distances:
    names, caption = _across(state, list(state.graphs), "scene.distances")

    def compute() -> list[list[int | None]]:
        graphs = [named(state, name, state.threshold_of(name), reused=True) for name in names]
        rows: list[list[int | None]] = [[None] * len(names) for _ in names]
        for i, j, scored in score_all(graphs, SCORES["shd"], LEVELS[state.level]):
            (shd,) = scored.values
            rows[i][j] = rows[j][i] = int(shd) if shd == shd else None
        return rows

    key = tuple(results.key(state, name) for name in names)
    return {
        "section": "distances",
        "caption": caption,
        "graphs": _labels(state, results, names),
        "rows": results.remembered("distances", key, compute),
    }


def _stability(state: State, results: Results) -> Stability:
    left_out = [name for name, standing in results.standings(state).items() if standing.error]
    names, caption = _across(
        state, [n for n in state.graphs if n not in left_out], "scene.stability"
    )

    def compute() -> list[MarkedGraph]:
        # The reference leads, since each of the others is known to fit it.
        every = dict.fromkeys([str(state.reference), *names])
        graphs = [thinned(state.graphs[name], state.threshold_of(name)) for name in every]
        common = CommonGraphs.of(dict(zip(every, graphs, strict=True)), LEVELS[state.level])
        by_name = dict(zip(every, common.graphs, strict=True))
        return [by_name[name] for name in names]

    key = tuple(results.key(state, name) for name in (str(state.reference), *names))
    graphs = results.remembered("stability", key, compute)
    shown, pager = page_of(len(stable_pairs(graphs, slice(0))[3]), state.page)
    source, target, texts, joined = stable_pairs(graphs, shown)
    rows: list[StabilityRow] = [
        {"ends": (a, b), "marks": marks, "count": count, "stable": len(set(marks)) == 1}
        for a, b, count, *marks in zip(source, target, joined[shown].tolist(), *texts, strict=True)
    ]
    return {
        "section": "stability",
        "caption": caption,
        "graphs": _labels(state, results, names),
        "leftOut": _labels(state, results, left_out),
        "rows": rows,
        "pager": pager,
    }


_SECTIONS: dict[
    Section, Callable[[State, Results], RunsPlot | Files | Leaderboard | Distances | Stability]
] = {
    "runs": runs_plot,
    "files": _files,
    "leaderboard": _leaderboard,
    "distances": _distances,
    "stability": _stability,
}
