"""Nodes moved within a rectangle until the straight lines between them are easy to follow.

Coordinates are arrays with a row for each node and a column for each drawing.

This is simulated annealing on a drawing's faults. Several drawings are worked on together, and in
each a node tries many spots at once, so that NumPy does the work. Nodes stand in rows, and so
still read as layers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.types import Array
from .layers import Link

ROW_GAP = 28
_SIDE_GAP = 22
# How far a line should keep from a box, and how much of it should show between its own two.
_CLEARANCE = 9
_SHORTEST = 34

# Costs, in crossings.
_OVERLAP = 4.0
_THROUGH_A_NODE = 0.6
_SHARP = 25_000  # over the squared length of the line
_IN_LINE = 0.4
_PER_PIXEL = 1 / 700
_SPREAD = 0.3
# For a link that is level, by its firmness. One that points up costs more with each row.
_NOT_DOWN = np.array([0, 0.4, 3.5], dtype=np.float32)


_SPOTS = 32
# A graph of at least so many nodes that is nearly a forest gets a short try first.
_FOREST_NODES, _FOREST_LINKS_PER_NODE, _SHORT = 14, 1.15, 6
# In crossings: how much worse a spot may be, and still have a fair chance.
_FIRST_HEAT, _LAST_HEAT = 1.5, 0.04


class _Around(NamedTuple):
    neighbours: Array
    # For each neighbour: 1 if it should be below and -1 if above, and the cost if it is not.
    below: Array
    firmness: Array
    # The ends of the links that do not touch the node.
    tails: Array
    heads: Array
    # Each link that shares an end with one of the node's: the shared end, and the two far ones.
    corners: Array
    # How far apart the centres are when the node's box touches each other one.
    touch_x: Array
    touch_y: Array


class Faults:
    def __init__(self, sizes: Array, links: Sequence[Link], pitch: float) -> None:
        self.pitch = pitch
        table = np.array(links, dtype=np.int64).reshape(-1, 3)
        self._ends = table[:, 0], table[:, 1]
        self._around = [_around(node, sizes, table) for node in range(len(sizes))]
        self._reach_x, self._reach_y = (
            (side / 2 + _CLEARANCE).astype(np.float32)[:, None] for side in (sizes.real, sizes.imag)
        )
        # Many short links would pull the nodes too close for the edges to pass between them.
        self._per_pixel = _PER_PIXEL / max(1, len(links) / len(sizes)) ** 2

    def total(self, x: Array, y: Array) -> Array:
        return np.asarray(sum(self.of(node, x, y) for node in range(len(x))))

    def crossings(self, centres: Array) -> int:
        """Count a drawing's crossings, and one more for each box that a line must go round."""
        tails, heads = self._ends
        lines = (centres[heads] - centres[tails])[:, None]
        seen = (centres - centres[tails, None]) * lines.conj()
        parted = seen.imag[:, tails] * seen.imag[:, heads] < -1
        reach = self._reach_x.T - _CLEARANCE / 2, self._reach_y.T - _CLEARANCE / 2
        met = _meets(lines.real, lines.imag, seen.real + 0.5, seen.imag, *reach)
        return int((parted & parted.T).sum()) // 2 + int(met.sum()) - len(tails)

    def of(self, node: int, x: Array, y: Array) -> Array:
        """The cost of all the faults that the node has a part in."""
        around = self._around[node]
        x, y = x - x[node], y - y[node]
        gap_x, gap_y = abs(x) - around.touch_x, abs(y) - around.touch_y
        gap = np.maximum(gap_x, gap_y * (_SIDE_GAP / (ROW_GAP - 2)))
        gap[node] = 1000
        overlap = (gap < _SIDE_GAP) * (_OVERLAP + (_SIDE_GAP - gap) * (_OVERLAP / 15))
        # A slight push from every near box spreads the nodes evenly.
        costs: Array = (overlap + _SPREAD * np.maximum(1 - gap / 70, 0) ** 2).sum(axis=0)

        tail_x, tail_y = x[around.tails], y[around.tails]
        line_x, line_y = x[around.heads] - tail_x, y[around.heads] - tail_y
        aside = line_y * tail_x - line_x * tail_y
        along = -(line_x * tail_x + line_y * tail_y)
        met = _meets(line_x, line_y, along, aside, self._reach_x[node], self._reach_y[node])
        costs += (met * _detour(line_x * line_x + line_y * line_y)).sum(axis=0)
        if not len(near := around.neighbours):
            return costs

        own_x, own_y = x[near], y[near]
        length = np.sqrt(own_x * own_x + own_y * own_y)
        short = np.maximum(_SHORTEST - np.maximum(gap_x[near], 1.3 * gap_y[near]), 0)
        costs += (self._per_pixel * length * (1 + length / 500) + short / 8).sum(axis=0)
        drop = own_y * around.below / self.pitch
        costs += ((drop < 0.5) * (1 - 0.7 * drop) * around.firmness).sum(axis=0)

        own_x, own_y = own_x[:, None], own_y[:, None]
        beside = own_x * y - own_y * x
        met = _meets(own_x, own_y, own_x * x + own_y * y, beside, self._reach_x, self._reach_y)
        # Two lines cross when each has the other's ends on opposite sides.
        crossed = beside[:, around.tails] * beside[:, around.heads] < 0
        crossed &= aside * (aside + line_x * own_y - line_y * own_x) < 0
        costs += (met.sum(axis=1, dtype=np.int8) * _detour(length * length)).sum(axis=0)
        costs += _count(crossed)

        at, one, other = around.corners
        ux, uy, vx, vy = x[one] - x[at], y[one] - y[at], x[other] - x[at], y[other] - y[at]
        cosine = (ux * vx + uy * vy) / np.sqrt((ux * ux + uy * uy) * (vx * vx + vy * vy) + 1)
        # From 21 degrees apart two edges begin to merge, and within 8 of opposite they line up.
        narrow = np.maximum(cosine - 0.93, 0).sum(axis=0) / 0.07
        costs += _IN_LINE * (narrow + _count(cosine < -0.99))
        return costs


