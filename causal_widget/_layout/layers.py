"""Graphviz dot's layers, which every placement starts from."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .._base.types import Array

GAP = 32
_POINTS_PER_INCH = 72
# dot's time grows with the edges, and with the layers that they cross.
_MOST_EDGES = 450
_MOST_CROSSED_LAYERS = 900

# Source, target, and how firmly it should point down: 2 in the reference, 1 in the estimate,
# and 0 when it has no direction.
Link = tuple[int, int, int]


class Drawing(NamedTuple):
    centres: Array
    # For each link, where it passes the layers between its ends.
    passes: Sequence[Array] = ()


def ranking(count: int, links: Sequence[Link]) -> list[int]:
    """Each node's place in an order that few links run against."""
    arcs = np.zeros((count, count), dtype=np.int64)
    for a, b, firmness in links:
        arcs[a, b] = (0, 1, count)[firmness]
    # Take the node with the least claim against it, so a cycle is cut at an estimate's edge.
    against, position = arcs.sum(axis=0).astype(float), np.zeros(count, dtype=np.int64)
    for turn in range(count):
        node = int(against.argmin())
        position[node], against[node] = turn, np.inf
        against -= arcs[node]
    return list(position.tolist())


def downward(count: int, links: Sequence[Link], order: Sequence[int] = ()) -> list[Link]:
    """An acyclic choice of the links, small enough for dot to be quick."""
    order = order or ranking(count, links)
    firm = sorted(links, key=lambda link: -link[2])[:_MOST_EDGES]
    down = [(a, b, f) if order[a] < order[b] else (b, a, f) for a, b, f in firm]
    layer = _layers(order, down)
    down.sort(key=lambda link: layer[link[1]] - layer[link[0]])
    crossed = np.cumsum([layer[b] - layer[a] - 1 for a, b, _ in down])
    return down[: int(np.searchsorted(crossed, _MOST_CROSSED_LAYERS, side="right"))]


def depth(count: int, links: Sequence[Link]) -> int:
    order = ranking(count, links)
    down = [(a, b, firmness) for a, b, firmness in links if firmness and order[a] < order[b]]
    return max(_layers(order, down)) + 1


def _layers(order: Sequence[int], down: Sequence[Link]) -> list[int]:
    layer = [0] * len(order)
    for a, b, _ in sorted(down, key=lambda link: order[link[0]]):
        layer[b] = max(layer[b], layer[a] + 1)
    return layer


def dot(
    sizes: Array,
    links: Sequence[Link],
    order: Sequence[int],
    *,
    edges: bool,
    rows: Sequence[Sequence[int]] = (),
) -> Drawing:
    """Each `order` of declaring the nodes gives another drawing. Drawing `edges` takes longer.

    Each of the `rows` shares a layer, below the one before.
    """
    import pygraphviz

    # Graphviz gets numbers and sizes only: no user's text reaches it, and it loads no font.
    inches, gap = sizes / _POINTS_PER_INCH, GAP / _POINTS_PER_INCH
    effort = "nslimit=2; nslimit1=2; mclimit=0.3;" if len(links) > 100 else ""
    statements = [
        f"splines={'polyline' if edges else 'none'}",
        f"nodesep={gap:.3f}; ranksep={gap * 1.05:.3f}; {effort}",
        'node [label="", shape=box, fixedsize=true]',
        *(f"{i} [width={inches[i].real:.3f}, height={inches[i].imag:.3f}]" for i in order),
        *(f"{a} -> {b} [weight={max(firmness, 1)}]" for a, b, firmness in links),
        *(f"{{rank=same; {'; '.join(map(str, row))}}}" for row in rows),
        *(f"{above[0]} -> {below[0]} [weight=0]" for above, below in pairwise(rows)),
    ]
    graph = pygraphviz.AGraph(string="digraph {\n" + "\n".join(statements) + "\n}")
    centres, paths = np.zeros(len(sizes), dtype=complex), {}
    for kind, *words in map(
        str.split, graph.draw(format="plain", prog="dot").decode().splitlines()
    ):
        if kind == "node":
            centres[int(words[0])] = complex(float(words[1]), -float(words[2])) * _POINTS_PER_INCH
        elif kind == "edge" and edges:
            path = np.array(words[3 : 3 + 2 * int(words[2])], dtype=float).view(complex)
            paths[int(words[0]), int(words[1])] = path.conj() * _POINTS_PER_INCH
    levels, passes = np.unique(centres.imag), []
    for a, b, _ in links if edges else ():
        path = paths.get((a, b), centres[[a, b]])
        y = levels[(centres[a].imag < levels) & (levels < centres[b].imag)]
        passes.append(np.interp(y, np.maximum.accumulate(path.imag), path.real) + 1j * y)
    return Drawing(centres, passes)
