"""Moving nodes within a rectangle until the straight lines between them are easy to follow.

This is simulated annealing on a drawing's faults. Several drawings are worked on together, and in
each a node tries many spots at once, so that NumPy does the work. Nodes stand in rows, and so
still read as layers.
"""

from collections.abc import Sequence

import numpy as np

from .._base.types import Array
from .faults import ROW_GAP, Faults
from .layers import Link

_SPOTS = 32
# A graph of at least so many nodes that is nearly a forest gets a short try first.
_FOREST_NODES, _FOREST_LINKS_PER_NODE, _SHORT = 14, 1.15, 6
# In crossings: how much worse a spot may be, and still have a fair chance.
_FIRST_HEAT, _LAST_HEAT = 1.5, 0.04


def untangled(
    starts: Sequence[Array], sizes: Array, links: Sequence[Link], room: complex
) -> tuple[Array, int]:
    """The centres of the best drawing that any of the starts leads to, and its crossings."""
    count = len(sizes)
    if count >= _FOREST_NODES and len(links) <= _FOREST_LINKS_PER_NODE * count:
        centres, crossings = _annealed(starts, sizes, links, room, _SHORT)
        if crossings <= 1:
            return centres, crossings
    # Few nodes settle soon, and many cannot be waited for.
    sweeps = max(8, min(int(0.8 * count), 22, 900 // count))
    return _annealed(starts, sizes, links, room, sweeps)


def _annealed(
    starts: Sequence[Array], sizes: Array, links: Sequence[Link], room: complex, sweeps: int
) -> tuple[Array, int]:
    count, rng = len(sizes), np.random.default_rng(0)
    height = float(np.median(sizes.imag))
    last_row = max(1, int((room.imag - height) / (height + ROW_GAP)))
    pitch = max(height + ROW_GAP, (room.imag - height) // last_row)
    faults, half = Faults(sizes, links, pitch), sizes.real[:, None] / 2

    drawings = np.array(starts).T
    limit = np.maximum(room.real / 2 - half, 0)
    x = (2 * _spanning(drawings.real) - 1) * limit
    y = pitch * np.rint(_spanning(drawings.imag) * last_row)
    x, y = np.rint(x).astype(np.float32), y.astype(np.float32)

    heats = np.geomspace(_FIRST_HEAT * max(1, len(links) / count / 1.5), _LAST_HEAT, sweeps)
    heats[-1] = 0
    reach, every = np.geomspace(10, 0.4 * abs(room), _SPOTS), np.arange(len(starts))
    for sweep, heat in enumerate(heats):
        steps = rng.standard_normal((2, count, len(starts), _SPOTS)) * reach
        steps[..., 0] = 0
        spot_x = np.rint(np.clip(x[..., None] + steps[0], -limit[..., None], limit[..., None]))
        spot_y = pitch * np.clip(np.rint((y[..., None] + steps[1]) / pitch), 0, last_row)
        # The least of cost less Gumbel noise is a draw from the Boltzmann distribution.
        noise = heat * rng.gumbel(size=spot_x.shape)
        tried_x, tried_y = x.repeat(_SPOTS, axis=1), y.repeat(_SPOTS, axis=1)
        for node in rng.permutation(count).tolist():
            tried_x[node], tried_y[node] = spot_x[node].ravel(), spot_y[node].ravel()
            costs = faults.of(node, tried_x, tried_y).reshape(-1, _SPOTS)
            chosen = (costs - noise[node]).argmin(axis=1)
            x[node], y[node] = spot_x[node, every, chosen], spot_y[node, every, chosen]
            tried_x[node], tried_y[node] = x[node].repeat(_SPOTS), y[node].repeat(_SPOTS)
        if sweep == 2 * sweeps // 3:  # the worse half gives its turns to the better
            better = faults.total(x, y).argsort(kind="stable")[every // 2]
            x, y = x[:, better], y[:, better]
    best = faults.total(x, y).argmin()
    centres = (x[:, best] + 1j * y[:, best]).astype(complex)
    return centres, faults.crossings(centres)


def _spanning(values: Array) -> Array:
    """Each column stretched to run from 0 to 1."""
    span = np.ptp(values, axis=0)
    return np.where(span > 0, (values - values.min(axis=0)) / np.maximum(span, 1), 0.5)
