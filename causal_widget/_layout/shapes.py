"""Ways to bring layers that are too wide or too tall nearer to the shape of a frame."""

from collections.abc import Sequence

import numpy as np

from .._base.types import Array
from .framing import corners, extent
from .layers import GAP, Link


def staggered(centres: Array, sizes: Array, scale: float) -> Array:
    """Narrow the picture, and spread each layer over as many rows as it then needs."""
    shaped, top = np.zeros_like(centres), 0.0
    for y in np.unique(centres.imag):
        layer = np.flatnonzero(centres.imag == y)
        pitch = sizes.imag[layer].max() + GAP
        row_ends: list[float] = []
        for node in layer[np.argsort(centres.real[layer])].tolist():
            x, half = centres[node].real * scale, sizes[node].real / 2
            # A node may give way by most of its width before it opens a new row.
            slack = 0.8 * (half + GAP) / scale**0.5
            fits = [i for i, end in enumerate(row_ends) if end + GAP + half <= x + slack]
            row = fits[0] if fits else len(row_ends)
            if fits:
                x = max(x, row_ends[row] + GAP + half)
            row_ends[row : row + 1] = [x + half]
            shaped[node] = complex(x, top + (row + 0.5) * pitch)
        top += len(row_ends) * pitch
    return shaped


def folded(centres: Array, sizes: Array, columns: int) -> Array:
    """Cut a very long picture into columns that stand side by side."""
    whole = extent(centres, sizes)
    height = (whole.imag + GAP) / columns
    column = np.floor((centres.imag - centres.imag.min()) / height)
    shaped: Array = centres + column * complex(whole.real + 2 * GAP, -height)
    return shaped


def packed(centres: Array, sizes: Array, links: Sequence[Link], room: complex) -> Array:
    """The connected parts on shelves, tallest first, in about the proportions of the room."""
    part = np.arange(len(centres))
    for a, b, _ in links:
        part[part == part[a]] = part[b]
    blocks, own = [], np.zeros_like(centres)
    for label in dict.fromkeys(part.tolist()):
        nodes = np.flatnonzero(part == label)
        block = centres[nodes]
        if (columns := round(extent(block, sizes[nodes]).imag / room.imag - 0.25)) > 1:
            block = folded(block, sizes[nodes], columns)
        # Untangling will spread a wide layer over several rows, so the part gets them now.
        whole = extent(block, sizes[nodes])
        if (excess := whole.real / room.real) > 1:
            taller = np.clip(room.imag / whole.imag, 1, excess)
            block = block.real / excess + 1j * block.imag * taller
        low, high = corners(block, sizes[nodes])
        own[nodes] = block - low
        blocks.append((nodes, high - low + GAP * (1 + 1j)))
    blocks.sort(key=lambda block: -block[1].imag)

    def shelved(width: float) -> Array:
        shaped, x, top, bottom = own.copy(), 0.0, 0.0, 0.0
        for nodes, block in blocks:
            if x and x + block.real > width:
                x, top = 0.0, bottom
            shaped[nodes] += complex(x, top)
            x, bottom = x + block.real, max(bottom, top + block.imag)
        return shaped

    def excess_over_room(shaped: Array) -> float:
        whole = extent(shaped, sizes)
        return max(whole.real / room.real, whole.imag / room.imag)

    widths = (room.real + GAP) * np.array([0.6, 0.8, 1, 1.2, 1.5, 2])
    return min(map(shelved, widths), key=excess_over_room)
