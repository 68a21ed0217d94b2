"""The HTML report: one file, with inline SVG and a script of our own, that needs no network."""

import json
from collections.abc import Iterable
from pathlib import Path

from .._base.messages import catalogue, say
from . import summary
from .figure import drawings, standalone
from .markup import escaped, tag
from .palette import STYLES
from .scene import Page
from .types import Report, ReportPage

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


def ui_strings(lang: str) -> dict[str, str]:
    """The strings that the browser needs, by their names in the catalogue's [ui] section."""
    return {key[3:]: texts[lang] for key, texts in catalogue().items() if key.startswith("ui.")}


def to_html(pages: Iterable[Page], current: Page) -> str:
    """A report of these pages, which opens on `current`."""
    view, contents, templates, start = current.picture.view, [], [], 0
    for i, page in enumerate(pages):
        start = i if page is current else start
        contents.append(_content(page))
        svgs = "".join(map(standalone, drawings(page.scene, highlight=True)))
        templates.append(tag("template", svgs, id=f"cw-page-{i}"))
    data: Report = {
        "strings": ui_strings(view.lang),
        "styles": STYLES,
        "highlight": view.highlight,
        "start": start,
        "pages": contents,
    }
    return _PAGE.format(
        lang=view.lang,
        title=escaped(contents[start]["sheet"]["heading"]),
        css=(STATIC / "report.css").read_text("utf-8"),
        script=(STATIC / "report.js").read_text("utf-8"),
        templates="\n".join(templates),
        # With no < in it, no name can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _content(page: Page) -> ReportPage:
    card, lang, scene = page.picture.card, page.picture.view.lang, page.scene
    if card.is_quick():
        card.compute_costly()
    rows = summary.differing_rows(card.pair)
    cut = say("scene.more_rows", lang, shown=_MOST_ROWS, total=len(rows))
    return {
        "view": scene["view"],
        "titles": scene["titles"],
        "captions": scene["captions"],
        "pairs": scene["pairs"],
        "legend": summary.legend(card, lang),
        "notes": summary.notes(card.pair.notes, lang),
        "sheet": summary.score_sheet(card, lang),
        "differences": summary.pair_rows(card.pair, rows[:_MOST_ROWS], lang),
        "cut": cut if len(rows) > _MOST_ROWS else "",
    }
