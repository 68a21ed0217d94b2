"""A whole figure: the drawings in their frames, with titles, legend, scores and captions."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from .._base.messages import say
from .._graph.levels import EXACT
from .._layout.frames import times_held
from .._layout.labels import FONT_SIZE, wrapped
from . import summary, svg
from .scene import ViewScene, evidence_in_words, spotlight_in_words
from .scene_shapes import HEADING_SIZE, PADDING, covered_by_nodes, draw_graphs, draw_matrix
from .shapes import Group, Line, Pen, Rectangle, Shape, ShapeGroup, Text
from .style import STYLES, Style
from .view import View

_GUTTER, _GAP = 14.0, 5.0
_FRAME = Pen("#cccccc")
_SCREEN_MARGIN = 14 + 14j
_LEAST_ON_SCREEN, _MOST_ON_SCREEN = 640.0, 1400.0


TEXT_SIZE = 13
_LINE = 18
_SAMPLE, _BETWEEN_ENTRIES = 42, 16


@dataclass(frozen=True)
class Format:
    """How the canvases share a width: "row", "column", or "sheets" with one on each."""

    width: float
    arrangement: str = "row"

    def cell_width(self, canvases: int) -> float:
        abreast = canvases if self.arrangement == "row" else 1
        return max((self.width - _GUTTER * (abreast - 1)) / abreast, 1)

    def cell(self, page: ViewScene, height: float, style: Style) -> complex:
        """What the words leave of that height for each drawing."""
        canvases = len(page.scene["canvases"])
        width = self.cell_width(canvases)
        words = self.around(page, [ShapeGroup([], complex(width, 1))] * canvases, style)[
            0
        ].size.imag
        deep = canvases if self.arrangement == "column" else 1
        return complex(width, max((height - words) / deep + 1, 1))

    def around(self, page: ViewScene, cells: list[ShapeGroup], style: Style) -> list[ShapeGroup]:
        titles = titles_of(page, cells[0].size.real, style)
        tallest = 1j * max(title.size.imag for title in titles)
        titled = [
            stacked([ShapeGroup(title.shapes, tallest), cell], _GAP / 2)
            for title, cell in zip(titles, cells, strict=True)
        ]
        footers = footers_of(page, self.width, style)
        if self.arrangement == "sheets":
            deepest = 1j * max(footer.size.imag for footer in footers)
            sheets = zip(titled, footers, strict=True)
            return [stacked([top, ShapeGroup(foot.shapes, deepest)], _GAP) for top, foot in sheets]
        if self.arrangement == "column":
            body = stacked(titled, _GAP)
        else:
            pitch = cells[0].size.real + _GUTTER
            abreast = [Group(each.shapes, shift=i * pitch) for i, each in enumerate(titled)]
            body = ShapeGroup(abreast, complex(self.width, titled[0].size.imag))
        return [stacked([body, stacked(footers)], _GAP)]


def drawings(page: ViewScene, style: Style) -> list[ShapeGroup]:
    highlight = page.view.options.highlight
    if page.scene["view"] == "matrix":
        return [draw_matrix(page.scene, style, highlight=highlight)]
    return draw_graphs(page.scene, style, highlight=highlight)


def name_size(view: str) -> float:
    """How high names are, in a drawing's own units."""
    return HEADING_SIZE if view == "matrix" else FONT_SIZE


def fit(drawing: ShapeGroup, cell: complex, view: str) -> float:
    """The largest scale at which the cell holds the drawing. A curve may use up the padding."""
    return times_held(cell, drawing.size + (PADDING if view == "matrix" else -1.5 * PADDING))


def framed(
    page: ViewScene, drawing: ShapeGroup, cell: complex, scale: float, style: Style
) -> ShapeGroup:
    """The drawing in the middle of a cell."""
    middle = drawing.corner + drawing.size / 2
    if page.scene["view"] != "matrix":
        # It is the boxes that are centred if they can be, so that figures on one layout line up.
        off = sum(covered_by_nodes(page.scene)) / 2 - middle
        play = (cell / scale - drawing.size + 1.5 * PADDING) / 2
        middle += complex(_within(off.real, play.real), _within(off.imag, play.imag))
    shapes: list[Shape] = [] if page.view.pair.is_alone else [Rectangle(0j, cell, pen=_FRAME)]
    return ShapeGroup([*shapes, Group(drawing.shapes, cell / 2 - middle * scale, scale)], cell)


def _within(value: float, limit: float) -> float:
    return max(-limit, min(value, limit)) if limit > 0 else 0


