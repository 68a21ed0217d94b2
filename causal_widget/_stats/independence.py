"""Whether one variable adds anything to a flexible regression of another on some given ones."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from .._base.types import Flags, Floats
from .._graph.structure import Variable
from .design import LEAST_SPARE, Design
from .lack_of_fit import MANY_ROWS, least_flexibility, misses_means, needed_flexibility
from .sampling import Sampling
from .score_test import Score, ScoreTest
from .terms import MOST_DUMMIES, Regressor, Terms, orthonormal

# The line has this share of the level, so it is found nearly as often as by least squares.
_LINE_SHARE = 0.9
# A parent may act only through its product with another, so a few products are tested too.
_MOST_PRODUCTS = 3
# A dependence is curved when the curve adds this share of what it explains, with this p-value.
_CURVED_SHARE, _CURVED_P = 0.05, 0.001
# With many rows, curves and products are tested only where one of them has this rough z-score.
_HINT = 2.3
# Above this p-value, nothing that a design misses has made a dependence appear.
_UNREMARKABLE = 0.2
# Sources are tested in batches that stay in the processor's cache, but are never very thin.
_NUMBERS_AT_A_TIME, _LEAST_TERMS = 2**17, 24


class Dependence(NamedTuple):
    """The figures are NaN where there are too few rows."""

    rows: int
    # The partial correlation of two numbers, or else the root of the share that is explained.
    strength: float = math.nan
    # The p-value of the source's line or dummies alone.
    plain_p: float = math.nan
    # The p-value with its curves and products too, if it has any.
    flexible_p: float | None = None
    # Their strength, where they explain clearly more than the line.
    curved_strength: float | None = None
    # Whether the source is a number whose values act as codes do, in no order.
    has_codes: bool = False
    # Whether the given variables fix one of the two, which then depends on nothing more.
    is_fixed: bool = False

    @classmethod
    def of_nothing(cls, rows: int) -> Dependence:
        return cls(rows, 0.0, 1.0, is_fixed=True)

    @property
    def p_value(self) -> float:
        """The two tests share the level by Bonferroni's weighted method."""
        if self.flexible_p is None:
            return self.plain_p
        return min(self.plain_p / _LINE_SHARE, self.flexible_p / (1 - _LINE_SHARE), 1.0)

    def with_curve(self, strength: float) -> Dependence:
        """The curve's strength keeps the line's sign where the line explains most."""
        falls = self.strength < -strength / math.sqrt(2)
        return self._replace(curved_strength=-strength if falls else strength)


def in_both_directions(results: Sequence[Dependence]) -> Dependence:
    """Join the tests of each end on the other, with the same given variables.

    Their lines are one test, so only the curves split a level.
    """
    curves = [each.flexible_p for each in results if each.flexible_p is not None]
    return results[0]._replace(
        plain_p=max(each.plain_p for each in results),
        flexible_p=least_of(curves),
    )


def least_of(p_values: Sequence[float]) -> float | None:
    """Return the least p-value, if there is any, adjusted by Bonferroni's method."""
    return len(p_values) * min(p_values) if p_values else None


def dependences(
    terms: Terms,
    sampling: Sampling,
    target: Variable,
    given: Sequence[Variable],
    sources: Iterable[Variable],
    *,
    with_products: bool = True,
) -> dict[Variable, Dependence]:
    """Test each source. Those that are missing in no further rows share one regression."""
    known, found = terms.complete([target, *given]), dict[Variable, Dependence]()
    partners = [terms[each] for each in terms.ordered(given)[:_MOST_PRODUCTS] if with_products]
    by_rows: dict[bytes, list[Variable]] = defaultdict(list)
    for source in sources:
        missing = terms[source].missing
        by_rows[missing[known[missing]].tobytes()].append(source)
    for alike in by_rows.values():
        rows = known & terms.complete(alike[:1])
        found |= dict.fromkeys(alike, Dependence(int(rows.sum())))
        if rows.sum() > LEAST_SPARE:
            found |= _on_rows(terms, sampling, target, given, alike, rows, partners)
    return found


