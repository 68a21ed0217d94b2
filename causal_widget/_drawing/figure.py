"""A whole figure: drawings, titles, legend and headline scores."""

import re

from .._base.messages import say
from .._graph.levels import EXACT
from .._layout.labels import FONTS, text_width
from . import summary
from .markup import Markup, escaped, number, tag, text
from .palette import STYLES
from .picture import Picture
from .scene import Page
from .svg_graph import draw_graphs, stroke
from .svg_matrix import draw_matrix
from .types import Legend, Scene

_MARGIN = 14.0
_LEAST_WIDTH = 640.0


def _drawings(scene: Scene, *, highlight: bool) -> list[Markup]:
    if scene["view"] == "matrix":
        return [draw_matrix(scene, highlight=highlight)]
    return draw_graphs(scene, highlight=highlight)


def standalone(drawing: Markup) -> str:
    """One drawing as an SVG element of its own, for a web page."""
    box = " ".join(map(number, (drawing.left, drawing.top, drawing.width, drawing.height)))
    size = {"width": drawing.width, "height": drawing.height}
    return tag("svg", drawing.markup, viewBox=box, font_family=FONTS, fill="currentColor", **size)


def to_svg(page: Page) -> str:
    (picture, scene), lang = page, page.picture.view.lang
    drawn = _drawings(scene, highlight=picture.view.highlight)
    # Titles and legend grow with a large drawing, so that they stay legible when it is shrunk.
    scale = min(1.0, 1400 / (len(drawn) * drawn[0].width))
    column = max(drawn[0].width * scale, _LEAST_WIDTH / len(drawn))
    width = len(drawn) * (column + _MARGIN) + _MARGIN
    titles = [_wrapped(title, column, 14 * 1.08) for title in scene["titles"]]
    top = _MARGIN + 19 * max(map(len, titles)) + 4
    height = drawn[0].height * scale
    parts = []
    for i, (drawing, lines) in enumerate(zip(drawn, titles, strict=True)):
        left = _MARGIN + i * (column + _MARGIN)
        parts += [
            text(line, left, _MARGIN + 13 + 19 * j, font_size=14, font_weight="bold")
            for j, line in enumerate(lines)
        ]
        frame = {"x": left, "y": top, "width": column, "height": height}
        parts.append(tag("rect", fill="none", stroke="#cccccc", **frame))
        x = left + (column - drawing.width * scale) / 2 - drawing.left * scale
        shift = f"translate({number(x)} {number(top - drawing.top * scale)}) scale({scale:.4g})"
        parts.append(tag("g", drawing.markup, transform=shift))

    legend = summary.legend(picture.card, lang)
    y = _legend(picture, legend, parts, top + height + 22, width)
    scores = " · ".join(summary.headline(picture.card, lang))
    if picture.pair.level is not EXACT:
        scores += f" · {say('ui.level', lang)}: {say(f'level.{picture.pair.level.name}', lang)}"
    if picture.view.concealed:
        scores = say("ui.quiz_hidden", lang)
    parts.append(text(scores, _MARGIN, y, font_size=14, font_weight="bold"))
    key = scene["key"] if picture.view.highlight else scene["plainKey"]
    for caption in filter(None, [key, *scene["captions"]]):
        for line in _wrapped(caption, width - 2 * _MARGIN, 12):
            y += 17
            parts.append(text(line, _MARGIN, y, font_size=12))
    size = {"width": width, "height": y + _MARGIN}
    return tag(
        "svg",
        "\n".join([tag("title", escaped(scores)), tag("rect", fill="#fff", **size), *parts]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(y + _MARGIN)}",
        font_family=FONTS,
        fill="#111111",
        role="img",
        **size,
        **{"xml:space": "preserve", "xml:lang": lang},
    )


def _legend(picture: Picture, legend: Legend, parts: list[str], y: float, width: float) -> float:
    """Add the legend, and return the baseline of the line below it."""
    if not picture.view.highlight:
        return y
    x = _MARGIN
    entries: list[tuple[str | None, str]] = [
        (e["status"], f"{e['label']} {e['count']}") for e in legend["entries"]
    ]
    for status, label in entries + [(None, legend["signs"])] * bool(legend["signs"]):
        needed = 42 + text_width(label, 13) + 16
        if x > _MARGIN and x + needed > width:
            x, y = _MARGIN, y + 20
        if status and picture.view.view == "matrix":
            style = STYLES[status]
            parts.append(tag("rect", x=x + 18, y=y - 13, width=17, height=17, fill=style["light"]))
            parts.append(text(style["glyph"], x + 26.5, y, fill="#fff", text_anchor="middle"))
        elif status:
            line = f"M{number(x)} {number(y - 4)}h36"
            parts.append(tag("path", d=line, **stroke(STYLES[status])))
        parts.append(text(label, x + 42 * bool(status), y, font_size=13))
        x += needed
    return y + 23


def _wrapped(content: str, width: float, size: float) -> list[str]:
    lines = [""]
    for piece in re.findall(r"[!-~]{1,30} ?|.", content, re.S):
        if lines[-1] and text_width(lines[-1] + piece, size) > width:
            lines.append("")
        lines[-1] += piece
    return lines
