"""Spreading the edges that leave a box side by side, in their order, so that none need cross."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .._base.types import Array
from . import curves
from .layers import Drawing, Link

_PORT_GAP = 9
# How far from the box a moved edge is held to its new direction.
_HOLD = 20


def fanned(drawing: Drawing, sizes: Array, links: Sequence[Link]) -> list[list[complex]]:
    """Control points for each link: its passes, and one more at an end that has to move."""
    centres = drawing.centres
    paths = [
        [complex(centres[a]), *passes.tolist(), complex(centres[b])]
        for (a, b, _), passes in zip(links, drawing.passes, strict=True)
    ]
    sides = defaultdict(list)
    for link, (a, b, _) in enumerate(links):
        sides[a, True].append((link, paths[link][1]))
        sides[b, False].append((link, paths[link][-2]))
    for (node, is_below), leaving in sides.items():
        if len(leaving) < 2:
            continue
        ways = np.array([point for _, point in leaving]) - centres[node]
        ports = curves.leave(0, sizes[node], ways if is_below else ways.conj())
        spread = _spread(ports, sizes[node] / 2)
        holds = spread * (1 + _HOLD / abs(spread))
        holds = np.rint(centres[node] + (holds if is_below else holds.conj())).tolist()
        for (link, _), hold, move in zip(leaving, holds, abs(spread - ports), strict=True):
            if move > 1.5:
                paths[link].insert(1 if is_below else -1, hold)
    return [path[1:-1] for path in paths]


def _spread(ports: Array, half: complex) -> Array:
    """Points on the lower half of a box's outline, moved along it until they are apart."""
    along = ports.real + np.sign(ports.real) * (half.imag - ports.imag)
    order, reach = along.argsort(kind="stable"), half.real + half.imag - _PORT_GAP / 2
    packed = min(_PORT_GAP, 2 * reach / (len(ports) - 1)) * np.arange(len(ports))
    free = along[order] - packed
    free = (np.maximum.accumulate(free) + np.minimum.accumulate(free[::-1])[::-1]) / 2
    along[order] = np.clip(free, -reach, reach - packed[-1]) + packed
    x = np.clip(along, -half.real, half.real)
    return np.asarray(x + 1j * (half.imag - abs(along - x)))
