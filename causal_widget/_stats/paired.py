"""Scores of matched runs: their differences, their ranks, and the allowance for many tests."""

import math
import warnings
from typing import NamedTuple

import numpy as np

from .._base.lazy import special
from .._base.types import Floats


class PairedDifference(NamedTuple):
    n: int
    difference: float
    low: float
    high: float
    p_value: float


def mean_and_margin(values: Floats) -> tuple[float, float]:
    """The margin is that of the 95% t interval. There must be at least one value."""
    n = len(values)
    margin = (
        special.stdtrit(n - 1, 0.975) * values.std(ddof=1) / math.sqrt(n) if n > 1 else math.nan
    )
    return float(values.mean()), float(margin)


def ranks_and_p(values: Floats) -> tuple[Floats, float]:
    """Each row's ranks within the columns, the least first, and the p of Friedman's (1937) test."""
    from scipy import special, stats

    groups, matches = values.shape
    if not matches:
        return values, math.nan
    ranks = stats.rankdata(values, axis=0)
    # In this form it allows for ties, and for two groups, which SciPy's refuses.
    centred = ranks - (groups + 1) / 2
    if not centred.any():
        return ranks, 1.0
    statistic = (groups - 1) * (centred.sum(axis=1) ** 2).sum() / (centred**2).sum()
    return ranks, float(special.chdtrc(groups - 1, statistic))


def paired_difference(first: Floats, second: Floats) -> PairedDifference:
    """The mean of first − second where both are defined, its 95% t interval, and Wilcoxon's p."""
    from scipy import stats

    # Sorted, so that not even the last digit depends on the order of the runs.
    differences = np.sort((first - second)[~(np.isnan(first) | np.isnan(second))])
    n = len(differences)
    if not n:
        return PairedDifference(0, math.nan, math.nan, math.nan, math.nan)
    (mean, margin), p_value = mean_and_margin(differences), 1.0
    if differences.any():  # SciPy has no answer when every run is a draw
        with warnings.catch_warnings():
            # Older releases announce their choice of method, which the caller cannot change.
            warnings.filterwarnings("ignore", "Exact p-value calculation|Sample size too small")
            p_value = float(stats.wilcoxon(differences).pvalue)
    return PairedDifference(n, mean, mean - margin, mean + margin, p_value)


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) adjusted p-values. A NaN is no test, and stays NaN."""
    count = int(np.count_nonzero(~np.isnan(p_values)))
    order = np.argsort(p_values)[:count]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(count, 0, -1)).clip(max=1)
    return adjusted
