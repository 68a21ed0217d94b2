"""Whether exposed and unexposed rows are alike enough in their covariates to be compared."""

from collections.abc import Sequence

import numpy as np

from .._base.lazy import special
from .._base.types import Flags, Floats
from .._graph.structure import Variable
from .design import Design
from .terms import Terms, orthonormal

# A row has no counterpart when its odds of exposure are this many times above or below the usual.
_FAR_ODDS = 20
_NEWTON_STEPS = 30


def share_without_overlap(
    terms: Terms,
    design: Design,
    given: Sequence[Variable],
    is_exposed: Flags,
    is_compared: Flags,
    residuals: Floats,
) -> float:
    """Return the share of the compared rows that have next to no counterpart on the other side.

    It is 1 only when the covariates tell the exposed rows from the others. `residuals` are what
    the design leaves of the exposure.
    """
    rows, within = design.rows & is_compared, is_compared[design.rows]
    exposed = is_exposed[rows].astype(float)
    if not given or not 0 < exposed.mean() < 1:
        return 0.0
    # The design's fit brings in its curves and cells, and the lines let a sharp rule show as one.
    lines = [terms[each].plain[:, rows] for each in given]
    predictors = orthonormal(
        np.vstack([np.ones(len(exposed)), exposed - residuals[within], *lines])
    )
    log_odds = _logistic(predictors, exposed)
    # A sharp rule that is not straight leaves a few rows at its edge on the wrong side.
    fewer = min(exposed.sum(), len(exposed) - exposed.sum())
    if ((log_odds > 0) != exposed).sum() <= min(0.01 * len(exposed), 0.05 * fewer):
        return 1.0
    usual = np.log(exposed.mean() / (1 - exposed.mean()))
    return min(float(np.mean(np.abs(log_odds - usual) > np.log(_FAR_ODDS))), 0.99)


def _logistic(predictors: Floats, outcome: Floats) -> Floats:
    """Return the fitted log odds. They grow without bound where the two sides are separated."""

    def loss(log_odds: Floats) -> float:
        return float(np.logaddexp(0, log_odds * (1 - 2 * outcome)).sum())

    log_odds = np.zeros(len(outcome))
    for _ in range(_NEWTON_STEPS):
        chance = special.expit(log_odds)
        curvature = (predictors * (chance * (1 - chance))) @ predictors.T
        step = np.linalg.lstsq(curvature, predictors @ (outcome - chance))[0] @ predictors
        better = min((log_odds + size * step for size in (1, 0.25, 0.05)), key=loss)
        if loss(better) > loss(log_odds) - 1e-3:
            break
        log_odds = better
    return log_odds
