"""A comparison in words and figures: titles, the legend and the rows of differences."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import compress

import numpy as np

from .._base.abbreviation import columns, shortened
from .._base.messages import Message, for_reader, is_warning, say, translate
from .._base.numerals import percent, readable
from .._base.types import Flags, Ints
from .._graph import marks
from .._graph.edges import Edges
from .._graph.levels import Level
from .._graph.model import MarkedGraph
from .._graph.shares import holds_shares
from .._scores.cell_words import arrows
from .._scores.diff import STATUSES
from .._scores.pair import AlignedPair, phrase, threshold_in
from .._scores.registry import SCORES
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .types import Legend, Note, PairRow
from .view import FILTERS, wanted_pairs

_MOST_NOTES = 30
# What the legend has room for, of both graphs' names, and what a narrow column has of one.
_LEGEND_COLUMNS, _NARROW_COLUMNS = 40, 20


def differing_rows(pair: AlignedPair, only: Flags | None = None) -> Ints:
    """The rows of the diff that differ in status, sign or weight, or else those given.

    Those that the evidence singles out come first, and then they go by status.
    """
    diff = pair.diff
    if only is None:
        only = (diff.status != 0) | pair.stands_out
        only[np.searchsorted(diff.pairs, pair.sign_clashes)] = True
    rows = np.flatnonzero(only)
    return rows[np.lexsort(((diff.status[rows] - 1) % len(STATUSES), ~pair.stands_out[rows]))]


def pair_rows(
    pair: AlignedPair, rows: Ints, lang: str, *, with_arrows: bool = False
) -> list[PairRow]:
    """What each graph has on each of these pairs. An edge is written "-->", or else as an arrow."""
    written = arrows if with_arrows else str
    table, none = pair.table(rows), say("ui.nothing", lang)
    labels = {status: filter_label(status, lang, pair) for status in STATUSES}
    clashes = np.isin(pair.diff.pairs[rows], pair.sign_clashes).tolist()
    sides = zip(pair.graphs, pair.shown_edges, strict=True)
    weights = [_weights_on(pair.diff.pairs[rows], *side) for side in sides]

    def text(a: str, mask: str, b: str, known: dict[tuple[str, str, str], str]) -> str:
        """Where a pair has several edges, each has its own weight."""
        own = [known.get((a, mark, b), "") for mark in mask.split()]
        if not any(own):
            return f"{a} {written(mask)} {b}" if mask else none
        return ", ".join(f"{a} {written(m)} {b}{w}" for m, w in zip(mask.split(), own, strict=True))

    under = zip(*(wanted_pairs(pair, only, rows).tolist() for only in FILTERS), strict=True)
    columns = zip(rows.tolist(), under, clashes, *(c.tolist() for c in table.values()), strict=True)
    listed: list[PairRow] = []
    for row, kept, has_clash, a, b, left, right, status, _, _ in columns:
        signs = [say("scene.opposite_signs", lang)] if has_clash else []
        remarks = [mark.remark.said_in(lang) for mark in pair.marks_on(a, b) if mark.remark]
        own_status = words.said_in(lang) if (words := pair.own_status(a, b)) else ""
        listed.append(
            {
                "row": row,
                "ends": (a, b),
                "sides": (text(a, left, b, weights[0]), text(a, right, b, weights[1])),
                "status": status,
                "label": " · ".join([own_status or labels[status], *signs]),
                "ownStatus": own_status,
                "remarks": [*signs, *remarks],
                "filters": list(compress(FILTERS, kept)),
            }
        )
    return listed


def _weights_on(pairs: Ints, graph: MarkedGraph, edges: Edges) -> dict[tuple[str, str, str], str]:
    """Each edge's weight in brackets, by its ends and its mark as read from either end."""
    own, names, found = edges.on_pairs(np.unique(pairs))[0], graph.names, {}
    for a, b, kind, weight in own.listed() if own.weights is not None else ():
        text = "" if math.isnan(weight) else f" ({weight_in(graph, weight)})"
        found[names[b], marks.TEXT[marks.MIRROR[kind]], names[a]] = text
        found[names[a], marks.TEXT[kind], names[b]] = text
    return found


