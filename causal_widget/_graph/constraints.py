"""Prior knowledge in the forms that causal-learn, lingam and pgmpy take."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing
from .._base.types import Flags, Ints
from .knowledge import Arc, Rules, written
from .nodes import Nodes


def for_causal_learn(rules: Rules, nodes: Nodes) -> Any:
    """It calls the columns X1, X2 and so on unless it is given names, so both get the rules."""
    default = default_names(nodes)
    # A rule on such a name would fall on another column under one of the two namings.
    clashing = {alias for name, alias in default.items() if alias in default and alias != name}
    if unclear := [name for name in rules.names if {name, default.get(name)} & clashing]:
        raise graph_error("knowledge.default_names", names=listing(unclear))
    barred = barred_arcs(rules, nodes)
    if pairs := [" – ".join(arc) for arc in _arcs(np.triu(barred & barred.T, 1), nodes)]:
        warn([Message("knowledge.pairs_for_pc", pairs=listing(pairs))])
    if (barred & ~barred.T).any() or rules.required:
        warn([Message("knowledge.not_for_fci")])
    return background_knowledge(rules, [{name: name for name in default}, default])


def default_names(nodes: Nodes) -> dict[str, str]:
    """Say what causal-learn calls each node."""
    return {name: f"X{i + 1}" for name, i in nodes.index.items()}


def background_knowledge(rules: Rules, namings: Iterable[Mapping[str, str]]) -> Any:
    """Give causal-learn the rules under each of these namings of the nodes."""
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge

    knowledge = BackgroundKnowledge()
    for naming in namings:
        node = {name: GraphNode(called) for name, called in naming.items()}
        for a, b in rules.required:
            knowledge.add_required_by_node(node[a], node[b])
        for a, b in rules.forbidden:
            knowledge.add_forbidden_by_node(node[a], node[b])
        for number, tier in enumerate(rules.tiers):
            for name in tier:
                knowledge.add_node_to_tier(node[name], number)
    return knowledge


class _PathMatrix(np.ndarray[Any, Any]):
    """CAMUV has an argument of the same name, and would take each row for a pair of nodes."""

    def __iter__(self) -> Iterator[Any]:
        if self.ndim == 2:
            warn([Message("knowledge.not_for_camuv")])
        return super().__iter__()


def for_lingam(rules: Rules, nodes: Nodes) -> Ints:
    matrix, dropped = path_matrix(rules, nodes)
    if arcs := _arcs(dropped, nodes):
        warn([Message("knowledge.not_for_lingam", arcs=listing([*map(written, arcs)]))])
    return matrix.view(_PathMatrix)


def for_camuv(rules: Rules, nodes: Nodes) -> list[tuple[int, int]]:
    """It takes only the arcs that are ruled out. A required arc rules out its reverse."""
    if rules.required:
        warn(
            [Message("knowledge.required_for_camuv", arcs=listing([*map(written, rules.required)]))]
        )
    barred = barred_arcs(rules, nodes) | _matrix(rules.required, nodes).T
    return [(cause, effect) for cause, effect in np.argwhere(barred).tolist()]


def path_matrix(rules: Rules, nodes: Nodes) -> tuple[Ints, Flags]:
    """Cell [i, j] is 1 if j has a directed path to i, 0 if it has none, and -1 if that is open.

    The second matrix flags each barred arc, from row to column, whose path could not be closed.
    """
    required, barred = _matrix(rules.required, nodes), barred_arcs(rules, nodes)
    must_lead = _paths(required)
    closed = _backward(rules, nodes) | _matrix(rules.pathless, nodes) | must_lead.T
    if (barred & ~closed).any():
        closed |= ~_paths(~barred)
    closed &= barred & ~must_lead
    return np.where(required, 1, np.where(closed | required.T, 0, -1)).T.copy(), barred & ~closed


def barred_arcs(rules: Rules, nodes: Nodes) -> Flags:
    """Flag each arc, from row to column, that is forbidden or leads to an earlier tier."""
    return _matrix(rules.forbidden, nodes) | _backward(rules, nodes)


def _backward(rules: Rules, nodes: Nodes) -> Flags:
    tiers = np.full(nodes.count, np.nan)
    for number, names in enumerate(rules.tiers):
        tiers[[nodes.index[name] for name in names]] = number
    return tiers[:, None] > tiers


def _matrix(arcs: Iterable[Arc], nodes: Nodes) -> Flags:
    matrix = np.zeros((nodes.count, nodes.count), dtype=bool)
    for cause, effect in arcs:
        matrix[nodes.index[cause], nodes.index[effect]] = True
    return matrix


def _arcs(matrix: Flags, nodes: Nodes) -> list[Arc]:
    return [(nodes.names[a], nodes.names[b]) for a, b in np.argwhere(matrix).tolist()]


def _paths(arcs: Flags) -> Flags:
    """Flag each directed path, by Warshall's algorithm on rows that are packed into bits."""
    rows = np.packbits(arcs, axis=1)
    for node in np.flatnonzero(arcs.any(axis=0) & arcs.any(axis=1)).tolist():
        rows[rows[:, node // 8] & (128 >> node % 8) > 0] |= rows[node]
    return np.unpackbits(rows, axis=1, count=len(arcs)).astype(bool)


def for_pgmpy(rules: Rules, nodes: Nodes, labels: Sequence[Any]) -> Any:
    """It knows the columns by their own labels.

    Tiers go as forbidden arcs. Given as its `temporal_order`, they make its PC keep false edges.
    """
    from pgmpy.causal_discovery import ExpertKnowledge

    label = dict(zip(nodes.names, labels, strict=True))
    forbidden = [(label[a], label[b]) for a, b in chain(rules.forbidden, rules.backward_arcs)]
    if forbidden:
        warn([Message("knowledge.not_for_pgmpy_pc")])
    required = [(label[a], label[b]) for a, b in rules.required]
    return ExpertKnowledge(required_edges=required, forbidden_edges=forbidden)
