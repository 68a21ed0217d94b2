"""The curves that an edge may choose from, each a row of control points."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .._base.types import Array

_NUDGES = 36


def _fan() -> tuple[Array, Array]:
    """Two control points each, along the edge + i·aside from it, and how far each arc bends."""
    sizes = (6, 13, 22, 34, 48, 64, 84, 110, 145, 190, 250)
    bends = [sign * size for size in sizes for sign in (1.0, -1.0)]
    rows = [(0.3, 0.7, d, d) for d in bends] + [(0.08, 0.92, d, d) for d in bends[2:]]
    rows += [(0.2, 0.6, d, d / 2) for d in bends[2:]] + [(0.4, 0.8, d / 2, d) for d in bends[2:]]
    rows += [(0.25, 0.75, d, -d) for d in bends[4:14]]
    table = np.array(rows)
    return table[:, :2] + 1j * table[:, 2:], abs(table[:, 2:]).max(axis=1)


_FAN, _BEND = _fan()
# Curves that cross over in the gap between two rows, as parts of the way across + i·down.
_STEPS = np.array([[a + 0.5j, b + 0.5j] for a in (0.0, 0.15, 0.3) for b in (1.0, 0.85, 0.7)])


def arcs(start: complex, end: complex, least_bend: float) -> Array:
    """A fan of curves between two points, which bend no farther than their length warrants."""
    way = end - start
    fan = _FAN[(least_bend < _BEND) & (40 + 0.6 * abs(way) > _BEND)]
    fan = way * fan.real + 1j * way / max(abs(way), 1e-9) * fan.imag
    if abs(way.real) > 2 * abs(way.imag) > 20:
        fan = np.vstack([fan, way.real * _STEPS.real + 1j * way.imag * _STEPS.imag])
    return np.asarray(np.rint(start + fan))


def nudged(controls: Sequence[complex], turn: int) -> Array:
    """The curve itself, then curves near it. Each turn gives others."""
    return np.asarray(np.rint(np.array(controls) + _nudges(len(controls), turn)))


@cache
def _nudges(count: int, turn: int) -> Array:
    """Smooth moves: none, then of either end, of the whole, or of one end against the other."""
    x, y = np.random.default_rng(turn).standard_normal((2, _NUDGES, 1))
    t = np.linspace(0, 1, count)
    shapes = np.tile([(1 - t) ** 3, t**3, np.ones(count), 1 - 2 * t], (_NUDGES // 4, 1))
    sizes = np.append(0, np.geomspace(4, 50, _NUDGES - 1))
    return np.asarray((x + 1j * y) * sizes[:, None] * shapes)
