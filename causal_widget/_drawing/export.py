"""Saving a comparison, by the extension of the file."""

import json
import os
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from .._base.errors import check_option, graph_error, warn
from .._base.file_output import extension, write_whole
from .._base.messages import LANGUAGES, Message, for_reader, say, translate
from .._base.spreadsheet import protect, to_csv
from .._graph.model import MarkedGraph
from .._layout.layout import Layout
from .._scores.evidence import Evidence, without_nan
from .._scores.pair import AlignedPair
from .._scores.registry import SCORES
from .._scores.scorecard import Scorecard
from . import figure, plots, summary
from .document.dossier import Dossier
from .document.page import to_html
from .page_fit import FigureOptions, Paper, printed
from .scene import ViewScene
from .view import VIEWS, View, ViewOptions, wanted_pairs

EXTENSIONS = (".svg", ".pdf", ".png", ".html", ".csv", ".json")
JSON_FORMAT_VERSION = 1
_PRINTED = (".pdf", ".png")


def checked_view(
    card: Scorecard,
    view: str = "side_by_side",
    highlight: bool = True,
    lang: str = "en",
    weights: bool = False,
) -> View:
    check_option("view", view, VIEWS)
    check_option("lang", lang, LANGUAGES)
    return View(card, ViewOptions(view, bool(highlight), lang, weights=bool(weights)))


def svg_of(options: FigureOptions) -> str:
    """The SVG is for a screen, or for paper if names are to have a size in points."""
    if options.font_size is None:
        return figure.to_svg(
            ViewScene.laid_out(options.view, Layout.pinned(options.positions)), options.look
        )
    page, (sheet,) = printed(options, Paper())
    return figure.as_svg(page, sheet, options.look, "pt")


def save(path: str | os.PathLike[str], options: FigureOptions, dossier: Dossier) -> None:
    suffix = extension(path, EXTENSIONS)
    if suffix == ".svg":
        write_whole(path, svg_of(options) + "\n")
    elif suffix in _PRINTED:
        write_whole(path, plots.rendered(options, suffix))
    else:
        write_whole(path, content(suffix, options.view, Layout.pinned(options.positions), dossier))


def content(suffix: str, current: View, layout: Layout, dossier: Dossier) -> str | bytes:
    if suffix == ".svg":
        return figure.to_svg(ViewScene.laid_out(current, layout)) + "\n"
    if suffix in _PRINTED:
        return plots.rendered(FigureOptions(current, positions=layout.centres or None), suffix)
    if suffix == ".html":
        return to_html(dossier, current.options.lang, current, layout)
    evidence = [*current.pair.evidence, *dossier.evidence]
    if suffix == ".json":
        if current.pair.is_alone:
            raise graph_error("error.nothing_to_save")
        return _json(current, evidence)
    if current.pair.hidden:
        lost = Message("lost.latent")
        warn([Message("warning.not_kept", suffix=suffix, what=lost, formats=".json")])
    table = _table(current.pair, evidence, current.options.lang)
    if current.options.whole is not None:  # it is the panel's
        table = _as_on_screen(table, current)
    if current.pair.is_alone:
        table = {n: own for n, own in table.items() if not n.startswith(("estimate", "status"))}
    for each in dossier.evidence:  # so that the other columns are where they are without it
        for name in (*each.columns, *each.constants):
            table[name] = table.pop(name)
    for end in ("source", "target"):
        table[end] = list(map(protect, table[end]))
    return to_csv(list(table), zip(*table.values(), strict=True))


def _as_on_screen(table: dict[str, list[Any]], view: View) -> dict[str, list[Any]]:
    """The rows that the filter and the focus leave, and columns that say what they are of."""
    pair, options, lang = view.pair, view.options, view.options.lang
    is_kept = np.full(len(table["source"]), options.only is None)
    is_kept[: len(pair.diff.pairs)] = wanted_pairs(pair, options.only)
    shown = [summary.filter_label(options.only, lang, pair)] if options.only else []
    if options.focus:
        is_kept &= [
            options.focus in ends for ends in zip(table["source"], table["target"], strict=True)
        ]
        shown.append(say("scene.rows_at", lang, name=options.focus))
    about = {
        f"{side}_graph": translate(title, lang) for side, title in pair.titles._asdict().items()
    }
    about |= {"level": pair.level.name, "only": " · ".join(shown)}
    about["warning"] = " ".join(for_reader(note, lang) for note in view.cautions)
    kept = {name: list(compress(column, is_kept)) for name, column in table.items()}
    return kept | {name: [protect(text)] * is_kept.sum() for name, text in about.items() if text}


def _table(
    pair: AlignedPair, evidence: Sequence[Evidence], lang: str | None
) -> dict[str, list[Any]]:
    """Return the pairs with the evidence's columns.

    With a language it is for a CSV file, which also has the pairs that only the evidence lists.
    """
    table = {name: column.tolist() for name, column in pair.table().items()}
    ends = list(zip(table["source"], table["target"], strict=True))
    for i, own in enumerate(ends if pair.marks else ()):
        if status := pair.own_status(*own):
            table["status"][i] = status.en
    listed = set(map(frozenset, ends))
    others = {key: on for each in evidence if lang for key, on in each.by_pair.items() if on.cells}
    for on in (on for key, on in others.items() if key not in listed):
        ends.append((on.source, on.target))
        for name, column in table.items():
            column.append({"source": on.source, "target": on.target, "status": "same"}.get(name))
    for each in evidence:
        found = (each.by_pair.get(frozenset(own)) for own in ends)
        rows = [on.cells if on and on.cells else (None,) * len(each.columns) for on in found]
        for i, name in enumerate(each.columns):
            table[name] = [
                protect(cell) if lang and isinstance(cell, str) else cell
                for cell in (row[i] for row in rows)
            ]
        for name, words in each.constants.items() if lang else ():
            table[name] = [protect(words.said_in(str(lang)))] * len(ends)
    return table


def _roles(graph: MarkedGraph) -> dict[str, dict[str, bool | float]]:
    return {graph.names[node]: own for node, own in sorted(graph.roles.attributes().items())}


def _json(view: View, evidence: Sequence[Evidence]) -> str:
    card = view.card
    if card.is_quick():
        card.compute_costly()
    pair, known = card.pair, filter(card.is_ready, SCORES.values())
    table = _table(pair, evidence, None)
    document = {
        "format": "causal_widget.comparison",
        "format_version": JSON_FORMAT_VERSION,
        "reference": pair.titles.reference,
        "estimate": pair.titles.estimate,
        "level": pair.level.name,
        "nodes": pair.nodes,
        "scores": without_nan({score.name: card.value(score.name) for score in known}),
        "edges": [
            without_nan(dict(zip(table, row, strict=True)))
            for row in zip(*table.values(), strict=True)
        ],
        "notes": [for_reader(note, "en") for note in dict.fromkeys([*pair.notes, *view.cautions])],
    }
    document |= {each.name: each.data for each in evidence if each.data}
    if roles := {side: _roles(g) for side, g in pair.graphs._asdict().items() if g.roles}:
        document["roles"] = roles
    return json.dumps(document, ensure_ascii=False, allow_nan=False, indent=1) + "\n"
