"""Figures drawn with matplotlib, which is imported only when one is asked for."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing
from . import figure
from .figure import footers_of, titles_of
from .page_fit import FigureOptions, Paper, printed
from .shapes import texts_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .artists import Typesetter


# Best first. Any other installed font is tried after them.
_JAPANESE = re.compile(
    "(IPAexGothic)|(Noto Sans JP)|(Noto Sans CJK JP)|(Hiragino Sans)|(Yu Gothic)|(Meiryo)"
    "|(IPAP?Gothic|Takao|Source Han Sans|MS P?Gothic)|(CJK)"
)
_NOTEBOOK_DPI = 192


_PRINT_DPI = 300
_MOST_PIXELS = 50_000_000


def require_matplotlib() -> None:
    try:
        import matplotlib.figure  # noqa: F401
    except ImportError:
        raise graph_error("figures.needs_matplotlib") from None


def new_figure(ax: Axes | None, size_inches: tuple[float, float]) -> tuple[Figure, Axes]:
    """`ax` and its figure, or else a new figure of that size.

    pyplot does not know the new figure, so a notebook shows it once, as the value of a cell.
    """
    require_matplotlib()
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    if ax is None:
        figure = Figure(figsize=size_inches, layout="constrained")
        # IPython learns to show figures only when pyplot starts, which also changes rcParams.
        vars(figure)["_repr_png_"] = partial(_for_notebook, figure)
        return figure, figure.add_subplot()
    if not isinstance(ax, Axes):
        raise graph_error("figures.not_axes", found=type(ax).__name__)
    return ax.figure.figure, ax


def axes_in_grid(
    ax: Any, count: int, abreast: int, inches: tuple[float, float], error: str
) -> tuple[Figure, list[Axes]]:
    """Make so many Axes in a new figure, or take the user's own. `error` is for too few."""
    if ax is None:
        across, down = min(count, abreast), -(-count // abreast)
        whole, first = new_figure(None, (inches[0] * across, inches[1] * down))
        first.remove()
        return whole, [whole.add_subplot(down, across, i + 1) for i in range(count)]
    several = np.ravel(np.array(ax, dtype=object)).tolist()
    if len(several) != count or None in several:
        raise graph_error(error, count=count)
    axes = [new_figure(each, (0, 0))[1] for each in several]
    return axes[0].figure.figure, axes


def _for_notebook(figure: Figure) -> tuple[bytes, dict[str, int]]:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=_NOTEBOOK_DPI)
    return image.getvalue(), {"width": round(figure.get_figwidth() * _NOTEBOOK_DPI / 2)}


def text_style(texts: Iterable[str]) -> dict[str, Any]:
    """Keywords that make matplotlib draw these texts as they are written.

    The fonts are those of rcParams, then installed ones for any characters that those lack.
    """
    require_matplotlib()
    from matplotlib import font_manager, rcParams

    families = list(rcParams["font.family"])
    missing = not_in_own_fonts(texts)
    if missing:
        installed = font_manager.fontManager.ttflist
        regular = {font.name for font in installed if (font.style, font.weight) == ("normal", 400)}
        regular |= {font.name for font in installed if _JAPANESE.search(font.name)}
        # Last Resort holds every character, as a box.
        for family in sorted((f for f in regular if "Last" not in f), key=_preference):
            if held := _held(family, missing):
                families.append(family)
                missing -= held
            if not missing:
                break
    if missing:
        warn([Message("figures.no_font", characters=listing(sorted(missing)))])
    return {"fontfamily": families, "parse_math": False, "usetex": False}


def not_in_own_fonts(texts: Iterable[str]) -> set[str]:
    from matplotlib import rcParams

    missing = {character for text in texts for character in text if character.isprintable()}
    for family in rcParams["font.family"]:
        missing -= _held(family, missing)
    return missing


def _preference(family: str) -> tuple[float, str]:
    known = _JAPANESE.search(family)
    return (known and known.lastindex) or float("inf"), family


