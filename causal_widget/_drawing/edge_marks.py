"""The evidence in a picture: signs on the edges, bands where a graph lacks one, and their key."""

from collections.abc import Iterator, Sequence

from .._layout.layout import Lane, Layout
from .._scores.evidence import Mark
from .._scores.pair import Sides
from .types import SceneEdge
from .view import View


def with_marks(edges: list[SceneEdge], canvas: int, view: View, layout: Layout) -> list[SceneEdge]:
    if not view.pair.marks:
        return edges
    lit = _lit_bands(view, canvas)
    lanes = [(min(ends), max(ends), 0) for ends in lit]
    bands = map(_band, lanes, lit.values(), _routes(lanes, canvas, view, layout))
    return [*bands, *(_marked(edge, view) for edge in edges)]


def key_to_marks(canvases: list[list[SceneEdge]], view: View) -> Iterator[str]:
    """Yield a line for each mark that is drawn, and for no other."""
    for canvas, edges in enumerate(canvases if view.pair.marks else ()):
        drawn = [mark for marks in _lit_bands(view, canvas).values() for mark in marks]
        lit = (edge for edge in edges if edge["row"] >= 0 and not edge["dim"])
        drawn += [mark for edge in lit for mark in _marks_on(edge, view)]
        for mark in drawn:
            if mark.key and (mark.label or mark.is_open or mark.stands_out):
                yield mark.key.said_in(view.options.lang)


def _routes(lanes: list[Lane], canvas: int, view: View, layout: Layout) -> list[Sequence[complex]]:
    """Bands go through what their own picture leaves free, and move no node and no edge."""
    if not lanes or view.options.view == "matrix":
        return [() for _ in lanes]
    names = [view.pair.nodes[i] for i in sorted(view.shown_nodes)]
    routed = layout.among(names, [edge.lane for edge in view.canvases[canvas]], lanes)
    return [routed.controls(lane) for lane in lanes]


def _lit_bands(view: View, canvas: int) -> dict[frozenset[str], list[Mark]]:
    """A band is pale already, so one that would be dimmed is left out."""
    if view.options.spotlight:
        return {}
    bands = _bands(view, canvas).items()
    return {ends: own for ends, own in bands if view.focus is None or view.options.focus in ends}


def _bands(view: View, canvas: int) -> dict[frozenset[str], list[Mark]]:
    """A view that holds both graphs has the bands of both, where neither has an edge."""
    joined = {frozenset((edge.source, edge.target)) for edge in view.canvases[canvas]}
    shown = {view.pair.nodes[i] for i in view.shown_nodes}
    sides = [Sides._fields[canvas]] if view.options.view == "side_by_side" else Sides._fields
    bands = {
        ends: [mark for mark in marks if mark.is_banded and mark.side in sides]
        for ends, marks in view.pair.marks.items()
    }
    return {
        ends: own for ends, own in bands.items() if own and ends <= shown and ends not in joined
    }


def _marks_on(edge: SceneEdge, view: View) -> list[Mark]:
    sides = Sides._fields if edge["side"] == "both" else (edge["side"],)
    marks = view.pair.marks_on(edge["source"], edge["target"])
    return [mark for mark in marks if mark.side in sides or mark.stands_out]


def _marked(edge: SceneEdge, view: View) -> SceneEdge:
    marks = _marks_on(edge, view)
    signs = dict.fromkeys(mark.label for mark in marks if mark.label not in edge["label"])
    if signs:
        edge = edge | {"label": " ".join([*signs, edge["label"]]).strip(), "badge": True}
    return edge | {"open": True} if any(mark.is_open for mark in marks) else edge


def _band(lane: Lane, marks: list[Mark], controls: Sequence[complex]) -> SceneEdge:
    a, b, _ = lane
    return {
        "row": -1,
        "source": a,
        "target": b,
        "mark": "---",
        "status": "contradicted",
        "side": "reference",
        "count": "none",
        "plain": "plain_contradicted",
        "faint": False,
        "label": " ".join(dict.fromkeys(mark.label for mark in marks)),
        "badge": True,
        "width": 0,
        "marked": False,
        "dim": False,
        "controls": [(round(point.real), round(point.imag)) for point in controls],
    }
