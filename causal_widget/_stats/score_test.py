"""The one test of whether some terms add to a regression, which claims and groups both use."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.lazy import special
from .._base.types import Floats, Ints
from .design import Design
from .sampling import Sampling, Widening
from .terms import TINY, orthonormal


class Score(NamedTuple):
    """This is what one set of terms adds to a regression."""

    statistic: float
    rank: int
    p_value: float
    # The share that they explain, summed over the responses.
    explained: float
    # The sign of the first term's slope.
    sign: float


class ScoreTest:
    """The robust score test (Wooldridge 1990), whose variance is the scores' own.

    That variance is far too small where a rare event happens not to occur. So the p-value is the
    larger of its own and one with half of the variance taken from each row's cell.
    """

    def __init__(self, design: Design, responses: Floats, sampling: Sampling) -> None:
        self.design, self.sampling, self._count = design, sampling, len(design.cell)
        left = design.residuals(responses)
        self.errors = orthonormal(left) * math.sqrt(self._count)
        self.errors *= np.where(self.errors @ left[:1].T < 0, -1, 1)
        # Each row's weight in the variance of the scores, for each two responses.
        own = (self.errors[:, None] * self.errors).reshape(-1, self._count) / design.kept_variance
        self._weights = own, design.cell_means(own)

    def scores(self, added: Floats, widths: Sequence[int]) -> list[list[Score]]:
        """Test, for each width, so many of the first terms in each set of residuals."""
        sums, squares = added @ self.errors.T, _products(added, added)
        own, pooled = (self._variance(added, squares, weights) for weights in self._weights)
        variances, last = np.array([own, (own + pooled) / 2]), np.array(widths) - 1
        # Each of these arrays ends up with a row for each set and a column for each width.
        statistic, rank = self._nested(sums.reshape(len(added), -1, 1), variances)
        ends = (last + 1) * len(self.errors) - 1
        statistic, rank = statistic[..., ends], rank[..., ends]
        p_value = np.where(rank, special.chdtrc(rank, statistic), 1).max(axis=0)
        statistic, rank = statistic.min(axis=0), rank.max(axis=0)
        explained = self._nested(sums, squares)[0][:, last] / self._count
        if not self.sampling.is_independent:
            widenings = (self._widening(own, min(widths)) for own in added)
            factors, freedom = map(np.array, zip(*widenings, strict=True))
            means = factors.cumsum(axis=1)[:, last] / (last + 1)
            statistic /= np.maximum(factors[:, :1], means).clip(min=1)
            if self.sampling.order is not None:  # the variance is then of what the effect leaves
                statistic /= (1 - explained.min(axis=1, keepdims=True) / len(self.errors)).clip(
                    TINY
                )
            freedom = np.maximum.accumulate(freedom, axis=1)[:, last]
            widened = special.fdtrc(rank, freedom, statistic / rank.clip(min=1))
            p_value = np.where(rank, np.maximum(p_value, widened), 1)
        signs = np.sign(sums[:, 0, 0]).tolist()
        columns = (each.T.tolist() for each in (statistic, rank, p_value, explained))
        return [list(map(Score, *figures, signs)) for figures in zip(*columns, strict=True)]

    def _widening(self, terms: Floats, plain: int) -> Widening:
        errors = self.errors
        if self.sampling.order is not None:  # a real effect of a slow series is no autocorrelation
            basis = orthonormal(terms[:plain])
            errors = errors - errors @ basis.T @ basis
        return self.sampling.widening(self.design, terms, errors)

    def _variance(self, added: Floats, squares: Floats, weights: Floats) -> Floats:
        """Return that of each set's scores. It has one for each term and each response."""
        (sets, width, _), responses = added.shape, len(self.errors)
        if weights.shape[1] == 1:
            blocks = weights[:, :, None, None] * squares
        else:
            blocks = np.array([_products(added * weight, added) for weight in weights])
        parts: Floats = blocks.reshape(responses, responses, sets, width, width)
        return parts.transpose(2, 3, 0, 4, 1).reshape(sets, width * responses, -1)

    def _nested(self, scores: Floats, variance: Floats) -> tuple[Floats, Ints]:
        """Return the squared length of the first 1, 2, … scores in units of their variance.

        Each comes with its rank, since a score that repeats earlier ones does not count.
        """
        rounding = TINY * (self._count + 10 * np.linalg.diagonal(variance))
        root = np.linalg.cholesky(
            variance + np.eye(variance.shape[-1]) * rounding[..., None] / 1000
        )
        is_new = np.linalg.diagonal(root) ** 2 > 10 * rounding
        squares = (np.linalg.solve(root, scores) ** 2).sum(axis=-1)
        return (squares * is_new).cumsum(axis=-1), is_new.cumsum(axis=-1)


def _products(a: Floats, b: Floats) -> Floats:
    """Return the inner products of each two terms in each set. BLAS is slow for so few terms."""
    return np.asarray(np.vecdot(a[:, :, None], b[:, None]) if a.shape[1] < 12 else a @ b.mT)
