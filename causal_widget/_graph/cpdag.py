"""Cycles, consistent extensions and Markov equivalence classes."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations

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


def cycle_through(edges: Edges, names: Sequence[str], a: int, b: int) -> str | None:
    """Write a shortest cycle of --> edges that has an arrow between these two, if there is one."""
    import networkx as nx

    arrows = nx.DiGraph([(x, y) for x, y, kind, _ in edges.listed() if kind == marks.FORWARD])
    for source, target in ((a, b), (b, a)):
        if arrows.has_edge(source, target) and nx.has_path(arrows, target, source):
            return " → ".join(names[n] for n in [source, *nx.shortest_path(arrows, target, source)])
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


@dataclass(frozen=True, eq=False)
class Pdag:
    """Each node's parents, and the nodes to which it has an undirected edge."""

    parents: list[set[int]]
    loose: list[set[int]]
    near: list[set[int]]

    @classmethod
    def of(cls, edges: Edges, size: int) -> "Pdag":
        graph = cls(*([set[int]() for _ in range(size)] for _ in range(3)))
        for a, b, kind, _ in edges.listed():
            graph.near[a].add(b)
            graph.near[b].add(a)
            if kind == marks.FORWARD:
                graph.parents[b].add(a)
            else:
                graph.loose[a].add(b)
                graph.loose[b].add(a)
        return graph

    def orient(self) -> None:
        """Direct each edge that all members agree on (Meek 1995). There must be a member."""
        waiting = {node for node, own in enumerate(self.loose) if own}
        while waiting:
            a = waiting.pop()
            for b in list(self.loose[a]):
                if self._is_forced(a, b):
                    self.loose[a].remove(b)
                    self.loose[b].remove(a)
                    self.parents[b].add(a)
                    waiting |= self.near[a] | self.near[b]

    def _is_forced(self, a: int, b: int) -> bool:
        parents, loose, near = self.parents, self.loose, self.near
        return (
            not parents[a] <= near[b]
            or any(a in parents[c] for c in parents[b])
            or any(d not in near[c] for c, d in combinations(loose[a] & parents[b], 2))
            or any(parents[c] & loose[a] - near[b] - {b} for c in parents[b] & near[a])
        )

    def undecided(self, exposure: int, outcome: int, *, has_members: bool) -> list[int]:
        """The ends of the exposure's undirected edges that may begin a causal path to the outcome.

        If there is one, no set is valid in every member (Perković, Kalisch and Maathuis 2017).
        A graph without members stands for all of its acyclic orientations.
        """
        barred = {exposure, *self.parents[exposure]}

        def leads_there(start: int) -> bool:
            steps = deque([(start, start)])
            seen = set(steps)
            while steps:
                before, here = steps.popleft()
                if here == outcome:
                    return True
                onward = self.near[here] - self.parents[here] - barred - {before}
                if has_members and before != here:  # a shortest such path has no shortcut
                    onward -= self.near[before]
                fresh = {(here, node) for node in onward} - seen
                seen |= fresh
                steps += fresh
            return False

        return sorted(filter(leads_there, self.loose[exposure]))
