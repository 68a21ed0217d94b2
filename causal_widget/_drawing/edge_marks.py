"""What results say, drawn on each graph: signs on its edges, and bands where it lacks one."""

from collections.abc import Iterator, Sequence

from .._layout.layout import Lane, Layout
from .._scores.fits import Fit
from .._scores.pair import Sides
from .fit_summary import MOST_MARKED
from .types import SceneEdge
from .view import View


def marked_fits(view: View) -> Sequence[Fit]:
    """Each side has marks of its own, so they need a view with two sides."""
    return view.pair.fits or () if view.options.view == "side_by_side" else ()


def band_lanes(view: View) -> list[Lane]:
    """Where the other graph has an edge, the band takes its way."""
    sides = range(len(view.canvases))
    return [(min(ends), max(ends), 0) for canvas in sides for ends in _bands(view, canvas)]


def with_marks(edges: list[SceneEdge], canvas: int, view: View, layout: Layout) -> list[SceneEdge]:
    """With "?" on an edge that data do not support, "!" where they miss one, and annotations."""
    fit = fits[canvas] if (fits := marked_fits(view)) else None
    if not (fit or view.pair.annotations):
        return edges
    drawn = [_band(ends, sign, view, layout) for ends, sign in _bands(view, canvas).items()]
    return [*drawn, *(_marked(edge, fit, view) for edge in edges)]


def _bands(view: View, canvas: int) -> dict[frozenset[str], str]:
    """The sign on each of one side's bands."""
    fits = marked_fits(view)
    if view.options.view != "side_by_side" or not (fits or view.pair.annotations):
        return {}
    claims = fits[canvas].strongest_contradictions(MOST_MARKED) if fits else []
    bands = {claim.ends: "!" for claim in claims}
    joined = {frozenset((edge.source, edge.target)) for edge in view.canvases[canvas]}
    for ends, label in _banded(view, Sides._fields[canvas]):
        if ends not in joined:
            bands[ends] = f"{label} {bands.get(ends, '')}".strip()
    shown = {view.pair.nodes[i] for i in view.shown_nodes}
    return {ends: sign for ends, sign in bands.items() if ends <= shown}


def _banded(view: View, side: str) -> Iterator[tuple[frozenset[str], str]]:
    for annotations in view.pair.annotations:
        for ends, own in annotations.pairs.items():
            yield from ((ends, each.label) for each in own if each.is_banded and each.side == side)


def _marked(edge: SceneEdge, fit: Fit | None, view: View) -> SceneEdge:
    ends = edge["source"], edge["target"]
    sides = Sides._fields if edge["side"] == "both" else (edge["side"],)
    own = [each for each in view.pair.annotations_on(*ends) if each.side in sides]
    claim = fit and fit.by_pair.get(frozenset(ends))
    signs = ["?"] * bool(claim and claim.verdict == "unsupported")
    signs += [each.label for each in own if each.label not in edge["label"]]
    edge = edge | {"label": " ".join([*dict.fromkeys(signs), edge["label"]]).strip()}
    return edge | {"open": True} if any(each.is_open for each in own) else edge


def _band(ends: frozenset[str], sign: str, view: View, layout: Layout) -> SceneEdge:
    a, b = min(ends), max(ends)
    is_elsewhere = view.focus is not None and view.options.focus not in ends
    controls = layout.controls((a, b, 0))
    return {
        "row": -1,
        "source": a,
        "target": b,
        "mark": "---",
        "status": "contradicted",
        "side": "reference",  # which no click edits
        "count": "none",
        "plain": "plain_contradicted",
        "faint": False,
        "label": sign,
        "width": 0,
        "marked": False,
        "dim": is_elsewhere or view.options.spotlight is not None,
        "controls": [(round(point.real), round(point.imag)) for point in controls],
    }
