"""Where nodes go: Graphviz dot's layers, squeezed or untangled to fit the frame.

Points are complex numbers, x + iy, and a size is width + i·height.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._base.types import Array
from . import compaction, frames, layers
from .annealer import untangled
from .compaction import Slots, fanned
from .layers import GAP, Link

# The shape of one side of the panel.
FRAME = 440 + 460j

# Untangling takes time in proportion to nodes times edges.
_MOST_UNTANGLED_NODES, _MOST_UNTANGLED_LINKS = 80, 150
# How many drawings dot makes, each from another order of the nodes and links.
_STARTS = 4
# With this many links for each node, straight lines stand no chance against dot's curves.
_DENSE = 3.2
# A placement with this many times the other's crossings is not worth routing.
_HOPELESS = 1.6
# How many of its widest boxes a frame should hold side by side.
_ABREAST = 3


class Placement(NamedTuple):
    centres: Array
    # Control points that some edges should start from, by source and target.
    guides: Mapping[tuple[int, int], list[complex]]


def placements(
    sizes: Array, links: Sequence[Link], frame: complex, *, on_page: bool
) -> list[Placement]:
    """One placement, or two if only routing their edges can tell which has fewer crossings."""
    if len(sizes) < 2:
        return [Placement(np.zeros_like(sizes), {})]
    down = layers.downward(len(sizes), links)
    if len(sizes) <= _MOST_UNTANGLED_NODES and len(links) <= _MOST_UNTANGLED_LINKS:
        return _fitted(sizes, links, down, frame, on_page)
    centres = layers.dot(sizes, down, range(len(sizes)), edges=False).centres
    # Many edges need wider lanes between the nodes, or they merge into bundles.
    spread = np.clip((len(links) / 120) ** 0.4, 1, 1.8)
    return [Placement(np.round(_reshaped(centres, sizes, frame) * spread), {})]


def ease(sizes: Array, links: Sequence[Link], frame: complex) -> float:
    """The result is at least 1 if the frame is large enough for a calm placement."""
    abreast = (np.sort(sizes.real)[-_ABREAST:] + GAP / 2).sum()
    layered = layers.depth(len(sizes), links) * (np.median(sizes.imag) + GAP) - GAP
    held = frames.times_held(frames.for_nodes(frame), complex(abreast, layered))
    return min(held, float(frames.roominess(sizes, len(links), frame) ** 0.5))


def free_spot(wanted: complex, size: complex, centres: Array, sizes: Array) -> complex:
    """The nearest point to `wanted`, along a spiral, where a box keeps its distance."""
    for start in range(0, 100_000, 400):
        turn = np.arange(start, start + 400)
        spots = np.round(wanted + 22 * np.sqrt(turn) * np.exp(2.39996j * turn))
        apart, needed = spots[:, None] - centres, (sizes + size) / 2 + GAP * (1 + 1j)
        free = ((abs(apart.real) >= needed.real) | (abs(apart.imag) >= needed.imag)).all(axis=1)
        if free.any():
            break
    return complex(spots[free.argmax()])


def _fitted(
    sizes: Array, links: Sequence[Link], down: Sequence[Link], frame: complex, on_page: bool
) -> list[Placement]:
    """The best of several drawings by dot, squeezed or untangled."""
    rng, drawings, slots = np.random.default_rng(0), [], []
    for turn in range(_STARTS):
        mixed = [down[i] for i in rng.permutation(len(down))] if turn else down
        order = rng.permutation(len(sizes)).tolist() if turn else range(len(sizes))
        drawings.append(layers.dot(sizes, mixed, order, edges=True))
        slots.append(Slots(drawings[-1], sizes, mixed))
    room_for = frames.room_on_page if on_page else frames.room
    room = room_for(sizes, len(links), slots[0].least_extent().imag, frame)
    fitting = [s for s in slots if frames.holds(room.most, s.least_extent())]
    layered = min(fitting, key=Slots.crossings) if fitting and len(down) == len(links) else None
    if layered and len(links) >= _DENSE * len(sizes):
        return [_squeezed(layered, room)]
    starts = [compaction.packed(drawing.centres, sizes, links, room.wanted) for drawing in drawings]
    # An edge that closes a cycle cannot point down, so it is not asked to.
    backward = {(b, a) for a, b, _ in down}
    links = [(a, b, (firmness if (a, b) not in backward else 0)) for a, b, firmness in links]
    centres, crossings = untangled(starts, sizes, links, room.wanted)
    free = Placement(apart(centres, sizes), {})
    if not layered or not crossings or layered.crossings() > _HOPELESS * crossings:
        return [free]
    if crossings > _HOPELESS * layered.crossings() + 3:
        return [_squeezed(layered, room)]
    return [free, _squeezed(layered, room)]


def _squeezed(slots: Slots, room: frames.Room) -> Placement:
    least, (wanted, most) = slots.least_extent(), room
    width = min(max(1.15 * wanted.real, 1.2 * least.real), most.real)
    height = min(max(wanted.imag, 1.15 * least.imag), most.imag)
    drawing = slots.squeezed(complex(width, height))
    ways = zip(slots.links, fanned(drawing, slots.sizes, slots.links), strict=True)
    return Placement(drawing.centres, {link[:2]: way for link, way in ways})


def apart(centres: Array, sizes: Array, gap: float = 16) -> Array:
    """Move any box that the room could not hold to the nearest free spot."""
    centres = centres.copy()
    for node in range(1, len(centres)):
        way, needed = centres[:node] - centres[node], (sizes[:node] + sizes[node]) / 2
        if ((abs(way.real) < needed.real + gap) & (abs(way.imag) < needed.imag + gap)).any():
            others = np.arange(len(centres)) != node
            centres[node] = free_spot(centres[node], sizes[node], centres[others], sizes[others])
    return centres


def _reshaped(centres: Array, sizes: Array, frame: complex) -> Array:
    """The layers staggered or folded, if that makes them clearly larger on screen."""

    def zoom(shaped: Array) -> float:
        return frames.zoom(frames.extent(shaped, sizes), frame)

    scales = (0.8, 0.65, 0.5, 0.4, 0.3, 0.2, 0.12, 0.06)
    options = [compaction.staggered(centres, sizes, scale) for scale in scales]
    if frames.extent(centres, sizes).imag > 2.5 * frame.imag:
        options += [compaction.folded(centres, sizes, columns) for columns in (2, 3, 5, 8, 12)]
    best = max(options, key=zoom)
    return best if zoom(best) > 1.15 * zoom(centres) else centres
