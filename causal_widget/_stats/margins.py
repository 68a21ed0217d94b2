"""The margin of a slope's 95% interval."""

import math
from typing import NamedTuple

import numpy as np

from .._base.lazy import special
from .._base.types import Floats
from .design import Design
from .sampling import Sampling

# With fewer rows that tell about a slope, their own residuals do not show how noisy they are.
FEW_TELLING_ROWS = 8


class Margin(NamedTuple):
    size: float
    # It is so many times what it would be for independent rows.
    widening: float
    # About so many rows decide the slope, as the exposed ones do when they are rare.
    telling_rows: float


def margin_of(
    design: Design, sampling: Sampling, x: Floats, errors: Floats, freedom: int
) -> Margin:
    """The variance is HC3 (MacKinnon and White 1985), and wider where rows depend on each other.

    The design has the slope's own term, and `x` is what its other terms leave of that.
    """
    spread, plain = float(x @ x), float(special.stdtrit(freedom, 0.975))
    error, telling = (
        float(np.linalg.norm(x * errors / design.kept_variance)),
        spread**2 / (x**4).sum(),
    )
    widened = plain
    if not sampling.is_independent and errors.any():
        standardised = (each[None] / np.sqrt(np.mean(each**2)) for each in (x, errors))
        (factor,), (own_freedom,) = sampling.widening(design, *standardised, is_estimate=True)
        widened = max(plain, float(special.stdtrit(own_freedom, 0.975)) * math.sqrt(factor))
    if telling < FEW_TELLING_ROWS:
        error = max(error, math.sqrt(spread * (errors @ errors) / freedom))
    return Margin(widened * error / spread, widened / plain, float(telling))
