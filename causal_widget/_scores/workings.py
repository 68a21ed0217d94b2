"""The lines under a calculation: one for each thing that a score adds up."""

import numpy as np

from .._base.messages import Message
from .._base.types import Floats
from .._graph import marks
from .._graph.edges import Edges
from .effect_lines import lines_by_cause
from .pair import AlignedPair
from .results import Working
from .sid import as_scored

MOST_LINES = 120
# Past this size nobody checks effects by hand, and listing them is slow.
_MOST_NODES = 30


def of_weights(pair: AlignedPair, edges: Edges, weights: tuple[Floats, Floats]) -> Working:
    """Write out each edge's difference. `weights` are each graph's, on all of `edges`."""
    names, lines = pair.nodes, []
    first = Edges(edges.keys[:MOST_LINES]).listed()
    for (a, b, kind, _), one, other in zip(first, *weights, strict=False):
        edge = _edge(names[a], kind, names[b])
        left, right = (f"{weight:z.6g}".replace("-", "−") for weight in (one, other))
        right = f"({right})" if other < 0 else right
        lines.append(f"{edge}: |{left} − {right}| = {abs(one - other):.6g}")
    return Working(lines, len(edges) - len(lines))


def of_classes(classes: AlignedPair) -> Working:
    """Write out what each class has on each pair on which they differ."""
    diff, names = classes.diff, classes.nodes
    rows = np.flatnonzero(diff.reference != diff.estimate)

    def line(row: int) -> Message:
        a, b = (names[end[row]] for end in diff.ends)
        left, right = (
            ", ".join(_edge(a, kind, b) for kind in marks.KINDS_IN[masks[row]])
            for masks in (diff.reference, diff.estimate)
        )
        key = "line.marks" if left and right else "line.missing" if left else "line.extra"
        return Message(key, left=left, right=right, **classes.places._asdict())

    # In the order of the formula: extra, missing, and then other marks.
    kind = np.select([diff.reference[rows] == 0, diff.estimate[rows] == 0], [0, 1], 2)
    first = rows[np.argsort(kind, kind="stable")][:MOST_LINES]
    return Working(list(map(line, first.tolist())), len(rows) - len(first))


def of_effects(name: str, pair: AlignedPair) -> Working:
    """Write out each effect that goes wrong, and add them up by their causes."""
    if pair.size > _MOST_NODES:
        return Working(remark=Message("working.not_listed", most=_MOST_NODES))
    reference, estimate = as_scored(pair)
    by_cause = [own for own in lines_by_cause(name, reference, estimate) if own]
    if not by_cause:
        return Working()
    lines = [line for own in by_cause for line in own]
    steps = Message("formula.by_cause"), " + ".join(str(len(own)) for own in by_cause)
    is_class = marks.UNDIRECTED in reference.edges.kind
    remark = Message(
        "working.paths_of_class" if is_class else "working.paths", **pair.places._asdict()
    )
    return Working(lines[:MOST_LINES], max(0, len(lines) - MOST_LINES), steps, remark)


def _edge(a: str, kind: int, b: str) -> str:
    if marks.WRITTEN_BACKWARDS[kind]:
        a, kind, b = b, marks.MIRROR[kind], a
    return f"{a} {marks.ARROWS[kind]} {b}"
