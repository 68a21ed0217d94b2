"""What a PDF shows, as PDFium reads it, and where matplotlib puts a figure's text."""

import io
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

MM = 72 / 25.4


class Paper(NamedTuple):
    millimetres: tuple[int, int]
    # All that can be selected, without white space.
    text: str
    font_sizes: set[float]
    # Whether any ink reaches the edge of the page.
    is_clipped: bool


def read_pdf(source):
    """From a path, or from a matplotlib figure."""
    if hasattr(source, "savefig"):
        whole, source = source, io.BytesIO()
        whole.savefig(source, format="pdf")
    with pdfium.PdfDocument(source) as document:
        page = document[0]
        words = page.get_textpage()
        inked = [i for i in range(words.count_chars()) if words.get_text_range(i, 1).strip()]
        pixels = np.array(page.render(scale=2, grayscale=True).to_pil())
        return Paper(
            tuple(round(side / MM) for side in page.get_size()),
            "".join(words.get_text_range().split()),
            {round(pdfium.raw.FPDFText_GetFontSize(words, i), 2) for i in inked},
            bool(min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) < 255),
        )


def texts_on(ax):
    """The artists of what was plotted there, by their text."""
    FigureCanvasAgg(ax.figure.figure).draw()
    return {text.get_text(): text for sheet in ax.artists for text in sheet.findobj(Text)}


def places_on(ax, names):
    """Each name's x + iy in points from the top left of the Axes, with y downward."""
    texts = texts_on(ax)
    points = {n: texts[n].get_transform().transform(texts[n].get_position()) for n in names}
    return {
        name: complex(x - ax.bbox.x0, ax.bbox.y1 - y) * 72 / ax.figure.dpi
        for name, (x, y) in points.items()
    }