def _held(family: str, characters: set[str]) -> set[str]:
    from matplotlib import font_manager

    wanted = font_manager.FontProperties(family=[family])
    try:
        font = font_manager.get_font(font_manager.findfont(wanted, fallback_to_default=False))
    except (ValueError, OSError, RuntimeError):  # not installed, or no longer readable
        return set()
    return {character for character in characters if font.get_char_index(ord(character))}


def plot(options: FigureOptions, ax: object = None) -> Figure:
    require_matplotlib()
    from matplotlib import rcParams, rcParamsDefault

    from .artists import FigureArtist, Fitting, Typesetter

    axes = _checked_axes(ax, len(options.view.canvases))
    texts = _all_text(options)
    style = text_style(texts) | {"color": rcParams["text.color"]}
    setter = Typesetter(style, list(rcParams["font.family"]), frozenset(not_in_own_fonts(texts)))
    options = _measured(options, setter, axes)
    sheets = []
    if not axes:
        inches = rcParams["figure.figsize"]
        size = None if inches == rcParamsDefault["figure.figsize"] else complex(*inches) * 72
        sheets = printed(options, Paper(size, 1, rcParams["font.size"])).sheets
        size = (size or sheets[0].size) / 72
        whole, own = new_figure(None, (size.real, size.imag))
        whole.set_layout_engine("none")
        own.set_position((0, 0, 1, 1))
        axes = [own]
    fitting = Fitting(options, axes, rcParams["font.size"])
    fitting.keep(sheets)
    for number, each in enumerate(axes):
        each.set_axis_off()
        each.add_artist(FigureArtist(fitting, number, setter))
    return axes[0].figure.figure


def rendered(options: FigureOptions, suffix: str) -> bytes:
    whole, file = plot(options), io.BytesIO()
    from matplotlib import rc_context, rcParams

    if suffix == ".pdf":
        with rc_context({"pdf.fonttype": 42 if _is_all_truetype(whole) else 3}):
            whole.savefig(file, format="pdf", metadata={"CreationDate": None})
    else:
        dpi = _PRINT_DPI if rcParams["savefig.dpi"] == "figure" else rcParams["savefig.dpi"]
        most = (_MOST_PIXELS / whole.get_size_inches().prod()) ** 0.5
        whole.savefig(file, format="png", dpi=min(dpi, most))
    return file.getvalue()


def _is_all_truetype(whole: Figure) -> bool:
    """Journals refuse Type 3 fonts, but matplotlib embeds only TrueType soundly as Type 42."""
    from matplotlib import font_manager, text

    for family in {name for each in whole.findobj(text.Text) for name in each.get_fontfamily()}:
        found = font_manager.findfont(font_manager.FontProperties(family=[family]))
        with open(found, "rb") as font:
            if b"glyf" not in font.read(1024):  # the table of TrueType outlines
                return False
    return True


def _checked_axes(ax: Any, canvases: int) -> list[Axes]:
    if ax is None:
        return []
    several = list(ax.flat) if hasattr(ax, "flat") else ax if isinstance(ax, list | tuple) else [ax]
    if len(several) not in (1, canvases):
        key = "figures.one_axes" if canvases == 1 else "figures.two_axes"
        raise graph_error(key, count=len(several))
    if any(each is None for each in several):
        raise graph_error("figures.not_axes", found="None")
    axes = [new_figure(each, (0, 0))[1] for each in several]
    return list(dict.fromkeys(axes))


def _all_text(options: FigureOptions) -> list[str]:
    page, style = options.draft, options.look
    parts = [*titles_of(page, 1e9, style), *footers_of(page, 1e9, style)]
    parts += figure.drawings(page, style)
    return [*options.names, *(text for part in parts for text in texts_in(part.shapes))]


def _measured(options: FigureOptions, setter: Typesetter, axes: list[Axes]) -> FigureOptions:
    """The job with the widths of the real fonts, and the colour of what it is drawn on."""
    from matplotlib import colors, rcParams

    behind = axes[0].figure.figure.get_facecolor() if axes else rcParams["figure.facecolor"]
    style = replace(
        options.look,
        background=colors.to_hex(behind) if colors.to_rgba(behind)[3] else options.look.background,
        regular=partial(setter.width, bold=False),
        bold=partial(setter.width, bold=True),
    )
    return replace(options, look=style)
