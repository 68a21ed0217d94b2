"""The single edits that the data suggest for a graph, and what each would do."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from .._base.errors import GraphError
from .._base.messages import Message
from .._base.numerals import readable
from .._graph import editing
from .._graph.cpdag import find_cycle
from .._graph.editing import NamedEdge
from .._graph.knowledge import Rules
from .._graph.levels import Level
from .._graph.model import MarkedGraph
from .._scores.fits import Estimate, Fit
from .check import Checker, Scope

MOST_CONTRADICTIONS = 20
# An estimate has moved when it has gone this share of the width of its interval.
_NOTABLE = 0.1


class Repair(NamedTuple):
    """An edge without a mark is removed."""

    edge: NamedEdge
    misfit: float
    estimates: Sequence[Estimate]


def suggested(
    graph: MarkedGraph, fit: Fit, rules: Rules
) -> Iterator[tuple[NamedEdge, MarkedGraph]]:
    """Yield each edit that makes no cycle and breaks no further rule, with the edited graph."""
    edits = [
        NamedEdge(*ends, "-->")
        for claim in fit.strongest_contradictions(MOST_CONTRADICTIONS)
        for ends in ((claim.source, claim.target), (claim.target, claim.source))
    ]
    edits += [NamedEdge(*claim[:2]) for claim in fit.claims if claim.verdict == "unsupported"]
    for edge in edits:
        whole = editing.with_nodes(graph, [edge.source, edge.target])
        edited = editing.with_marks(whole, edge.source, edge.target, edge.mark or "")
        own = rules.spelled_as(whole.nodes)
        is_allowed = not own or {*own.violations(edited)} <= {*own.violations(whole)}
        if is_allowed and edited != whole and not find_cycle(edited.edges, edited.names):
            yield edge, edited


def repairs(
    checker: Checker,
    scope: Scope,
    level: Level,
    edits: Iterable[tuple[NamedEdge, MarkedGraph]],
    question: Sequence[object] | None,
) -> Iterator[Repair]:
    """Yield those of the edits that leave a graph which can be checked."""
    for edge, edited in edits:
        with suppress(GraphError):  # as when an arrow would point into the past
            graph = checker.located(edited, level, scope.columns)
            if not (fit := checker.fit(graph, scope, with_bic=False)).error:
                estimates = checker.effect(graph, scope, question) if question else []
                yield Repair(edge, fit.misfit, estimates)


def shift(before: Sequence[Estimate], after: Sequence[Estimate]) -> float:
    """Say how far the estimates have moved. That is infinite if only one side has any."""
    old, new = ([e for e in side if not math.isnan(e.estimate)] for side in (before, after))

    def distance(own: Estimate, others: list[Estimate]) -> float:
        alike = (other for other in others if other.contrast == own.contrast)
        return min((abs(own.estimate - other.estimate) for other in alike), default=math.inf)

    gaps = [*(distance(each, new) for each in old), *(distance(each, old) for each in new)]
    return float(f"{max(gaps, default=0):.9g}")


def is_notable(moved: float, before: Sequence[Estimate]) -> bool:
    widths = [each.high - each.low for each in before if not math.isnan(each.low)]
    return moved > _NOTABLE * min(widths, default=0)


def nothing_moves(name: str, shifts: Sequence[float], before: Sequence[Estimate]) -> Message | None:
    """Say so if there are repairs, and none of them matters for the estimate."""
    has_estimate = any(not math.isnan(each.estimate) for each in before)
    if not shifts or not has_estimate or is_notable(most := max(shifts), before):
        return None
    key = "editing.moves_little" if most > 1e-9 else "editing.moves_nothing"
    return Message(key, name=name, most=readable(most))


def one_figure(estimates: Sequence[Estimate]) -> float:
    """Return the estimate, or NaN where the graph has none or several."""
    values = {each.estimate for each in estimates}
    return values.pop() if len(values) == 1 else math.nan