def _on_rows(
    terms: Terms,
    sampling: Sampling,
    target: Variable,
    given: Sequence[Variable],
    sources: list[Variable],
    rows: Flags,
    partners: Sequence[Regressor],
) -> dict[Variable, Dependence]:
    """Test each source, and again while the design misses something in it or in the target."""
    found, waiting = {}, {least_flexibility(terms, given, rows): sources}
    while waiting:
        used = min(waiting, key=lambda each: len(each.splines) + len(each.means))
        design = Design.of(terms, given, rows, used, sampling.changes_in)
        test = ScoreTest(design, terms[target].plain, sampling)
        needs = partial(needed_flexibility, terms, sampling, design, given, used)
        variables = {terms[source]: source for source in waiting.pop(used)}
        # Among dependent rows, what the target needs depends on the source too.
        if sampling.is_independent and (needed := needs(test.errors)) != used:
            waiting.setdefault(needed, []).extend(variables.values())
            continue
        for source, result, line in _Regression(test, terms[target], partners).tests([*variables]):
            found[variables[source]] = result
            if sampling.is_independent and not result.p_value < _UNREMARKABLE:
                continue
            unchecked = line if sampling.is_independent else np.vstack([test.errors, line])
            if (needed := needs(unchecked)) != used:
                waiting.setdefault(needed, []).append(variables[source])
    return found


# A source, its result, and the residuals of its plain terms.
_Tested = tuple[Regressor, Dependence, Floats]


