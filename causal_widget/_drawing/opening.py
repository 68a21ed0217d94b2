"""What a picture opens on: the whole graph if its names can be read, or else its differences."""

from collections.abc import Sequence
from dataclasses import replace

from .._layout.frames import roominess
from .._layout.labels import FONT_SIZE
from .._layout.layout import Layout
from . import window
from .arranging import lay_out, links
from .picture import Picture

# Heights of names, in pixels. A part leaves much out, so it has to be easy to read.
_LEAST_IN_WHOLE, _LEAST_IN_PART = 7.5, 10.5
_ALWAYS_WHOLE, _NEVER_WHOLE = 12, 45
_PART_SIZES = (24, 22, 20, 18, 15, 13, 9, 6)
# With less room than this for its needs, a part seldom turns out readable, and is not tried.
_LEAST_ROOM = 0.5
# Narrower than a view, since a part is mostly explored with the table open beside it.
PART_FRAME = 340 + 470j


def readable_whole(picture: Picture, layout: Layout) -> Layout | None:
    """The layout of the whole graph, unless its names would be too small to read."""
    pair = picture.pair
    if pair.size > _NEVER_WHOLE or window.is_large(pair, window.MOST_PAIRS):
        return None
    layout = lay_out(replace(picture, view=replace(picture.view, whole=True)), layout)
    # Someone who has been arranging the nodes has seen them all, and wants to go on.
    if pair.size <= _ALWAYS_WHOLE or not layout.dragged.keys().isdisjoint(pair.nodes):
        return layout
    return layout if FONT_SIZE * layout.zoom(pair.nodes) >= _LEAST_IN_WHOLE else None


def readable_part(
    picture: Picture, frame: complex, needed: Sequence[int] = ()
) -> tuple[Picture, Layout]:
    """A window on the `needed` nodes, the focus, and as many of the most changed as can be read."""
    pair, view = picture.pair, picture.view
    around = [] if picture.focus is None else window.expanded(pair, [], picture.focus)
    first = list(dict.fromkeys([*needed, *around]))
    for most in _PART_SIZES:
        nodes = list(dict.fromkeys([*first, *window.opening(pair, view.only, most)]))
        names = tuple(pair.nodes[i] for i in nodes[: max(most, len(first))])
        part = replace(picture, view=replace(view, window=names, whole=False))
        layout, is_last = Layout(frame=frame), len(first) >= most or most == _PART_SIZES[-1]
        if not is_last and roominess(layout.sizes(names), len(links(part)), frame) < _LEAST_ROOM:
            continue
        layout = lay_out(part, layout)
        if is_last or FONT_SIZE * layout.zoom(names) >= _LEAST_IN_PART:
            break
    return part, layout


def is_outdated(picture: Picture) -> bool:
    """Whether a window opened now would hold more than twice the differences that this one does."""
    pair, only = picture.pair, picture.view.only
    wanted, size = window.wanted_pairs(pair, only or "shd"), len(picture.shown_nodes)
    fresh = window.pairs_among(pair, window.opening(pair, only, size)[:size])
    return bool(wanted[fresh].sum() > 2 * wanted[picture.rows_in_window].sum())
