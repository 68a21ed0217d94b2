"""d-separation in a DAG: open paths, minimal separators, and the adjustment criterion.

A set is valid for adjustment when it holds no descendant of a node that follows the exposure on a
causal path to the outcome, and separates the two once the first arrow of each causal path is taken
away (Shpitser, VanderWeele and Robins 2010).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class Flaw:
    """Why a set is not valid. `path` starts at the exposure.

    open: `path` ends at the outcome, is not causal, and is open. Each of `branches` leads from one
    of its colliders to the adjusted node that opens it, which may be the collider itself.
    mediator: `path` is a causal path that holds the adjusted `node`.
    descendant: `path` is directed, and leads through a mediator or the outcome to `node`.
    """

    kind: Literal["open", "mediator", "descendant"]
    path: Path
    node: int | None = None
    branches: tuple[Path, ...] = ()


@dataclass(frozen=True, eq=False)
class Criterion:
    dag: Dag
    exposure: int
    outcome: int
    # The mediators and the outcome, or nothing if the exposure has no effect.
    causal: frozenset[int]
    forbidden: frozenset[int]
    back_door: Dag
    # The selection variables, which count as a part of every set.
    selected: frozenset[int]

    @classmethod
    def of(cls, dag: Dag, exposure: int, outcome: int, selected: frozenset[int]) -> Criterion:
        """`dag` may have both arrows of a pair. A valid set is then valid for either."""
        onward = dag
        for parent in dag.parents[exposure]:  # no causal path comes back to the exposure
            onward = onward.without_arrows(parent, {exposure})
        causal = frozenset(
            onward.descendants([exposure]) & onward.ancestors([outcome]) - {exposure}
        )
        forbidden, back_door = onward.descendants(causal), dag.without_arrows(exposure, causal)
        return cls(dag, exposure, outcome, causal, frozenset(forbidden), back_door, selected)

    def minimal_sets(self, hidden: Set[int]) -> Iterator[frozenset[int]]:
        if self.forbidden.isdisjoint(self.selected):
            ends, barred = (self.exposure, self.outcome), self.forbidden | hidden
            yield from minimal_separators(self.back_door, *ends, barred, self.selected)

    def causal_path(self) -> Path:
        """Return a shortest one, or an empty tuple."""
        return self.dag.directed_path(self.exposure, {self.outcome})

    def biasing_path(self, adjusted: Set[int]) -> Path:
        """A shortest open path that is not causal, or an empty tuple."""
        return self.back_door.open_path(self.exposure, self.outcome, self.selected | adjusted)

    def flaw(self, adjusted: Set[int]) -> Flaw | None:
        down, adjusted = self.dag.directed_path, self.selected | adjusted
        if mediators := self.causal & adjusted:
            first = down(self.exposure, mediators)
            return Flaw("mediator", first + down(first[-1], {self.outcome})[1:], first[-1])
        if affected := self.forbidden & adjusted:
            first = down(self.exposure, self.causal & self.dag.ancestors(affected))
            path = first + down(first[-1], affected)[1:]
            return Flaw("descendant", path, path[-1])
        if path := self.biasing_path(adjusted):
            # A node with both arrows of a pair need not be a collider, and then has no branch.
            branches = (down(collider, adjusted) for collider in self.dag.colliders(path))
            return Flaw("open", path, branches=tuple(filter(None, branches)))
        return None
