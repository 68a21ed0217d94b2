"""A figure drawn with matplotlib: on the user's Axes, on a figure of its own, or into a file."""

from __future__ import annotations

import io
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from .._base.errors import graph_error
from . import figure, lettering
from .mpl import new_figure, not_in_own_fonts, require_matplotlib, text_style
from .printing import Job, Paper, printed
from .shapes import texts_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .mpl_shapes import Typesetter


_PRINT_DPI = 300
_MOST_PIXELS = 50_000_000


def plot(job: Job, ax: object = None) -> Figure:
    require_matplotlib()
    from matplotlib import rcParams, rcParamsDefault

    from .mpl_shapes import Fitting, Sheet, Typesetter

    axes = _checked_axes(ax, len(job.picture.canvases))
    texts = _all_text(job)
    style = text_style(texts) | {"color": rcParams["text.color"]}
    setter = Typesetter(style, list(rcParams["font.family"]), frozenset(not_in_own_fonts(texts)))
    job = _measured(job, setter, axes)
    sheets = []
    if not axes:
        inches = rcParams["figure.figsize"]
        size = None if inches == rcParamsDefault["figure.figsize"] else complex(*inches) * 72
        sheets = printed(job, Paper(size, 1, rcParams["font.size"])).sheets
        size = (size or sheets[0].size) / 72
        whole, own = new_figure(None, (size.real, size.imag))
        whole.set_layout_engine("none")
        own.set_position((0, 0, 1, 1))
        axes = [own]
    fitting = Fitting(job, axes, rcParams["font.size"])
    fitting.keep(sheets)
    for number, each in enumerate(axes):
        each.set_axis_off()
        each.add_artist(Sheet(fitting, number, setter))
    return axes[0].figure.figure


def rendered(job: Job, suffix: str) -> bytes:
    """The content of a .pdf or .png file."""
    whole, file = plot(job), io.BytesIO()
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


def _all_text(job: Job) -> list[str]:
    page, look = job.draft, job.look
    parts = [*lettering.titles(page, 1e9, look), *lettering.footers(page, 1e9, look)]
    parts += figure.drawings(page, look)
    return [*job.names, *(text for part in parts for text in texts_in(part.shapes))]


def _measured(job: Job, setter: Typesetter, axes: list[Axes]) -> Job:
    """The job with the widths of the real fonts, and the colour of what it is drawn on."""
    from matplotlib import colors, rcParams

    behind = axes[0].figure.figure.get_facecolor() if axes else rcParams["figure.facecolor"]
    look = replace(
        job.look,
        background=colors.to_hex(behind) if colors.to_rgba(behind)[3] else job.look.background,
        regular=partial(setter.width, bold=False),
        bold=partial(setter.width, bold=True),
    )
    return replace(job, look=look)
