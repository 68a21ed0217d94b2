"""The curve that cytoscape draws for given control points, so that it can be checked and copied.

It leaves each box on the line towards the nearest control point, and is a chain of quadratic
Béziers joined midway between control points. Points are complex numbers.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from .._base.types import Array


def leave(centre: complex, size: complex, towards: Any) -> Any:
    """Where the line from a box's centre to a point, or to each of many, crosses its outline."""
    way = towards - centre
    x, y = abs(way.real) / size.real, abs(way.imag) / size.imag
    reach = x + y + abs(x - y)  # twice the larger, for numbers and arrays alike
    return centre + way / (reach + 1e-9)


def pieces(start: complex, controls: Sequence[complex], end: complex) -> list[tuple[complex, ...]]:
    """The start, control and end point of each Bézier."""
    controls = controls or [(start + end) / 2]
    joints = [start, *((a + b) / 2 for a, b in pairwise(controls)), end]
    return list(zip(joints, controls, joints[1:], strict=False))


def ends(
    centres: tuple[complex, complex], sizes: tuple[complex, complex], controls: Sequence[complex]
) -> tuple[complex, complex]:
    first, last = (controls[0], controls[-1]) if controls else centres[::-1]
    return complex(leave(centres[0], sizes[0], first)), complex(leave(centres[1], sizes[1], last))


def trace(start: complex, controls: Sequence[complex], end: complex, step: float) -> Array:
    """Points along the curve, no more than about `step` apart."""
    if not controls:
        count = min(int(abs(end - start) / step), 4000) + 1
        return start + (end - start) / count * np.arange(count + 1)
    a, c, b = np.array(pieces(start, controls, end)).T
    counts = (2 * np.maximum(abs(c - a), abs(b - c)) / step).astype(int)
    counts = np.minimum(counts, 4000) + 2
    piece = np.repeat(np.arange(len(counts)), counts)
    t = (np.arange(len(piece)) - (counts.cumsum() - counts)[piece]) / (counts - 1)[piece]
    points: Array = (1 - t) ** 2 * a[piece] + 2 * t * (1 - t) * c[piece] + t**2 * b[piece]
    return points


def loop(centre: complex, size: complex, lane: int) -> list[complex]:
    """The control points of a self-loop, on the right of its node."""
    reach = complex(size.real / 2 + 28 + 12 * lane, 20 + 8 * lane)
    return [centre + reach.conjugate(), centre + reach]