class _Regression:
    """The tests of one target on one design. A source is also multiplied by each of `partners`."""

    def __init__(self, test: ScoreTest, target: Regressor, partners: Sequence[Regressor]) -> None:
        self._test, self._design, self._target = test, test.design, target
        self._count, self._partners = len(test.design.cell), [each.plain[:1] for each in partners]

    def tests(self, sources: Sequence[Regressor]) -> Iterator[_Tested]:
        """Yield the sources that there are enough rows to test."""
        by_shape: dict[tuple[int, int], list[Regressor]] = defaultdict(list)
        for source in sources:
            by_shape[len(source.plain), len(source.short) + len(self._partners)].append(source)
        for (plain, width), alike in by_shape.items():
            if self._design.spare < width + LEAST_SPARE:
                continue
            if not plain or not len(errors := self._test.errors):  # there is nothing to explain
                nothing = Dependence.of_nothing(self._count), np.empty((0, self._count))
                yield from ((source, *nothing) for source in alike)
                continue
            is_large = self._count >= MANY_ROWS and self._design.previous is None
            lines = [s for s in alike if is_large and len(errors) == 1 and not s.has_shared_values]
            straight = [each for batch in self._batches(lines, 1) for each in self._straight(batch)]
            yield from straight
            done = {source for source, _, _ in straight}
            for batch in self._batches([source for source in alike if source not in done], width):
                yield from self._flexible(batch)

    def _batches(self, sources: Sequence[Regressor], width: int) -> Iterator[Sequence[Regressor]]:
        step = max(_NUMBERS_AT_A_TIME // self._count, _LEAST_TERMS) // width
        return (sources[i : i + step] for i in range(0, len(sources), step))

    def _straight(self, sources: Sequence[Regressor]) -> Iterator[_Tested]:
        """Yield the sources whose curves and products show no hint, with their lines' tests."""
        added = self._design.residuals(*(source.plain for source in sources))
        (lines,), hints = self._test.scores(added[:, None], [1]), self._hints(sources, added)
        for source, own, line, has_hint in zip(sources, added, lines, hints, strict=True):
            if not has_hint:
                yield source, self._of_line(source, line)._replace(flexible_p=1.0), own[None]

    def _hints(self, sources: Sequence[Regressor], lines: Floats) -> Flags:
        """A score needs no pass of the design, so only its variance is rough here."""
        (errors,), squares, rows = self._test.errors, lines**2, self._design.rows
        in_table = np.zeros(len(rows))
        in_table[rows] = errors
        curves = np.array([source.short[1:] @ in_table for source in sources])
        hints = (curves**2 > _HINT**2 * squares.sum(axis=1, keepdims=True)).any(axis=1)
        for (partner,) in self._partners:
            own = self._design.on_rows(partner)
            hints |= (lines @ (own * errors)) ** 2 > _HINT**2 * (squares @ own**2)
        return np.asarray(hints)

    def _flexible(self, sources: Sequence[Regressor]) -> Iterator[_Tested]:
        parts, plain = [], len(sources[0].plain)
        for source in sources:
            parts += [source.short, *(source.short[:1] * partner for partner in self._partners)]
        added = self._design.residuals(*parts).reshape(len(sources), -1, self._count)
        lines, curves = self._test.scores(added, (plain, added.shape[1]))
        for source, own, line, curve in zip(sources, added, lines, curves, strict=True):
            found = self._of_line(source, line)
            if curve.rank > line.rank > 0:
                found = found._replace(flexible_p=curve.p_value)
                found = self._with_bend(source, found, own, line, curve)
            if self._has_codes(source, own):
                found = self._with_codes(source, found, self._strength(curve, line))
            yield source, found, own[:plain]

    def _with_bend(
        self, source: Regressor, found: Dependence, added: Floats, line: Score, curve: Score
    ) -> Dependence:
        """Take the strength of the curves and products if they clearly add to the line."""
        strength = self._strength(curve, line)
        is_hidden = curve.p_value < line.p_value and strength**2 > 2 * found.strength**2
        if not source.is_number:  # it acts through a product, but has no curve
            is_clear = is_hidden and curve.p_value < _CURVED_P
            return found._replace(strength=strength) if is_clear else found
        could_add = found.strength**2 < (1 - _CURVED_SHARE) * strength**2 and curve.p_value < 0.05
        if is_hidden or (could_add and self._p_beyond_line(added) < _CURVED_P):
            return found.with_curve(strength)
        return found

    def _p_beyond_line(self, added: Floats) -> float:
        line = orthonormal(added[:1])
        test = ScoreTest(
            self._design.with_terms(added[:1]), self._target.plain, self._test.sampling
        )
        rest = added[1:] - added[1:] @ line.T @ line
        return test.scores(rest[None], [len(rest)])[0][0].p_value if len(test.errors) else 1.0

    def _of_line(self, source: Regressor, line: Score) -> Dependence:
        target, every = self._target, None
        if not line.rank:
            return Dependence.of_nothing(self._count)
        if source.has_more_categories:
            every = self._every_mean(source, self._test)
        elif target.has_more_categories:
            # The scores are the same either way round, and only the tested side can be wide.
            every = self._every_mean(
                target, ScoreTest(self._design, source.plain, self._test.sampling)
            )
        sign = line.sign if source.is_number and target.is_number else 1
        return every or Dependence(self._count, sign * self._strength(line, line), line.p_value)

    def _strength(self, score: Score, line: Score) -> float:
        """Between two categories this is Cramér's V. A number is as well explained by either."""
        responses = len(self._test.errors)
        return min(math.sqrt(score.explained / max(min(responses, line.rank / responses), 1)), 1.0)

    def _has_codes(self, source: Regressor, added: Floats) -> bool:
        """Whether the source's curve misses how the target's mean differs by its values."""
        if source.is_discrete or not source.has_shared_values or source.count > MOST_DUMMIES:
            return False
        design, errors = self._design.with_terms(added), self._test.errors
        left = errors - errors @ design.basis.T @ design.basis
        return bool(misses_means(source, self._test.sampling, design, left).any())

    def _with_codes(self, source: Regressor, found: Dependence, of_curve: float) -> Dependence:
        if (every := self._every_mean(source, self._test)) is None:
            return found
        if found.flexible_p is None or 2 * every.plain_p < found.flexible_p:
            found = found._replace(flexible_p=2 * every.plain_p)
        if every.plain_p > _CURVED_P or of_curve**2 > (1 - _CURVED_SHARE) * every.strength**2:
            return found
        has_codes = 2 * of_curve**2 < every.strength**2
        return found.with_curve(every.strength)._replace(has_codes=has_codes)

    def _every_mean(self, many: Regressor, test: ScoreTest) -> Dependence | None:
        """Test a dummy for each value. The strength leaves out what so many explain by chance."""
        spare, responses = self._design.spare, len(test.errors)
        most = min(MOST_DUMMIES // max(responses // 2, 1), (spare - LEAST_SPARE) // 2)
        if most < len(many.plain) or not responses:
            return None
        added = self._design.residuals(many.dummies(most))
        ((score,),) = test.scores(added[None], [len(added)])
        chance = score.rank / responses / spare
        share = (score.explained / responses - chance) / (1 - chance)
        return Dependence(self._count, math.sqrt(np.clip(share, 0, 1)), score.p_value)
