"""The data behind each tab. Only the open one is computed, and only a page of it is sent."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from .._base.messages import say, translate
from .._base.types import Json
from .._drawing import summary, window
from .._drawing.picture import VIEWS
from .._graph.cpdag import find_cycle
from .._graph.levels import LEVELS
from .._graph.marks import CONVENTIONS
from .._graph.nodes import fold
from .._inputs.limits import LIMITS
from .._inputs.raw import RawMatrix, RawStack
from .._scores.curve import curve
from . import many_tabs
from .paging import page_of
from .store import Entry
from .workspace import Same, Workspace

_MOST_MATCHES = 12
_PLOT_POINTS = 120
# At level cpdag each point of the plot costs a pass over the edges.
_CPDAG_PLOT_EDGES = 200_000


def available(space: Workspace, *, has_picture: bool) -> list[str]:
    graphs = space.store.graphs
    if not has_picture:
        return ["files"]
    weighted = graphs[str(space.choices.estimate)]._edges.weights is not None
    many = ["leaderboard", "distances", "stability"] * (len(graphs) > 2)
    return ["explore", "differences", *["threshold"] * weighted, "edit", *many, "files", "save"]


def _explore(space: Workspace) -> Json:
    pair, lang = space.shown().pair, space.lang
    matches: list[str] = []
    if query := fold(space.query):
        names = pair.nodes
        folded = space.remembered("folded", Same(names), lambda: list(map(fold, names)))
        tests: list[Callable[[str], bool]] = [query.__eq__, lambda name: query in name]
        for test in tests:
            found = (name for name, key in zip(names, folded, strict=True) if test(key))
            matches += islice(found, _MOST_MATCHES)
        matches.sort(key=lambda name: name != space.query)
    return {
        "views": [[view, say(f"view.{view}", lang)] for view in VIEWS],
        "levels": [[level, say(f"level.{level}", lang)] for level in LEVELS],
        "view": space.choices.view,
        "level": space.choices.level,
        "weighted": any(graph._edges.weights is not None for graph in pair.graphs),
        "weights": space.look.weights,
        "query": space.query,
        "matches": list(dict.fromkeys(matches))[:_MOST_MATCHES],
    }


def _differences(space: Workspace) -> Json:
    pair, only = space.shown().pair, space.look.only
    rows = summary.differing_rows(pair, window.wanted_pairs(pair.diff, only) if only else None)
    shown, pager = page_of(len(rows), space.page)
    return {"rows": summary.pair_rows(pair, rows[shown], space.lang), "pager": pager}


def _threshold(space: Workspace) -> Json:
    card = space.card(thresholded=False)
    assert card is not None
    whole = card.pair
    edges, points = whole.given.estimate._edges, _PLOT_POINTS
    if whole.level.on_masks is None:
        points = max(2, min(points, _CPDAG_PLOT_EDGES // max(1, len(edges) + whole.size)))
    columns = space.remembered("curve", Same(whole), lambda: curve(whole, points))
    return {
        "threshold": space.choices.threshold,
        "thresholds": columns["threshold"].tolist(),
        "series": [
            {
                "label": say(f"label.{name}", space.lang),
                "values": np.where(np.isnan(columns[name]), None, columns[name].round(4)).tolist(),  # type: ignore[call-overload]
            }
            for name in ("shd", "precision", "recall", "f1")
        ],
        "headline": summary.headline(space.shown().card, space.lang),
    }


def _edit(space: Workspace) -> Json:
    pair, history = space.shown().pair, space.histories.get(str(space.choices.estimate))
    cycle = history and find_cycle(pair.given.estimate._edges, pair.nodes)
    return {
        "editing": history is not None,
        "canUndo": history is not None and len(history) > 1,
        "canReset": history is not None and history[-1] is not history[0],
        "cycle": say("scene.cycle", space.lang, cycle=cycle) if cycle else "",
        "headline": summary.headline(space.shown().card, space.lang),
    }


def _files(space: Workspace) -> Json:
    # What went wrong stays in sight, whatever the page.
    entries = sorted(space.store.entries.items(), key=lambda item: item[1].error is None)
    shown, pager = page_of(len(entries), space.page)
    return {
        "conventions": CONVENTIONS,
        "mostBytes": LIMITS["bytes"],
        "rows": [_file(name, entry, space.lang) for name, entry in entries[shown]],
        "pager": pager,
    }


def _file(name: str, entry: Entry, lang: str) -> Json:
    reading, title = entry.reading, name
    if reading:
        title = summary.title(name, reading.graph, lang)
    takes_convention = isinstance(entry.raw, RawMatrix | RawStack)
    return {
        "name": name,
        "title": title,
        "error": translate(entry.error, lang) if entry.error else "",
        "convention": {"chosen": entry.convention, "used": reading and reading.convention}
        if takes_convention
        else None,
        "mutual": {"chosen": entry.mutual, "used": reading.mutual}
        if reading and reading.mutual
        else None,
    }


TABS: dict[str, Callable[[Workspace], Json]] = {
    "explore": _explore,
    "differences": _differences,
    "threshold": _threshold,
    "edit": _edit,
    "leaderboard": many_tabs.leaderboard,
    "distances": many_tabs.distances,
    "stability": many_tabs.stability,
    "files": _files,
    "save": lambda space: {},
}