def to_svg(page: ViewScene, style: Style | None = None) -> str:
    """The figure for a screen, as large as its drawings need."""
    style = style or Style()
    drawn = drawings(page, style)
    # Titles and legend grow with a large drawing, so that they stay legible when it is shrunk.
    scale = min(1.0, _MOST_ON_SCREEN / (len(drawn) * drawn[0].size.real))
    least = _LEAST_ON_SCREEN / len(drawn)
    if page.view.pair.is_alone:
        least = footers_of(page, least, style)[0].size.real + 1
    cell = complex(max(drawn[0].size.real * scale, least), drawn[0].size.imag * scale)
    cells = [framed(page, drawing, cell, scale, style) for drawing in drawn]
    (whole,) = Format(len(drawn) * (cell.real + _GUTTER) - _GUTTER).around(page, cells, style)
    margin = 0j if page.view.pair.is_alone else _SCREEN_MARGIN
    return as_svg(page, ShapeGroup(whole.shapes, whole.size + 2 * margin, -margin), style)


def as_svg(page: ViewScene, whole: ShapeGroup, style: Style, unit: str = "") -> str:
    view, lang = page.view, page.view.options.lang
    title = summary.sizes(view.pair, lang)[0] if page.view.pair.is_alone else headline(view)
    return svg.document(whole, title, lang, unit)


def titles_of(page: ViewScene, width: float, style: Style) -> list[ShapeGroup]:
    """One for each canvas."""
    if page.view.pair.is_alone:
        return [stacked([])]
    return [_paragraph(title, width, style, bold=True) for title in page.scene["titles"]]


def footers_of(page: ViewScene, width: float, style: Style) -> list[ShapeGroup]:
    """The legend, and then the scores with the captions."""
    view, scene = page
    if page.view.pair.is_alone:
        captions = (
            scene["plainKey"],
            part_shown(view),
            *spotlight_in_words(view),
            *evidence_in_words(view),
        )
        return [stacked(_paragraph(caption, width, style) for caption in captions)]
    key = scene["key"] if view.options.highlight else scene["plainKey"]
    lines = (_paragraph(caption, width, style) for caption in [key, *scene["captions"]])
    scores = _paragraph(headline(view), width, style, bold=True)
    return [_legend(view, width, style), stacked([scores, *lines])]


def headline(view: View) -> str:
    lang = view.options.lang
    if view.options.concealed:
        return say("ui.quiz_hidden", lang)
    scores = summary.headline(view.card, lang)
    if view.pair.level is not EXACT:
        scores.append(f"{say('ui.level', lang)}: {say(f'level.{view.pair.level.name}', lang)}")
    return " · ".join(scores)


def stacked(parts: Iterable[ShapeGroup], gap: float = 0) -> ShapeGroup:
    """One below the other, flush left."""
    shapes: list[Shape] = []
    width = bottom = 0.0
    for part in parts:
        if part.size.imag:
            top = bottom + (gap if bottom else 0)
            shapes.append(Group(part.shapes, shift=1j * top - part.corner))
            width, bottom = max(width, part.size.real), top + part.size.imag
    return ShapeGroup(shapes, complex(width, bottom))


def part_shown(view: View) -> str:
    nodes, pairs = len(view.shown_nodes), len(view.drawn_rows)
    whole = {"all_nodes": view.pair.size, "all_pairs": len(view.pair.diff.pairs)}
    if (nodes, pairs) == tuple(whole.values()):
        return ""
    return say("figures.part", view.options.lang, nodes=nodes, pairs=pairs, **whole)


def _paragraph(content: str, width: float, style: Style, *, bold: bool = False) -> ShapeGroup:
    """Lines break at a middle dot if they can, so that a number stays with its label."""
    measure = partial(style.width, size=TEXT_SIZE, bold=bold)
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
    return ShapeGroup(texts, complex(max(map(measure, lines), default=0), _LINE * len(lines)))


def legend_entries(view: View, style: Style) -> list[tuple[list[Shape], str]]:
    """Give a sample and a label for each status that some pair has."""
    if not view.options.highlight:
        return []
    legend = summary.legend(view.card, view.options.lang)
    entries = [
        (_sample(entry["status"], view, style), f"{entry['label']} {entry['count']}")
        for entry in legend["entries"]
        if view.card.value(entry["status"])
    ]
    return [*entries, ([], legend["signs"])] if legend["signs"] else entries


def _legend(view: View, width: float, style: Style) -> ShapeGroup:
    if not (entries := legend_entries(view, style)):
        return stacked([])
    shapes: list[Shape] = []
    x = top = bottom = 0.0
    for sample, label in entries:
        indent = _SAMPLE if sample else 0
        words = _paragraph(label, width - indent, style)
        if x and x + indent + words.size.real > width:
            x, top = 0, bottom
        shapes.append(Group([*sample, Group(words.shapes, shift=indent)], shift=complex(x, top)))
        x += indent + words.size.real + _BETWEEN_ENTRIES
        bottom = max(bottom, top + words.size.imag)
    return ShapeGroup(shapes, complex(width, bottom + 2))


def _sample(status: str, view: View, style: Style) -> list[Shape]:
    pen = style.pen(status)
    if view.options.view != "matrix":
        return [Line(9j, [(36 + 9j,)], pen)]
    glyph = Text(
        STYLES[status]["glyph"], 28 + 13j, TEXT_SIZE, "middle", style.background, bold=True
    )
    return [Rectangle(20 + 0.5j, 16 + 16j, pen.color, radius=2), glyph]
