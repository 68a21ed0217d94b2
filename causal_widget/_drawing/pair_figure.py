"""The data behind one pair, drawn with matplotlib for each graph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.messages import say
from .._layout.labels import text_width, wrapped
from .._scores.fits import Claim, PairPlot
from .fit_summary import claim_in_words, taken_out, verdict_in_words
from .plots import axes_in_grid, text_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ABREAST, _DOTS, _CURVE = 3, "#0072b2", "#d55e00"


def pair_figure(plots: Mapping[Hashable, tuple[Claim, PairPlot] | None], ax: Any) -> Figure:
    figure, axes = axes_in_grid(ax, len(plots), _ABREAST, (3.4, 3.3), "check.axes")
    for (name, found), own in zip(plots.items(), axes, strict=True):
        lines = [say("check.no_claim", "en")]
        if found:
            verdict, _, rest = verdict_in_words(found[0], "en").partition(": ")
            name, lines = f"{name}: {verdict}", [claim_in_words(found[0], "en"), rest]
            lines += filter(None, [taken_out(found[0], "en")])
            _draw(found[1], own)
        else:
            own.set_axis_off()
        lines = [part for line in (str(name), *lines) for part in wrapped(line, 330, text_width)]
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
            range(len(levels)), levels, rotation=90 * (len("".join(levels)) > 30), **style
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
