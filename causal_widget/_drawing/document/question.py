"""The effect that a document is about, in its picture: the two ends, and the path at fault."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..._base.messages import say
from ..._scores.evidence import Evidence
from ..edge_labels import centre_of, size_of
from ..shapes import Pen, Rectangle, Shape, ShapeGroup, Text
from ..style import Style
from ..types import Scene
from ..view import View

_TAB_SIZE, _TAB_HEIGHT = 10, 12


def roles_in(evidence: Sequence[Evidence], lang: str) -> dict[str, str]:
    """Map the names of the exposure and the outcome to the words for those."""
    return {
        each.constants[role].en: say(f"adjustment.{role}", lang)
        for each in evidence
        if each.name == "effect"
        for role in ("exposure", "outcome")
    }


def with_roles(drawing: ShapeGroup, scene: Scene, roles: Mapping[str, str]) -> ShapeGroup:
    """Give each of the two nodes a heavy outline, and a tab that names its role."""
    style, shapes = Style(), list[Shape]()
    for node in scene["nodes"] if scene["view"] != "matrix" else ():
        if role := roles.get(node["name"]):
            centre, size = centre_of(node), size_of(node)
            # It hangs below the node, since arrowheads mostly arrive from above.
            foot = centre + 0.5j * size.imag
            tab = complex(style.width(role, _TAB_SIZE) + 8, _TAB_HEIGHT)
            shapes += [
                Rectangle(centre - size / 2, size, None, Pen(style.outline, 2), radius=7),
                Rectangle(foot - tab.real / 2 - 3j, tab, style.outline, radius=3),
                Text(role, foot + 6.5j, _TAB_SIZE, "middle", style.background),
            ]
    return replace(drawing, shapes=[*drawing.shapes, *shapes])


def with_path(view: View, evidence: Sequence[Evidence]) -> View:
    """Put a halo on the path that the verdict on an adjustment names."""
    steps = {ends for each in evidence if each.name == "effect" for ends in each.by_pair}
    if not steps:
        return view
    names, ends = view.pair.nodes, zip(*view.pair.diff.ends, strict=True)
    rows = (row for row, (a, b) in enumerate(ends) if frozenset((names[a], names[b])) in steps)
    return replace(view, options=replace(view.options, marked=frozenset(rows)))
