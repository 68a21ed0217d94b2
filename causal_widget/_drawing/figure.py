"""A whole figure: the drawings in their frames, with the words around them."""

from dataclasses import dataclass

from .._layout.frames import times_held
from .._layout.labels import FONT_SIZE
from . import lettering, summary, svg
from .graph_shapes import PADDING, covered_by_nodes, draw_graphs
from .lettering import stacked
from .look import Look
from .matrix_shapes import HEADING_SIZE, draw_matrix
from .scene import Page
from .shapes import Artwork, Group, Pen, Rectangle, Shape

_GUTTER, _GAP = 14.0, 5.0
_FRAME = Pen("#cccccc")
_SCREEN_MARGIN = 14 + 14j
_LEAST_ON_SCREEN, _MOST_ON_SCREEN = 640.0, 1400.0


@dataclass(frozen=True)
class Format:
    """How the canvases share a width: "row", "column", or "sheets" with one on each."""

    width: float
    arrangement: str = "row"

    def cell_width(self, canvases: int) -> float:
        abreast = canvases if self.arrangement == "row" else 1
        return max((self.width - _GUTTER * (abreast - 1)) / abreast, 1)

    def cell(self, page: Page, height: float, look: Look) -> complex:
        """What the words leave of that height for each drawing."""
        canvases = len(page.scene["canvases"])
        width = self.cell_width(canvases)
        words = self.around(page, [Artwork([], complex(width, 1))] * canvases, look)[0].size.imag
        deep = canvases if self.arrangement == "column" else 1
        return complex(width, max((height - words) / deep + 1, 1))

    def around(self, page: Page, cells: list[Artwork], look: Look) -> list[Artwork]:
        """The figure, or each of its sheets."""
        titles = lettering.titles(page, cells[0].size.real, look)
        tallest = 1j * max(title.size.imag for title in titles)
        titled = [
            stacked([Artwork(title.shapes, tallest), cell], _GAP / 2)
            for title, cell in zip(titles, cells, strict=True)
        ]
        footers = lettering.footers(page, self.width, look)
        if self.arrangement == "sheets":
            deepest = 1j * max(footer.size.imag for footer in footers)
            sheets = zip(titled, footers, strict=True)
            return [stacked([top, Artwork(foot.shapes, deepest)], _GAP) for top, foot in sheets]
        if self.arrangement == "column":
            body = stacked(titled, _GAP)
        else:
            pitch = cells[0].size.real + _GUTTER
            abreast = [Group(each.shapes, shift=i * pitch) for i, each in enumerate(titled)]
            body = Artwork(abreast, complex(self.width, titled[0].size.imag))
        return [stacked([body, stacked(footers)], _GAP)]


def drawings(page: Page, look: Look) -> list[Artwork]:
    highlight = page.picture.view.highlight
    if page.scene["view"] == "matrix":
        return [draw_matrix(page.scene, look, highlight=highlight)]
    return draw_graphs(page.scene, look, highlight=highlight)


def name_size(view: str) -> float:
    """How high names are, in a drawing's own units."""
    return HEADING_SIZE if view == "matrix" else FONT_SIZE


def fit(drawing: Artwork, cell: complex, view: str) -> float:
    """The largest scale at which the cell holds the drawing. A curve may use up the padding."""
    return times_held(cell, drawing.size + (PADDING if view == "matrix" else -1.5 * PADDING))


def framed(page: Page, drawing: Artwork, cell: complex, scale: float, look: Look) -> Artwork:
    """The drawing in the middle of a cell."""
    middle = drawing.corner + drawing.size / 2
    if page.scene["view"] != "matrix":
        # It is the boxes that are centred if they can be, so that figures on one layout line up.
        off = sum(covered_by_nodes(page.scene)) / 2 - middle
        play = (cell / scale - drawing.size + 1.5 * PADDING) / 2
        middle += complex(_within(off.real, play.real), _within(off.imag, play.imag))
    shapes: list[Shape] = [] if look.alone else [Rectangle(0j, cell, pen=_FRAME)]
    return Artwork([*shapes, Group(drawing.shapes, cell / 2 - middle * scale, scale)], cell)


def _within(value: float, limit: float) -> float:
    return max(-limit, min(value, limit)) if limit > 0 else 0


def to_svg(page: Page, look: Look | None = None) -> str:
    """The figure for a screen, as large as its drawings need."""
    look = look or Look()
    drawn = drawings(page, look)
    # Titles and legend grow with a large drawing, so that they stay legible when it is shrunk.
    scale = min(1.0, _MOST_ON_SCREEN / (len(drawn) * drawn[0].size.real))
    least = _LEAST_ON_SCREEN / len(drawn)
    if look.alone:
        least = lettering.footers(page, least, look)[0].size.real + 1
    cell = complex(max(drawn[0].size.real * scale, least), drawn[0].size.imag * scale)
    cells = [framed(page, drawing, cell, scale, look) for drawing in drawn]
    (whole,) = Format(len(drawn) * (cell.real + _GUTTER) - _GUTTER).around(page, cells, look)
    margin = 0j if look.alone else _SCREEN_MARGIN
    return as_svg(page, Artwork(whole.shapes, whole.size + 2 * margin, -margin), look)


def as_svg(page: Page, whole: Artwork, look: Look, unit: str = "") -> str:
    picture, lang = page.picture, page.picture.view.lang
    title = (
        summary.size(picture.pair.reference, lang) if look.alone else lettering.headline(picture)
    )
    return svg.document(whole, title, lang, unit)
