"""A graph as a matrix in any convention, or as a networkx graph."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._base.errors import check_option, graph_error
from .._base.messages import quote
from .._base.types import Array, Flags, Ints
from . import marks
from .edges import Edges
from .roles import Roles

MAX_DENSE_NODES = 20_000

_ARCS = ("-->", "---")
_HOLDS = {
    "row_to_column": _ARCS,
    "column_to_row": _ARCS,
    "lingam": (*_ARCS, "<->"),
    "causal-learn": marks.TEXT,
    "pcalg-pag": marks.TEXT,
    "gadjid": _ARCS,
    "notears": _ARCS,
}


def to_matrix(names: Sequence[str], edges: Edges, convention: str) -> Array:
    """The dense matrix that reads back as these edges in this convention."""
    check_option("convention", convention, _HOLDS)
    if len(names) > MAX_DENSE_NODES:
        raise graph_error("error.too_dense", count=len(names), limit=MAX_DENSE_NODES)
    source, target, kind = edges.written()
    lost = _cannot_hold(edges, convention)
    if lost.any():
        i = int(lost.argmax())
        mask = _pair_masks(edges)[i]
        low, high = sorted((source[i], target[i]))
        pair = quote(f"{names[low]} {marks.MASK_TEXT[mask]} {names[high]}")
        raise graph_error("error.cannot_hold", convention=convention, pair=pair)

    if convention in marks.END_CODES:
        matrix = _end_codes(len(names), edges, marks.END_CODES[convention])
        return matrix if convention == "causal-learn" else matrix.T
    if convention == "gadjid":
        values: Array = np.where(kind == marks.UNDIRECTED, 2, 1).astype(np.int8)
    elif convention == "notears":
        values = np.where(kind == marks.UNDIRECTED, -1, 1)
    elif edges.weights is None and (kind != marks.BIDIRECTED).all():
        values = np.ones(len(edges), dtype=np.int64)
    else:
        values = np.where(kind == marks.BIDIRECTED, np.nan, np.nan_to_num(edges.weight, nan=1.0))
    matrix = np.zeros((len(names), len(names)), dtype=values.dtype)
    both = (kind != marks.FORWARD) & (convention != "notears")
    matrix[source, target] = values
    matrix[target[both], source[both]] = values[both]
    return matrix.T if convention in ("column_to_row", "lingam") else matrix


def _pair_masks(edges: Edges) -> Ints:
    """Give each edge the mask of all the edges on its pair."""
    pairs, masks = edges.by_pair
    return masks[np.searchsorted(pairs, edges.pair)]


def _cannot_hold(edges: Edges, convention: str) -> Flags:
    source, target, kind = edges.written()
    mask = _pair_masks(edges)
    crowded = np.bitwise_count(mask) > 1
    loops = source == target
    if convention in marks.END_CODES:
        # A diagonal cell holds one code for both ends.
        bad_loops = loops & (crowded | (marks.MIRROR[kind] != kind))
        if convention == "causal-learn":
            others = (marks.FORWARD, marks.BACKWARD, marks.UNDIRECTED)
            crowded &= ~np.isin(mask, [1 << marks.BIDIRECTED | 1 << other for other in others])
    else:
        bad_loops = loops & (kind != marks.FORWARD)
        # Opposite arcs need unequal values, or they read back as one undirected edge.
        forward, backward = edges.opposite_arcs()
        values = np.nan_to_num(edges.weight, nan=1.0)
        fine = (values[forward] != values[backward]) & (mask[forward] == marks.ARC_BITS)
        if convention not in ("gadjid", "notears"):
            crowded[forward[fine]] = crowded[backward[fine]] = False
    foreign = ~np.isin(kind, [marks.KIND[text] for text in _HOLDS[convention]])
    lost: Flags = foreign | crowded | bad_loops
    return lost


def _end_codes(count: int, edges: Edges, codes: dict[int, int]) -> Array:
    """The matrix whose cell [i, j] is the code of the end at i."""
    source, target, kind = edges.written()
    shared = np.bitwise_count(_pair_masks(edges)) > 1
    matrix = np.zeros((count, count), dtype=np.int64)
    for table, rows in (
        (codes, ~shared),
        (marks.SHARED_END_CODES, shared & (kind != marks.BIDIRECTED)),
    ):
        code = np.array(sorted(table, key=table.__getitem__))
        matrix[source[rows], target[rows]] = code[kind[rows] // 3]
        matrix[target[rows], source[rows]] = code[kind[rows] % 3]
    return matrix


def to_networkx(names: Sequence[str], edges: Edges, roles: Roles) -> Any:
    """The plainest networkx class that holds every edge, each with its `mark`."""
    import networkx as nx

    source, target, kind = edges.written()
    graph: Any = nx.DiGraph()
    if len(edges) and (kind == marks.UNDIRECTED).all():
        graph = nx.Graph()
    elif len(np.unique(source * len(names) + target)) < len(edges):
        graph = nx.MultiDiGraph()
    attributes = roles.attributes_with_variances()
    graph.add_nodes_from((name, attributes.get(i, {})) for i, name in enumerate(names))
    for a, mark, b, weight in edge_rows(names, edges):
        graph.add_edge(a, b, mark=mark, **({} if math.isnan(weight) else {"weight": weight}))
    return graph


def edge_rows(names: Sequence[str], edges: Edges) -> list[tuple[str, str, str, float]]:
    return [(names[a], marks.TEXT[k], names[b], w) for a, b, k, w in edges.listed()]
