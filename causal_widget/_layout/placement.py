"""Where nodes go: Graphviz dot's layers, reshaped when they come out too wide or too tall.

Points are complex numbers, x + iy, and a size is width + i·height.
"""

from collections.abc import Sequence

import numpy as np

from .._base.types import Array

GAP = 32
_POINTS_PER_INCH = 72
# dot's time grows with the edges, and with the layers that they cross.
_MOST_EDGES = 450
_MOST_CROSSED_LAYERS = 900
# The shape of one side of the panel.
FRAME = 600 + 600j

# Source, target, and how firmly it should point down: 2 in the reference, 1 in the estimate,
# and 0 when it has no direction.
Link = tuple[int, int, int]


def place(sizes: Array, links: Sequence[Link], frame: complex) -> Array:
    """Each node's centre."""
    if not len(sizes):
        return sizes
    centres = _dot(sizes, _layered_links(len(sizes), links))
    best = centres
    for shaped in (
        *(_stagger(centres, sizes, scale) for scale in (0.8, 0.65, 0.5, 0.4, 0.3, 0.2, 0.12, 0.06)),
        *(_fold(centres, sizes, columns) for columns in (2, 3, 5, 8, 12)),
    ):
        # Plain layers read best, so another shape has to be clearly larger on screen.
        if zoom(shaped, sizes, frame) > max(
            1.15 * zoom(centres, sizes, frame), zoom(best, sizes, frame)
        ):
            best = shaped
    # Many edges need wider lanes between the nodes, or they merge into bundles.
    spread: Array = np.round(best * np.clip((len(links) / 120) ** 0.4, 1, 1.8))
    return spread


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


def _layered_links(count: int, links: Sequence[Link]) -> list[Link]:
    """An acyclic choice of the links, small enough for dot to be quick."""
    arcs = np.zeros((count, count), dtype=np.int64)
    for a, b, firmness in links:
        arcs[a, b] = (0, 1, count)[firmness]
    # Take the node with the least claim against it, so a cycle is cut at an estimate's edge.
    against, position = arcs.sum(axis=0).astype(float), np.zeros(count, dtype=np.int64)
    for turn in range(count):
        node = int(against.argmin())
        position[node], against[node] = turn, np.inf
        against -= arcs[node]
    order = position.tolist()
    firm = sorted(links, key=lambda link: -link[2])[:_MOST_EDGES]
    down = [(a, b, f) if order[a] < order[b] else (b, a, f) for a, b, f in firm]
    layer = [0] * count
    for a, b, _ in sorted(down, key=lambda link: order[link[0]]):
        layer[b] = max(layer[b], layer[a] + 1)
    down.sort(key=lambda link: layer[link[1]] - layer[link[0]])
    crossed = np.cumsum([layer[b] - layer[a] - 1 for a, b, _ in down])
    return down[: int(np.searchsorted(crossed, _MOST_CROSSED_LAYERS, side="right"))]


def _dot(sizes: Array, links: Sequence[Link]) -> Array:
    import pygraphviz

    # Graphviz gets numbers and sizes only: no user's text reaches it, and it loads no font.
    inches, gap = sizes / _POINTS_PER_INCH, GAP / _POINTS_PER_INCH
    effort = "nslimit=2; nslimit1=2; mclimit=0.3;" if len(links) > 100 else ""
    statements = [
        f"splines=none; nodesep={gap:.3f}; ranksep={gap * 1.05:.3f}; {effort}",
        'node [label="", shape=box, fixedsize=true]',
        *(f"{i} [width={s.real:.3f}, height={s.imag:.3f}]" for i, s in enumerate(inches.tolist())),
        *(f"{a} -> {b} [weight={max(firmness, 1)}]" for a, b, firmness in links),
    ]
    graph = pygraphviz.AGraph(string="digraph {\n" + "\n".join(statements) + "\n}")
    graph.layout("dot")
    centres = np.zeros(len(sizes), dtype=complex)
    for node in graph.nodes_iter():
        x, y = map(float, node.attr["pos"].split(","))
        centres[int(node)] = complex(x, -y)
    centres -= 1j * centres.imag.min()
    return centres


def _extent(centres: Array, sizes: Array) -> complex:
    low, high = centres - sizes / 2, centres + sizes / 2
    return complex(high.real.max() - low.real.min(), high.imag.max() - low.imag.min())


def zoom(centres: Array, sizes: Array, frame: complex) -> float:
    extent = _extent(centres, sizes)
    return min(frame.real / extent.real, frame.imag / extent.imag, 0.85)


def _stagger(centres: Array, sizes: Array, scale: float) -> Array:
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


def _fold(centres: Array, sizes: Array, columns: int) -> Array:
    """Cut a very long picture into columns that stand side by side."""
    extent = _extent(centres, sizes)
    if extent.imag < 2 * FRAME.imag:
        return centres
    height = extent.imag / columns
    column = np.floor(centres.imag / height)
    folded: Array = centres + column * complex(extent.real + 2 * GAP, -height)
    return folded
