"""How flexibly a regression has to follow each number, as told by what is left in its residuals.

A number has a short curve, or else a long spline. One that no curve can follow, such as a code or
an age with a step at 65, gets a mean for each value, or for each narrow range of values. The tests
here only decide what goes into a regression, so they need not be robust.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from .._base.lazy import special
from .._base.types import Flags, Floats, Ints
from .._graph.structure import Variable
from .design import LEAST_SPARE, MANY_MEANS, Design, Flexibility, sums_by
from .sampling import Sampling
from .terms import TINY, Regressor, Terms

# The p-value at which a curve is taken to miss some means. With few rows it is up to the second.
_STRICT, _LENIENT, _FEW_ROWS = 0.001, 0.05, 400
# With this many rows, a bend that is too slight to be seen is also too slight to bias a test.
MANY_ROWS = 2500
# The p-value at which a short curve is taken to miss a bend.
_MISSES_BEND = 0.005
_NEARLY_ALL = 0.95


def least_flexibility(terms: Terms, given: Sequence[Variable], rows: Flags) -> Flexibility:
    """A number starts with a short curve only if it is ordinary, and there are many rows."""
    has_many = rows.sum() >= MANY_ROWS
    return Flexibility(
        frozenset(
            each
            for each in given
            if not has_many or terms[each].has_shared_values or terms[each].has_long_tail
        )
    )


def fitted_design(
    terms: Terms,
    sampling: Sampling,
    given: Sequence[Variable],
    ends: Sequence[Variable],
    design_on: Callable[[Flags, Flexibility], Design] | None = None,
) -> Design | None:
    """Return a design that misses no codes or steps in the ends, if there are enough rows.

    `design_on` makes one from the rows and a flexibility, in place of `Design.of`.
    """
    design_on = design_on or partial(Design.of, terms, given, changes_in=sampling.changes_in)
    rows, flexibility = terms.complete([*ends, *given]), Flexibility(frozenset(given))
    while rows.sum() > LEAST_SPARE:
        design = design_on(rows, flexibility)
        left = design.residuals(*(terms[end].plain for end in ends))
        needed = needed_flexibility(terms, sampling, design, given, flexibility, left)
        if needed == flexibility:
            return design
        flexibility = needed
    return None


def needed_flexibility(
    terms: Terms,
    sampling: Sampling,
    design: Design,
    given: Sequence[Variable],
    used: Flexibility,
    residuals: Floats,
) -> Flexibility:
    """Say what the residuals call for, of a design that was made with `used`."""
    splines, means = set(used.splines), set(used.means)
    for variable in given:
        if (number := terms[variable]).is_discrete or variable in means:
            continue
        if variable not in splines:
            if _misses_bend(number, design, residuals).any():
                splines.add(variable)
        elif misses_means(number, sampling, design, residuals).any():
            means.add(variable)
    return Flexibility(frozenset(splines), frozenset(means))


def _misses_bend(number: Regressor, design: Design, residuals: Floats) -> Flags:
    ranges = design.on_rows(number.wide_ranges)
    variances = (np.vecdot(residuals, residuals) / design.spare).clip(min=TINY)
    p_values = special.chdtrc(
        ranges.max() - len(number.short), _between(residuals, ranges) / variances
    )
    return np.asarray(p_values < _MISSES_BEND)


def misses_means(number: Regressor, sampling: Sampling, design: Design, residuals: Floats) -> Flags:
    """Tell for each row of the residuals whether its mean differs by the number's values."""
    codes = design.on_rows(number.codes)
    if sampling.originals is not None:
        # Copies of a row are alike whatever the number does, so only one counts for each value.
        both = design.on_rows(sampling.originals) * (codes.max() + 1) + codes
        kept = np.unique(both, return_index=True)[1]
        spare = design.spare - len(codes) + len(kept)
        return p_of_means(residuals[:, kept], codes[kept], spare, len(number.short)) < _STRICT
    if not number.has_shared_values:
        return p_of_means(residuals, codes, design.spare, len(number.short)) < _STRICT
    # Few rows may hide a miss that matters. Many values cost too much to be fitted on a suspicion.
    level = min(max(_LENIENT * (_FEW_ROWS / len(codes)) ** 2, _STRICT), _LENIENT)
    level = _STRICT if number.count > MANY_MEANS else level
    # The design has already fitted so many of the means' degrees of freedom.
    in_basis, counts = sums_by(codes, design.basis), np.bincount(codes)
    in_cells = (np.count_nonzero(counts) - 1) * (len(design.sizes) - 1) / len(codes)
    fitted = float((in_basis**2 / counts.clip(min=1)).sum()) + in_cells
    is_missed = p_of_means(residuals, codes, design.spare, fitted) < level
    if number.count > MANY_MEANS:
        is_missed &= _p_of_likeness(residuals, codes) < level
    if sampling.is_independent:
        return is_missed | (_p_of_step(design, residuals, codes, in_basis) < level)
    if sampling.clusters is not None:
        # Rows of one cluster share their values anyway, so each cluster counts once for a value.
        both = design.on_rows(sampling.clusters) * len(counts) + codes
        cells = np.unique(both, return_inverse=True)[1]
        if (spare := int(cells.max()) - len(design.basis)) > number.count + 2 * LEAST_SPARE:
            means = (sums_by(cells, residuals) / np.bincount(cells))[:, cells]
            return p_of_means(means, codes, spare, fitted) < level
    # Each value may be that of one person. Its mean must then leave something of every end.
    squares = np.vecdot(residuals, residuals)
    return np.asarray(is_missed & (_between(residuals, codes) <= _NEARLY_ALL * squares).all())


