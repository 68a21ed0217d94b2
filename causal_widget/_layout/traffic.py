"""The edges drawn so far, kept so that many ways to draw one more can be judged at once."""

from typing import Any

import numpy as np

from .._base.types import Array
from .obstacles import Obstacles

# Ends nearer than this share an arrowhead's room.
_PORT_GAP = 7.5
# The cosine beyond which edges on opposite sides of a node look like one line through it.
_OPPOSITE = -0.996
# An edge that stays near another for this many samples is running along it.
_STRETCH = 5


class Traffic:
    """A raster in which each edge sets a bit of its own, in a band three cells wide.

    A curve crosses an edge where that bit comes on, and runs along it while the bit stays on.
    When there are more edges than bits, they share them, and the counts are estimates.
    """

    def __init__(self, obstacles: Obstacles, dtype: type[np.unsignedinteger]) -> None:
        self.obstacles = obstacles
        self._bits = np.zeros(len(obstacles.owner), dtype=dtype)
        self._masks = dtype(1) << np.arange(8 * self._bits.itemsize, dtype=dtype)
        self._hidden: Any = dtype(0)
        rows = obstacles.shape[1]
        self._band = np.add.outer([-rows, 0, rows], [-1, 0, 1]).ravel()
        self._drawn: dict[int, tuple[int, int, Array]] = {}
        # For each node, where each edge leaves it, as seen from its centre.
        self._ports: list[dict[int, complex]] = [{} for _ in obstacles.centres]

    def add(self, edge: int, a: int, b: int, points: Array) -> None:
        """Draw an edge, in place of any that has this number."""
        if edge in self._drawn:
            self._remove(edge)
        # Where counts are rough anyway, every other point is enough to leave no gap in the band.
        marked = np.append(points[::2], points[-1]) if self._bits.itemsize == 1 else points
        cells = self.obstacles.cells(marked.real, marked.imag)[:, None] + self._band
        self._bits[cells] |= self._masks[edge % len(self._masks)]
        self._drawn[edge] = a, b, cells
        for node, end in ((a, points[0]), (b, points[-1])):
            self._ports[node][edge] = complex(end - self.obstacles.centres[node])

    def add_hidden(self, edge: int, a: int, b: int, points: Array) -> None:
        """An edge that may be shown later: no other should run along it, but any may cross it."""
        if edge < len(self._masks):
            self.add(edge, a, b, points)
            self._hidden |= self._masks[edge]

    def _remove(self, edge: int) -> None:
        a, b, cells = self._drawn.pop(edge)
        self._bits[cells] &= ~self._masks[edge % len(self._masks)]
        del self._ports[a][edge], self._ports[b][edge]

    def met(self, edge: int, cells: Array) -> tuple[Array, Array]:
        """For each row of cells: the other edges it crosses, and the samples that run along one."""
        bits = self._bits.take(cells)
        if edge in self._drawn:
            bits &= ~self._masks[edge % len(self._masks)]
        # Forgiving one sample keeps the ragged side of a band from counting again and again.
        entered = bits[:, 2:] & ~(bits[:, 1:-1] | bits[:, :-2] | self._hidden)
        along = bits[:, _STRETCH:] & bits[:, :-_STRETCH]
        return np.bitwise_count(entered).sum(axis=1), (along != 0).sum(axis=1)

    def confusion(self, edge: int, node: int, ports: Array) -> Array | float:
        """How much the edge would pass for another, if it left the node at each of the ports."""
        taken = np.array([port for other, port in self._ports[node].items() if other != edge])
        if not len(taken):
            return 0.0
        near = np.maximum(1 - abs(ports - taken[:, None]) / _PORT_GAP, 0)
        turn = ports * taken.conj()[:, None]
        return np.asarray((4 * near + (turn.real < _OPPOSITE * abs(turn))).sum(axis=0))
