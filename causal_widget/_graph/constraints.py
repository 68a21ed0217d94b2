"""Prior knowledge in the forms that causal-learn, lingam and pgmpy take."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing
from .._base.types import Ints
from .knowledge import Rules, path_finder, written
from .nodes import Nodes


def for_causal_learn(rules: Rules, nodes: Nodes) -> Any:
    """It calls the columns X1, X2 and so on unless it is given names, so both get the rules."""
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge

    default = {name: f"X{i + 1}" for name, i in nodes.index.items()}
    # A rule on such a name would fall on another column under one of the two namings.
    clashing = {alias for name, alias in default.items() if alias in default and alias != name}
    if unclear := [name for name in rules.names if {name, default.get(name)} & clashing]:
        raise graph_error("knowledge.default_names", names=listing(unclear))
    knowledge = BackgroundKnowledge()
    for naming in ({name: name for name in default}, default):
        node = {name: GraphNode(called) for name, called in naming.items()}
        for a, b in rules.required:
            knowledge.add_required_by_node(node[a], node[b])
        for a, b in rules.forbidden:
            knowledge.add_forbidden_by_node(node[a], node[b])
        for number, tier in enumerate(rules.tiers):
            for name in tier:
                knowledge.add_node_to_tier(node[name], number)
    return knowledge


def for_lingam(rules: Rules, nodes: Nodes) -> Ints:
    """Cell [i, j] is 1 if j has a directed path to i, 0 if it has none, and -1 if that is open."""
    names, index = nodes.names, nodes.index
    must_lead = path_finder(names, rules.required)
    may_lead = path_finder(names, (a for a in permutations(names, 2) if not rules.broken_by(a)))
    closed = {*rules.backward_arcs, *rules.pathless}
    matrix, dropped = np.full((nodes.count, nodes.count), -1), []
    for a, b in dict.fromkeys([*rules.forbidden, *rules.backward_arcs]):
        if not must_lead(a, b) and ((a, b) in closed or must_lead(b, a) or not may_lead(a, b)):
            matrix[index[b], index[a]] = 0
        else:
            dropped.append(written((a, b)))
    for a, b in rules.required:
        matrix[index[b], index[a]], matrix[index[a], index[b]] = 1, 0
    if dropped:
        warn([Message("knowledge.not_for_lingam", arcs=listing(dropped))])
    return matrix


def for_pgmpy(rules: Rules, nodes: Nodes, labels: Sequence[Any]) -> Any:
    """It knows the columns by their own labels, and takes only tiers that hold them all."""
    from pgmpy.causal_discovery import ExpertKnowledge

    label = dict(zip(nodes.names, labels, strict=True))
    is_whole = len(rules.tiers) > 1 and sum(map(len, rules.tiers)) == nodes.count
    forbidden = [*rules.forbidden, *(() if is_whole else rules.backward_arcs)]
    return ExpertKnowledge(
        required_edges=[(label[a], label[b]) for a, b in rules.required],
        forbidden_edges=[(label[a], label[b]) for a, b in forbidden],
        temporal_order=[list(map(label.get, tier)) for tier in rules.tiers] if is_whole else None,
    )
