"""A line for each effect that SID or an adjustment distance counts, to be checked by hand.

The rules are those of Henckel, Würtzen and Weichwald (2024), for DAGs and CPDAGs.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache

from .._base.messages import Message
from .._graph import marks
from .._graph.cpdag import extension
from .._graph.model import MarkedGraph
from .._graph.separation import reached
from .wrong_effects import WrongEffect, wrong_of_cause


class _Paths:
    """The arcs of a DAG or a CPDAG, and the paths along which a node may have an effect."""

    def __init__(self, graph: MarkedGraph) -> None:
        self.names = graph.names
        self.parents: list[list[int]] = [[] for _ in graph.names]
        self.children: list[list[int]] = [[] for _ in graph.names]
        self.undirected: list[list[int]] = [[] for _ in graph.names]
        for a, b, kind, _ in graph.edges.listed():
            if kind == marks.UNDIRECTED:
                self.undirected[a].append(b)
                self.undirected[b].append(a)
            else:
                self.children[a].append(b)
                self.parents[b].append(a)

    def possible(self, cause: int, *, starts_undirected: bool = False) -> dict[int, str]:
        """Write out a shortest path to each node that is reached against no arrow."""
        found, waiting = {cause: self.names[cause]}, deque([cause])
        while waiting:
            node = waiting.popleft()
            ahead = [] if starts_undirected and node == cause else self.children[node]
            for arrow, nodes in (("→", ahead), ("—", self.undirected[node])):
                for other in nodes:
                    if other not in found:
                        found[other] = f"{found[node]} {arrow} {self.names[other]}"
                        waiting.append(other)
        del found[cause]
        return found

    def adjusted(self, name: str, cause: int, effect: int) -> tuple[int, ...]:
        """Return what the distance of this name adjusts for."""
        if name == "ancestor_aid":
            return tuple(sorted(reached(self.parents, [cause]) - {cause}))
        if name == "oset_aid":
            on_paths = reached(self.children, [cause]) & reached(self.parents, [effect]) - {cause}
            parents = {parent for node in on_paths for parent in self.parents[node]}
            return tuple(sorted(parents - on_paths - {cause}))
        return tuple(self.parents[cause])


def lines_by_cause(name: str, reference: MarkedGraph, estimate: MarkedGraph) -> list[list[Message]]:
    """Give each node a line for each of its effects that goes wrong, saying why."""
    true, guessed, names = _Paths(reference), _Paths(estimate), reference.names
    # Where a class identifies an effect, a set is valid in all of its DAGs or in none.
    member = extension(reference.edges, names)
    assert not isinstance(member, Message)
    parents = [sorted(member.get(node, ())) for node in range(len(names))]
    children = [[b for b, own in enumerate(parents) if a in own] for a in range(len(names))]

    @cache
    def faults(cause: int, adjusted: tuple[int, ...]) -> dict[int, WrongEffect]:
        return {w.effect: w for w in wrong_of_cause(cause, adjusted, parents, children)}

    def of_cause(cause: int) -> Iterator[Message]:
        others = set(range(len(names))) - {cause}
        by_parents = name in ("sid", "parent_aid")
        claimed = others - {*guessed.parents[cause]} if by_parents else guessed.possible(cause)
        paths = true.possible(cause)
        unsettled, unsure = (g.possible(cause, starts_undirected=True) for g in (true, guessed))
        for effect in sorted(others):
            ends = {"cause": names[cause], "effect": names[effect]}
            if effect not in claimed:
                if effect in paths:
                    yield Message("line.denied", **ends, walk=paths[effect])
            elif effect in unsure:
                if effect not in unsettled:
                    yield Message("line.unsure", **ends, walk=unsure[effect])
            elif effect in unsettled:
                yield Message("line.unsettled", **ends, walk=unsettled[effect])
            elif wrong := faults(cause, guessed.adjusted(name, cause, effect)).get(effect):
                yield wrong.line(names)

    return [list(of_cause(cause)) for cause in range(len(names))]
