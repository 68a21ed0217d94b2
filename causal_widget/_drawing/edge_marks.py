"""What results say, drawn on each graph: signs on its edges, and bands where it lacks one."""

from collections.abc import Iterator, Sequence

from .._layout.layout import Layout
from .._scores.fits import Fit
from .._scores.pair import Sides
from .fit_summary import MOST_MARKED
from .types import SceneEdge
from .view import View

# How far a mark bends, as a share of its length, so that it passes the nodes in line with it.
_BENDS = (0.12, -0.12, 0.25, -0.25, 0.4, -0.4)
_STEPS = [step / 12 for step in range(1, 12)]


def marked_fits(view: View) -> Sequence[Fit]:
    """Each side has marks of its own, so they need a view with two sides."""
    return view.pair.fits or () if view.options.view == "side_by_side" else ()


def with_marks(edges: list[SceneEdge], canvas: int, view: View, layout: Layout) -> list[SceneEdge]:
    """With "?" on an edge that data do not support, "!" where they miss one, and annotations."""
    fit = fits[canvas] if (fits := marked_fits(view)) else None
    if not (fit or view.pair.annotations):
        return edges
    bands = {c.ends: "!" for c in fit.strongest_contradictions(MOST_MARKED)} if fit else {}
    if view.options.view == "side_by_side":
        joined = {frozenset((edge["source"], edge["target"])) for edge in edges}
        for ends, label in _banded(view, Sides._fields[canvas]):
            if ends not in joined:
                bands[ends] = f"{label} {bands.get(ends, '')}".strip()
    shown = {view.pair.nodes[i] for i in view.shown_nodes}
    drawn = [
        _band(ends, sign, shown, view, layout) for ends, sign in bands.items() if ends <= shown
    ]
    return [*drawn, *(_marked(edge, fit, view) for edge in edges)]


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


def _band(
    ends: frozenset[str], sign: str, shown: set[str], view: View, layout: Layout
) -> SceneEdge:
    a, b = sorted(ends)
    is_elsewhere = view.focus is not None and view.options.focus not in ends
    # Where the other graph has an edge, the band takes its way.
    route = layout.routes.get((a, b, 0))
    controls = [_bend(a, b, shown, layout)] if route is None else route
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


def _bend(a: str, b: str, nodes: set[str], layout: Layout) -> complex:
    """The control point of the least curve that passes behind the fewest nodes."""
    start, end = layout.centres[a], layout.centres[b]
    boxes = [(layout.centres[name], layout.size(name) / 2 + 4 + 4j) for name in nodes - {a, b}]

    def crossed(control: complex) -> int:
        points = [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in _STEPS]
        return sum(
            any(abs((p - at).real) < half.real and abs((p - at).imag) < half.imag for p in points)
            for at, half in boxes
        )

    return min(((start + end) / 2 + 1j * bend * (end - start) for bend in _BENDS), key=crossed)
