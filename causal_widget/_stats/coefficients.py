"""Each group's own slope for each edge, by least squares on the target's parents."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._base.types import Floats, Ints
from .._graph import marks
from .._graph.edges import Edges
from .._graph.model import MarkedGraph
from .._graph.structure import Variable
from .design import Design
from .invariance import GroupedData
from .margins import margin_of
from .terms import TINY


class Coefficient(NamedTuple):
    source: str
    target: str
    group: Hashable
    weight: float
    low: float
    high: float


def fitted_coefficients(
    data: GroupedData, groups: Sequence[Hashable], graphs: Sequence[MarkedGraph], column: Ints
) -> list[Coefficient]:
    """Fit each edge of any graph in every group. `column` has each node's column, or -1.

    All groups have the same regression, on the parents in the graphs that have the edge.
    """
    names, columns = graphs[0].names, data.readings[0].table.nodes.names
    others: dict[tuple[int, int], set[int]] = defaultdict(set)
    for graph in graphs:
        edges = [
            (a, b, k) for a, b, k, _ in graph.edges.listed() if a != b and min(column[[a, b]]) >= 0
        ]
        for a, b, _ in edges:
            others[a, b] |= {c for c, d, k in edges if d == b and c != a and k == marks.FORWARD}
    found = []
    for (a, b), parents in others.items():
        x, y, *given = (Variable(columns[column[node]]) for node in (a, b, *sorted(parents)))
        for group, figures in zip(groups, _slopes(data, (x, y), given).tolist(), strict=True):
            found.append(Coefficient(names[a], names[b], group, *figures))
    return found


def with_fitted_weights(
    graph: MarkedGraph, group: Hashable, coefficients: Sequence[Coefficient]
) -> MarkedGraph:
    own = {(c.source, c.target): c.weight for c in coefficients if c.group == group}
    ends = [(graph.names[a], graph.names[b]) for a, b, _, _ in graph.edges.listed()]
    weights = np.array([own.get(each, np.nan) for each in ends])
    return replace(graph, edges=Edges.build(*graph.edges.written(), weights))


def _slopes(
    data: GroupedData, ends: tuple[Variable, Variable], given: Sequence[Variable]
) -> Floats:
    """Return a row for each group, with the slope and the ends of its 95% interval (HC3).

    A row is NaN where the group's rows do not tell, or where an end has over two categories.
    """
    terms, groups = data.readings[0], data.groups
    found, rows = np.full((groups.max() + 1, 3), np.nan), terms.complete([*ends, *given])
    if rows.sum() <= len(found) or any(
        terms[end].count > 2 and not terms[end].is_number for end in ends
    ):
        return found
    lines = (
        terms[each].plain if terms[each].is_number else terms[each].dummies() for each in given
    )
    design = Design.of_cells(rows, groups, data.sampling.changes_in).with_slopes(
        line for own in lines for line in own
    )
    x, y = design.residuals(*(terms[end].values[None] for end in ends))
    whole = design.with_slopes(terms[ends[0]].plain)
    (errors,) = whole.residuals(terms[ends[1]].values[None])
    for cell, group in enumerate(np.unique(groups[design.rows]).tolist()):
        own, freedom = x * (design.cell == cell), design.sizes[cell] - 1 - len(whole.slopes)
        spread = float(own @ own)
        if freedom < 1 or spread <= TINY * design.sizes[cell] * np.nanvar(terms[ends[0]].values):
            continue
        slope, own_errors = float(own @ y) / spread, errors * (design.cell == cell)
        if (
            np.ptp(terms[ends[1]].values[rows & (groups == group)]) == 0
        ):  # the target has one value in this group
            continue
        margin = margin_of(whole, data.sampling, own, own_errors, freedom).size
        found[group] = slope, slope - margin, slope + margin
    return found
