"""Shapes as matplotlib artists. Importing this module imports matplotlib."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from matplotlib import patches, rcParams, text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, BboxTransformTo, ScaledTranslation

from .._layout.labels import FONT_SIZE
from .page_fit import FigureOptions, Paper, printed
from .shapes import Circle, Group, Line, Pen, Polygon, Rectangle, Shape, ShapeGroup, Text

_ALIGNMENTS: dict[str, Literal["left", "center", "right"]] = {
    "start": "left",
    "middle": "center",
    "end": "right",
}


@dataclass(frozen=True)
class Typesetter:
    """Draws and measures text in the fonts that rcParams had, and those found for the rest."""

    # The keywords of `text_style`, and a colour.
    style: Mapping[str, Any]
    own_families: Sequence[str]
    # The characters that those lack.
    borrowed: frozenset[str]
    _widths: dict[tuple[str, bool], float] = field(default_factory=dict)

    def font(self, content: str, bold: bool) -> dict[str, Any]:
        """A borrowed font may have no bold, and a line that is only partly bold looks broken."""
        if self.borrowed.isdisjoint(content):
            return {"family": list(self.own_families), "weight": "bold" if bold else "normal"}
        return {"family": self.style["fontfamily"], "weight": "normal"}

    def width(self, content: str, bold: bool) -> float:
        if (content, bold) not in self._widths:
            font = FontProperties(size=FONT_SIZE, **self.font(content, bold))
            extent = text_to_path.get_text_width_height_descent(_printable(content), font, False)
            self._widths[content, bold] = float(extent[0])
        return self._widths[content, bold]


class Fitting:
    """The sheets for some Axes, made again whenever their size has changed.

    A layout engine or tight_layout sizes the Axes after they are drawn on, and names must still
    come out at their size in points.
    """

    def __init__(
        self, options: FigureOptions, axes: Sequence[Axes], usual_font_size: float
    ) -> None:
        self._job, self._axes, self._usual_font_size = options, axes, usual_font_size
        self._size = 0j
        self._sheets: list[ShapeGroup] = []

    def keep(self, sheets: list[ShapeGroup]) -> None:
        """Use sheets that were made for the present size."""
        self._size, self._sheets = self._present_size(), sheets

    def sheet(self, number: int) -> ShapeGroup:
        size = self._present_size()
        if not self._sheets or abs(size - self._size) > 1:
            paper = Paper(size, len(self._axes), self._usual_font_size)
            self.keep(printed(self._job, paper).sheets)
        return self._sheets[number]

    def _present_size(self) -> complex:
        sizes = [complex(ax.bbox.width, ax.bbox.height) * 72 / ax.figure.dpi for ax in self._axes]
        return complex(min(size.real for size in sizes), min(size.imag for size in sizes))


class FigureArtist(Artist):
    def __init__(self, fitting: Fitting, number: int, setter: Typesetter) -> None:
        super().__init__()
        self._fitting, self._number, self._setter = fitting, number, setter
        self._artwork: ShapeGroup | None = None
        self._artists: list[Artist] = []
        self.set_in_layout(False)

    def get_children(self) -> list[Artist]:
        artwork, ax = self._fitting.sheet(self._number), self.axes
        if artwork is not self._artwork and isinstance(ax, Axes):
            points = Affine2D().scale(1 / 72, -1 / 72) + ax.figure.dpi_scale_trans
            transform = points + ScaledTranslation(0.5, 0.5, BboxTransformTo(ax.bbox))
            centred = Group(artwork.shapes, shift=-artwork.corner - artwork.size / 2)
            self._artwork = artwork
            self._artists = list(_artists(centred, Group([]), self._setter))
            for artist in self._artists:
                artist.set_figure(ax.figure)
                artist.set_transform(transform)
        return self._artists

    def draw(self, renderer: RendererBase) -> None:
        for artist in self.get_children() if self.get_visible() else ():
            artist.draw(renderer)
        self.stale = False


def _artists(shape: Shape, within: Group, setter: Typesetter) -> Iterator[Artist]:
    """`within` holds the shift, scale and opacity of all the groups around the shape."""

    def at(point: complex) -> tuple[float, float]:
        point = within.shift + point * within.scale
        return point.real, point.imag

    match shape:
        case Group(shapes, shift, scale, opacity):
            inner = Group([], complex(*at(shift)), within.scale * scale, within.opacity * opacity)
            for each in shapes:
                yield from _artists(each, inner, setter)
        case Rectangle(corner, size, fill, pen, radius, opacity):
            outline = patches.BoxStyle.Round(pad=0, rounding_size=radius * within.scale)
            size, paint = size * within.scale, _paint(fill, pen, within, opacity)
            yield patches.FancyBboxPatch(at(corner), size.real, size.imag, outline, **paint)
        case Circle(centre, radius, fill, pen):
            yield patches.Circle(at(centre), radius * within.scale, **_paint(fill, pen, within))
        case Polygon(corners, fill):
            yield patches.Polygon(list(map(at, corners)), **_paint(fill, None, within))
        case Line(start, steps, pen):
            points = [start, *(point for step in steps for point in step)]
            codes = [Path.CURVE3 if step[1:] else Path.LINETO for step in steps for _ in step]
            path = Path(list(map(at, points)), [Path.MOVETO, *codes])
            yield patches.PathPatch(path, **_paint(None, pen, within))
        case Text():
            font = setter.font(shape.content, shape.bold)
            own = {"fontfamily": font["family"], "color": shape.color or setter.style["color"]}
            yield text.Text(
                *at(shape.at),
                _printable(shape.content),
                fontsize=shape.size * within.scale,
                fontweight=font["weight"],
                fontstyle="italic" if shape.italic else "normal",
                horizontalalignment=_ALIGNMENTS[shape.anchor],
                rotation=90 * shape.upright,
                rotation_mode="anchor",
                alpha=within.opacity,
                **{**setter.style, **own},
            )


def _paint(fill: str | None, pen: Pen | None, within: Group, opacity: float = 1) -> dict[str, Any]:
    paint: dict[str, Any] = {
        "facecolor": to_rgba(fill, within.opacity * opacity) if fill else "none",
        "edgecolor": to_rgba(pen.color, within.opacity * pen.opacity) if pen else "none",
        "linewidth": pen.width * within.scale if pen else 0,
        "snap": False,
    }
    if pen and pen.dash:
        unit = 1 / pen.width if rcParams["lines.scale_dashes"] else within.scale
        paint["linestyle"] = (0, [length * unit for length in pen.dash])
    return paint


def _printable(content: str) -> str:
    return "".join(c if c.isprintable() else " " for c in content)
