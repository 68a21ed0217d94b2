"""The same curve with fewer control points, and so without its small wiggles."""

from collections.abc import Sequence

import numpy as np

from . import curves

_SAMPLES = 32
_TOLERANCE = 7


def smoothed(start: complex, controls: Sequence[complex], end: complex) -> tuple[complex, ...]:
    """The fewest control points that stay near the curve and leave both ends in its directions."""
    if len(controls) <= 2:
        return tuple(controls)
    points = curves.trace(start, controls, end, 5)
    run = np.append(0, np.cumsum(abs(np.diff(points))))
    leaving, arriving = controls[0] - start, controls[-1] - end
    for count in range(2, min(len(controls), 5)):
        weights = curves.basis(count, _SAMPLES).astype(float)
        fixed = start * weights[:2].sum(axis=0) + end * weights[-2:].sum(axis=0)
        # The outer control points slide along their lines, and the inner ones are free.
        free = np.vstack(
            [leaving * weights[1], arriving * weights[-2], weights[2:-2], 1j * weights[2:-2]]
        )
        solver = np.linalg.solve((free @ free.conj().T).real, free)
        target = np.interp(np.linspace(0, run[-1], _SAMPLES), run, points)
        for _ in range(3):
            amounts = (solver @ (target - fixed).conj()).real
            fitted = fixed + amounts @ free
            target = points[abs(fitted[:, None] - points).argmin(axis=1)]
        outer = amounts[:2] * [leaving, arriving]
        if (
            abs(fitted - target).max() < _TOLERANCE
            and (amounts[:2] > 0).all()
            and abs(outer).min() > 10
        ):
            inner = amounts[2:count] + 1j * amounts[count:]
            return tuple(np.rint([start + outer[0], *inner, end + outer[1]]).tolist())
    return tuple(controls)
