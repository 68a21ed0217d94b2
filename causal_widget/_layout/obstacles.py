"""A raster of the node boxes, to test curves against quickly."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._base.types import Array, Flags
from . import curves

MARGIN = 8
_TOUCHING = 4
_CELL = 4.0
_MOST_CELLS_ACROSS = 2000
_PADDING = 300
_SHARED = -1  # in the margins of two boxes


class Obstacles:
    def __init__(self, centres: Array, sizes: Array) -> None:
        self.centres, self.sizes = centres, sizes
        low, high = centres - sizes / 2, centres + sizes / 2
        corner = complex(low.real.min(), low.imag.min())
        filled = complex(high.real.max(), high.imag.max()) - corner
        self.origin, extent = corner - _PADDING * (1 + 1j), filled + 2 * _PADDING * (1 + 1j)
        self.cell = max(_CELL, max(extent.real, extent.imag) / _MOST_CELLS_ACROSS)
        self.shape = int(extent.real / self.cell) + 2, int(extent.imag / self.cell) + 2

        owner, margin = np.zeros(self.shape, dtype=np.int16), MARGIN * (1 + 1j)
        starts, stops = ((p - self.origin) / self.cell for p in (low - margin, high + margin))
        for node, (a, b) in enumerate(zip(starts.tolist(), stops.tolist(), strict=True), 1):
            area = owner[round(a.real) : round(b.real), round(a.imag) : round(b.imag)]
            area[:] = np.where(area == 0, node, _SHARED)
        self.owner = owner.ravel()
        self._last_trace: dict[tuple[complex, ...], Array] = {}

    def cells(self, x: Array, y: Array) -> Array:
        """A point somewhat beyond the raster gets another cell of the padding."""
        rows, scale = self.shape[1], 1 / self.cell
        cells: Array = ((x - self.origin.real) * scale).astype(np.int32)
        cells *= rows
        cells += ((y - self.origin.imag) * scale).astype(np.int32)
        return np.minimum(
            np.maximum(cells, rows + 1, out=cells), len(self.owner) - rows - 2, out=cells
        )

    def blocked(self, a: Any, b: Any, cells: Array) -> Flags:
        """Which cells belong to a box other than those of nodes a and b."""
        owner = self.owner.take(cells)
        blocked: Flags = (owner != 0) & (owner != a + 1) & (owner != b + 1)
        return blocked

    def ends(self, a: int, b: int, controls: Sequence[complex]) -> tuple[complex, complex]:
        """Where the curve leaves node a and reaches node b."""
        centres = complex(self.centres[a]), complex(self.centres[b])
        return curves.ends(centres, (complex(self.sizes[a]), complex(self.sizes[b])), controls)

    def trace(self, a: int, b: int, controls: Sequence[complex]) -> Array:
        """Points along the curve from node a to node b."""
        # A curve is mostly checked and then drawn, one right after the other.
        if (key := (a, b, *controls)) not in self._last_trace:
            start, end = self.ends(a, b, controls)
            self._last_trace = {key: curves.trace(start, controls, end, self.cell)}
        return self._last_trace[key]

    def is_clear(self, a: int, b: int, points: Array) -> bool:
        return not self.blocked(a, b, self.cells(points.real, points.imag)).any()

    def touches(self, a: int, b: int, points: Array) -> bool:
        """Whether the points come up to a box other than those of a and b. Margins do not count."""
        points = points[self.blocked(a, b, self.cells(points.real, points.imag))]
        if not len(points):
            return False
        apart, reach = points[:, None] - self.centres, self.sizes / 2 + _TOUCHING * (1 + 1j)
        near = (abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag)
        near[:, [a, b]] = False
        return bool(near.any())

    def in_sight(self, a: Any, b: Any, start: Array, end: Array) -> Flags:
        """For each segment, whether it keeps out of every box but those of a and b."""
        begin, way = (p.astype(np.complex64)[:, None] for p in (start, end - start))
        longest = min(abs(way).max(initial=0), 8000)
        samples = int(longest / (1.5 * self.cell)) + 2
        t = np.arange(samples, dtype=np.float32) / (samples - 1)
        cells = self.cells(begin.real + way.real * t, begin.imag + way.imag * t)
        return np.asarray(~self.blocked(a, b, cells).any(axis=1))
