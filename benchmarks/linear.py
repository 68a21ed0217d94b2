"""A linear model on six variables, and a learner quick enough to be called a million times."""

import numpy as np
from scipy import special

NAMES = list("abcdef")
EDGES = {"ab": 0.8, "ac": 0.5, "bd": 0.6, "cd": -0.7, "de": 0.9, "cf": 0.4, "ef": 0.5}


def sample(rng, rows: int, *, shift=0, noise=1, noisy="d", uniform=False, **changed) -> np.ndarray:
    """`changed` gives edges other weights, `shift` moves every mean, and `noise` scales one's."""
    weights = np.zeros((6, 6))
    for (cause, effect), weight in (EDGES | changed).items():
        weights[NAMES.index(cause), NAMES.index(effect)] = weight
    errors = rng.uniform(-(3**0.5), 3**0.5, (rows, 6)) if uniform else rng.normal(size=(rows, 6))
    errors[:, NAMES.index(noisy)] *= noise
    return errors @ np.linalg.inv(np.eye(6) - weights) + shift


def regress(data: np.ndarray, alpha: float = 0.05) -> np.ndarray:
    """Each column on those before it, keeping the coefficients with a two-sided p below alpha."""
    rows, size = data.shape
    centred = data - data.mean(axis=0)
    # Column j of the inverse Cholesky factor holds the regression of column j, over its residual.
    inverse = np.linalg.inv(np.linalg.cholesky(centred.T @ centred).T)
    weights = -np.triu(inverse, 1) / inverse.diagonal()
    freedom = rows - 1 - np.arange(size)
    unscaled = np.cumsum(inverse**2, axis=1) - inverse**2
    errors = np.sqrt(unscaled.clip(min=0) / freedom) / inverse.diagonal()
    return np.where(np.abs(weights) > special.stdtrit(freedom, 1 - alpha / 2) * errors, weights, 0)
