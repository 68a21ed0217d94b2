"""The tabs that look at all the panel's graphs: leaderboard, distances and edges by graph."""

import math
from collections.abc import Hashable, Sequence

from .._base.messages import say
from .._base.types import Json
from .._drawing.summary import figure
from .._graph.levels import LEVELS
from .._graph.model import Graph
from .._scores.many import CommonGraphs, named_graphs, score_against, score_all, stable_pairs
from .._scores.pair import NamedGraph
from .._scores.registry import SCORES
from .paging import ROWS_PER_PAGE, page_of
from .workspace import Same, Workspace

_COLUMNS = ("shd", "added", "removed", "reversed", "changed", "precision", "recall", "f1")
_MOST_GRAPHS_ACROSS = 24


def _key(space: Workspace, names: Sequence[str]) -> Hashable:
    graphs = space.store.graphs
    return space.choices.level, tuple((name, Same(graphs[name])) for name in names)


def _named(space: Workspace, names: Sequence[str]) -> list[NamedGraph]:
    graphs = space.store.graphs
    return named_graphs([(name, graphs[name]) for name in names], LEVELS[space.choices.level])


def leaderboard(space: Workspace) -> Json:
    reference, lang = str(space.choices.reference), space.lang
    names = [reference, *(name for name in space.store.graphs if name != reference)]

    def compute() -> list[tuple[str, list[float]]]:
        truth, *others = _named(space, names)
        scores, level = [SCORES[name] for name in _COLUMNS], LEVELS[space.choices.level]
        rows = (row.values for row in score_against(truth, others, scores, level))
        return list(zip(names[1:], rows, strict=True))

    rows = space.remembered("leaderboard", _key(space, names), compute)
    column, descending = space.sort
    if column in _COLUMNS:
        i, sign = _COLUMNS.index(column), -1 if descending else 1
        rows = sorted(rows, key=lambda r: sign * r[1][i] if r[1][i] == r[1][i] else math.inf)
    else:
        rows = sorted(rows, key=lambda row: row[0].casefold(), reverse=descending)
    shown, pager = page_of(len(rows), space.page)
    empty = space.shown().card.value("shd_empty")
    return {
        "columns": [
            {
                "name": n,
                "label": say(f"label.{n}", lang),
                "descending": SCORES[n].better == "higher",
            }
            for n in _COLUMNS
        ],
        "sort": {"column": column, "descending": descending},
        "rows": [
            {"name": name, "cells": [figure(value, lang) for value in values]}
            for name, values in rows[shown]
        ],
        "baseline": f"{say('label.shd_empty', lang)}: {figure(empty, lang)}",
        "pager": pager,
    }


def _across(space: Workspace) -> tuple[list[str], str]:
    """The graphs that fit across a table, around the estimate, and a word on any left out."""
    names = list(space.store.graphs)
    block = names.index(str(space.choices.estimate)) // _MOST_GRAPHS_ACROSS
    shown, _ = page_of(len(names), block, _MOST_GRAPHS_ACROSS)
    if len(names) <= _MOST_GRAPHS_ACROSS:
        return names, ""
    counts = {"first": shown.start + 1, "last": shown.stop, "total": len(names)}
    return names[shown], say("scene.graphs_shown", space.lang, **counts)


def distances(space: Workspace) -> Json:
    names, caption = _across(space)

    def compute() -> list[list[float | None]]:
        rows: list[list[float | None]] = [[0] * len(names) for _ in names]
        level = LEVELS[space.choices.level]
        for i, j, scored in score_all(_named(space, names), SCORES["shd"], level):
            (shd,) = scored.values
            rows[i][j] = rows[j][i] = shd if shd == shd else None
        return rows

    rows = space.remembered("distances", _key(space, names), compute)
    return {"names": names, "rows": rows, "caption": caption}


def stability(space: Workspace) -> Json:
    names, caption = _across(space)

    def compute() -> list[Graph]:
        graphs = space.store.graphs
        return CommonGraphs.of({n: graphs[n] for n in names}, LEVELS[space.choices.level]).graphs

    graphs = space.remembered("stability", _key(space, names), compute)
    start = space.page * ROWS_PER_PAGE
    source, target, texts, joined = stable_pairs(graphs, slice(start, start + ROWS_PER_PAGE))
    if space.page and not len(source):
        space.page = 0
        return stability(space)
    rows = [
        {"ends": [a, b], "marks": marks, "count": count, "stable": len(set(marks)) == 1}
        for a, b, count, *marks in zip(
            source, target, joined[start:].tolist(), *texts, strict=False
        )
    ]
    _, pager = page_of(len(joined), space.page)
    return {"names": names, "rows": rows, "caption": caption, "pager": pager}
