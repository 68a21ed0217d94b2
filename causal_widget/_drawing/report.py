"""The HTML report: one file, with inline SVG and a script of our own, that needs no network."""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .._base.messages import say, translate
from .._base.progress import progress
from .._layout.layout import Layout
from . import frame, summary, svg, window
from .arranging import lay_out
from .graph_shapes import draw_graphs
from .look import Look
from .markup import escaped
from .opening import PART_FRAME, readable_part, readable_whole
from .picture import Picture
from .scene import Page
from .sheet import score_sheet
from .types import Drawing, Packed, Report, ReportPage

STATIC = Path(__file__).parent.parent / "static"

_MOST_ROWS = 2000

_PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{css}</style>
</head>
<body class="cw-report">
<main class="cw-panel"></main>
{templates}
<script id="cw-data" type="application/json">{data}</script>
<script>{script}</script>
</body>
</html>
"""


def to_html(
    current: Picture,
    layout: Layout,
    offered: Sequence[Picture],
    remarks: Sequence[str] = (),
) -> str:
    """A report with a page for each offered picture, which opens on `current` as it is.

    A filter or a focus is not drawn into the pages, so that the reader can undo it.
    """
    view, start = current.view, offered.index(current)
    titles = [current.pair.titles.reference, *(p.pair.titles.estimate for p in offered)]
    names = [translate(summary.threshold_in(title)[0], view.lang) for title in titles]
    short = frame.labels(names)
    # One layout of the whole, so that nodes stay put when the report's picker changes.
    own, shared = _pages(current, layout, as_it_is=view.whole is not None)
    contents, templates, figures = [], [], {}
    for i, picture in enumerate(progress(offered, "report")):
        pages = own if i == start else _pages(picture, shared, as_it_is=False)[0]
        drawings = [frame.drawing(page, short) for page in pages]
        contents.append(_content(picture, short[names[i + 1]], drawings))
        for j, drawing in enumerate(drawings if view.view != "matrix" else []):
            svgs = "".join(map(svg.inline, draw_graphs(drawing["scene"], Look(), highlight=True)))
            key = f"cw-page-{i}-{j}"
            templates.append(f'<template id="{key}">{svgs if i == start else ""}</template>')
            if i != start:
                figures[key] = svgs
            drawing["scene"]["canvases"] = []  # they are in the figures
    data: Report = {
        "chrome": frame.chrome(view.lang, truth=current.pair.truth),
        "reference": short[names[0]],
        "pages": [contents[start]],
        "packed": _packed(contents[:start] + contents[start + 1 :], figures),
        "notes": summary.notes(remarks, view.lang),
        "start": start,
        "whole": bool(view.whole),
        "highlight": view.highlight,
        "only": view.only,
        "focus": view.focus,
    }
    return _PAGE.format(
        lang=view.lang,
        title=escaped(contents[start]["sheet"]["heading"]),
        css=(STATIC / "report.css").read_text("utf-8"),
        script=(STATIC / "report.js").read_text("utf-8"),
        templates="\n".join(templates),
        # With no < in it, no name can end the script element.
        data=_json(data).replace("<", "\\u003c"),
    )


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _packed(pages: list[ReportPage], figures: dict[str, str]) -> str:
    """Like parts lie together, so that a page costs little more than what is new in it."""
    if not pages:
        return ""
    parts = {name: [dict(page)[name] for page in pages] for name in pages[0]}
    packed: Packed = {"parts": parts, "figures": figures}
    return base64.b64encode(zlib.compress(_json(packed).encode(), 9)).decode()


def _pages(picture: Picture, layout: Layout, *, as_it_is: bool) -> tuple[list[Page], Layout]:
    """The whole, or a readable part and then the whole if it can be drawn; and its layout."""
    picture = replace(picture, view=replace(picture.view, only=None, focus=None))
    if picture.view.view == "matrix":
        return [Page.laid_out(picture)], layout
    whole = replace(picture, view=replace(picture.view, whole=True))
    if as_it_is and not picture.view.whole:
        part, layout = Page.laid_out(picture, layout), Layout()
    elif readable := readable_whole(picture, layout):
        return [Page.laid_out(whole, readable)], readable
    else:
        part = Page.laid_out(*readable_part(picture, PART_FRAME))
    is_asked_for = as_it_is and picture.view.whole
    if window.is_large(picture.pair, window.MOST_PAIRS) and not is_asked_for:
        return [part], layout
    layout = lay_out(whole, layout)
    return [part, Page.laid_out(whole, layout)], layout


def _content(picture: Picture, label: str, drawings: list[Drawing]) -> ReportPage:
    card, lang = picture.card, picture.view.lang
    if card.is_quick():
        card.compute_costly()
    rows = summary.differing_rows(card.pair)
    listed = summary.pair_rows(card.pair, rows[:_MOST_ROWS], lang)
    verdict = []
    if findings := card.pair.findings:
        verdict = [translate(text, lang) for text in (findings.verdict, findings.assumptions)]
    cut = say("scene.more_rows", lang, shown=_MOST_ROWS, total=len(rows))
    return {
        "label": label,
        "drawings": drawings,
        "notes": summary.notes(card.pair.notes, lang),
        "sheet": score_sheet(card, lang),
        "verdict": verdict,
        "differences": listed,
        "cut": cut if len(rows) > _MOST_ROWS else "",
    }
