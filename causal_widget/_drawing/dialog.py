"""What the dialog of scores shows, and the frame around a view, in the panel and a report alike."""

from collections.abc import Iterable, Mapping
from typing import cast, get_args

import numpy as np

from .._base.abbreviation import shortened
from .._base.messages import catalogue, say, translate
from .._base.numerals import is_nan
from .._graph.levels import CPDAG
from .._scores.evidence import Side
from .._scores.pair import phrase, threshold_in
from .._scores.registry import SCORES, Score
from .._scores.results import Curve, show
from .._scores.scorecard import Scorecard
from . import summary
from .scene import ViewScene, focus_in_words, how_much_is_shown
from .style import STYLES
from .summary import figure, filter_label, headline_scores, legend
from .types import Chrome, CountEntry, Drawing, Filter, Heading, Plot, ScoreDialog, ScoreEntry
from .view import FILTERS

_SIGNIFICANCE = 0.05
_ON_TOP = ("headline", "parts", "confusion")
_MOST_EFFECTS = 120
_MOST_POINTS = 300


# What fits in a picker, and over one side while a tool is open.
_LABEL_COLUMNS = 34


def score_dialog(card: Scorecard, lang: str, *, with_lines: bool = False) -> ScoreDialog:
    """All that the dialog shows. A costly score has a value only once it has been computed.

    The lines under the calculations are too long for a file to hold for each of many pairs.
    """
    pair, headline = card.pair, headline_scores(card.pair.truth)
    groups: dict[str, list[str]] = {}
    for score in SCORES.values():
        is_on_top = score.group in (_ON_TOP if pair.truth else ["parts"]) or score.name in headline
        if not is_on_top:
            groups.setdefault(score.group if pair.truth else _neutral(score), []).append(score.name)
    return {
        "heading": translate(
            pair.titles[0] if pair.is_alone else phrase(pair, "scene.heading"), lang
        ),
        "isAlone": pair.is_alone,
        "basis": f"{say('ui.level', lang)}: {legend(card, lang)['basis']}",
        "caveats": [translate(note, lang) for note in pair.level_notes],
        "headline": headline,
        "asClasses": _as_classes(card, lang),
        "hasTruth": pair.truth,
        "truth": translate(phrase(pair, "scene.truth"), lang),
        "verdict": _verdict(card, lang) if pair.truth else "",
        "scores": {name: _entry(score, card, lang, with_lines) for name, score in SCORES.items()},
        "groups": [
            {
                "label": say(f"group.{group}", lang, **pair.titles._asdict()),
                "counts": _counts(groups[group], card, lang),
                "names": groups[group],
            }
            for group in sorted(groups, key=lambda group: group == "as_if_true")
        ],
        "quick": card.is_quick(),
        "sections": [each.section[lang] for each in pair.evidence if each.section],
    }


def _as_classes(card: Scorecard, lang: str) -> str:
    if card.class_score is None:
        return ""
    return say("headline.explained", lang, figures=card.shd_in_words())


def _neutral(score: Score) -> str:
    """The group of a score when neither graph is true."""
    return score.group if score.symmetric else "as_if_true"


def _entry(score: Score, card: Scorecard, lang: str, with_lines: bool) -> ScoreEntry:
    value = card.value(score.name) if card.is_ready(score) else None
    scored = [] if value is None else [score.name]
    entry: ScoreEntry = {
        "label": card.label(score.name, lang),
        "meaning": translate(card.meaning(score.name), lang),
        "better": say(f"better.{score.better}", lang),
        "value": None if value is None else figure(value, lang),
        "working": "" if value is None else card.working(score.name, lang, with_lines=with_lines),
        "lines": card.lines(score.name, lang) if with_lines and value is not None else [],
        "defined": not is_nan(value),
        "caveats": [translate(note, lang) for note in card.caveats(scored)],
    }
    if score.name == "chance_p" and value == 0:  # too small for a float, but never impossible
        entry["value"] = "< 1e-300"
    if value is not None and (curve := card.outcome(score.name).curve):
        entry["plot"] = _plot(curve, lang)
    if score.name == "sid" and (wrong := card.wrong_effects()):
        names = card.pair.nodes
        entry["effects"] = [
            {
                "cause": names[w.cause],
                "effect": names[w.effect],
                "reason": translate(w.reason(card.pair), lang),
            }
            for w in wrong[:_MOST_EFFECTS]
        ]
        if len(wrong) > _MOST_EFFECTS:
            entry["more"] = say("scene.more_effects", lang, count=len(wrong) - _MOST_EFFECTS)
    return entry


