"""How a table's rows depend on each other, and how much that widens the variance of a sum."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .._base.messages import Message
from .._base.types import Floats, Ints
from .design import Design, sums_by
from .terms import TINY, Regressor

# The share of a clock's steps that are alike.
_MOSTLY = 0.9


class Widening(NamedTuple):
    """For each term, the variance of its score is so many times that of independent rows."""

    factors: Floats
    # The degrees of freedom of each factor.
    freedom: Floats


@dataclass(frozen=True, eq=False)
class Sampling:
    """The rows fall into `clusters`, or follow each other in `order`, or else are independent."""

    clusters: Ints | None = None
    order: Ints | None = None
    # Whether the series wanders so far that only its changes from row to row can be trusted.
    wanders: bool = False
    # A dependence that was found, and not declared, has a description. The table may then be worth
    # as few as so many independent rows.
    finding: str | None = None
    worth: int | None = None
    # In a resample, this numbers the original row or cluster that each row is a copy of.
    originals: Ints | None = None

    @property
    def note(self) -> str | None:
        key = "rows.changes" if self.wanders else "rows.worth"
        return self.finding and Message(key, what=self.finding, worth=self.worth)

    @property
    def is_independent(self) -> bool:
        return self.clusters is None and self.order is None

    @property
    def changes_in(self) -> Ints | None:
        return self.order if self.wanders else None

    def is_like(self, other: Sampling) -> bool:
        """Whether the other would give the same results and the same note."""
        if self.note != other.note:
            return False
        pairs: Any = (self.clusters, other.clusters), (self.order, other.order)
        return all(np.array_equal(mine, theirs) for mine, theirs in pairs)

    @cached_property
    def _in_levels(self) -> Sampling:
        return replace(self, wanders=False)

    def for_ends(self, *ends: Regressor) -> Sampling:
        """The changes of a clock, such as the year, tell nothing, so it is tested by its values."""
        for end in ends if self.wanders else ():
            steps = np.diff(end.values[self.order])
            steps = steps[np.abs(steps) > 0]
            if (
                not end.is_discrete
                and np.mean(np.isclose(steps, np.median(steps), rtol=0.1)) > _MOSTLY
            ):
                return self._in_levels
        return self

    def widening(
        self, design: Design, terms: Floats, errors: Floats, *, is_estimate: bool = False
    ) -> Widening:
        """Both arrays are residuals of the design, and a score is the sum of their products."""
        if self.clusters is not None:
            clusters = np.unique(design.on_rows(self.clusters), return_inverse=True)[1]
            return _in_clusters(design, clusters, terms, errors, is_estimate=is_estimate)
        assert self.order is not None
        order = np.argsort(design.on_rows(np.argsort(self.order)))
        return _in_series(terms[:, order], errors[:, order], design.spare)


def _in_clusters(
    design: Design, clusters: Ints, terms: Floats, errors: Floats, *, is_estimate: bool
) -> Widening:
    """Compare the variance of the clusters' sums with that of the rows' own scores."""
    count = int(clusters.max()) + 1
    together, apart = np.zeros((2, len(terms)))
    for error in errors:
        kept = _kept_variance(design, clusters, terms[0] if is_estimate else error)
        sums = sums_by(clusters, terms * error)
        shares = sums_by(clusters, terms**2)
        # A real effect adds to every cluster's sum, by that cluster's share of the term.
        sums -= shares * (sums.sum(axis=1) / shares.sum(axis=1).clip(min=TINY))[:, None]
        together += sums**2 @ (1 / kept**2 if is_estimate else 1 / kept)
        apart += terms**2 @ (error**2 / design.kept_variance ** (2 if is_estimate else 1))
    factors = together / apart.clip(min=TINY) * count / max(count - 1, 1)
    # A term that is 0 in some clusters, as one group's is in the others, learns nothing from them.
    return Widening(factors, ((shares > TINY).sum(axis=1) - 1.0).clip(min=1))


def _kept_variance(design: Design, clusters: Ints, residuals: Floats) -> Floats:
    """Return one less each cluster's leverage, in the direction of these residuals.

    It stands in for the matrix of Bell and McCaffrey (2002), at the cost of one pass.
    """
    fitted = (sums_by(clusters, design.basis * residuals) ** 2).sum(axis=0)
    cells = len(design.sizes)
    both, part = np.unique(clusters * cells + design.cell, return_inverse=True)
    in_cells = np.bincount(part, residuals) ** 2 / design.sizes[both % cells]
    fitted += np.bincount(both // cells, in_cells)
    return np.asarray((1 - fitted / np.bincount(clusters, residuals**2).clip(min=TINY)).clip(0.05))


def _in_series(terms: Floats, errors: Floats, spare: int) -> Widening:
    """Add up autocorrelations over the lags, as far as both sides stay correlated.

    Bartlett's (1935) products of the two sides' are steady, but too small for sorted clusters. So
    the larger of their sum and that of the scores' own is taken.
    """
    products = (_autocorrelations(terms) * _autocorrelations(errors).mean(axis=0))[:, 1:]
    is_near = np.logical_and.accumulate(products > 1 / terms.shape[1], axis=1)
    scores = terms * errors[0]
    own = _autocorrelations(scores - scores.mean(axis=1, keepdims=True))[:, 1:]
    factors = 1 + 2 * (np.array([products, own]) * is_near).sum(axis=2).max(axis=0)
    # The rows make so many stretches as long as the lags that were added up.
    return Widening(factors, (spare / (1 + 1.5 * is_near.sum(axis=1))).clip(min=2))


def _autocorrelations(series: Floats) -> Floats:
    """Return those of each row of the array, at every lag from 0. The rows must have mean 0."""
    length = series.shape[1]
    size = 2 ** math.ceil(math.log2(2 * length))
    sums = np.fft.irfft(np.abs(np.fft.rfft(series, size)) ** 2)[:, :length]
    return np.asarray(sums / sums[:, :1].clip(min=TINY))
