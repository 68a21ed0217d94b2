"""The options of plot, to_svg and save, checked."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing, quote
from .._graph.nodes import node_name
from .look import HEX, PARTS, Look
from .picture import Picture
from .printing import Job

_FONT_SIZES = 1, 200


def checked_job(
    picture: Picture, positions: object = None, colors: object = None, font_size: object = None
) -> Job:
    nodes = picture.pair.nodes
    places = None if positions is None else checked_positions(positions, nodes)
    return Job(picture, Look(_checked_colors(colors, nodes)), _checked_font_size(font_size), places)


def checked_positions(positions: Any, nodes: Sequence[str]) -> dict[str, complex]:
    """Those of these nodes. One layout may serve many graphs, so it may hold others too."""
    if not isinstance(positions, Mapping):
        raise graph_error("figures.positions_mapping", found=type(positions).__name__)
    places = {node_name(name): _point(name, point) for name, point in positions.items()}
    own = {name: places[name] for name in nodes if name in places}
    unknown = [name for name in places if name not in own]
    if unknown and not own and nodes:
        raise graph_error("figures.positions_unknown", names=listing(unknown), nodes=listing(nodes))
    if unknown and (missing := [name for name in nodes if name not in own]):
        warn([Message("figures.positions_unused", names=listing(unknown), nodes=listing(missing))])
    return own


def _point(name: object, point: Any) -> complex:
    try:
        x, y = point
        if _is_number(x) and _is_number(y) and not isinstance(point, Mapping | set | bytes):
            return complex(x, y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise graph_error("figures.position", name=quote(name), found=quote(point))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _checked_font_size(font_size: Any) -> float | None:
    if font_size is None:
        return None
    least, most = _FONT_SIZES
    if not _is_number(font_size) or not least <= font_size <= most:
        raise graph_error("figures.font_size", least=least, most=most, found=quote(font_size))
    return float(font_size)


def _checked_colors(colors: Any, nodes: Sequence[str]) -> dict[str, str]:
    """Hex colours by part or by node."""
    if colors is None:
        return {}
    if not isinstance(colors, Mapping):
        raise graph_error("figures.colors_mapping", found=type(colors).__name__)
    named, known = {node_name(key): color for key, color in colors.items()}, {*PARTS, *nodes}
    if unknown := [key for key in named if key not in known]:
        raise graph_error("figures.colors_unknown", names=listing(unknown), parts=listing(PARTS, 9))
    return {key: _hex(key, color) for key, color in named.items()}


def _hex(key: str, color: Any) -> str:
    if isinstance(color, str) and HEX.fullmatch(color):
        return color
    try:
        from matplotlib.colors import to_rgba

        red, green, blue, alpha = to_rgba(color)
    except (ImportError, TypeError, ValueError):
        alpha = 0
    if alpha != 1:
        raise graph_error("figures.color", name=quote(key), found=quote(color))
    return "#" + bytes(round(255 * part) for part in (red, green, blue)).hex()
