"""A raster of the node boxes and of the edges drawn so far, to test curves against quickly."""

from typing import Any

import numpy as np

from .._base.types import Array, Flags
from . import curves

MARGIN = 9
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

        # Outside lies what a view fitted to the nodes has no room for.
        spare = max(30.0, (0.6 * filled.imag - filled.real) / 2)
        x, y = (max(1, int((_PADDING - room) / self.cell)) for room in (spare, 10))
        outside = np.ones(self.shape, dtype=bool)
        outside[x:-x, y:-y] = False
        self.outside = outside.ravel()

        self._traffic = np.zeros(len(self.owner), dtype=bool)
        self._around = np.add.outer([-self.shape[1], 0, self.shape[1]], [-1, 0, 1]).ravel()

    def cells(self, x: Array, y: Array) -> Array:
        column = ((x - self.origin.real) / self.cell).astype(np.int32)
        row = ((y - self.origin.imag) / self.cell).astype(np.int32)
        for index, size in zip((column, row), self.shape, strict=True):
            np.minimum(np.maximum(index, 1, out=index), size - 2, out=index)
        cells: Array = column * self.shape[1] + row
        return cells

    def blocked(self, a: Any, b: Any, cells: Array) -> Flags:
        """Which cells belong to a box other than those of nodes a and b."""
        owner = self.owner.take(cells)
        blocked: Flags = (owner != 0) & (owner != a + 1) & (owner != b + 1)
        return blocked

    def trace(self, a: int, b: int, controls: list[complex]) -> Array:
        """Points along the curve from node a to node b."""
        centres = complex(self.centres[a]), complex(self.centres[b])
        start, end = curves.ends(
            centres, (complex(self.sizes[a]), complex(self.sizes[b])), controls
        )
        return curves.trace(start, controls, end, self.cell)

    def is_clear(self, a: int, b: int, points: Array) -> bool:
        return not self.blocked(a, b, self.cells(points.real, points.imag)).any()

    def occupy(self, points: Array) -> None:
        self._traffic[self.cells(points.real, points.imag)[:, None] + self._around] = True

    def overlap(self, cells: Array) -> Any:
        """Roughly the length that runs along other edges. A crossing is too short to count much."""
        busy = self._traffic.take(cells)
        along = busy[..., :-6] & busy[..., 3:-3] & busy[..., 6:]
        return self.cell * (along.sum(axis=-1) + 0.12 * busy.sum(axis=-1))

    def in_sight(self, a: Any, b: Any, start: Array, end: Array) -> Flags:
        """For each segment, whether it keeps out of every box but those of a and b."""
        begin, way = (p.astype(np.complex64)[:, None] for p in (start, end - start))
        longest = min(abs(way).max(initial=0), 8000)
        samples = int(longest / (1.5 * self.cell)) + 2
        t = np.arange(samples, dtype=np.float32) / (samples - 1)
        cells = self.cells(begin.real + way.real * t, begin.imag + way.imag * t)
        return np.asarray(~self.blocked(a, b, cells).any(axis=1))
