"""Scores of matched runs: their differences, their ranks, and the allowance for many tests."""

import math
from typing import NamedTuple

import numpy as np

from .._base.lazy import special
from .._base.types import Floats

# A difference below this share of the scores' size comes from the rounding of floats.
_ROUNDING = 1e-12
# With more matches that are not draws, each test takes its p from its limiting distribution.
_MOST_FLIPPED, _MOST_SHUFFLED = 300, 15


class PairedDifference(NamedTuple):
    n: int
    difference: float
    low: float
    high: float
    p_value: float


def mean_and_spread(values: Floats) -> tuple[float, float]:
    """Give the mean and the standard deviation. Either is 0 where it is only rounding."""
    noise = _ROUNDING * np.abs(values).max()
    figures = values.mean(), values.std(ddof=1) if len(values) > 1 else math.nan
    mean, spread = (0.0 if abs(each) < noise else float(each) for each in figures)
    return mean, spread


def mean_and_margin(values: Floats) -> tuple[float, float]:
    """The margin is that of the 95% t interval. There must be at least one value."""
    n, (mean, spread) = len(values), mean_and_spread(values)
    return mean, float(special.stdtrit(n - 1, 0.975) * spread / math.sqrt(n))


def ranks_and_p(values: Floats) -> tuple[Floats, float]:
    """Each row's ranks within the columns, the least first, and the p of Friedman's (1937) test.

    For two groups it is the sign test. With few matches, p comes from shuffling each one's ranks.
    """
    from scipy import stats

    groups, matches = values.shape
    if not matches:
        return values, math.nan
    ranks = stats.rankdata(values, axis=0)
    centred = ranks - (groups + 1) / 2
    centred = centred[:, centred.any(axis=0)]
    if centred.shape[1] < 2:  # every order of one match is as extreme as any other
        return ranks, 1.0
    if groups == 2:
        return ranks, _signed_rank_p(centred[0])

    def statistic(*rows: Floats, axis: int = -1) -> Floats:
        """In this form it allows for ties."""
        squares = np.square(np.sum(rows, axis=axis)).sum(axis=0)
        return np.asarray((groups - 1) * squares / (centred**2).sum())

    if centred.shape[1] > _MOST_SHUFFLED:
        return ranks, float(special.chdtrc(groups - 1, statistic(*centred)))
    found = stats.permutation_test(
        list(centred),
        statistic,
        permutation_type="samples",
        vectorized=True,
        alternative="greater",
        random_state=0,
    )
    return ranks, float(found.pvalue)


def paired_difference(first: Floats, second: Floats) -> PairedDifference:
    """The mean of first − second where both are defined, its 95% t interval, and Wilcoxon's p."""
    both = np.array([first, second])[:, ~(np.isnan(first) | np.isnan(second))]
    if not both.size:
        return PairedDifference(0, math.nan, math.nan, math.nan, math.nan)
    differences, noise = both[0] - both[1], _ROUNDING * np.abs(both).max(axis=0)
    # Sorted, so that not even the last digit depends on the order of the runs.
    differences = np.sort(np.where(np.abs(differences) < noise, 0, differences))
    mean, margin = mean_and_margin(differences)
    # 0.3 − 0.2 and 0.2 − 0.1 are a tie, though not as floats.
    p_value = _signed_rank_p(np.array([float(f"{each:.10g}") for each in differences]))
    return PairedDifference(len(differences), mean, mean - margin, mean + margin, p_value)


def _signed_rank_p(differences: Floats) -> float:
    """Give Wilcoxon's two-sided p. Draws are left out, and ties share their ranks.

    SciPy's own takes the normal approximation where there are any, however few the matches are.
    """
    from scipy import stats

    differences = differences[differences != 0]
    ranks = (2 * stats.rankdata(np.abs(differences))).astype(int)  # doubled, and so whole
    smaller = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    if len(ranks) > _MOST_FLIPPED:
        return float(2 * special.ndtr((2 * smaller - ranks.sum()) / np.linalg.norm(ranks)))
    # These are the chances of each sum up to the smaller one, when each rank counts by a coin.
    chances = np.zeros(smaller + 1)
    chances[0] = 1
    for rank in ranks:
        chances[rank:] += chances[:-rank]
        chances /= 2
    return min(2 * float(chances.sum()), 1.0)


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) adjusted p-values. A NaN is no test, and stays NaN."""
    count = int(np.count_nonzero(~np.isnan(p_values)))
    order = np.argsort(p_values)[:count]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(count, 0, -1)).clip(max=1)
    return adjusted
