"""A DAG's BIC, −2 log L + k log n: linear Gaussian on numbers, and multinomial on categories."""

import math
from collections.abc import Sequence

import numpy as np

from .._base.types import Flags, Floats, Ints
from .._graph.structure import Variable
from .design import TINY, Terms


def family_bic(terms: Terms, node: Variable, parents: Sequence[Variable], rows: Flags) -> float:
    """One node's part. It is NaN where the likelihood has no maximum."""
    if rows.sum() < len(parents) + 3:
        return math.nan
    values = np.array([terms.values(variable)[rows] for variable in (node, *parents)])
    deviance, parameters = (_gaussian if terms.is_number(node) else _multinomial)(values)
    return deviance + parameters * math.log(values.shape[1])


def _gaussian(values: Floats) -> tuple[float, float]:
    values = values - values.mean(axis=1, keepdims=True)
    y, x = values[0], values[1:]
    x = x / np.linalg.norm(x, axis=1, keepdims=True).clip(min=1e-300)
    left = y - np.linalg.lstsq(x @ x.T, x @ y)[0] @ x
    if (squares := float(left @ left)) <= TINY**2 * (y @ y):
        return math.nan, 0
    return len(y) * (math.log(2 * math.pi * squares / len(y)) + 1), len(x) + 2


def _multinomial(values: Floats) -> tuple[float, float]:
    def entropy(columns: Floats) -> float:
        cell: Ints = np.zeros(values.shape[1], dtype=int)
        for column in columns:
            cell = np.unique(cell * (column.max() + 1) + column, return_inverse=True)[1]
        counts = np.bincount(cell)
        return -float(counts @ np.log(counts))

    own, *others = (float(len(np.unique(column))) for column in values)
    return 2 * (entropy(values) - entropy(values[1:])), (own - 1) * math.prod(others)
