"""The words around the drawings: titles above, and the legend, scores and captions below."""

from collections.abc import Iterable
from functools import partial

from .._base.messages import say
from .._graph.levels import EXACT
from .._layout.labels import wrapped
from . import summary
from .look import Look
from .palette import STYLES
from .picture import Picture
from .scene import Page
from .shapes import Artwork, Group, Line, Rectangle, Shape, Text

TEXT_SIZE = 13
_LINE = 18
_SAMPLE, _BETWEEN_ENTRIES = 42, 16


def titles(page: Page, width: float, look: Look) -> list[Artwork]:
    """One for each canvas."""
    if look.alone:
        return [stacked([])]
    return [_paragraph(title, width, look, bold=True) for title in page.scene["titles"]]


def footers(page: Page, width: float, look: Look) -> list[Artwork]:
    """The legend, and then the scores with the captions."""
    picture, scene = page
    if look.alone:
        captions = scene["plainKey"], _part_shown(picture)
        return [stacked(_paragraph(caption, width, look) for caption in captions)]
    key = scene["key"] if picture.view.highlight else scene["plainKey"]
    lines = (_paragraph(caption, width, look) for caption in [key, *scene["captions"]])
    scores = _paragraph(headline(picture), width, look, bold=True)
    return [_legend(picture, width, look), stacked([scores, *lines])]


def headline(picture: Picture) -> str:
    lang = picture.view.lang
    if picture.view.concealed:
        return say("ui.quiz_hidden", lang)
    scores = summary.headline(picture.card, lang)
    if picture.pair.level is not EXACT:
        scores.append(f"{say('ui.level', lang)}: {say(f'level.{picture.pair.level.name}', lang)}")
    return " · ".join(scores)


def stacked(parts: Iterable[Artwork], gap: float = 0) -> Artwork:
    """One below the other, flush left."""
    shapes: list[Shape] = []
    width = bottom = 0.0
    for part in parts:
        if part.size.imag:
            top = bottom + gap * bool(bottom)
            shapes.append(Group(part.shapes, shift=1j * top - part.corner))
            width, bottom = max(width, part.size.real), top + part.size.imag
    return Artwork(shapes, complex(width, bottom))


def _part_shown(picture: Picture) -> str:
    nodes, pairs = len(picture.shown_nodes), len(picture.drawn_rows)
    whole = {"all_nodes": picture.pair.size, "all_pairs": len(picture.pair.diff.pairs)}
    if (nodes, pairs) == tuple(whole.values()):
        return ""
    return say("figures.part", picture.view.lang, nodes=nodes, pairs=pairs, **whole)


def _paragraph(content: str, width: float, look: Look, *, bold: bool = False) -> Artwork:
    """Lines break at a middle dot if they can, so that a number stays with its label."""
    measure = partial(look.width, size=TEXT_SIZE, bold=bold)
    lines: list[str] = []
    for phrase in content.split(" · ") if content else ():
        if lines and measure(f"{lines[-1]} · {phrase}") <= width:
            lines[-1] += f" · {phrase}"
        else:
            lines += wrapped(phrase, width, measure)
    texts = [
        Text(line, 1j * (TEXT_SIZE + _LINE * i), TEXT_SIZE, bold=bold)
        for i, line in enumerate(lines)
    ]
    return Artwork(texts, complex(max(map(measure, lines), default=0), _LINE * len(lines)))


def _legend(picture: Picture, width: float, look: Look) -> Artwork:
    if not picture.view.highlight:
        return stacked([])
    legend = summary.legend(picture.card, picture.view.lang)
    entries = [
        (_sample(entry["status"], picture, look), f"{entry['label']} {entry['count']}")
        for entry in legend["entries"]
    ]
    if legend["signs"]:
        entries.append(([], legend["signs"]))
    shapes: list[Shape] = []
    x = top = bottom = 0.0
    for sample, label in entries:
        indent = _SAMPLE * bool(sample)
        words = _paragraph(label, width - indent, look)
        if x and x + indent + words.size.real > width:
            x, top = 0, bottom
        shapes.append(Group([*sample, Group(words.shapes, shift=indent)], shift=complex(x, top)))
        x += indent + words.size.real + _BETWEEN_ENTRIES
        bottom = max(bottom, top + words.size.imag)
    return Artwork(shapes, complex(width, bottom + 2))


def _sample(status: str, picture: Picture, look: Look) -> list[Shape]:
    pen = look.pen(status)
    if picture.view.view != "matrix":
        return [Line(9j, [(36 + 9j,)], pen)]
    glyph = Text(STYLES[status]["glyph"], 28 + 13j, TEXT_SIZE, "middle", look.background, bold=True)
    return [Rectangle(20 + 0.5j, 16 + 16j, pen.color, radius=2), glyph]
