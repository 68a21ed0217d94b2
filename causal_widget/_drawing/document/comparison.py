"""What a document says of the graphs themselves: their scores, differences and leaderboard."""

import math
from collections.abc import Sequence

import numpy as np

from ..._base.abbreviation import first_few
from ..._base.messages import say, translate
from ..._base.types import Ints
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.diff import STATUSES
from ..._scores.evidence import in_a_row
from ..._scores.graph_words import called, called_at_opening
from ..._scores.pair import AlignedPair
from ..._scores.scorecard import Scorecard
from .. import summary
from ..types import ScoreDialog, ScoreEntry
from ..view import View
from .explorer import MOST_ROWS


def comparison_answer(view: View, sheet: ScoreDialog) -> tuple[str, str]:
    """Return the question that the picture answers, and the answer."""
    card, pair, lang = view.card, view.pair, view.options.lang
    names, total = _called(pair), len(pair.diff.pairs)
    if pair.is_alone:
        counts = {"nodes": pair.size, "edges": len(pair.reference.edges)}
        answer = say("document.alone", lang, reference=called_at_opening(pair.titles[0]), **counts)
        return say("document.ask_alone", lang), answer
    question = say("document.ask_truth" if pair.truth else "document.ask_neutral", lang, **names)
    if not card.value("shd"):
        return question, say("document.agree", lang, total=total)
    parts = (
        say(f"document.count_{status}", lang, count=int(card.value(status)), **names)
        for status in STATUSES[1:]
        if card.value(status)
    )
    counts = {"count": int(card.value("shd")), "total": total}
    sentences = [
        say("document.differ", lang, parts=say("document.comma", lang).join(parts), **counts)
    ]
    if card.class_score:
        sentences.append(say("document.as_classes", lang, count=int(card.value(card.class_score))))
    return question, in_a_row([*sentences, sheet["verdict"]], lang)


def nearest_answer(offered: Sequence[View], lang: str) -> tuple[str, str]:
    """Say which of several estimates comes nearest to the reference."""
    cards, reference = [view.card for view in offered], called(offered[0].pair.titles.reference)
    sentences = []
    for name in _score_names(cards):
        values = [card.value(name) for card in cards]
        if name.startswith("shd") and not all(map(math.isnan, values)):
            least = np.nanmin(values)
            best = [card for card, value in zip(cards, values, strict=True) if value == least]
            names = first_few(
                [translate(called(card.pair.titles.estimate), lang) for card in best], 4
            )
            words = {"score": best[0].label(name, lang), "names": ", ".join(names)}
            sentences.append(say("document.nearest", lang, value=int(least), **words))
    question = say("document.ask_nearest", lang, reference=reference)
    return question, in_a_row(sentences, lang)


def comparison_chapters(view: View, sheet: ScoreDialog, offered: Sequence[View]) -> list[Chapter]:
    if view.pair.is_alone:
        return []
    lang = view.options.lang
    # Where no graph is true and all have the same edges, scores would add nothing to the answer.
    has_scores = view.pair.truth or any(own.card.value("shd") for own in offered)
    chapters = []
    if has_scores:
        scores = _scores(view, sheet)
        labels = [row.cells[0] for row in scores.rows]
        chapters.append(Chapter(say("document.scores", lang), tables=[scores], explained=labels))
    if (differences := _differences(view)).rows:
        chapters.append(Chapter(say("document.differences", lang), tables=[differences]))
    if has_scores and len(offered) > 1:
        heading = "document.leaderboard" if view.pair.truth else "document.distances"
        entries = (sheet["scores"][name] for name in _score_names([own.card for own in offered]))
        terms = {entry["label"]: _meaning(entry, lang) for entry in entries}
        chapters.append(
            Chapter(say(heading, lang), tables=[_leaderboard(offered, lang)], terms=terms)
        )
    return chapters


def _called(pair: AlignedPair) -> dict[str, str]:
    return {side: called(title) for side, title in pair.titles._asdict().items()}


def _score_names(cards: Sequence[Scorecard]) -> list[str]:
    shd, *rates = summary.headline_scores(cards[0].pair.truth)
    return [shd, *sorted({card.class_score for card in cards if card.class_score}), *rates]


def _meaning(entry: ScoreEntry, lang: str) -> str:
    return say("document.meaning", lang, meaning=entry["meaning"], better=entry["better"])


def _scores(view: View, sheet: ScoreDialog) -> Table:
    lang, names = view.options.lang, _score_names([view.card])
    if view.pair.truth and sheet["scores"]["sid"]["value"] and sheet["scores"]["sid"]["defined"]:
        names.append("sid")
    rows = []
    for entry in (sheet["scores"][name] for name in names):
        cells = [entry["label"], entry["value"] or "–", _meaning(entry, lang)]
        rows.append(Row(cells, in_a_row(entry["caveats"], lang)))
    titles = [say(f"column.{name}", lang) for name in ("score", "value", "meaning")]
    key = "document.scores_truth" if view.pair.truth else "document.scores_neutral"
    return Table(say(key, lang, **_called(view.pair)), titles, rows, [1])


def _differences(view: View) -> Table:
    pair, lang = view.pair, view.options.lang
    differing = _strongest_first(pair)
    listed = summary.pair_rows(pair, differing[:MOST_ROWS], lang, with_arrows=True)
    remarks = [" · ".join(r for r in row["remarks"] if r not in row["label"]) for row in listed]
    titles = [say("ui.status", lang), *(translate(title, lang) for title in pair.titles)]
    titles += [say("column.evidence", lang)] if any(remarks) else []
    rows = [
        Row(
            [row["label"], *row["sides"], remark][: len(titles)],
            stands_out=bool(pair.stands_out[row["row"]]),
        )
        for row, remark in zip(listed, remarks, strict=True)
    ]
    caption = say("document.differing", lang, count=len(differing))
    return Table(caption, titles, rows, unlisted=len(differing) - len(rows))


def _strongest_first(pair: AlignedPair) -> Ints:
    """Order the differences by how much the evidence makes of each, and then by their weights."""
    rows = summary.differing_rows(pair)
    ends = zip(*(end[rows].tolist() for end in pair.diff.ends), strict=True)
    marks = [pair.marks_on(pair.nodes[a], pair.nodes[b]) for a, b in ends]
    is_banded = np.array([any(mark.is_banded for mark in own) for own in marks], dtype=bool)
    is_marked = np.array(list(map(bool, marks)), dtype=bool)
    return rows[
        np.lexsort((-pair.weight_gaps[rows], ~is_marked, ~is_banded, ~pair.stands_out[rows]))
    ]


def _leaderboard(offered: Sequence[View], lang: str) -> Table:
    cards = [view.card for view in offered]
    names, rows = _score_names(cards), []
    for card in sorted(cards, key=lambda card: card.value("shd")):
        values = (card.value(name) for name in names)
        figures = ["–" if math.isnan(value) else summary.figure(value, lang) for value in values]
        notes = summary.notes(card.pair.warnings, lang)
        remark = in_a_row((note["text"] for note in notes if note["warning"]), lang)
        rows.append(Row([translate(card.pair.titles.estimate, lang), *figures], remark))
    titles = [say("ui.fit_graph", lang), *(cards[0].label(name, lang) for name in names)]
    caption = say("document.ranked", lang, **_called(cards[0].pair))
    return Table(caption, titles, rows, list(range(1, len(titles))))
