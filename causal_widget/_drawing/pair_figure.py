"""The data behind one pair, drawn with matplotlib for each graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.messages import say
from .._base.types import PairPlot
from .._layout.labels import text_width, wrapped
from .plots import axes_in_grid, text_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ABREAST, _DOTS, _CURVE = 3, "#0072b2", "#d55e00"


def pair_figure(plots: Sequence[tuple[Sequence[str], PairPlot | None]], ax: Any) -> Figure:
    """Each plot comes with the lines of its title."""
    figure, axes = axes_in_grid(ax, len(plots), _ABREAST, (3.4, 3.3), "check.axes")
    for (title, plot), own in zip(plots, axes, strict=True):
        if plot:
            _draw(plot, own)
        else:
            own.set_axis_off()
        lines = [part for line in title if line for part in wrapped(line, 330, text_width)]
        own.set_title("\n".join(lines), fontsize=8, **text_style(lines))
    return figure


def _draw(plot: PairPlot, ax: Axes) -> None:
    levels = [level for level, _, _ in plot["bars"]]
    y_label = say("check.above_expected", "en", name=plot["y"]) if levels else plot["y"]
    style = text_style([plot["x"], y_label, *levels])
    if levels:
        _, heights, margins = zip(*plot["bars"], strict=True)
        ax.bar(range(len(levels)), heights, yerr=margins, color=_DOTS, alpha=0.7)
        ax.axhline(0, color="#555555", linewidth=0.8)
        ax.set_xticks(
            range(len(levels)), levels, rotation=(90 if len("".join(levels)) > 30 else 0), **style
        )
    elif plot["points"]:
        alpha = 0.5 if len(plot["points"]) < 1000 else 0.2
        x, y = np.transpose(plot["points"])
        ax.scatter(x, y, s=6, color=_DOTS, alpha=alpha, linewidths=0, rasterized=True)
        ax.plot(*np.transpose(plot["curve"]), color=_CURVE, linewidth=2)
        ax.ticklabel_format(useOffset=False)
    ax.set_xlabel(plot["x"], **style)
    ax.set_ylabel(y_label, **style)
    ax.spines[["top", "right"]].set_visible(False)
