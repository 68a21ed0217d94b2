"""The document as HTML. The template escapes all text, and trusts only our own SVG and script."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..._base.messages import say
from ..._layout.layout import Layout
from .. import svg
from ..view import View
from .dossier import Dossier
from .explorer import MOST_ROWS, explorer_of
from .outline import outline_of
from .picture import picture_of
from .question import roles_in, with_path
from .strip_plot import draw_strips

if TYPE_CHECKING:
    from jinja2 import Template

STATIC = Path(__file__).parents[2] / "static"


def to_html(
    dossier: Dossier, lang: str, current: View | None = None, layout: Layout | None = None
) -> str:
    """Write the document. Without a `current` view it has no picture of graphs."""
    explorer, roles = None, roles_in(dossier.evidence, lang)
    if current:
        opening = with_path(current, dossier.evidence)
        offered = [opening if view == current else view for view in dossier.offered or [current]]
        dossier = replace(dossier, offered=offered)
        explorer = explorer_of(opening, layout or Layout(), offered, roles)
    return _template().render(
        lang=lang,
        say=say,
        outline=outline_of(dossier, explorer, lang),
        explorer=explorer,
        picture=explorer and picture_of(explorer.opening, roles),
        drawn=lambda plot: svg.inline(draw_strips(plot)),
        most_rows=MOST_ROWS,
        css=(STATIC / "report.css").read_text("utf-8"),
        script=(STATIC / "report.js").read_text("utf-8"),
    )


@cache
def _template() -> Template:
    import jinja2  # only here, so that the package imports quickly

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("template.html")