def _count(flags: Array) -> Array:
    """How many are set in each drawing."""
    return np.asarray(flags.reshape(-1, flags.shape[-1]).sum(axis=0, dtype=np.int16))


def _detour(squared_length: Array) -> Array:
    """The cost of a box in a line's way. The shorter the line, the sharper its way round."""
    return np.asarray(_THROUGH_A_NODE + _SHARP / (squared_length + 10_000))


def _meets(x: Array, y: Array, along: Array, aside: Array, reach_x: Array, reach_y: Array) -> Array:
    """Whether lines meet boxes, whose centres lie so far along and aside, times the length."""
    near = abs(aside) < abs(x) * reach_y + abs(y) * reach_x
    return np.asarray(near & (along > 0) & (along < x * x + y * y))


def _around(node: int, sizes: Array, links: Array) -> _Around:
    touches = (links[:, :2] == node).any(axis=1)
    own, (tails, heads, _) = links[touches], links[~touches].T
    near = own[:, 0] + own[:, 1] - node
    via, link = np.nonzero((near[:, None] == tails) | (near[:, None] == heads))
    there = [near[via], np.full(len(via), node), tails[link] + heads[link] - near[via]]
    one, other = np.nonzero(near[:, None] < near)
    here = [np.full(len(one), node), near[one], near[other]]
    touch = ((sizes + sizes[node]) / 2)[:, None]
    return _Around(
        near,
        np.where(own[:, :1] == node, 1, -1).astype(np.float32),
        _NOT_DOWN[own[:, 2:]],
        tails,
        heads,
        np.hstack([there, here]),
        touch.real.astype(np.float32),
        touch.imag.astype(np.float32),
    )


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
