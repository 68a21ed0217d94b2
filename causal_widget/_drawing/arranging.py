"""Laying a picture out: what the layout is told about its nodes and edges."""

from .._graph import marks
from .._layout.layers import Link
from .._layout.layout import Layout
from . import timeline, window
from .picture import Picture


def lay_out(picture: Picture, layout: Layout) -> Layout:
    """The layout with room for all that the picture draws. What it already holds stays put."""
    if picture.view.view == "matrix":
        return layout
    nodes = sorted(picture.shown_nodes)
    lanes = dict.fromkeys(edge.lane for canvas in picture.canvases for edge in canvas)
    names, links = [picture.pair.nodes[i] for i in nodes], _links(picture, nodes)
    if picture.pair.timing and nodes:
        layout = timeline.on_grid(layout, picture.pair.timing, nodes, names)
    return layout.arranged(names, links, list(lanes), window=picture.is_windowed)


def _links(picture: Picture, nodes: list[int]) -> list[Link]:
    """The union of the two graphs, with directions from before any level was applied."""
    diff, place = picture.pair.diff, {node: i for i, node in enumerate(nodes)}
    rows = window.capped(diff, picture.rows_in_window, picture.most_pairs, None)
    links: dict[int, Link] = {}
    for firmness, graph in zip((2, 1), picture.pair.given, strict=True):
        own, row = graph._edges.on_pairs(diff.pairs[rows])
        for key, a, b, kind in zip(*(c.tolist() for c in (row, *own.written())), strict=True):
            directed = marks.TEXT[kind] in ("-->", "o->")
            if key not in links or (directed and not links[key][2]):
                links[key] = place[a], place[b], firmness * directed
    return list(links.values())
