"""A DAG's BIC, −2 log L + k log n. Every relation in it is linear, with dummies for categories."""

import math
from collections.abc import Sequence

import numpy as np

from .._base.types import Flags, Floats, Ints
from .._graph.structure import Variable
from .terms import Regressor, Terms


def family_bic(
    terms: Terms, node: Variable, parents: Sequence[Variable], rows: Flags, *, is_mixed: bool
) -> float:
    """Return one node's part, or NaN where the likelihood has no maximum.

    A table of categories alone is multinomial. In a mixed one, a category's dummies count as
    Gaussian (Andrews, Ramsey and Cooper 2019), so that equivalent graphs still score alike.
    """
    if (count := int(rows.sum())) < len(parents) + 3:
        return math.nan
    family = [terms[variable] for variable in (*parents, node)]
    if is_mixed or family[-1].is_number:
        *causes, own = (_linear(each, rows) for each in family)
        deviance, parameters = _gaussian(own, np.vstack([np.empty((0, count)), *causes]))
    else:
        deviance, parameters = _multinomial([each.codes[rows] for each in family])
    return deviance + parameters * math.log(count)


def _linear(variable: Regressor, rows: Flags) -> Floats:
    """Return a number's centred values, or the centred dummies of the categories in these rows."""
    terms = variable.values[None, rows]
    if not variable.is_number:
        terms = Regressor(terms[0], is_number=False).dummies()
    return np.asarray(terms - terms.mean(axis=1, keepdims=True))


def _gaussian(y: Floats, x: Floats) -> tuple[float, float]:
    """Return the deviance of a regression of several responses, and its number of parameters."""
    responses, count = y.shape
    x = x / np.linalg.norm(x, axis=1, keepdims=True).clip(min=1e-300)
    left = y - np.linalg.lstsq(x @ x.T, x @ y.T)[0].T @ x
    sizes = np.linalg.eigvalsh(left @ left.T)
    if (sizes <= 1e-14 * np.vecdot(y, y).sum()).any():
        return math.nan, 0
    deviance = count * float((np.log(2 * math.pi * sizes / count) + 1).sum())
    return deviance, responses * (len(x) + 1) + responses * (responses + 1) / 2


def _multinomial(family: Sequence[Ints]) -> tuple[float, float]:
    """The last of the family is the child."""

    def entropy(columns: Sequence[Ints]) -> float:
        cell: Ints = np.zeros(len(family[0]), dtype=int)
        for column in columns:
            cell = np.unique(cell * (column.max() + 1) + column, return_inverse=True)[1]
        counts = np.bincount(cell)
        return -float(counts @ np.log(counts))

    *others, own = (float(len(np.unique(column))) for column in family)
    return 2 * (entropy(family) - entropy(family[:-1])), (own - 1) * math.prod(others)
