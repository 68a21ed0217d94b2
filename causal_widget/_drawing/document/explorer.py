"""The pictures that a document's script shows, with their picker, switch and dialog."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..._base.messages import Message, say, translate
from ..._base.progress import progress
from ..._layout.layout import Layout
from ..._scores.pair import threshold_in
from .. import dialog, summary, svg
from ..arrangement import PART_FRAME, lay_out, readable_part, readable_whole
from ..dialog import score_dialog
from ..scene import ViewScene
from ..scene_shapes import draw_graphs
from ..style import Style
from ..types import Drawing, Packed, Report, ReportPage, ScoreDialog
from ..view import MOST_PAIRS, View, is_large
from .question import with_roles

# No table of a document lists more.
MOST_ROWS = 2000


class Explorer(NamedTuple):
    data: Report
    # The SVGs of each drawing, by its id. Those of the other pages are blank until unpacked.
    templates: dict[str, str]
    # The picture that it opens on, and its dialog of scores.
    opening: ViewScene
    sheet: ScoreDialog


def explorer_of(
    current: View, layout: Layout, offered: Sequence[View], roles: Mapping[str, str]
) -> Explorer:
    """Make a page for each offered picture. It opens on `current` as it is.

    A filter or a focus is not drawn into the pages, so that the reader can undo it.
    """
    options, start = current.options, offered.index(current)
    titles = [current.pair.titles.reference, *(p.pair.titles.estimate for p in offered)]
    names = [translate(threshold_in(title)[0], options.lang) for title in titles]
    short = dialog.labels(names)
    # One layout of the whole, so that nodes stay put when the picker changes.
    own, shared = _pages(current, layout, as_it_is=options.whole is not None)
    contents, templates, figures = [], {}, {}
    for i, view in enumerate(progress(offered, "report")):
        pages = own if i == start else _pages(view, shared, as_it_is=False)[0]
        drawings = [dialog.drawing(page, short) for page in pages]
        contents.append(_content(view, short[names[i + 1]], drawings))
        for j, drawing in enumerate(drawings if options.view != "matrix" else []):
            drawn = draw_graphs(drawing["scene"], Style(), highlight=True)
            svgs = "".join(svg.inline(with_roles(each, drawing["scene"], roles)) for each in drawn)
            key = f"cw-page-{i}-{j}"
            templates[key] = svgs if i == start else ""
            if i != start:
                figures[key] = svgs
            drawing["scene"] = drawing["scene"] | {"canvases": []}  # they are in the figures
    data: Report = {
        "chrome": dialog.chrome(options.lang, truth=current.pair.truth),
        "reference": short[names[0]],
        "pages": [contents[start]],
        "packed": _packed(contents[:start] + contents[start + 1 :], figures),
        "start": start,
        "whole": bool(options.whole),
        "highlight": options.highlight,
        "only": options.only,
        "focus": options.focus,
    }
    return Explorer(data, templates, own[-1 if options.whole else 0], contents[start]["sheet"])


def _packed(pages: list[ReportPage], figures: dict[str, str]) -> str:
    """Store like parts together, so that a page costs little more than what is new in it."""
    if not pages:
        return ""
    parts = {name: [dict(page)[name] for page in pages] for name in pages[0]}
    packed: Packed = {"parts": parts, "figures": figures}
    text = json.dumps(packed, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def _pages(view: View, layout: Layout, *, as_it_is: bool) -> tuple[list[ViewScene], Layout]:
    """The whole, or a readable part and then the whole if it can be drawn; and its layout."""
    view = replace(view, options=replace(view.options, only=None, focus=None))
    if view.options.view == "matrix":
        return [ViewScene.laid_out(view)], layout
    whole = replace(view, options=replace(view.options, whole=True))
    if as_it_is and not view.options.whole:
        part, layout = ViewScene.laid_out(view, layout), Layout()
    elif readable := readable_whole(view, layout):
        return [ViewScene.laid_out(whole, readable)], readable
    else:
        part = ViewScene.laid_out(*readable_part(view, PART_FRAME))
    is_asked_for = as_it_is and view.options.whole
    if is_large(view.pair, MOST_PAIRS) and not is_asked_for:
        return [part], layout
    layout = lay_out(whole, layout)
    return [part, ViewScene.laid_out(whole, layout)], layout


def _content(view: View, label: str, drawings: list[Drawing]) -> ReportPage:
    card, lang = view.card, view.options.lang
    if card.is_quick():
        card.compute_costly()
    rows = summary.differing_rows(card.pair)
    listed = summary.pair_rows(card.pair, rows[:MOST_ROWS], lang)
    cautions = [Message("warning.verbatim", text=text) for text in view.cautions]
    cut = say("scene.more_rows", lang, shown=MOST_ROWS, total=len(rows))
    return {
        "label": label,
        "drawings": drawings,
        "notes": summary.notes(
            [*cautions, *(n for n in card.pair.notes if n not in view.cautions)], lang
        ),
        "sheet": score_dialog(card, lang),
        "verdicts": [
            (each.sentence.said_in(lang), each.method.said_in(lang) if each.method else "")
            for each in card.pair.evidence
            if each.sentence
        ],
        "differences": listed,
        "cut": cut if len(rows) > MOST_ROWS else "",
    }