def weight_in(graph: MarkedGraph, weight: float) -> str:
    return percent(weight) if holds_shares(graph) and not math.isnan(weight) else readable(weight)


def size(nodes: int, graph: MarkedGraph, lang: str) -> str:
    key = "scene.size_one_edge" if len(graph.edges) == 1 else "scene.size"
    return say(key, lang, nodes=nodes, edges=len(graph.edges))


def sizes(pair: AlignedPair, lang: str) -> list[str]:
    return [size(*side, lang) for side in zip(pair.own_sizes, pair.graphs, strict=True)]


def with_threshold(name: str, graph: MarkedGraph, threshold: float) -> str:
    key = "scene.share_threshold" if holds_shares(graph) else "scene.threshold"
    return Message(key, name=name, threshold=f"{threshold:g}") if threshold else name


def basis(level: Level, thresholds: Iterable[str], lang: str) -> str:
    """What numbers hold for: their level, and the thresholds that are not blank."""
    kept = [translate(words, lang) for words in dict.fromkeys(thresholds) if words]
    return " · ".join([say(f"level.{level.name}", lang), *kept])


def filter_label(only: str, lang: str, pair: AlignedPair | None = None) -> str:
    section = "status" if only in STATUSES else "label" if only in SCORES else "term"
    key = "scene.differences" if only == "shd" else f"{section}.{only}"
    return translate(phrase(pair, key, **_names(pair, lang)), lang) if pair else say(key, lang)


def _names(pair: AlignedPair, lang: str) -> dict[str, str]:
    return {side: translate(name, lang) for side, name in pair.names._asdict().items()}


def _within(names: dict[str, str], most: int) -> dict[str, str]:
    cut = shortened(names.values(), most)
    return {side: cut[name] for side, name in names.items()}


def legend(card: Scorecard, lang: str) -> Legend:
    pair = card.pair
    names = pair.titles._asdict()
    plain = _names(pair, lang)
    others = Counter({say("scene.opposite_signs", lang): len(pair.sign_clashes)})
    others.update(
        mark.status.said_in(lang) for own in pair.marks.values() for mark in own if mark.status
    )
    spare = _LEGEND_COLUMNS - min(map(columns, plain.values()))
    short = _within(plain, max(spare, _LEGEND_COLUMNS // 2))
    shortest = _within(plain, _NARROW_COLUMNS)
    unchanged = [name for name, note in zip(short.values(), pair.failures, strict=True) if note]
    bases = [basis(pair.level, (threshold_in(title)[1] for title in pair.titles), lang)]
    bases += [say("scene.as_given", lang, name=name) for name in dict.fromkeys(unchanged)]
    return {
        "names": (translate(pair.titles.reference, lang), translate(pair.titles.estimate, lang)),
        "entries": [
            {
                "status": status,
                "label": filter_label(status, lang, pair),
                "short": translate(phrase(pair, f"term.{status}", **short), lang),
                "shortest": translate(phrase(pair, f"term.{status}", **shortest), lang),
                "hint": say(f"status_hint.{status}", lang, **names),
                "count": show(card.value(status)),
            }
            for status in STATUSES
        ],
        "signs": " · ".join(f"{label} {count:,}" for label, count in others.items() if count),
        "basis": " · ".join(bases),
        "shd": show(card.value("shd")),
    }


def notes(texts: Iterable[str], lang: str) -> list[Note]:
    """Word the notes for a report, which is made to be shared. Warnings come first."""
    listed: list[Note] = [
        {"text": for_reader(text, lang), "warning": is_warning(text)} for text in texts
    ]
    return sorted(listed, key=lambda note: not note["warning"])[:_MOST_NOTES]


def figure(value: float, lang: str) -> str:
    return say("ui.undefined", lang) if math.isnan(value) else show(value)


def headline_scores(truth: bool) -> list[str]:
    return (
        [s.name for s in SCORES.values() if s.group == "headline"] if truth else ["shd", "jaccard"]
    )


def headline(card: Scorecard, lang: str) -> list[str]:
    names = headline_scores(card.pair.truth)[1:]
    rates = (f"{card.label(name, lang)} {figure(card.value(name), lang)}" for name in names)
    return [translate(card.shd_in_words(), lang), *rates]
