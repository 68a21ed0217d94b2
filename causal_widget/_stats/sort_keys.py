"""What a table is sorted by. Neighbours that are alike only for that reason are independent."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._base.lazy import pd, special
from .._base.types import Floats, Ints
from .design import Design
from .terms import Regressor

# With as many values as this, a spare column that the rows are sorted by may name units.
_MANY_VALUES = 15
# Fewer steps than this may all go one way by chance.
_LEAST_STEPS = 5


class Sorting(NamedTuple):
    # The columns that the order explains.
    keys: list[Regressor]
    # The regression on the runs of equal keys, and that with curves too.
    runs: Design
    curves: Design


def sorting_of(
    design: Design, order: Ints, used: Sequence[Regressor], spare: Iterable[pd.Series[Any]]
) -> Sorting:
    """Find the keys. The position has a curve too, since a key may have been dropped.

    A column that runs through a cycle, as in a planned experiment, counts as a key.
    """
    position, keys = np.argsort(order), list[Regressor]()
    runs = with_means = design.cell[order]
    curves = [curve_of(Regressor(special.ndtri((position + 0.5) / len(order)), is_number=True))]
    columns = sorted([*used, *map(_as_key, spare)], key=lambda column: column.count)
    while found := [each for each in columns if each not in keys and _is_sorted(each, order, runs)]:
        # Numbers that rise together, such as a value and its logarithm, are one key.
        key, *_ = alike = found[:1] if found[0].has_shared_values else found
        keys += alike
        values, has_means = np.nan_to_num(key.values[order], nan=np.inf), with_means is runs
        runs = np.append(0, np.cumsum((np.diff(runs) != 0) | (values[1:] != values[:-1])))
        if has_means and runs[-1] < len(order) / 2.5 and (key in used or key.count < _MANY_VALUES):
            with_means = runs
        else:
            curves += map(curve_of, alike)
    cycles = [each for each in used if _is_cyclic(each.values[order])]
    curves += [each.dummies() if each.has_shared_values else curve_of(each) for each in cycles]
    cells = Design.of_cells(design.rows, with_means[position])
    return Sorting([*keys, *cycles], cells, cells.with_terms(cells.residuals(*curves)))


def curve_of(column: Regressor) -> Floats:
    if column.is_discrete:
        return column.dummies()
    return column.long() if len(column.values) > 200 else column.short


def _is_cyclic(values: Floats) -> bool:
    """Whether the values repeat from the point where the first one comes back, but for a few."""
    returns = np.flatnonzero((values[1:] == values[0]) & (values[:-1] != values[0])) + 1
    if not len(returns) or (period := returns[0]) > len(values) / 2:
        return False
    differs = np.abs(values[period:] - values[:-period]) > 0
    return bool(differs.mean() < 0.01 and np.mean(values == values[0]) <= 0.5)


def _as_key(cells: pd.Series[Any]) -> Regressor:
    """Numbers and dates go by their ranks, and anything else is a category."""
    is_ordered = cells.dtype.kind in "iufmM"
    codes = (cells if is_ordered else cells.astype(str)).factorize(sort=is_ordered)[0]
    return Regressor(np.where(codes < 0, np.nan, codes), is_number=is_ordered)


def _is_sorted(column: Regressor, order: Ints, runs: Ints) -> bool:
    """Whether numbers only rise or only fall within each run, or categories stay together there."""
    is_known = ~np.isnan(column.values[order])
    values, runs = column.values[order][is_known], runs[is_known]
    steps = np.diff(values)[np.diff(runs) == 0]
    if not column.is_discrete:
        return bool(np.count_nonzero(steps) >= _LEAST_STEPS and not steps.min() < 0 < steps.max())
    by_chance = 1 - ((np.unique(values, return_counts=True)[1] / len(values)) ** 2).sum()
    if not 0 < np.count_nonzero(steps) < 0.7 * by_chance * len(steps):
        return False
    changes = np.count_nonzero(steps) + np.count_nonzero(np.diff(runs))
    # A key before it may have been dropped, which leaves a few long runs of each value.
    most = 3 if changes < len(values) / 20 else 1
    return bool(changes < most * len(np.unique(values + 1j * runs)))
