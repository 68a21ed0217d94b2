"""From a graph with hidden nodes to its MAG, and from that to its PAG, in polynomial time.

The PAG follows rules R0–R4 and R8–R10 of Zhang (2008), Artificial Intelligence 172. Each rule
shows that an end is the same in every MAG of the class, so the end itself is read from the MAG,
and nothing searches over conditioning sets. R5–R7 concern only selection variables.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from graphlib import TopologicalSorter
from itertools import combinations

import numpy as np

from .._base.messages import Message
from . import marks
from .cpdag import extension, find_cycle, foreign_edge
from .edges import Edges, pair_nodes
from .marks import ARROW, CIRCLE, TAIL

# ends[a][b] is the end at a of the edge between a and b.
_Ends = dict[int, dict[int, int]]


def partial_ancestral(mag: Edges) -> Edges:
    pairs = list(zip(*(column.tolist() for column in pair_nodes(mag.pair)), strict=True))
    true: _Ends = defaultdict(dict)
    for (a, b), kind in zip(pairs, mag.kind.tolist(), strict=True):
        true[a][b], true[b][a] = divmod(kind, 3)
    ends = {a: dict.fromkeys(own, CIRCLE) for a, own in true.items()}
    for b, own in true.items():  # R0
        heads = [a for a, end in own.items() if end == ARROW]
        for a in heads:
            if any(c != a and c not in true[a] for c in heads):
                ends[b][a] = ARROW
    # R1–R4 find every arrowhead, and need none of the tails that R8–R10 add.
    _apply(_by_arrowheads, ends, true)
    _apply(_by_ancestry, ends, true)
    kinds = [marks.kind_of(ends[a][b], ends[b][a]) for a, b in pairs]
    return mag.with_kinds(np.array(kinds, dtype=np.int64))


def _apply(settles: Callable[[_Ends, int, int], bool], ends: _Ends, true: _Ends) -> None:
    """Until nothing changes. A change is followed up nearby at once, so a chain takes one pass."""
    is_changing = True
    while is_changing:
        is_changing, waiting = False, list(ends)
        while waiting:
            a = waiting.pop()
            for b, end in ends[a].items():
                if end == CIRCLE and settles(ends, a, b):
                    is_changing, ends[a][b] = True, true[a][b]
                    if true[a][b] == TAIL:
                        ends[b][a] = ARROW
                    waiting.append(b)


def _is_arc(ends: _Ends, a: int, b: int) -> bool:
    return ends[a].get(b) == TAIL


def _by_arrowheads(ends: _Ends, a: int, b: int) -> bool:
    """Whether R1–R4 settle the circle at a, on its edge with b."""
    into = [c for c, end in ends[a].items() if end == ARROW]
    if any(c not in ends[b] for c in into):  # R1
        return True
    for c in into:  # R2
        if _is_arc(ends, b, c) or (ends[c][b] == ARROW and _is_arc(ends, c, a)):
            return True
    beside = [c for c in into if ends[b][c] == CIRCLE]
    if any(d not in ends[c] for c, d in combinations(beside, 2)):  # R3
        return True
    # R4: a discriminating path runs back from a through colliders that are parents of b.
    colliders = [c for c in ends[a] if ends[c][a] == ARROW and _is_arc(ends, c, b)]
    seen = {a, b, *colliders}
    for c in colliders:
        for d, end in ends[c].items():
            if end == ARROW and d not in seen:
                if d not in ends[b]:
                    return True
                if _is_arc(ends, d, b) and ends[d][c] == ARROW:
                    seen.add(d)
                    colliders.append(d)
    return False


def _by_ancestry(ends: _Ends, a: int, b: int) -> bool:
    """Whether R8–R10 turn a o-> b into a --> b."""
    if ends[b][a] != ARROW:
        return False
    parents = {c for c in ends[b] if _is_arc(ends, c, b)}
    if any(_is_arc(ends, a, c) for c in parents):  # R8
        return True
    leading = []
    for first, end in ends[a].items():
        if end != ARROW and first != b:
            reached = _uncovered_reach(ends, a, first)
            if b in reached and first not in ends[b]:  # R9
                return True
            leading += [] if parents.isdisjoint(reached) else [first]
    return any(d not in ends[c] for c, d in combinations(leading, 2))  # R10


def _uncovered_reach(ends: _Ends, start: int, first: int) -> set[int]:
    """Where uncovered, potentially directed walks lead. The rules hold for walks as for paths."""
    steps = [(start, first)]
    seen = set(steps)
    for before, here in steps:
        for onward, end in ends[here].items():
            is_uncovered = onward != before and onward not in ends[before]
            if end != ARROW and is_uncovered and (here, onward) not in seen:
                seen.add((here, onward))
                steps.append((here, onward))
    return {here for _, here in steps}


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
    for a, b, kind, _ in edges.listed():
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
                rows += [(node, other, marks.BIDIRECTED)] if is_joined else []
    source, target, kinds = np.array(rows, dtype=np.int64).reshape(-1, 3).T
    return Edges.build(source, target, kinds)


def _members(bits: int) -> Iterable[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
