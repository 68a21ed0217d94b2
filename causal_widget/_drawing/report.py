"""The HTML report: one file, with inline SVG and a script of our own, that needs no network."""

import json
from collections.abc import Iterable
from pathlib import Path

from .._base.messages import catalogue, say
from .._base.types import Json
from .._scores.matchup import Matchup
from .._scores.registry import SCORES
from . import summary
from .figure import drawings, standalone
from .markup import escaped, tag
from .palette import STYLES
from .scene import Picture

STATIC = Path(__file__).parent.parent / "static"

_MOST_ROWS = 2000
# Up to this size the costly scores take well under a second together.
_QUICK_NODES, _QUICK_PAIRS = 150, 1500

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


def is_quick(matchup: Matchup) -> bool:
    return matchup.size <= _QUICK_NODES and len(matchup.diff.pairs) <= _QUICK_PAIRS


def compute_costly(matchup: Matchup) -> None:
    """Compute the costly scores, which the matchup then remembers."""
    for score in SCORES.values():
        if score.costly:
            score.outcome(matchup)


def to_html(pictures: Iterable[Picture], current: Picture) -> str:
    """A report with a page for each picture, which opens on `current`."""
    lang, pages, templates, start = current.view.lang, [], [], 0
    for i, picture in enumerate(pictures):
        start = i if picture is current else start
        pages.append(_page(picture))
        svgs = "".join(map(standalone, drawings(picture, highlight=True)))
        templates.append(tag("template", svgs, id=f"cw-page-{i}"))
    data = {
        "strings": ui_strings(lang),
        "styles": STYLES,
        "highlight": current.view.highlight,
        "start": start,
        "pages": pages,
    }
    return _PAGE.format(
        lang=lang,
        title=escaped(pages[start]["sheet"]["heading"]),
        css=(STATIC / "report.css").read_text("utf-8"),
        script=(STATIC / "report.js").read_text("utf-8"),
        templates="\n".join(templates),
        # With no < in it, no name can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _page(picture: Picture) -> Json:
    matchup, lang, scene = picture.matchup, picture.view.lang, picture.scene
    if is_quick(matchup):
        compute_costly(matchup)
    rows = summary.differing_rows(matchup)
    cut = say("scene.more_rows", lang, shown=_MOST_ROWS, total=len(rows))
    return {
        "view": scene["view"],
        "titles": scene["titles"],
        "captions": scene["captions"],
        "pairs": scene["pairs"],
        "legend": summary.legend(matchup, lang),
        "notes": summary.notes(matchup.notes, lang),
        "sheet": summary.score_sheet(matchup, lang),
        "differences": summary.pair_rows(matchup, rows[:_MOST_ROWS], lang),
        "cut": cut if len(rows) > _MOST_ROWS else "",
    }
