"""What a picture opens on: the whole graph if its names can be read, or else its differences."""

from dataclasses import replace

from .._layout.labels import FONT_SIZE
from .._layout.layout import Layout
from . import window
from .arranging import lay_out
from .picture import Picture

# Heights of names, in pixels. A part leaves much out, so it has to be easy to read.
_LEAST_IN_WHOLE, _LEAST_IN_PART = 7.5, 10.5
_ALWAYS_WHOLE, _NEVER_WHOLE = 12, 45
_PART_SIZES = (24, 18, 13, 9, 6)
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


def readable_part(picture: Picture, frame: complex) -> tuple[Picture, Layout]:
    """A window on as many of the most changed nodes, and their neighbours, as can be read."""
    pair, view = picture.pair, picture.view
    for most in _PART_SIZES:
        nodes = window.opening(pair, view.only, most)[:most]
        if picture.focus is not None:
            around = window.expanded(pair, [], picture.focus)
            nodes = list(dict.fromkeys([*around, *nodes]))[: max(most, len(around))]
        names = tuple(pair.nodes[i] for i in nodes)
        part = replace(picture, view=replace(view, window=names, whole=False))
        layout = lay_out(part, Layout(frame=frame))
        if FONT_SIZE * layout.zoom(names) >= _LEAST_IN_PART:
            break
    return part, layout