def _plot(curve: Curve, lang: str) -> Plot:
    points = np.column_stack([curve.x, curve.y])
    kept = np.unique(np.linspace(0, len(points) - 1, _MOST_POINTS).round().astype(int))
    return {
        "xLabel": say(f"label.{curve.x_label}", lang),
        "yLabel": say(f"label.{curve.y_label}", lang),
        "points": [(x, y) for x, y in points[kept].round(3).tolist()],
        "chance": (round(curve.chance[0], 3), round(curve.chance[1], 3)),
    }


def _counts(names: list[str], card: Scorecard, lang: str) -> list[CountEntry]:
    """The terms of a group's formulas that are defined nowhere else."""
    terms = dict.fromkeys(term for name in names for term in SCORES[name].terms)
    return [
        {
            "name": cast(Filter, term),
            "label": filter_label(term, lang),
            "meaning": translate(card.meaning(term), lang),
            "value": show(card.value(term)),
        }
        for term in terms
        if term in FILTERS and term not in (*SCORES, "same")
    ]


def _verdict(card: Scorecard, lang: str) -> str:
    key = "verdict.as_classes" if card.class_score else "verdict.sentence"
    if card.class_score:
        pair = card.pair
        card = Scorecard(pair.as_pags() if card.class_score == "shd_pag" else pair.at(CPDAG))
    shd, empty, p = map(card.value, ("shd", "shd_empty", "chance_p"))
    against_empty = "better" if shd < empty else "worse" if shd > empty else "equal"
    against_chance = "no_chance" if is_nan(p) else "above_chance" if p < _SIGNIFICANCE else "chance"
    return say(
        key,
        lang,
        empty=say(f"verdict.{against_empty}", lang, shd=show(shd), empty=show(empty)),
        chance=say(f"verdict.{against_chance}", lang, p="< 0.001" if p < 0.001 else f"= {p:.3f}"),
    )


def labels(names: Iterable[str]) -> dict[str, str]:
    """The graphs' names where there is little room."""
    return shortened(names, _LABEL_COLUMNS)


def chrome(lang: str, *, truth: bool = True) -> Chrome:
    strings = {
        key.removeprefix(section): text[lang]
        for section in (["ui."] if truth else ["ui.", "neutral.ui."])
        for key, text in catalogue().items()
        if key.startswith(section)
    }
    return {
        "lang": lang,
        "strings": strings,
        "filters": {only: summary.filter_label(only, lang) for only in FILTERS},
        "styles": STYLES,
    }


def drawing(page: ViewScene, short: Mapping[str, str]) -> Drawing:
    view, lang = page.view, page.view.options.lang
    headings: list[Heading] = []
    sizes = summary.sizes(view.pair, lang)
    for side, title, size in zip(get_args(Side), view.pair.titles, sizes, strict=True):
        name, threshold = threshold_in(title)
        details = [translate(threshold, lang)] if threshold else []
        details += [
            each.headings[side].said_in(lang)
            for each in view.pair.evidence
            if side in each.headings
        ]
        name, size = translate(name, lang), "" if view.options.concealed else size
        headings.append(
            {"name": name, "short": short.get(name, name), "details": details, "size": size}
        )
    if view.pair.is_alone:
        del headings[1]
    elif view.options.view != "side_by_side":
        first, second = headings
        name = say("scene.over", lang, reference=first["name"], estimate=second["name"])
        both = say("scene.over", lang, reference=first["short"], estimate=second["short"])
        headings = [{"name": name, "short": both, "details": [], "size": ""}]
    legend = summary.legend(view.card, lang)
    if view.options.concealed or view.pair.is_alone:
        legend.update({"entries": [], "signs": "", "shd": ""})
    partial = "scene.some_pairs"
    if len(view.shown_nodes) < view.pair.size:
        partial = "scene.some_nodes" if view.focus is None else "scene.focused_nodes"
    return {
        "scene": page.scene,
        "isAlone": view.pair.is_alone,
        "isAboutFit": view.options.is_about_fit,
        "headings": headings,
        "legend": legend,
        "focused": focus_in_words(view),
        "partial": how_much_is_shown(view, partial),
    }
