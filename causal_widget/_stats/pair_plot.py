"""Two variables against each other, with the given ones taken out of both."""

from collections.abc import Sequence

import numpy as np

from .._base.types import Floats
from .._graph.structure import Variable
from .._scores.fits import PairPlot
from .design import Design, Terms, spline
from .independence import LEAST_SPARE

_MOST_BARS, _CURVE_POINTS = 12, 60


def pair_plot(
    terms: Terms,
    ends: Sequence[Variable],
    labels: Sequence[str],
    given: Sequence[Variable],
    most_points: int,
) -> PairPlot:
    """Points and their curve for two numbers. A category goes along the x axis, with bars."""
    (x, y), (x_label, y_label) = ends, labels
    if terms.is_number(x) and not terms.is_number(y):
        (y, x), (y_label, x_label) = ends, labels
    rows = terms.complete([x, y, *given])
    plot: PairPlot = {"x": x_label, "y": y_label, "points": [], "curve": [], "bars": []}
    if rows.sum() <= LEAST_SPARE:
        return plot
    design, values = Design.of(terms, given, rows), np.array([terms.values(x), terms.values(y)])
    if terms.is_number(x):
        # Their means are put back, so that the axes keep the columns' own units.
        points = design.residuals(values) + values[:, rows].mean(axis=1, keepdims=True)
        shown = np.random.default_rng(0).permutation(points.shape[1])[:most_points]
        plot["points"], plot["curve"] = points[:, shown].T.tolist(), _curve(*points)
        return plot
    codes, responses = values[0, rows].astype(int), values[1:]
    if y_levels := terms.columns[y.column].levels:
        frequent = np.argsort(-np.bincount(values[1, rows].astype(int)), kind="stable")
        frequent = np.sort(frequent[:_MOST_BARS])[::-1]
        responses = np.asarray(values[1] == frequent[:, None], dtype=float)
    left, counts = design.residuals(responses), np.bincount(codes)
    means = np.array([np.bincount(codes, each) for each in left]) / counts.clip(min=1)
    # Of a category, the share of the level that differs most between the bars.
    chosen = int(np.argmax((means**2 @ counts).round(9)))
    if y_levels:
        plot["y"] = f"{y_label} = {y_levels[frequent[chosen]]}"
    levels = terms.columns[x.column].levels or ()
    for code in np.sort(np.argsort(-counts, kind="stable")[:_MOST_BARS]).tolist():
        if len(own := left[chosen, codes == code]) > 1:
            margin = 1.96 * float(own.std(ddof=1)) / len(own) ** 0.5
            plot["bars"].append((levels[code], float(own.mean()), margin))
    return plot


def _curve(x: Floats, y: Floats) -> list[tuple[float, float]]:
    basis = spline(x)
    fitted = y.mean() + np.linalg.lstsq(basis.T, y - y.mean())[0] @ basis
    order = np.argsort(x)
    low, high = np.quantile(x, [0.005, 0.995])
    grid = np.linspace(low, high, _CURVE_POINTS)
    return list(zip(grid.tolist(), np.interp(grid, x[order], fitted[order]).tolist(), strict=True))
