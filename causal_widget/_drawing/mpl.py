"""What every matplotlib figure starts from. matplotlib is imported only when one is asked for."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


# Best first. Any other installed font is tried after them.
_JAPANESE = re.compile(
    "(IPAexGothic)|(Noto Sans JP)|(Noto Sans CJK JP)|(Hiragino Sans)|(Yu Gothic)|(Meiryo)"
    "|(IPAP?Gothic|Takao|Source Han Sans|MS P?Gothic)|(CJK)"
)
_NOTEBOOK_DPI = 192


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
    """The characters that the fonts of rcParams lack."""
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
