"""A study's scores: boxes with a dot for each run, or lines with bands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message
from .._base.types import Floats, Ints
from .._layout.labels import text_width
from .plots import axes_in_grid, text_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


# Okabe–Ito colours. The shapes tell hues apart in a grey print, and when the colours come round.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_SHAPES = ("o", "s", "^", "D", "v", "P")
_GOLDEN = (5**0.5 - 1) / 2
_MOST_VECTOR_DOTS = 5000
_ABREAST, _MOST_AXES = 4, 24


class Measure(NamedTuple):
    """What is drawn: its name, each run's value, and the least and the most that it can be."""

    title: str
    values: Floats
    bounds: tuple[float, float]


class Categories(NamedTuple):
    """A column's name, its distinct values, and which of them each run has."""

    title: str
    labels: list[str]
    codes: Ints


class Line(NamedTuple):
    """Where each value of `by` lies, and what gives some scores' mean and its margin."""

    places: Floats
    interval: Callable[[Floats], tuple[float, float]]


def study_plot(
    measure: Measure,
    groups: tuple[Categories, Categories | None, Categories | None],
    line: Line | None,
    ax: Any,
) -> Figure:
    """`groups` are by, hue and col. Without a `line` it draws boxes."""
    title, values, bounds = measure
    whole = Categories("", [""], np.zeros(len(values), dtype=int))
    by, hue, col = groups[0], groups[1] or whole, groups[2] or whole
    if len(col.labels) > _MOST_AXES:
        raise graph_error("studies.many_columns", count=len(col.labels), most=_MOST_AXES)
    boxes = 0 if line else len(by.labels) * len(hue.labels)
    inches = min(16.0, max(4.5 if col is whole else 3.0, 1.5 + 0.45 * boxes))
    size = inches + (1.5 if hue is not whole else 0) / min(len(col.labels), _ABREAST), 3.3
    figure, axes = axes_in_grid(ax, len(col.labels), _ABREAST, size, "studies.axes")
    from matplotlib.ticker import MaxNLocator

    texts = [text for each in (by, hue, col) for text in (each.title, *each.labels)]
    style = text_style([title, *texts])
    for k, own in enumerate(axes):
        if k and ax is None:
            own.sharey(axes[0])
        in_hues = ((hue.codes == j) & (col.codes == k) for j in range(len(hue.labels)))
        cells = [[values[own & (by.codes == i)] for i in range(len(by.labels))] for own in in_hues]
        if line:
            _lines(own, cells, line, bounds, style)
        else:
            _boxes(own, cells, by.labels, 72 * (inches - 1), style)
        own.set_xlabel(by.title, **style)
        own.set_ylabel(str(title) if ax is not None or not k % _ABREAST else "", **style)
        if col is not whole:
            own.set_title(f"{col.title} = {col.labels[k]}", fontsize="medium", pad=12, **style)
        if not line and (values[np.isfinite(values)] % 1 == 0).all():
            own.yaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        own.spines[["top", "right"]].set_visible(False)
    for own in axes:
        _keep_within(own, bounds)
    if hue is not whole:
        _legend(axes[:_ABREAST][-1], hue, "-" if line else "", style)
    return figure


def is_geometric(places: Floats) -> bool:
    """Whether these sorted numbers are spread more evenly on a logarithmic axis."""
    if len(places) < 3 or places[0] <= 0 or places[-1] < 8 * places[0]:
        return False
    on_log, plain = (np.diff(each).max() / np.ptp(each) for each in (np.log(places), places))
    return bool(on_log < plain)


def _keep_within(ax: Axes, bounds: tuple[float, float]) -> None:
    """End the axis where the score does, but for the room that a dot on that end needs."""
    bottom, top = ax.get_ylim()
    low, high = np.clip([bottom, top], *bounds)
    room = 0.04 * (high - low)
    if room > 0:
        ax.set_ylim(max(bottom, low - room), min(top, high + room), auto=None)


def _look(hue: int) -> tuple[str, str]:
    return COLOURS[hue % len(COLOURS)], _SHAPES[hue % len(_SHAPES)]


def _legend(ax: Axes, hue: Categories, line_style: Any, style: dict[str, Any]) -> None:
    from matplotlib.lines import Line2D

    looks = map(_look, range(len(hue.labels)))
    handles = [Line2D([], [], color=c, marker=shape, linestyle=line_style) for c, shape in looks]
    # The texts go in afterwards, since a legend drops a label that starts with "_".
    blanks = [" "] * len(handles)
    legend = ax.legend(
        handles, blanks, title=" ", loc="upper left", bbox_to_anchor=(1, 1), frameon=False
    )
    texts = [legend.get_title(), *legend.get_texts()]
    for text, label in zip(texts, [hue.title, *hue.labels], strict=True):
        text.set(text=label, **style)


def _lines(
    ax: Axes,
    cells: list[list[Floats]],
    line: Line,
    bounds: tuple[float, float],
    style: dict[str, Any],
) -> None:
    order = np.argsort(line.places)
    for j, row in enumerate(cells):
        colour, shape = _look(j)
        defined = {i: own for i in order if len(own := row[i][np.isfinite(row[i])])}
        mean, margin = np.reshape(list(map(line.interval, defined.values())), (-1, 2)).T
        places = line.places[list(defined)]
        ax.plot(places, mean, color=colour, marker=shape, markersize=4)
        low, high = np.clip([mean - margin, mean + margin], *bounds)
        ax.fill_between(places, low, high, color=colour, alpha=0.18, linewidth=0)
    places = line.places[order]
    if is_geometric(places):
        ax.set_xscale("log")
    if len(places) <= 7:
        ax.set_xticks(places, [f"{place:,.10g}" for place in places], **style)
        ax.set_xticks([], minor=True)
    for place, column in zip(line.places, zip(*cells, strict=True), strict=True):
        _count_undefined(ax, np.concatenate(column), place, upright=len(places) > 4, style=style)


def _boxes(
    ax: Axes, cells: list[list[Floats]], labels: list[str], points: float, style: dict[str, Any]
) -> None:
    slot, upright = 0.8 / len(cells), len(cells) * len(labels) > 4
    for j, row in enumerate(cells):
        for i, own in enumerate(row):
            x = i - 0.4 + slot * (j + 0.5)
            _box(ax, own, x, min(0.8 * slot, 0.5), *_look(j))
            _count_undefined(ax, own, x, upright=upright, style=style)
    is_tight = max(text_width(label, 10) for label in labels) > 0.9 * points / len(labels)
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(labels)), labels, **style, **(slant if is_tight else {}))
    ax.set_xlim(-0.5, len(labels) - 0.5)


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
