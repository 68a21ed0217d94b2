"""Whether one variable adds anything to a flexible regression of another on some given ones."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .._base.types import Floats
from .._graph.structure import Variable
from .design import TINY, Design, Terms, cluster_sums, orthonormal

# The rows that a test needs beyond the terms that it fits.
LEAST_SPARE = 10
# A parent may act only through its product with another, so a few products are tested too.
_MOST_PRODUCTS = 3
# A batch stays in the processor's cache, unless it would be too thin to repay a pass of the design.
_NUMBERS_AT_A_TIME, _LEAST_TERMS = 2**16, 24
# A pass of a design that is itself past the cache costs more, and takes a wider batch to repay.
_LARGE_DESIGN, _WIDE_TERMS, _MOST_NUMBERS = 2**18, 96, 10**7

Given = tuple[Variable, ...]


class Dependence(NamedTuple):
    """Both are NaN with too few rows."""

    rows: int
    strength: float = math.nan
    p_value: float = math.nan


def dependences(
    terms: Terms, target: Variable, given: Given, sources: Iterable[Variable]
) -> dict[Variable, Dependence]:
    """Sources that are missing in no further rows share one regression."""
    known = terms.complete([target, *given])
    groups: dict[bytes, list[Variable]] = defaultdict(list)
    for source in sources:
        missing = terms.missing(source)
        groups[missing[known[missing]].tobytes()].append(source)
    found: dict[Variable, Dependence] = {}
    for group in groups.values():
        rows = known & terms.complete(group[:1])
        if (count := int(rows.sum())) <= LEAST_SPARE:
            found |= dict.fromkeys(group, Dependence(count))
        else:
            found |= _Regression(terms, target, given, Design.of(terms, given, rows)).tests(group)
    return found


class _Regression:
    def __init__(self, terms: Terms, target: Variable, given: Given, design: Design) -> None:
        self._terms, self._design, self._is_number = terms, design, terms.is_number(target)
        self._partners = [terms.plain(v) for v in given if terms.is_number(v)][:_MOST_PRODUCTS]
        self._count = len(design.cell)
        self._errors = orthonormal(design.residuals(terms.plain(target))) * math.sqrt(self._count)
        # Each row's weight in the variance of the scores, for each two responses.
        own = (self._errors[:, None] * self._errors).reshape(-1, self._count) / design.freedom()
        self._weights = own, design.cell_means(own)

    def tests(self, sources: Sequence[Variable]) -> dict[Variable, Dependence]:
        by_width: dict[int, list[Variable]] = defaultdict(list)
        for source in sources:
            by_width[len(self._terms.short(source))].append(source)
        found: dict[Variable, Dependence] = {}
        for width, alike in by_width.items():
            if self._design.spare < width + len(self._partners) + LEAST_SPARE:
                found |= dict.fromkeys(alike, Dependence(self._count))
            elif not width or not len(self._errors):  # the given ones leave nothing to explain
                found |= dict.fromkeys(alike, Dependence(self._count, 0.0, 1.0))
            else:
                step = max(self._room() // (width + len(self._partners)), 1)
                for i in range(0, len(alike), step):
                    batch = alike[i : i + step]
                    found |= dict(zip(batch, self._batch(batch), strict=True))
        return found

    def _room(self) -> int:
        """The number of terms in a batch."""
        if self._design.basis.size > _LARGE_DESIGN:
            return max(min(_WIDE_TERMS, _MOST_NUMBERS // self._count), _LEAST_TERMS)
        return max(_NUMBERS_AT_A_TIME // self._count, _LEAST_TERMS)

    def _batch(self, sources: Sequence[Variable]) -> list[Dependence]:
        """The robust score test (Wooldridge 1990), whose variance is the scores' own.

        That variance is far too small where a rare event happens not to occur. So the p-value is
        the larger of its own and one with half of the variance taken from each row's cell.
        """
        from scipy.special import chdtrc

        parts = []
        for source in sources:
            own = self._terms.short(source)
            parts += [own, *(own[:1] * partner for partner in self._partners)]
        added = self._design.residuals(*parts).reshape(len(sources), -1, self._count)
        scores = added @ self._errors.T
        own, pooled = (self._variance(added, weights) for weights in self._weights)
        variances = np.array([own, (own + pooled) / 2, *self._clustered_variance(added)])
        statistic, rank = self._quadratic(scores.reshape(len(sources), -1, 1), variances)
        p_values = np.where(rank, chdtrc(rank, statistic), 1).max(axis=0)
        strengths = map(self._strength, sources, added, scores)
        return list(map(Dependence, [self._count] * len(sources), strengths, p_values.tolist()))

    def _variance(self, added: Floats, weights: Floats) -> Floats:
        """For each source, that of its scores: one for each of its terms and each response."""
        (sources, width, _), responses = added.shape, len(self._errors)
        if weights.shape[1] == 1:
            blocks = weights[:, :, None, None] * np.vecdot(added[:, None], added[:, :, None])
        else:
            blocks = np.array([np.vecdot((added * w)[:, None], added[:, :, None]) for w in weights])
        parts: Floats = blocks.reshape(responses, responses, sources, width, width)
        return parts.transpose(2, 3, 0, 4, 1).reshape(sources, width * responses, -1)

    def _clustered_variance(self, added: Floats) -> list[Floats]:
        """The same where rows depend on each other within clusters, if the table names any."""
        if (clusters := self._terms.table.clusters) is None:
            return []
        errors = self._errors / np.sqrt(self._design.freedom())
        sums = cluster_sums(added[:, :, None] * errors, clusters[self._design.rows])
        sums = sums.reshape(len(added), -1, sums.shape[-1])
        return [sums @ sums.transpose(0, 2, 1)]

    def _strength(self, source: Variable, added: Floats, scores: Floats) -> float:
        """The partial correlation of two numbers, or else the root of the share explained."""
        if self._is_number and self._terms.is_number(source):
            spread = float(added[0] @ added[0])
            is_left = spread > TINY * self._count
            return float(scores[0, 0]) / math.sqrt(spread * self._count) if is_left else 0.0
        width = len(self._terms.short(source))
        explained, rank = self._quadratic(scores[:width], added[:width] @ added[:width].T)
        # Between two categories this is Cramér's V, and a number is as well explained by either.
        most = 1 if self._terms.is_number(source) else min(len(self._errors), max(int(rank), 1))
        return min(math.sqrt(float(explained) / self._count / most), 1.0)

    def _quadratic(self, scores: Floats, variance: Floats) -> tuple[Floats, Floats]:
        """The scores' squared length in units of their variance, and the rank of that."""
        sizes, vectors = np.linalg.eigh(variance)
        kept = sizes > 100 * TINY * self._count
        squares = ((vectors.mT @ scores) ** 2).sum(axis=-1)
        return (squares * kept / np.where(kept, sizes, 1)).sum(axis=-1), kept.sum(axis=-1)
