"""Two variables against each other, with the given ones taken out of both."""

from collections.abc import Sequence

import numpy as np

from .._base.numerals import readable
from .._base.types import Floats, Ints, PairPlot
from .._graph.structure import Variable
from .design import Design, sums_by
from .lack_of_fit import fitted_design
from .sampling import Sampling
from .terms import Regressor, Terms

_MOST_BARS, _RANGES, _CURVE_POINTS = 12, 5, 60


def pair_plot(
    terms: Terms,
    sampling: Sampling,
    ends: Sequence[Variable],
    labels: Sequence[str],
    given: Sequence[Variable],
    most_points: int,
) -> PairPlot:
    """Two numbers make points and their curve. Where either is a category, there are bars."""
    x, y = (terms[end] for end in ends)
    sampling = sampling.for_ends(x, y)
    if sampling.wanders:  # its tests are of the changes
        labels = [
            f"Δ {label}" if own.is_number else label
            for label, own in zip(labels, (x, y), strict=True)
        ]
    plot: PairPlot = {"x": labels[0], "y": labels[1], "points": [], "curve": [], "bars": []}
    if (design := fitted_design(terms, sampling, given, ends)) is None:
        return plot
    if x.is_number and y.is_number:
        # Their means are put back, so that the axes keep the columns' own units.
        values = np.array([x.values, y.values])
        means = 0 if sampling.wanders else values[:, design.rows].mean(axis=1, keepdims=True)
        points = design.residuals(values) + means
        shown = np.random.default_rng(0).permutation(points.shape[1])[:most_points]
        plot["points"], plot["curve"] = points[:, shown].T.tolist(), _curve(*points)
        return plot
    x_levels, y_levels = (terms.table.column(end.column).levels or () for end in ends)
    codes = x.values[design.rows].astype(int) if x_levels else None
    if codes is None:
        codes, x_levels = _ranges(x.values[design.rows])
    heights = design.residuals(y.values[None])[0]
    if y_levels:
        level, heights = _most_telling_level(design, y, codes)
        plot["y"] = f"{labels[1]} = {y_levels[level]}"
    for code in _commonest(codes).tolist():
        if len(own := heights[codes == code]) > 1:
            margin = 1.96 * float(own.std(ddof=1)) / len(own) ** 0.5
            plot["bars"].append((x_levels[code], float(own.mean()), margin))
    return plot


def _commonest(codes: Ints) -> Ints:
    return np.sort(np.argsort(-np.bincount(codes), kind="stable")[:_MOST_BARS])


def _ranges(values: Floats) -> tuple[Ints, tuple[str, ...]]:
    """Cut a number into a few ranges with about as many rows each, and name them."""
    distinct = np.unique(values)
    if len(distinct) > _RANGES:
        distinct = np.unique(np.quantile(values, np.arange(_RANGES) / _RANGES, method="lower"))
        return distinct.searchsorted(values, "right") - 1, tuple(f"{_tick(v)}–" for v in distinct)
    return distinct.searchsorted(values), tuple(map(_tick, distinct))


def _tick(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else readable(value)


def _most_telling_level(design: Design, category: Regressor, codes: Ints) -> tuple[int, Floats]:
    """Return the level whose share differs most between the bars, and its residuals."""
    levels = _commonest(category.values[design.rows].astype(int))[::-1]
    left = design.residuals(np.asarray(category.values == levels[:, None], dtype=float))
    spread = sums_by(codes, left) ** 2 @ (1 / np.bincount(codes).clip(min=1))
    chosen = int(np.argmax(spread.round(9)))
    return int(levels[chosen]), left[chosen]


def _curve(x: Floats, y: Floats) -> list[tuple[float, float]]:
    basis = Regressor(x, is_number=True).short
    fitted = y.mean() + np.linalg.lstsq(basis.T, y - y.mean())[0] @ basis
    order = np.argsort(x)
    low, high = np.quantile(x, [0.005, 0.995])
    grid = np.linspace(low, high, _CURVE_POINTS)
    return list(zip(grid.tolist(), np.interp(grid, x[order], fitted[order]).tolist(), strict=True))
