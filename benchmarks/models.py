"""Other models than the linear one on six variables, for the error rates of the group test."""

import numpy as np

from .linear import EDGES, NAMES, regress, sample


def wide(rng, rows: int, **changed: float) -> np.ndarray:
    """Five independent copies of the six variables, of which the first is changed."""
    return np.hstack([sample(rng, rows, **changed), *(sample(rng, rows) for _ in range(4))])


def curved(rng, rows: int, *, bd: float = 0.6, noise: float = 1) -> np.ndarray:
    """d depends on the square of b, with which it is not correlated."""
    a, b, c, d, e, f = rng.normal(size=(6, rows))
    b, c = b + 0.8 * a, c + 0.5 * a
    d = noise * d + bd * (b**2 - 1.64) / 1.8 - 0.7 * c
    e += 0.9 * d
    return np.column_stack([a, b, c, d, e, f + 0.4 * c + 0.5 * e])


def with_squares(data: np.ndarray) -> np.ndarray:
    """An edge where the regression on the earlier columns keeps a column, or its square."""
    centred = data - data.mean(axis=0)
    both = np.stack([centred, centred**2], axis=2).reshape(len(data), -1)
    return np.triu(
        (regress(both, 0.05 / 2)[:, ::2] != 0).reshape(-1, 2, data.shape[1]).any(axis=1), 1
    )


def categories(rng, rows: int, *, noise: float = 1, **changed: float) -> np.ndarray:
    """Three levels each, cut from a sum of the parents' levels. `noise` scales the root's."""
    weights, columns = EDGES | changed, {}
    for name in NAMES:
        total = sum(w * (columns[e[0]] - 1) for e, w in weights.items() if e[1] == name)
        errors = rng.normal(size=rows) * (noise if name == "a" else 1)
        columns[name] = np.digitize(total + errors, [-0.5, 0.5])
    return np.column_stack(list(columns.values()))


def one_curve(rng, rows: int, *, shift: float = 0) -> np.ndarray:
    """The effect follows one curve, and `shift` moves its cause along that."""
    cause = rng.normal(size=rows) + shift
    return np.column_stack([cause, cause + 0.5 * cause**2 + rng.normal(size=rows)])


def one_line(rng, rows: int, *, shift: float = 0, ab: float = 1) -> np.ndarray:
    cause = rng.normal(size=rows) + shift
    return np.column_stack([cause, ab * cause + rng.normal(size=rows)])


def people(rng, rows: int, *, ab: float = 0.8) -> np.ndarray:
    """Each person has 20 rows in turn, and half of the variance. No column names them."""
    cause, noise = rng.normal(size=(2, rows)) + rng.normal(size=(2, rows // 20)).repeat(20, axis=1)
    return np.column_stack([cause, ab * cause + noise])
