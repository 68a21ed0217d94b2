"""From a graph with hidden nodes to its maximal ancestral graph, in polynomial time."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from graphlib import TopologicalSorter
from itertools import combinations

import numpy as np

from .._base.messages import Message
from . import marks
from .cpdag import extension, find_cycle, foreign_edge
from .edges import Edges


def causal_edges(edges: Edges, names: Sequence[str]) -> Edges | Message:
    """An acyclic graph of --> and <->: this one, or a member of its class. Or why there is none."""
    source, target, kind = edges.written()
    if (kind == marks.UNDIRECTED).any():
        parents = extension(edges, names)
        if isinstance(parents, Message):
            return parents
        ahead = [a in parents[b] for a, b in zip(source.tolist(), target.tolist(), strict=True)]
        kinds = np.where(ahead, marks.FORWARD, marks.BACKWARD)
        return Edges.build(source, target, kinds, edges.weights)
    if reason := foreign_edge(edges, names, (marks.FORWARD, marks.BIDIRECTED)):
        return reason
    if cycle := find_cycle(edges, names):
        return Message("reason.cycle", cycle=cycle)
    return edges.select(source != target)  # x <-> x is only noise


def projected(edges: Edges, hidden: Collection[int]) -> Edges:
    """Verma's latent projection: each way through hidden nodes alone becomes one edge.

    An edge weighs as much as the weakest link of its strongest way, so that a threshold removes it
    just when it would have cut all of those ways.
    """
    hidden = set(hidden)
    arcs: dict[int, list[tuple[int, float]]] = defaultdict(list)
    shared: list[tuple[int, int, float]] = []
    strengths = np.where(np.isnan(edges.weight), math.inf, np.abs(edges.weight))
    for a, b, kind, strength in zip(
        *(c.tolist() for c in (*edges.written(), strengths)), strict=True
    ):
        if kind == marks.FORWARD:
            arcs[a].append((b, strength))
        else:
            shared.append((a, b, strength))
    # The observed nodes that each hidden one reaches through hidden nodes alone.
    reach: dict[int, dict[int, float]] = {}

    def ends(node: int, strength: float) -> Iterable[tuple[int, float]]:
        own = reach[node] if node in hidden else {node: math.inf}
        return ((end, min(strength, rest)) for end, rest in own.items())

    def children(node: int) -> dict[int, float]:
        ways = (way for child in arcs.get(node, ()) for way in ends(*child))
        return dict(sorted(ways, key=lambda way: way[1]))

    below = {node: [b for b, _ in arcs.get(node, ()) if b in hidden] for node in hidden}
    for node in TopologicalSorter(below).static_order():
        reach[node] = children(node)
    rows = [
        (a, b, marks.FORWARD, w) for a in arcs if a not in hidden for b, w in children(a).items()
    ]
    forks = [fork for own in reach.values() for fork in combinations(own.items(), 2)]
    forks += [(x, y) for a, b, w in shared for x in ends(a, w) for y in ends(b, w)]
    rows += [(a, b, marks.BIDIRECTED, min(v, w)) for (a, v), (b, w) in forks if a != b]
    table = np.array(rows).reshape(-1, 4)
    source, target, kinds = table[:, :3].astype(np.int64).T
    built = Edges.build(source, target, kinds, table[:, 3])
    finite = np.isfinite(built.weight)
    return Edges(built.keys, np.where(finite, built.weight, np.nan) if finite.any() else None)


def maximal_ancestral(edges: Edges) -> Edges:
    """The MAG of an acyclic graph of --> and <-> (Hu and Evans 2020, "Faster algorithms for
    Markov equivalence"). Inducing paths run through districts: nodes that <-> edges connect.
    """
    parents: dict[int, list[int]] = defaultdict(list)
    spouses: dict[int, set[int]] = defaultdict(set)
    for a, b, kind in zip(*(column.tolist() for column in edges.written()), strict=True):
        if kind == marks.FORWARD:
            parents[b].append(a)
        else:
            spouses[a].add(b)
            spouses[b].add(a)
    # Sets of the nodes that have a spouse are bits, so that a large DAG with few costs little.
    confounded = list(spouses)
    bit = {node: 1 << i for i, node in enumerate(confounded)}
    near = [sum(bit[other] for other in spouses[node]) for node in confounded]
    ancestors = defaultdict(int, bit)
    for node in TopologicalSorter(parents).static_order() if spouses else ():
        for parent in parents.get(node, ()):
            ancestors[node] |= ancestors[parent]

    def district(node: int, within: int) -> int:
        found = fresh = bit[node]
        while fresh:
            around = 0
            for i in _members(fresh):
                around |= near[i]
            fresh = around & within & ~found
            found |= fresh
        return found

    rows = [(a, b, marks.FORWARD) for b, own in parents.items() for a in own]
    for i, node in enumerate(confounded):
        for other in (confounded[j] for j in _members(district(node, ancestors[node]))):
            rows += [
                (a, node, marks.FORWARD) for a in (other, *parents.get(other, ())) if a != node
            ]
        for other in (confounded[j] for j in _members(district(node, -1) & ~ancestors[node])):
            if bit[other] > 1 << i and not bit[node] & ancestors[other]:
                is_joined = district(node, ancestors[node] | ancestors[other]) & bit[other]
                rows += [(node, other, marks.BIDIRECTED)] * bool(is_joined)
    source, target, kinds = np.array(rows, dtype=np.int64).reshape(-1, 3).T
    return Edges.build(source, target, kinds)


def _members(bits: int) -> Iterable[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
