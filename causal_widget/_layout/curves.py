"""The curve that cytoscape draws for given control points, so that it can be checked and copied.

It leaves each box on the line towards the nearest control point, and is a chain of quadratic
Béziers joined midway between control points. Points are complex numbers.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from .._base.types import Array


def leave(centre: Any, size: Any, towards: Any) -> Any:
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
    parts = []
    for a, c, b in pieces(start, controls, end):
        count = min(int(2 * max(abs(c - a), abs(b - c)) / step), 4000)
        parts.append(np.dot((a, c, b), _bezier(count // 4 * 4 + 5)))
    return np.concatenate(parts)


@lru_cache(128)
def _bezier(samples: int) -> Array:
    t = np.linspace(0, 1, samples)
    return np.array([(1 - t) ** 2, 2 * t * (1 - t), t**2], dtype=complex)


@lru_cache(512)
def basis(count: int, samples: int) -> Array:
    """The weights of the start, `count` control points and the end, at each sample of a curve."""
    unit = np.eye(count + 2)
    joints = np.vstack([unit[0], (unit[1:-2] + unit[2:-1]) / 2, unit[-1]])
    where = np.linspace(0, count, samples)
    piece = np.minimum(where.astype(int), count - 1)
    t = (where - piece)[:, None]
    rows = (1 - t) ** 2 * joints[piece] + 2 * t * (1 - t) * unit[piece + 1]
    return np.ascontiguousarray((rows + t**2 * joints[piece + 1]).T, dtype=np.float32)


def loop(centre: complex, size: complex, lane: int) -> list[complex]:
    """The control points of a self-loop, on the right of its node."""
    reach = complex(size.real / 2 + 28 + 12 * lane, 20 + 8 * lane)
    return [centre + reach.conjugate(), centre + reach]
