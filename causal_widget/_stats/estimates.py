"""The total effect of one unit of an exposure, after a flexible regression on the covariates."""

import math
from collections.abc import Sequence

import numpy as np

from .._base.messages import Message
from .._graph.structure import Variable
from .design import TINY, Design, Terms, cluster_sums
from .independence import LEAST_SPARE


def estimate(
    terms: Terms, ends: Sequence[Variable], given: Sequence[Variable], *, in_time: bool
) -> tuple[float, float, float] | Message:
    """With its 95% interval: HC3, and in a time series also Newey and West's (1987).

    Where the table names clusters, the interval is at least as wide as their own sums make it.
    """
    from scipy.special import stdtrit

    rows = terms.complete([*ends, *given])
    design = Design.of(terms, given, rows) if rows.any() else None
    if design is None or design.spare <= LEAST_SPARE:
        return Message("check.too_few_for_effect")
    values = np.array([terms.values(end) for end in ends])
    x, y = design.residuals(values)
    if (spread := x @ x) <= TINY * len(x) * values[0, rows].var():
        return Message("check.exposure_determined")
    slope = float(x @ y / spread)
    scores = x * (y - slope * x) / (design.freedom() - x**2 / spread).clip(min=1e-6)
    in_rows, freedom = np.zeros(len(rows)), design.spare - 1
    in_rows[rows] = scores
    if in_time:
        order = terms.table.timeline.order
        scores = in_rows[order][rows[order]]
    steps = int(4 * (len(x) / 100) ** (2 / 9)) + ends[0].lag if in_time else 0
    variance = scores @ scores + 2 * sum(
        (1 - k / (steps + 1)) * (scores[k:] @ scores[:-k]) for k in range(1, steps + 1)
    )
    if (clusters := terms.table.clusters) is not None:
        if (count := len(np.unique(clusters[rows]))) < 2:
            return Message("check.too_few_for_effect")
        sums, freedom = cluster_sums(in_rows, clusters), min(freedom, count - 1)
        variance = max(variance, sums @ sums * count / (count - 1))
    margin = float(stdtrit(freedom, 0.975) * math.sqrt(variance) / spread)
    return slope, slope - margin, slope + margin
