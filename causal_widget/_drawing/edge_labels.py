"""Where each edge's label stands: by its own line, and clear of all else as far as can be."""

from collections.abc import Mapping, Sequence

import numpy as np

from .._base.types import Array
from .._layout import curves
from .._layout.labels import text_width
from .types import SceneEdge, SceneNode

LABEL_SIZE = 12
# What a change of sign is flagged with.
SIGN_FLIP = "⇅"
# Where along its edge a label may stand, best first.
_SPOTS = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.12])
_GAP, _STEP = 2, 5
BADGE_HEIGHT = 17
# Another line that comes nearer to a label than this could be taken for its own.
_CLEARANCE = 14


def with_tags(edges: Sequence[SceneEdge], nodes: Sequence[SceneNode]) -> list[SceneEdge]:
    labelled = [i for i, edge in enumerate(edges) if edge["label"]]
    if not labelled:
        return list(edges)
    by_name, tagged = {node["name"]: node for node in nodes}, list(edges)
    paths = [path_of(edge, by_name) for edge in edges]
    traces = [curves.trace(*path, _STEP) for path in paths]
    lines, (centres, sizes) = np.concatenate(traces), boxes_of(nodes)
    owners = np.repeat(np.arange(len(edges)), list(map(len, traces)))
    # Short edges have the least choice, so they go first.
    for i in sorted(labelled, key=lambda i: len(traces[i])):
        edge, own = edges[i], traces[i]
        size = _size(edge)
        spots = _spots(edge, own, size)
        reach = abs(spots - spots[0]).max() + abs(size) + _CLEARANCE
        others = lines[(abs(lines - spots[0]) < reach) & (owners != i)]
        cost = 30 * _overlaps(spots, size, centres, sizes) + _overlaps(spots, size, others, 6 + 6j)
        cost = cost + _CLEARANCE - _clearance(spots, size, others)
        if not edge.get("badge"):
            cost += 100 * _overlaps(spots, size, own, 0)
        spot = complex(spots[cost.argmin()])
        centres, sizes = np.append(centres, spot), np.append(sizes, size)
        x, y, shift = round(spot.real), round(spot.imag), spot - _middle(*paths[i])
        dx, dy = round(shift.real), round(shift.imag)
        tagged[i] = edge | {"tag": {"x": x, "y": y, "w": round(size.real), "dx": dx, "dy": dy}}
    return tagged


def boxes_of(nodes: Sequence[SceneNode]) -> tuple[Array, Array]:
    return np.array(list(map(centre_of, nodes))), np.array(list(map(size_of, nodes)))


def centre_of(node: SceneNode) -> complex:
    return complex(node["x"], node["y"])


def size_of(node: SceneNode) -> complex:
    return complex(node["w"], node["h"])


def path_of(
    edge: SceneEdge, nodes: Mapping[str, SceneNode]
) -> tuple[complex, list[complex], complex]:
    a, b = nodes[edge["source"]], nodes[edge["target"]]
    controls = [complex(x, y) for x, y in edge["controls"]]
    start, end = curves.ends((centre_of(a), centre_of(b)), (size_of(a), size_of(b)), controls)
    return start, controls, end


def _middle(start: complex, controls: list[complex], end: complex) -> complex:
    """Where cytoscape would put the label."""
    pieces = curves.pieces(start, controls, end)
    first, control, last = pieces[len(pieces) // 2]
    return (first + 2 * control + last) / 4 if len(pieces) % 2 else first


def _size(edge: SceneEdge) -> complex:
    width = text_width(edge["label"], LABEL_SIZE)
    if edge.get("badge"):
        return complex(max(width + 8, BADGE_HEIGHT), BADGE_HEIGHT)
    return complex(width + 4, LABEL_SIZE + 1)


def _spots(edge: SceneEdge, points: Array, size: complex) -> Array:
    """The centres that the label could have. A badge stands on its line, and others beside it."""
    along = np.append(0, np.cumsum(abs(np.diff(points))))
    on, ahead = (np.interp((_SPOTS + step) * along[-1], along, points) for step in (0, 0.02))
    if edge.get("badge"):
        return np.asarray(on)
    across = 1j * np.exp(1j * np.angle(ahead - on))
    reach = (abs(across.real) * size.real + abs(across.imag) * size.imag + (edge["width"] or 3)) / 2
    return np.column_stack([on + side * across * (reach + _GAP) for side in (-1, 1)]).ravel()


def _clearance(spots: Array, size: complex, points: Array) -> Array:
    """How far a box at each spot would be from the nearest point, up to what is clear enough."""
    way = spots[:, None] - points
    across, down = abs(way.real) - size.real / 2, abs(way.imag) - size.imag / 2
    return np.asarray(np.hypot(across.clip(0), down.clip(0)).min(axis=1, initial=_CLEARANCE))


def _overlaps(spots: Array, size: complex, centres: Array, sizes: Array | complex) -> Array:
    """How many of the boxes a box at each spot would meet."""
    way, reach = spots[:, None] - centres, (size + sizes) / 2
    return np.asarray(((abs(way.real) < reach.real) & (abs(way.imag) < reach.imag)).sum(axis=1))
