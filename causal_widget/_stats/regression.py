"""Least squares, and a test of further terms that holds whatever the noise's variance is."""

import numpy as np

from .._base.types import Floats

# Below this share of the largest, a direction of a matrix is rounding error.
_RANK = 1e-9


def span(design: Floats) -> Floats:
    """Orthonormal columns for the same space, without the redundant ones."""
    vectors, sizes, _ = np.linalg.svd(design, full_matrices=False)
    kept: Floats = vectors[:, sizes > _RANK * max(sizes.max(initial=0), 1)]
    return kept


def residuals(values: Floats, space: Floats) -> Floats:
    """What is left of each column after its regression on a `span`."""
    return values - space @ (space.T @ values)


def row_scores(response: Floats, terms: Floats, space: Floats) -> Floats:
    """Each row's part in the evidence that the terms add to the regression on `space`."""
    errors, terms = span(residuals(response, space)), span(residuals(terms, space))
    return (errors[:, :, None] * terms[:, None, :]).reshape(len(errors), -1)


def score_test(response: Floats, terms: Floats, design: Floats) -> float:
    """The p-value of the terms, by the heteroskedasticity-robust score test (Wooldridge 1990).

    A row's residual is too small by its leverage, so its variance is raised by that.
    """
    from scipy.special import chdtrc

    space = span(design)
    scores = row_scores(response, terms, space)
    free = (1 - (space**2).sum(axis=1)).clip(min=_RANK)
    spread = span(len(scores) * scores / np.sqrt(free)[:, None])
    statistic = ((np.sqrt(free) @ spread) ** 2).sum()
    return float(chdtrc(spread.shape[1], statistic)) if spread.size else 1.0