def p_of_means(residuals: Floats, codes: Ints, spare: int, fitted: float = 0) -> Floats:
    """Test whether the residuals' means differ by code, after `fitted` terms of those codes."""
    freedom = np.count_nonzero(np.bincount(codes)) - 1 - fitted
    if freedom < 0.5 or (rest := spare - freedom) < 2 * LEAST_SPARE:
        return np.ones(len(residuals))
    between = _between(residuals, codes)
    within = (np.vecdot(residuals, residuals) - between).clip(min=TINY * len(codes))
    return np.asarray(special.fdtrc(freedom, rest, (between / freedom) / (within / rest)))


def _between(residuals: Floats, codes: Ints) -> Floats:
    """Return the sum of squares that a mean for each code would explain."""
    return np.asarray(sums_by(codes, residuals) ** 2 @ (1 / np.bincount(codes).clip(min=1)))


def _p_of_likeness(residuals: Floats, codes: Ints) -> Floats:
    """Test whether rows of one code are alike, from the products of different rows alone.

    Rare values in a tail often have more noise, which a test of means takes for a difference.
    """
    sums, squares, fourths = (sums_by(codes, residuals**power) for power in (1, 2, 4))
    weights = 1 / np.bincount(codes).clip(min=1)
    variances = 2 * (squares**2 - fourths) @ weights**2
    return np.asarray(
        special.ndtr((squares - sums**2) @ weights / np.sqrt(variances.clip(min=TINY)))
    )


def _p_of_step(design: Design, residuals: Floats, codes: Ints, in_basis: Floats) -> Floats:
    """Test a step after each code in turn, and adjust the least p-value by Bonferroni's method."""
    below = np.bincount(codes).cumsum()
    if design.spare - len(below) < 2 * LEAST_SPARE:
        return np.ones(len(residuals))
    # This is the squared length of what the intercept and the basis leave of each step.
    left = below * (1 - below / len(codes)) - (in_basis.cumsum(axis=1) ** 2).sum(axis=0)
    explained = sums_by(codes, residuals).cumsum(axis=1) ** 2 / left.clip(min=0.1)
    variances = (np.vecdot(residuals, residuals) / design.spare).clip(min=TINY)
    return np.asarray(len(below) * special.chdtrc(1, explained.max(axis=1) / variances))
