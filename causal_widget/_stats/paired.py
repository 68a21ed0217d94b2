"""Paired differences of a score: their interval, their test, and the allowance for many tests."""

import math
import warnings
from typing import NamedTuple

import numpy as np

from .._base.types import Floats


class PairedDifference(NamedTuple):
    n: int
    difference: float
    low: float
    high: float
    p_value: float


def paired_difference(first: Floats, second: Floats) -> PairedDifference:
    """The mean of first − second where both are defined, its 95% t interval, and Wilcoxon's p."""
    from scipy import stats

    # Sorted, so that not even the last digit depends on the order of the runs.
    differences = np.sort((first - second)[~(np.isnan(first) | np.isnan(second))])
    n = len(differences)
    if not n:
        return PairedDifference(0, math.nan, math.nan, math.nan, math.nan)
    mean, margin, p_value = float(differences.mean()), math.nan, 1.0
    if n > 1:
        margin = float(stats.t.ppf(0.975, n - 1) * differences.std(ddof=1)) / math.sqrt(n)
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
