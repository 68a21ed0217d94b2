"""How much room a picture gets in a frame, and how large it then comes out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._base.types import Array

# The browser leaves 10 px on each side.
_PADDING = 20 + 20j
# With a tool open beside it, a laptop's view shows this much with names of 10 px.
_BESIDE_A_TOOL = 388 + 618j
# The zoom at which names are 10 px.
_READABLE = 0.68
# What the nodes leave free, for curves that pass outside them.
_VERGES = 44 + 12j
# Curves that are pulled into a frame may use half of its padding, and keep clear of the boxes.
_TUCKED_PADDING, _LEAST_VERGE = _PADDING / 2, 8
# The area that a graph needs: a box with its gaps this many times over, and some for each link.
_SLACK = 1.4
_AREA_PER_LINK = 5500


class Room(NamedTuple):
    """The rectangle that a graph should fill, and the largest that fewer crossings can excuse."""

    wanted: complex
    most: complex


def corners(centres: Array, sizes: Array) -> tuple[complex, complex]:
    """The top left and bottom right of what the boxes cover."""
    low, high = centres - sizes / 2, centres + sizes / 2
    return complex(low.real.min(), low.imag.min()), complex(high.real.max(), high.imag.max())


def extent(centres: Array, sizes: Array) -> complex:
    low, high = corners(centres, sizes)
    return high - low


def zoom(covered: complex, frame: complex) -> float:
    """How large a picture of this extent comes out. It is never enlarged."""
    inner = _inner(frame)
    return min(inner.real / covered.real, inner.imag / covered.imag, 1.0)


def needed_area(sizes: Array, links: int) -> float:
    """What boxes with that many links between them take, if they are not to look crowded."""
    for_boxes = float(((sizes.real + 24) * (sizes.imag + 28)).sum()) * _SLACK
    return float(for_boxes + _AREA_PER_LINK * links * max(1, links / 50) ** 0.5)


def for_nodes(frame: complex) -> complex:
    """What the boxes may cover of a frame that the picture must not exceed."""
    inner = _inner(frame)
    return _inner(frame - complex(min(_VERGES.real, 0.08 * inner.real), _VERGES.imag))


def roominess(sizes: Array, links: int, frame: complex) -> float:
    """How many times over the frame has the area that the graph needs."""
    return _area(for_nodes(frame)) / needed_area(sizes, links)


def room_on_page(sizes: Array, links: int, layered_height: float, frame: complex) -> Room:
    """Where to place boxes when the size of the names is fixed, and so the frame is the limit."""
    most, area = for_nodes(frame), 1.15 * needed_area(sizes, links)
    width = max(min(most.real, 1.15 * (area * most.real / most.imag) ** 0.5), sizes.real.max())
    height = min(most.imag, max(area / width, 1.35 * layered_height))
    return Room(complex(width, height), _inner(frame))


def room(sizes: Array, links: int, layered_height: float, frame: complex) -> Room:
    """Where to place boxes with that many links between them."""
    for_boxes, area = needed_area(sizes, 0), needed_area(sizes, links)
    widest, most = float(sizes.real.max()), _BESIDE_A_TOOL - _VERGES
    # About a dozen short names can stay readable beside a tool, however many links they have.
    if _is_narrow(frame) and for_boxes <= 0.3 * _area(most) and widest <= most.real / 2:
        width = min(most.real, area**0.5)
        height = min(most.imag, max(1.15 * area / width, layered_height))
        return Room(complex(width, height), complex(_BESIDE_A_TOOL.real - 8, most.imag))
    inner = _inner(frame)
    readable = inner / _READABLE - _VERGES
    shaped = inner * (area / _area(inner)) ** 0.5
    # Some crowding is worth it, if it keeps the names readable.
    if for_boxes <= 0.85 * _area(readable) and area <= 1.7 * _area(readable):
        scale = min(1, (area / _area(readable)) ** 0.3)
        height = np.clip(layered_height, scale * readable.imag, readable.imag)
        return Room(complex(max(scale * readable.real, widest), height), readable + _VERGES.real)
    # Layers may take more height than the area asks for, but a long chain has to wind.
    height = np.clip(layered_height, shaped.imag, 1.2 * shaped.imag)
    return Room(complex(max(shaped.real, widest), height), 1.3 * shaped)


def bounds(
    centres: Array, sizes: Array, drawn: Array, frame: complex, *, on_page: bool
) -> tuple[complex, complex]:
    """The top left and bottom right of where curves may go, given the points already `drawn`."""
    low, high = corners(np.append(centres, drawn), np.append(sizes, 0 * drawn))
    covered, boxes = high - low, extent(centres, sizes)
    if on_page:
        allowed = _inner(frame) / zoom(covered, frame)
    elif _is_narrow(frame) and holds(_BESIDE_A_TOOL + 1 + 1j, covered):
        height = np.clip(boxes.imag + 70, covered.imag, max(covered.imag, _BESIDE_A_TOOL.imag))
        allowed = complex(_BESIDE_A_TOOL.real, height)
    else:
        allowed = _inner(frame) / min(zoom(boxes + _VERGES, frame), zoom(covered, frame))
    spare = (allowed - covered) / 2
    return low - spare, high + spare


def pull_inside(
    boxes: tuple[complex, complex], covered: tuple[complex, complex], frame: complex
) -> Callable[[complex], complex]:
    """A map that narrows the margins around the boxes, until a frame centred on them holds all.

    It keeps the order of points, so curves that ran side by side still do.
    """
    (low, high), (least, most) = boxes, covered
    verge = (frame - _TUCKED_PADDING - (high - low)) / 2

    def along(at: float, low: float, high: float, least: float, most: float, verge: float) -> float:
        side, reach = (low, low - least) if at < low else (high, most - high)
        verge = max(verge, _LEAST_VERGE)
        return at if low <= at <= high or reach <= verge else side + (at - side) * verge / reach

    def pull(point: complex) -> complex:
        parts = point, low, high, least, most, verge
        return complex(along(*(p.real for p in parts)), along(*(p.imag for p in parts)))

    return pull


def holds(outer: complex, inner: complex) -> bool:
    return inner.real <= outer.real and inner.imag <= outer.imag


def times_held(outer: complex, inner: complex) -> float:
    """How far the inner rectangle can be enlarged, and still fit."""
    return min(outer.real / inner.real, outer.imag / inner.imag)


def _area(rectangle: complex) -> float:
    return rectangle.real * rectangle.imag


def _inner(frame: complex) -> complex:
    inner = frame - _PADDING
    return complex(max(inner.real, 1), max(inner.imag, 1))


def _is_narrow(frame: complex) -> bool:
    """Whether opening a tool leaves so little of the frame that a small graph must allow for it."""
    return frame.real <= 1.3 * _BESIDE_A_TOOL.real
