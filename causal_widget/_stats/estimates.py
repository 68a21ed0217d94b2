"""The total effect of an exposure, after a flexible regression on the covariates."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from .._base.messages import Message, listing, quote
from .._graph.structure import Variable
from .._scores.fits import Estimate
from .design import LEAST_SPARE
from .independence import dependences
from .lack_of_fit import fitted_design
from .margins import FEW_TELLING_ROWS, Margin, margin_of
from .overlap import share_without_overlap
from .sampling import Sampling
from .terms import TINY, Terms

# A note says so when these shares of the rows are dropped, or have no counterpart.
_MANY_DROPPED, _HARDLY_OVERLAP = 0.1, 0.4
# An effect is far from straight when the line has less than this share of what a curve explains.
_STRAIGHT = 0.7


def contrasts(terms: Terms, exposure: Variable) -> list[str]:
    """Name what is estimated: one more unit of a number, or each category against the first."""
    baseline, *others = terms.table.column(exposure.column).levels or [""]
    return [f"{level} − {baseline}" for level in others] or ["+1"]


def estimates(
    terms: Terms,
    sampling: Sampling,
    exposure: Variable,
    outcome: Variable,
    given: Sequence[Variable],
) -> list[Estimate]:
    """Return one for each of the contrasts. The caller names the given nodes."""
    names, own = contrasts(terms, exposure), terms[exposure]
    sampling = sampling.for_ends(own, terms[outcome])
    design = fitted_design(terms, sampling, given, (exposure, outcome))
    rows = terms.complete([exposure, outcome, *given])
    count = int(rows.sum())
    if design is None or design.spare - len(names) < LEAST_SPARE:
        return [
            Estimate.lacking(Message("check.too_few_for_effect"), name, count) for name in names
        ]
    notes = _dropped(terms, [exposure, outcome, *given], count)
    if levels := terms.table.column(outcome.column).levels:
        notes.append(
            Message("check.probability", name=quote(outcome.column), level=quote(levels[1]))
        )
    if own.is_number:
        treated = own.values[None]
        notes += _shape(terms, sampling, exposure, outcome, tuple(given))
    else:
        treated = np.asarray(own.values == np.arange(1, len(names) + 1)[:, None], dtype=float)
    is_0_or_1 = own.is_number and bool(np.isin(own.values[rows], (0, 1)).all())
    left = design.residuals(treated)
    found = []
    for i, name in enumerate(names):
        compared = rows if own.is_number else np.isin(own.values, (0, i + 1))
        apart = 0.0
        if (own.count == 2 or not own.is_number) and not sampling.wanders:
            is_exposed = treated[i] == np.nanmax(treated[i])
            apart = share_without_overlap(terms, design, given, is_exposed, compared, left[i])
        others = design.with_terms(np.delete(left, i, axis=0))
        (x,) = others.residuals(treated[i : i + 1])
        if apart == 1:
            found.append(Estimate.lacking(Message("check.no_overlap"), name, count))
        elif x @ x <= TINY * count * treated[i, rows].var() or not treated[i, rows].var():
            found.append(Estimate.lacking(Message("check.exposure_determined"), name, count))
        else:
            (y,) = others.residuals(terms[outcome].values[None])
            spread = float(x @ x)
            value, whole = (
                float(x @ y) / spread,
                others.with_terms(x[None] * math.sqrt(count / spread)),
            )
            margin = margin_of(whole, sampling, x, y - value * x, whole.spare)
            remarks = [*notes, *_doubts(sampling, margin, apart, count)]
            interval = value, value - margin.size, value + margin.size
            found.append(Estimate((), *interval, name, count, tuple(remarks), is_0_or_1))
    return found


def _doubts(sampling: Sampling, margin: Margin, apart: float, count: int) -> Iterator[str]:
    if apart > _HARDLY_OVERLAP:
        yield Message("check.little_overlap", share=apart)
    if margin.telling_rows < FEW_TELLING_ROWS:
        yield Message("check.few_telling", count=round(margin.telling_rows))
    if sampling.note and sampling.wanders:
        yield sampling.note
    elif sampling.finding:
        worth = int(float(f"{count / margin.widening**2:.2g}"))
        yield Message("rows.worth_here", what=sampling.finding, worth=min(max(worth, 2), count))


def _dropped(terms: Terms, variables: Sequence[Variable], count: int) -> list[str]:
    if count >= (1 - _MANY_DROPPED) * terms.rows:
        return []
    blanks = {each.column: len(terms[each].missing) for each in variables}
    most = max(blanks.values())
    names = sorted((name for name in blanks if 2 * blanks[name] >= most), key=blanks.__getitem__)
    return [Message("check.dropped", count=count, rows=terms.rows, names=listing(names[::-1], 3))]


def _shape(
    terms: Terms,
    sampling: Sampling,
    exposure: Variable,
    outcome: Variable,
    given: tuple[Variable, ...],
) -> list[str]:
    """Say so if one slope is a poor summary of what the exposure does."""
    own, name = terms[exposure], quote(exposure.column)
    found = dependences(terms, sampling, outcome, given, [exposure], with_products=False)[exposure]
    curved = found.curved_strength
    if curved is None or not found.p_value < 0.05 or found.strength**2 > _STRAIGHT * curved**2:
        return []
    is_whole = bool(np.all(np.nan_to_num(own.values) % 1 == 0))
    if is_whole and (own.is_discrete or found.has_codes):
        return [Message("check.like_codes", name=name)]
    return [Message("check.not_straight", name=name)]
