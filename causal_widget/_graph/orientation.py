"""What the DAGs that a partially directed graph stands for have in common."""

from collections import deque
from dataclasses import dataclass
from itertools import combinations

from . import marks
from .edges import Edges


@dataclass(frozen=True, eq=False)
class Pdag:
    """Each node's parents, and the nodes to which it has an undirected edge."""

    parents: list[set[int]]
    loose: list[set[int]]
    near: list[set[int]]

    @classmethod
    def of(cls, edges: Edges, size: int) -> "Pdag":
        """Of --> and --- edges."""
        graph = cls(*([set[int]() for _ in range(size)] for _ in range(3)))
        for a, b, kind in zip(*(column.tolist() for column in edges.written()), strict=True):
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
