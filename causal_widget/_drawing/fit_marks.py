"""What the data say, drawn on each graph: "!" where an edge is lacking, and "?" on one in doubt."""

from .._layout.layout import Layout
from .._scores.fits import Fit
from .fit_summary import MOST_MARKED
from .types import SceneEdge
from .view import View

# How far a mark bends, as a share of its length, so that it passes the nodes in line with it.
_BENDS = (0.12, -0.12, 0.25, -0.25, 0.4, -0.4)
_STEPS = [step / 12 for step in range(1, 12)]


def with_marks(edges: list[SceneEdge], fit: Fit, view: View, layout: Layout) -> list[SceneEdge]:
    shown = {view.pair.nodes[i] for i in view.shown_nodes}
    marked = list(edges)
    for i, edge in enumerate(edges):
        claim = fit.by_pair.get(frozenset((edge["source"], edge["target"])))
        if claim and claim.verdict == "unsupported":
            marked[i] = edge | {"label": f"? {edge['label']}".strip()}
    for claim in fit.strongest_contradictions(MOST_MARKED):
        if claim.ends <= shown:
            a, b = sorted(claim.ends)
            is_elsewhere = view.focus is not None and view.options.focus not in (a, b)
            # Where the other graph has an edge, the mark takes its way.
            route = layout.routes.get((a, b, 0))
            controls = [_bend(a, b, shown, layout)] if route is None else route
            marked.insert(
                0,
                {
                    "row": -1,
                    "source": a,
                    "target": b,
                    "mark": "---",
                    "status": "contradicted",
                    "side": "reference",  # which no click edits
                    "count": "none",
                    "plain": "plain_contradicted",
                    "faint": False,
                    "label": "!",
                    "width": 0,
                    "marked": False,
                    "dim": is_elsewhere or view.options.spotlight is not None,
                    "controls": [(round(point.real), round(point.imag)) for point in controls],
                },
            )
    return marked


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
