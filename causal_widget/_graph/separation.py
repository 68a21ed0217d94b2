"""d-separation in a DAG: the paths that a set leaves open, and the minimal sets that leave none."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from .edges import Edges

Path = tuple[int, ...]
# A node, and whether the path came into it along an arrow.
_Step = tuple[int, bool]


@dataclass(frozen=True, eq=False)
class Dag:
    """Each node's parents and children. A node is its own ancestor and descendant."""

    parents: Sequence[Sequence[int]]
    children: Sequence[Sequence[int]]

    @classmethod
    def of(cls, edges: Edges, size: int) -> Dag:
        """The edges must be arrows."""
        parents: list[list[int]] = [[] for _ in range(size)]
        children: list[list[int]] = [[] for _ in range(size)]
        source, target, _ = edges.written()
        for a, b in zip(source.tolist(), target.tolist(), strict=True):
            parents[b].append(a)
            children[a].append(b)
        return cls(parents, children)

    def ancestors(self, nodes: Iterable[int]) -> set[int]:
        return reached(self.parents, nodes)

    def descendants(self, nodes: Iterable[int]) -> set[int]:
        return reached(self.children, nodes)

    def without_arrows(self, source: int, targets: Set[int]) -> Dag:
        parents, children = list(self.parents), list(self.children)
        children[source] = [child for child in children[source] if child not in targets]
        for target in targets:
            parents[target] = [parent for parent in parents[target] if parent != source]
        return Dag(parents, children)

    def directed_path(self, start: int, ends: Set[int]) -> Path:
        """A shortest one to any of `ends`, or an empty tuple."""
        came_from, waiting = {start: start}, deque([start])
        while waiting:
            node = waiting.popleft()
            if node in ends:
                path = [node]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return tuple(reversed(path))
            for child in self.children[node]:
                if child not in came_from:
                    came_from[child] = node
                    waiting.append(child)
        return ()

    def open_path(self, start: int, end: int, given: Set[int]) -> Path:
        """A shortest path that `given` leaves open, or an empty tuple.

        A collider passes if it is an ancestor of `given`. Under that rule, cutting a loop out of
        an open walk leaves it open, so the shortest walk repeats no node.
        """
        opened, first = self.ancestors(given), (start, False)
        came_from: dict[_Step, _Step] = {first: first}
        waiting = deque([first])
        while waiting:
            step = node, came_in = waiting.popleft()
            if node == end:
                steps = [step]
                while steps[-1] != first:
                    steps.append(came_from[steps[-1]])
                return tuple(node for node, _ in reversed(steps))
            onward: list[_Step] = []
            if node in opened if came_in else node not in given:
                onward += [(parent, False) for parent in self.parents[node]]
            if node not in given:
                onward += [(child, True) for child in self.children[node]]
            for following in onward:
                if following not in came_from:
                    came_from[following] = step
                    waiting.append(following)
        return ()

    def colliders(self, path: Path) -> list[int]:
        triples = zip(path, path[1:], path[2:], strict=False)
        return [b for a, b, c in triples if a in self.parents[b] and c in self.parents[b]]


def minimal_separators(
    dag: Dag, a: int, b: int, barred: Set[int], given: Set[int] = frozenset()
) -> Iterator[frozenset[int]]:
    """Each minimal set without a `barred` node that, with `given`, d-separates a and b.

    They are the minimal cuts of the moral graph of the ancestors (van der Zander, Liśkiewicz and
    Textor 2019). As in Takata (2010), each cut is the nearest to one side of the graph, and the
    later ones come, with polynomial delay, from moving one of its nodes to that side.
    """
    ancestors = dag.ancestors((a, b, *given))
    near = _moral_graph(dag, ancestors, given)
    allowed = ancestors - barred - given - {a, b}

    def nearest_cut(side: Set[int]) -> frozenset[int] | None:
        inside, border = _flood(near, side, allowed)
        if b in inside:
            return None
        return frozenset(_flood(near, {b}, border)[1])

    def moves(cut: frozenset[int], kept: frozenset[int]) -> Iterator[tuple[frozenset[int], ...]]:
        """The next cuts that hold `kept`, each with the nodes that its own successors must hold."""
        side = _flood(near, {a}, cut)[0]
        for node in sorted(cut - kept):
            if node not in beside_b and (found := nearest_cut(side | {node})) and kept <= found:
                yield found, kept
            kept |= {node}

    first = nearest_cut({a})
    if first is None:
        return
    yield first
    beside_b = _flood(near, {b}, allowed)[1]
    stack = [moves(first, frozenset())]
    while stack:
        if move := next(stack[-1], None):
            yield move[0]
            stack.append(moves(*move))
        else:
            stack.pop()


def _moral_graph(dag: Dag, nodes: Set[int], given: Set[int]) -> dict[int, list[int]]:
    """A family is joined through an extra node, ~child, since a clique would be quadratic."""
    near: dict[int, list[int]] = {node: [] for node in nodes}
    for child in nodes:
        near[~child] = [member for member in (child, *dag.parents[child]) if member not in given]
        for member in near[~child]:
            near[member].append(~child)
    return near


def _flood(
    near: Mapping[int, Sequence[int]], start: Set[int], walls: Set[int]
) -> tuple[set[int], set[int]]:
    """The nodes reached from `start` without entering a wall, and the walls that were met."""
    inside, met, waiting = set(start), set(), list(start)
    while waiting:
        for node in near[waiting.pop()]:
            if node in inside:
                continue
            if node in walls:
                met.add(node)
            else:
                inside.add(node)
                waiting.append(node)
    return inside, met


def reached(onward: Sequence[Sequence[int]], start: Iterable[int]) -> set[int]:
    found = set(start)
    waiting = list(found)
    while waiting:
        for node in onward[waiting.pop()]:
            if node not in found:
                found.add(node)
                waiting.append(node)
    return found
