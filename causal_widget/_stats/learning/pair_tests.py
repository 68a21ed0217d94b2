"""The test of `check`, as a search asks for it: of any two columns, given any others."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._base.lazy import special
from ..._base.types import Floats
from ..._graph.structure import Variable
from ..design import LEAST_SPARE, Design, Flexibility, sums_by
from ..independence import Dependence, dependences, in_both_directions, least_of
from ..lack_of_fit import needed_flexibility
from ..sampling import Sampling
from ..terms import MOST_NUMBERS, TINY, Terms

Given = tuple[Variable, ...]

# A rough p-value decides only when it is so many times below the level, or above it.
_FAR_BELOW, _FAR_ABOVE = 10, 2.5
# A design and its residuals hold about so many numbers for each row.
_NUMBERS_PER_ROW = 60


class _Residuals(NamedTuple):
    """A design leaves these orthonormal terms of one variable. The first `plain` are no curves."""

    terms: Floats
    squares: Floats
    plain: int


class PairTests:
    """A search makes hundreds of tests, of which most are nowhere near the level `alpha`.

    So each begins with a rough p-value, from the same regression with each term taken singly.
    """

    def __init__(self, terms: Terms, sampling: Sampling, alpha: float) -> None:
        self._terms, self._sampling, self._alpha = terms, sampling, alpha
        kept = max(MOST_NUMBERS // (_NUMBERS_PER_ROW * terms.rows), 4)
        self._design = lru_cache(kept)(self._new_design)
        self._residuals = lru_cache(4 * kept)(self._new_residuals)
        self._needed: dict[tuple[Variable, Given, Flexibility], Flexibility] = {}

    def p_value(self, x: Variable, y: Variable, given: Given) -> float:
        """Return NaN where the rows are too few, or the given columns fix one of the two."""
        rough = self._rough_p_value(x, y, given)
        return self.full_p_value(x, y, given) if rough is None else rough

    def full_p_value(self, x: Variable, y: Variable, given: Given) -> float:
        """Either may be the cause, so each is regressed on the other."""
        terms = self._terms
        sampling = self._sampling.for_ends(terms[x], terms[y])
        # An edge that acts only through a product is lost in the first round, where none is given.
        found = [
            dependences(terms, sampling, target, given, [source], with_products=False)[source]
            for source, target in ((x, y), (y, x))
        ]
        tested = [each for each in found if not (math.isnan(each.p_value) or each.is_fixed)]
        return in_both_directions(tested).p_value if tested else math.nan

    def close(self) -> None:
        """Free the regressions now. A bootstrap would pile up gigabytes between two collections."""
        for cache in (self._design, self._residuals, self._terms.long):
            cache.cache_clear()

    def _rough_p_value(self, x: Variable, y: Variable, given: Given) -> float | None:
        """Return one only if it is so far from the level that the full test would agree."""
        with_blanks = frozenset(end for end in (x, y) if len(self._terms[end].missing))
        used = Flexibility(frozenset(given))
        while not self._sampling.wanders and (design := self._design(given, with_blanks, used)):
            a, b = self._residuals(design, x), self._residuals(design, y)
            if not (a and b) or design.spare < len(a.terms) + len(b.terms) + LEAST_SPARE:
                return None
            squares = np.vecdot(a.terms[:, None], b.terms) ** 2
            own = np.vecdot((a.squares / design.kept_variance)[:, None], b.squares)
            variances = np.maximum(own, (own + 1 / design.spare) / 2)
            if (p_value := _combined(squares / variances, a, b)) > _FAR_ABOVE * self._alpha:
                return None if self._may_be_codes(x) or self._may_be_codes(y) else p_value
            # A bend, a step or a code that the design misses could pass for a dependence.
            needs = (self._needs(design, *end, given, used) for end in ((x, a), (y, b)))
            if (needed := next((each for each in needs if each != used), used)) == used:
                return self._if_far_below(design, a, b, squares, variances)
            used = needed
        return None

    def _if_far_below(
        self, design: Design, a: _Residuals, b: _Residuals, squares: Floats, variances: Floats
    ) -> float | None:
        """Take only the two terms that show most, since all of them together show no less."""
        if self._sampling.order is not None:
            return None
        if (clusters := self._sampling.clusters) is not None:
            products = (a.terms[:, None] * b.terms).reshape(squares.size, -1)
            by_cluster = (sums_by(design.on_rows(clusters), products) ** 2).sum(axis=1)
            variances = np.maximum(variances, by_cluster.reshape(squares.shape))
        z_squares = squares / variances
        z_squares[a.plain :, b.plain :] = 0  # no curve is tested against a curve
        p_value = _combined(z_squares * (z_squares == z_squares.max()), a, b)
        return p_value if p_value < self._alpha / _FAR_BELOW else None

    def _new_design(
        self, given: Given, with_blanks: frozenset[Variable], flexibility: Flexibility
    ) -> Design | None:
        rows = self._terms.complete([*given, *with_blanks])
        if rows.sum() <= LEAST_SPARE:
            return None
        return Design.of(self._terms, given, rows, flexibility, None)

    def _new_residuals(self, design: Design, variable: Variable) -> _Residuals | None:
        """Return None if the design, or the terms before it, leave nothing of some term."""
        regressor, rounding = self._terms[variable], TINY * len(design.cell)
        left = design.residuals(regressor.short)
        root = np.linalg.cholesky(np.vecdot(left[:, None], left) + rounding * np.eye(len(left)))
        if root.diagonal().min() ** 2 < 1000 * rounding:
            return None
        terms = np.linalg.inv(root) @ left
        return _Residuals(terms, terms**2, len(regressor.plain))

    def _may_be_codes(self, variable: Variable) -> bool:
        """Whether the full test may give each of its values a mean, which a curve could miss."""
        own = self._terms[variable]
        return own.has_more_categories or (own.has_shared_values and own.count > len(own.short) + 1)

    def _needs(
        self, design: Design, variable: Variable, left: _Residuals, given: Given, used: Flexibility
    ) -> Flexibility:
        """Say how flexible a regression of the variable must be. It is asked once, on any rows."""
        if (key := (variable, given, used)) not in self._needed:
            errors = left.terms[: left.plain] * math.sqrt(len(design.cell))
            self._needed[key] = needed_flexibility(
                self._terms, self._sampling, design, given, used, errors
            )
        return self._needed[key]


def _combined(z_squares: Floats, a: _Residuals, b: _Residuals) -> float:
    """Add up the squared z-scores, as the full test does with terms that are uncorrelated."""
    line = z_squares[: a.plain, : b.plain]
    either_way = z_squares[:, : b.plain], z_squares[: a.plain]
    curves = [own for own in either_way if own.size > line.size]
    plain_p, *flexible = (float(special.chdtrc(own.size, own.sum())) for own in (line, *curves))
    return Dependence(0, plain_p=plain_p, flexible_p=least_of(flexible)).p_value
