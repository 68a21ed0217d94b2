"""A box plot with a dot for each run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.messages import Message
from .._base.types import Floats, Ints
from .._layout.labels import text_width
from .plots import new_figure, text_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


# Okabe–Ito colours. The shapes tell hues apart in a grey print, and when the colours come round.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_SHAPES = ("o", "s", "^", "D", "v", "P")
_GOLDEN = (5**0.5 - 1) / 2
_MOST_VECTOR_DOTS = 5000


class Categories(NamedTuple):
    """A column's name, its distinct values, and which of them each run has."""

    title: str
    labels: list[str]
    codes: Ints


def box_plot(
    values: Floats, title: str, by: Categories, hue: Categories | None, ax: Axes | None
) -> Figure:
    hues = hue or Categories("", [""], np.zeros(len(values), dtype=int))
    boxes = len(by.labels) * len(hues.labels)
    inches = min(16.0, max(4.5, 1.5 + 0.45 * boxes)) + 1.5 * bool(hue)
    figure, ax = new_figure(ax, (inches, 3.6))
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator

    style = text_style([title, by.title, hues.title, *by.labels, *hues.labels])
    slot = 0.8 / len(hues.labels)
    handles = []
    for j in range(len(hues.labels)):
        colour, shape = _COLOURS[j % len(_COLOURS)], _SHAPES[j % len(_SHAPES)]
        handles.append(Line2D([], [], color=colour, marker=shape, linestyle=""))
        for i in range(len(by.labels)):
            own = values[(by.codes == i) & (hues.codes == j)]
            x = i - 0.4 + slot * (j + 0.5)
            _box(ax, own, x, min(0.8 * slot, 0.5), colour, shape)
            _count_undefined(ax, own, x, upright=boxes > 4, style=style)

    room = 72 * (figure.get_figwidth() - 1 - 1.5 * bool(hue)) / len(by.labels)
    is_tight = max(text_width(label, 10) for label in by.labels) > 0.9 * room
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(by.labels)), by.labels, **style, **(slant if is_tight else {}))
    ax.set_xlim(-0.5, len(by.labels) - 0.5)
    ax.set_xlabel(by.title, **style)
    ax.set_ylabel(str(title), **style)
    if (values[np.isfinite(values)] % 1 == 0).all():
        ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.spines[["top", "right"]].set_visible(False)
    if hue:
        # The texts go in afterwards, since a legend drops a label that starts with "_".
        blanks = [" "] * len(handles)
        legend = ax.legend(
            handles, blanks, title=" ", loc="upper left", bbox_to_anchor=(1, 1), frameon=False
        )
        texts = [legend.get_title(), *legend.get_texts()]
        for text, label in zip(texts, [hue.title, *hue.labels], strict=True):
            text.set(text=label, **style)
    return figure


def _box(ax: Axes, values: Floats, x: float, width: float, colour: str, shape: str) -> None:
    values = np.sort(values[np.isfinite(values)])
    if not len(values):
        return
    line = {"color": colour, "linewidth": 1}
    ax.boxplot(
        values,
        positions=[x],
        widths=width,
        showfliers=False,
        manage_ticks=False,
        boxprops=line,
        whiskerprops=line,
        capprops=line,
        medianprops={**line, "linewidth": 2},
    )
    # Steps of the golden ratio spread equal values evenly, and the same way each time.
    offsets = (np.arange(len(values)) * _GOLDEN + 0.5) % 1 - 0.5
    ax.scatter(
        x + 0.8 * width * offsets,
        values,
        s=14 if len(values) < 200 else 4,
        color=colour,
        marker=shape,
        alpha=0.5,
        linewidths=0,
        rasterized=len(values) > _MOST_VECTOR_DOTS,
    )


def _count_undefined(
    ax: Axes, values: Floats, x: float, *, upright: bool, style: dict[str, Any]
) -> None:
    if count := int(np.count_nonzero(~np.isfinite(values))):
        ax.text(
            x,
            1.01,
            str(Message("studies.undefined", count=count)),
            transform=ax.get_xaxis_transform(),
            ha="center",
            va="bottom",
            rotation=90 * upright,
            fontsize="x-small",
            **style,
        )
