"""Positions and rows that someone chose, scaled until the boxes have room.

Across and down are scaled apart, as dagitty does to fill its canvas, but only as far as it helps.
So whatever was left of or above something else stays so. Only on a page that would otherwise need
smaller names are single boxes nudged aside.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .._base.types import Array
from . import frames, layers
from .layers import Link
from .placement import apart

# Between two boxes: enough for an edge with both its marks, and enough to tell them apart.
_EASY_GAP, _LEAST_GAP = 30, 12
# How far a drawing is enlarged beyond what its closest boxes need, where there is room.
_ROOMY = 1.5
# Nodes this much closer than neighbours usually are would blow the drawing up, and are moved.
_COINCIDENT = 0.25
# The gaps that are worth moving single boxes for, and how far a box may move.
_NUDGED_GAPS, _LONGEST_NUDGE = (18, 12), 24
_MOST_NUDGED_NODES, _NUDGES = 80, 100
_LARGEST = 20_000
_STRETCHES = np.linspace(0, 1, 9)


# Edges within a row arch over their neighbours, so rows stand further apart than dot's layers.
_HEADROOM = 1.3


def is_clear(points: Array, sizes: Array) -> bool:
    """Whether the points will do as pixels."""
    way, reach = points[:, None] - points, (sizes[:, None] + sizes) / 2
    overlaps = (abs(way.real) < reach.real) & (abs(way.imag) < reach.imag)
    return bool(overlaps.sum() == len(points) and abs(points).max() < _LARGEST)


def spread(points: Array, sizes: Array, frame: complex, *, on_page: bool) -> Array:
    """The centres. On a page the boxes draw closer before the drawing outgrows the frame."""
    if len(points) < 2:
        return np.zeros_like(points)
    points, room = _normalised(points), frames.for_nodes(frame)
    pairs = _distinct_pairs(points)
    for gap in range(_EASY_GAP, _LEAST_GAP - 1, -3) if on_page else [_EASY_GAP]:
        centres = _scaled(points, sizes, pairs, room, gap)
        if frames.holds(room + 2 + 2j, frames.extent(centres, sizes)):
            break
        nudged = _nudged(centres, sizes, room, gap) if on_page and gap in _NUDGED_GAPS else None
        if nudged is not None:
            return nudged
    return apart(centres, sizes, _LEAST_GAP - 2)


def ease(points: Array, sizes: Array, frame: complex) -> float:
    """The result is at least 1 if the frame holds the boxes at an easy distance."""
    covered = frames.extent(spread(points, sizes, frame, on_page=False), sizes)
    return frames.times_held(frames.for_nodes(frame) + 2 + 2j, covered)


def _nudged(centres: Array, sizes: Array, room: complex, gap: float) -> Array | None:
    """The drawing squeezed into the room, if short moves can then part its boxes."""
    if len(centres) > _MOST_NUDGED_NODES or not frames.holds(room, frames.extent(0 * sizes, sizes)):
        return None
    half, limit = (np.stack([each.real, each.imag], -1) / 2 for each in (sizes, np.array(room)))
    middle = sum(frames.corners(centres, sizes)) / 2
    start = np.stack([(centres - middle).real, (centres - middle).imag], -1)
    start *= np.minimum(((limit - half) / np.maximum(abs(start), 1e-9)).min(axis=0), 1)
    at, needed = start, half[:, None] + half + gap
    for _ in range(_NUDGES):
        way = at[:, None] - at
        depth = np.maximum(needed - abs(way), 0)
        depth[np.diag_indices(len(at))] = 0
        if depth.min(axis=2).max() < 1:
            is_near = abs(at - start).max() <= _LONGEST_NUDGE
            return np.round(at[:, 0] + 1j * at[:, 1]) if is_near else None
        # Two boxes part along the axis on which they overlap least.
        pushes = np.sign(way) * depth * (depth <= depth[..., ::-1]) / 2
        at = np.clip(at + pushes.sum(axis=1), half - limit, limit - half)
    return None


def _normalised(points: Array) -> Array:
    points = points / (max(abs(points.real).max(), abs(points.imag).max()) or 1)
    points = points - complex(points.real.min(), points.imag.min())
    return np.asarray(points / (abs(points).max() or 1))


def _distinct_pairs(points: Array) -> tuple[Array, Array]:
    square = points.real / (points.real.max() or 1) + 1j * points.imag / (points.imag.max() or 1)
    distances = abs(square[:, None] - square)
    nearest = np.where(distances > 0, distances, 2).min(axis=1)
    first, second = np.nonzero(np.triu(distances > _COINCIDENT * np.median(nearest)))
    return first, second


def _scaled(
    points: Array, sizes: Array, pairs: tuple[Array, Array], room: complex, gap: float
) -> Array:
    """The least distorted drawing that the room holds, or else the one that exceeds it least."""
    first, second = pairs
    way, needed = points[first] - points[second], (sizes[first] + sizes[second]) / 2
    needed += gap * (1 + 1j)
    span = complex(points.real.max(), points.imag.max())
    # Centres have the room less one box, though never less than a sliver of it.
    free = complex(
        max(room.real - sizes.real.max(), 0.3 * room.real),
        max(room.imag - sizes.imag.max(), 0.3 * room.imag),
    )
    filling = free.real / free.imag * span.imag / span.real if span.real * span.imag else 1.0
    options = []
    for stretch in [*filling**_STRETCHES, *(filling * np.array([0.5, 0.7, 0.85, 1.2, 1.4, 2]))]:
        with np.errstate(divide="ignore", over="ignore"):
            parting = np.minimum(needed.real / abs(way.real) / stretch, needed.imag / abs(way.imag))
        shaped = points.real * stretch + 1j * points.imag
        least = min(parting.max(initial=0), _LARGEST / (abs(shaped).max() or 1))
        for scale in least * np.linspace(_ROOMY, 1, 6):
            excess = 1 / frames.times_held(room, frames.extent(shaped * scale, sizes))
            if excess <= 1:
                return np.asarray(np.round(shaped * scale))
        options.append((excess, shaped * least))
    return np.asarray(np.round(min(options, key=lambda option: option[0])[1]))


def in_tiers(sizes: Array, links: Sequence[Link], tiers: Sequence[Sequence[int]]) -> Array:
    """Centres with each tier in one row. dot orders the rows, and places the nodes of no tier."""
    count = len(sizes)
    head = list(range(count))
    for tier in tiers:
        for node in tier:
            head[node] = tier[0]
    across = [(a, b, firmness) for a, b, firmness in links if head[a] != head[b]]
    # The tiers' own order is the firmer, so an edge that runs against it gives way.
    claims = [(head[a], head[b], min(firmness, 1)) for a, b, firmness in across]
    claims += [(above[0], below[0], 2) for above, below in pairwise(tiers)]
    order = layers.ranking(count, claims)
    down = layers.downward(count, across, [order[head[node]] for node in range(count)])
    within = [(a, b, firmness) for a, b, firmness in links if head[a] == head[b] and a != b]
    chosen = [*down, *layers.downward(count, within)]
    centres = layers.dot(sizes, chosen, range(count), edges=False, rows=tiers).centres
    centres.imag *= _HEADROOM
    return centres
