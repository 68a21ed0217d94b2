"""A comparison in words and figures: the legend, the rows of differences and the score sheet."""

from collections.abc import Iterable

import numpy as np

from .._base.messages import is_warning, say, translate
from .._base.types import Flags, Ints, Json
from .._graph.edges import Edges
from .._graph.model import Graph
from .._scores.diff import STATUSES
from .._scores.matchup import Matchup
from .._scores.outcome import show
from .._scores.registry import SCORES, Score

_SIGNIFICANCE = 0.05
_ON_TOP = ("headline", "parts", "confusion")
_MOST_NOTES = 30


def edges_on(edges: Edges, pairs: Ints) -> tuple[Edges, Ints]:
    """The edges on these sorted pairs, and for each the position of its pair."""
    start, stop = (np.searchsorted(edges.keys, (pairs + i) << 4) for i in (0, 1))
    counts = stop - start
    row = np.repeat(np.arange(len(pairs)), counts)
    where = start[row] + np.arange(len(row)) - (counts.cumsum() - counts)[row]
    return Edges(edges.keys[where], None if edges.weights is None else edges.weights[where]), row


def status_of(matchup: Matchup, row: int) -> str:
    return STATUSES[matchup.diff.status[row]]


def differing_rows(matchup: Matchup, only: Flags | None = None) -> Ints:
    """The rows of the diff that differ in status or sign, or else those given, by status."""
    diff = matchup.diff
    if only is None:
        only = diff.status != 0
        only[np.searchsorted(diff.pairs, matchup.sign_clashes)] = True
    rows = np.flatnonzero(only)
    return rows[np.argsort((diff.status[rows] - 1) % len(STATUSES), kind="stable")]


def pair_rows(matchup: Matchup, rows: Ints, lang: str) -> list[Json]:
    """What each graph has on each of these pairs."""
    table, none = matchup.table(rows), say("scene.no_edge", lang)
    labels = {status: say(f"status.{status}", lang) for status in STATUSES}
    flags = np.isin(matchup.diff.pairs[rows], matchup.sign_clashes).tolist()

    def text(a: str, mark: str, b: str, weight: float) -> str:
        return f"{a} {mark} {b}" + f" ({weight:.3g})" * (weight == weight) if mark else none

    columns = zip(rows.tolist(), flags, *(c.tolist() for c in table.values()), strict=True)
    return [
        {
            "row": row,
            "ends": [a, b],
            "sides": [text(a, left, b, left_weight), text(a, right, b, right_weight)],
            "status": status,
            "label": labels[status] + (f" · {say('scene.opposite_signs', lang)}" if flag else ""),
        }
        for row, flag, a, b, left, right, status, left_weight, right_weight in columns
    ]


def title(name: str, graph: Graph, lang: str) -> str:
    key = "scene.title_one_edge" if len(graph._edges) == 1 else "scene.title"
    return say(key, lang, name=name, nodes=graph._nodes.count, edges=len(graph._edges))


def legend(matchup: Matchup, lang: str) -> Json:
    names = dict(zip(("reference", "estimate"), matchup.names, strict=True))
    clashes = len(matchup.sign_clashes)
    return {
        "names": [translate(name, lang) for name in matchup.names],
        "entries": [
            {
                "status": status,
                "label": say(f"status.{status}", lang),
                "hint": say(f"status_hint.{status}", lang, **names),
                "count": show(matchup.diff.count(status)),
            }
            for status in STATUSES
        ],
        "signs": f"{say('scene.opposite_signs', lang)} {clashes:,}" if clashes else "",
        "level": "" if matchup.level == "exact" else say(f"level.{matchup.level}", lang),
        "shd": show(matchup.diff.count("shd")),
    }


def notes(texts: Iterable[str], lang: str) -> list[Json]:
    """Warnings first."""
    listed = [{"text": translate(text, lang), "warning": is_warning(text)} for text in texts]
    return sorted(listed, key=lambda note: not note["warning"])[:_MOST_NOTES]


def figure(value: float, lang: str) -> str:
    return show(value) if value == value else say("ui.undefined", lang)


def headline(matchup: Matchup, lang: str) -> list[str]:
    return [
        f"{say(f'label.{score.name}', lang)} {figure(score.outcome(matchup).value, lang)}"
        for score in SCORES.values()
        if score.group == "headline"
    ]


def score_sheet(matchup: Matchup, lang: str) -> Json:
    """All that the dialog shows. A costly score has a value only once it has been computed."""
    groups = dict.fromkeys(s.group for s in SCORES.values() if s.group not in _ON_TOP)
    names = dict(zip(("reference", "estimate"), matchup.names, strict=True))
    return {
        "heading": say("scene.heading", lang, **names),
        "truth": say("scene.truth", lang, **names),
        "verdict": _verdict(matchup, lang),
        "scores": {name: _entry(score, matchup, lang) for name, score in SCORES.items()},
        "groups": [
            {
                "label": say(f"group.{group}", lang),
                "names": [name for name, score in SCORES.items() if score.group == group],
            }
            for group in groups
        ],
    }


def _entry(score: Score, matchup: Matchup, lang: str) -> Json:
    entry: Json = {
        "label": say(f"label.{score.name}", lang),
        "meaning": say(f"meaning.{score.name}", lang),
        "better": say(f"better.{score.better}", lang),
    }
    if score.costly and score.name not in matchup.costly:
        return entry | {"value": None, "working": "", "defined": True}
    value = score.outcome(matchup).value
    working = score.explain(matchup, lang)
    return entry | {"value": figure(value, lang), "working": working, "defined": value == value}


def _verdict(matchup: Matchup, lang: str) -> str:
    shd, empty, p = (SCORES[n].outcome(matchup).value for n in ("shd", "shd_empty", "chance_p"))
    against_empty = "better" if shd < empty else "worse" if shd > empty else "equal"
    against_chance = "no_chance" if p != p else "above_chance" if p < _SIGNIFICANCE else "chance"
    return say(
        "verdict.sentence",
        lang,
        empty=say(f"verdict.{against_empty}", lang, shd=show(shd), empty=show(empty)),
        chance=say(f"verdict.{against_chance}", lang, p="< 0.001" if p < 0.001 else f"= {p:.3f}"),
    )
