"""A graph's statements as claims with verdicts."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from .._base.progress import progress
from .._graph.statements import Regression, Statement
from .._graph.structure import Variable
from .._scores.findings import SIGNIFICANCE
from .._scores.fits import Claim, Verdict
from .independence import Dependence, dependences, in_both_directions
from .paired import holm
from .sampling import Sampling
from .terms import Terms

_MUCH_MORE = 1.5


class Tester:
    """It remembers each regression, so that a graph which differs by an edge costs little."""

    def __init__(self, terms: Terms, sampling: Sampling) -> None:
        self._terms, self._sampling = terms, sampling
        self._tested: dict[Regression, Dependence] = {}

    def claims(
        self,
        statements: Sequence[Statement],
        name: Callable[[Variable], str],
        *,
        shows_progress: bool = False,
    ) -> list[Claim]:
        """The p-values of the independences are adjusted among themselves, by Holm's method."""
        wanted: dict[tuple[Sampling, Variable, tuple[Variable, ...]], list[Variable]] = defaultdict(
            list
        )
        for regression in dict.fromkeys(r for each in statements for r in each.regressions):
            if regression not in self._tested:
                source, target, given = regression
                sampling = self._sampling.for_ends(self._terms[source], self._terms[target])
                wanted[sampling, target, given].append(source)
        tasks = progress(wanted.items(), "tests") if shows_progress else wanted.items()
        for (sampling, target, given), sources in tasks:
            found = dependences(self._terms, sampling, target, given, sources)
            self._tested |= {Regression(s, target, given): found[s] for s in sources}
        results = list(map(self._deciding, statements))
        p_values = np.array([p for _, _, p in results], dtype=float)
        p_values[[each.mark is not None for each in statements]] = np.nan
        adjusted = holm(p_values).tolist()
        return [
            _claim(s, *own, p, name)
            for s, own, p in zip(statements, results, adjusted, strict=True)
        ]

    def _deciding(self, statement: Statement) -> tuple[Regression | None, Dependence, float]:
        """Return the regression that decides a statement, its result, and the p-value of all."""
        if not statement.regressions:
            return None, Dependence(0), math.nan
        results = {regression: self._tested[regression] for regression in statement.regressions}
        tested = [each for each in results if not math.isnan(results[each].p_value)]
        if not tested:
            fullest = max(results, key=lambda each: results[each].rows)
            return fullest, results[fullest], math.nan
        tested.sort(key=lambda each: _evidence(results[each]))
        deciding = tested[-1 if statement.needs_all else 0]
        result = results[deciding]
        if statement.needs_all or len(tested) == 1:
            return deciding, result, result.p_value
        if tested[0].given != tested[1].given:
            return deciding, result, min(2 * result.p_value, 1.0)
        joint = in_both_directions([results[each] for each in tested])
        shown = _more_telling({each: results[each] for each in tested})
        return shown, results[shown], joint.p_value


def _more_telling(results: dict[Regression, Dependence]) -> Regression:
    """Choose the direction whose strength is shown.

    With skewed noise, a straight effect looks a little curved the wrong way round. So a curve in
    one direction alone counts only if it explains much more.
    """
    (weaker, low), (stronger, high) = sorted(
        ((each, abs(own.curved_strength or own.strength)) for each, own in results.items()),
        key=lambda each: round(each[1], 9),
    )
    is_straight = results[weaker].curved_strength is None and high**2 < _MUCH_MORE * low**2
    return weaker if is_straight else stronger


def _evidence(result: Dependence) -> tuple[float, float, float]:
    """Sort the smallest p-value first. A difference of rounding does not decide."""
    return float(f"{result.p_value:.8g}"), result.flexible_p or 0, -abs(result.strength)


def _claim(
    statement: Statement,
    regression: Regression | None,
    result: Dependence,
    p_value: float,
    adjusted: float,
    name: Callable[[Variable], str],
) -> Claim:
    if statement.mark and result.is_fixed:  # the data cannot show what such an edge does
        p_value = math.nan
    verdict, ends = _verdict(statement, p_value, adjusted), (statement.source, statement.target)
    strength, is_curved = result.strength, False
    is_dependent = verdict in ("contradicted", "supported")
    if regression and result.curved_strength is not None and is_dependent:
        strength, is_curved = result.curved_strength, True
        if statement.mark is None:  # a curve is a function of its source
            ends = regression.source, regression.target
    given = tuple(map(name, regression.given if regression else ()))
    figures = result.rows, float(strength), float(p_value), adjusted
    return Claim(name(ends[0]), name(ends[1]), statement.mark, given, *figures, verdict, is_curved)


def _verdict(statement: Statement, p_value: float, adjusted: float) -> Verdict:
    if math.isnan(p_value):
        return "untested"
    if statement.mark:
        return "supported" if p_value <= SIGNIFICANCE else "unsupported"
    return "contradicted" if adjusted <= SIGNIFICANCE else "consistent"
