"""Cycles, consistent extensions and Markov equivalence classes."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import chain

import numpy as np

from .._base.messages import Message, quote
from .._base.types import Flags
from . import marks
from .edges import Edges


def find_cycle(edges: Edges, names: Sequence[str]) -> str | None:
    """One cycle of --> edges, as text, if there is any."""
    source, target, kind = edges.written()
    arcs = kind == marks.FORWARD
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for parent, child in zip(source[arcs].tolist(), target[arcs].tolist(), strict=True):
        sorter.add(child, parent)
    try:
        sorter.prepare()
    except CycleError as error:
        ring = error.args[1][:-1]
        first = ring.index(min(ring))
        cycle = [names[node] for node in ring[first:] + ring[: first + 1]]
        return " → ".join(cycle if len(cycle) <= 12 else [*cycle[:10], "…", cycle[-1]])
    return None


def foreign_edge(edges: Edges, names: Sequence[str], allowed: Sequence[int]) -> Message | None:
    """A reason that names the first edge of any other kind."""
    source, target, kind = edges.written()
    for i in np.flatnonzero(~np.isin(kind, allowed))[:1]:
        edge = f"{names[source[i]]} {marks.TEXT[kind[i]]} {names[target[i]]}"
        return Message("reason.marks", edge=quote(edge))
    return None


def extension(edges: Edges, names: Sequence[str]) -> dict[int, set[int]] | Message:
    """Each node's parents, in topological order, in one DAG of the class; or why there is none."""
    if reason := foreign_edge(edges, names, (marks.FORWARD, marks.UNDIRECTED)):
        return reason
    source, target, kind = edges.written()
    simple = len(edges.by_pair[0]) == len(edges) and not (source == target).any()
    pairs = list(zip(source.tolist(), target.tolist(), strict=True))
    if simple:
        parents, set_aside = _extend(len(names), pairs, (kind == marks.FORWARD).tolist())
        if len(parents) == len(names) and not set_aside:
            return parents
    if cycle := find_cycle(edges, names):
        return Message("reason.cycle", cycle=cycle)
    return Message("reason.no_extension" if simple else "reason.not_simple")


def equivalence_class(edges: Edges, names: Sequence[str]) -> Edges | Message:
    """The CPDAG of a DAG or an extendable partially directed graph, or why there is none."""
    parents = extension(edges, names)
    if isinstance(parents, Message):
        return parents
    source, target, _ = edges.written()
    pairs = zip(source.tolist(), target.tolist(), strict=True)
    compelled = compelled_parents(parents)
    kinds = [
        marks.FORWARD
        if a in compelled[b]
        else marks.BACKWARD
        if b in compelled[a]
        else marks.UNDIRECTED
        for a, b in pairs
    ]
    return Edges.build(source, target, np.array(kinds, dtype=np.int64), edges.weights)


def _extend(
    count: int, pairs: list[tuple[int, int]], directed: list[bool]
) -> tuple[dict[int, set[int]], set[tuple[int, int]]]:
    """Each node's parents, in topological order, in a DAG with the same v-structures.

    Dor and Tarsi (1992): keep removing a sink whose undirected neighbours are adjacent to all of
    its other neighbours. A node is looked at again only when it has lost a neighbour. When no sink
    can go, the edges that hold them are set aside, and returned too. The nodes of a cycle
    never become sinks, and are missing from the result.
    """
    parents: list[set[int]] = [set() for _ in range(count)]
    loose: list[set[int]] = [set() for _ in range(count)]
    children = [0] * count
    for (a, b), is_arc in zip(pairs, directed, strict=True):
        if is_arc:
            parents[b].add(a)
            children[a] += 1
        else:
            loose[a].add(b)
            loose[b].add(a)

    def clashes(a: int, sink: int) -> bool:
        others = chain(parents[sink], loose[sink])
        return not all(
            a == b or b in loose[a] or b in parents[a] or a in parents[b] for b in others
        )

    removed: dict[int, set[int]] = {}
    set_aside: set[tuple[int, int]] = set()
    waiting, stuck = set(range(count)), set[int]()
    while waiting:
        batch, waiting = waiting, set()
        for node in batch:
            if node in removed or children[node]:
                continue
            near = loose[node]
            if near and any(clashes(a, node) for a in near):
                stuck.add(node)
                continue
            for parent in parents[node]:
                children[parent] -= 1
            for other in near:
                loose[other].remove(node)
            removed[node] = parents[node] | near if near else parents[node]
            waiting |= removed[node]
        if not waiting:
            found = {(a, b) for b in stuck if b not in removed for a in loose[b] if clashes(a, b)}
            for a, b in found:
                loose[a].discard(b)
                loose[b].discard(a)
            set_aside |= found
            waiting, stuck = set(chain(*found)), set()
    return dict(reversed(removed.items())), set_aside


def conflicts(edges: Edges, size: int) -> Flags:
    """The undirected edges that make a cycle or a new collider, whichever way they point."""
    source, target, kind = edges.written()
    pairs = list(zip(source.tolist(), target.tolist(), strict=True))
    found = _extend(size, pairs, (kind == marks.FORWARD).tolist())[1]
    return np.array([(a, b) in found or (b, a) in found for a, b in pairs], dtype=bool)


def compelled_parents(parents: dict[int, set[int]]) -> dict[int, set[int]]:
    """Each node's parents that all equivalent DAGs agree on (Chickering 1995)."""
    position = {node: i for i, node in enumerate(parents)}
    compelled: dict[int, set[int]] = {}
    for node, own in parents.items():
        compelled[node] = own
        if own:
            last = max(own, key=position.__getitem__)
            if compelled[last] <= own and own - parents[last] == {last}:
                compelled[node] = compelled[last]
    return compelled
