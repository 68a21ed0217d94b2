"""What a graph claims of each pair of measured nodes, and the regressions that test each claim.

The tests of an independence come from the graph's class alone, so equivalent graphs share them.
A regression is most likely to be right when its target is the effect. So a node is the target
wherever the class rules out that it causes the other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple

import numpy as np

from . import marks
from .cpdag import compelled_parents
from .edges import Edges, pair_nodes
from .implicit_causes import with_hidden_causes
from .pag import maximal_ancestral, partial_ancestral, projected
from .separation import Dag, minimal_separators, reached
from .structure import Structure, Variable


class Regression(NamedTuple):
    """It asks whether the source adds anything to the given nodes in explaining the target."""

    source: Variable
    target: Variable
    given: tuple[Variable, ...]


class Statement(NamedTuple):
    """`mark` is None for an independence, which has no regressions if nothing separates the two.

    A dependence counts when any of the regressions shows it, or with `needs_all` when all do.
    """

    source: Variable
    target: Variable
    mark: str | None
    regressions: tuple[Regression, ...]
    needs_all: bool = False


class _Class(NamedTuple):
    """What all the members of a class agree on."""

    # The parents that each node has in every member.
    parents: Sequence[Set[int]]
    # The neighbours that each node may cause.
    onward: Sequence[Sequence[int]]
    # For y and x, the rest of the minimal separator that is nearest to y, or None if there is none.
    separator: Callable[[int, int], Set[int] | None]


def statements(structure: Structure) -> Iterator[Statement]:
    """Yield one for each pair of measured nodes, of which the later is at t."""
    variables, edges = structure.variables, structure.member[0]
    if structure.has_hidden_causes:
        edges = projected(structure.repeated(edges), structure.hidden)
    dag, order = structure.dag(edges), structure.order(edges)
    spouses = _neighbours(edges.select(edges.kind == marks.BIDIRECTED), len(variables))
    if structure.has_hidden_causes:
        agreed = _class_with_hidden_causes(structure, edges)
    else:
        agreed = _class_of_dag(structure, dag, order)
    possible_effects = cache(lambda node: reached(agreed.onward, [node]))

    def regression(x: int, y: int, given: Set[int]) -> Regression:
        measured = sorted(given - structure.selected - {x})
        return Regression(variables[x], variables[y], tuple(variables[i] for i in measured))

    def edge(x: int, y: int, mark: str) -> Statement:
        given = set(dag.parents[y])
        if spouses[y] or structure.selected:
            given = _blanket(dag, spouses, y, dag.ancestors([x, y, *structure.selected]))
        tests = [regression(x, y, given)]
        if x not in agreed.parents[y] and not variables[x].lag:
            tests.append(regression(y, x, given - {x}))
            if mark == _reversed(mark) and y < x:
                x, y = y, x
        return Statement(variables[x], variables[y], mark, tuple(tests))

    def independence(x: int, y: int) -> Statement:
        ways = [(x, y)] if variables[x].lag else sorted([(x, y), (y, x)])
        safe = [(a, b) for a, b in ways if a not in possible_effects(b)]
        tests = [
            regression(a, b, agreed.parents[b] | rest)
            for a, b in safe or ways
            if (rest := agreed.separator(b, a)) is not None
        ]
        a, b = (safe or ways)[0]
        return Statement(variables[a], variables[b], None, tuple(tests), needs_all=not safe)

    masks = _masks(edges) | _masks(structure.edges)
    order = [node for node in order if node not in structure.hidden | structure.selected]
    for position, y in enumerate(order):
        for x in order[:position] if variables[y].lag == 0 else ():
            mask = masks.get((x, y)) or marks.MASK_MIRROR[masks.get((y, x), 0)]
            yield edge(x, y, marks.MASK_TEXT[mask]) if mask else independence(x, y)


def _class_of_dag(structure: Structure, dag: Dag, order: Sequence[int]) -> _Class:
    # Time directs every edge out of the past, as two unrelated causes of each past node would.
    causes = {-1, -2}
    families = {cause: set[int]() for cause in causes}
    for node in order:
        families[node] = causes if structure.variables[node].lag else set(dag.parents[node])
    compelled = compelled_parents(families)
    parents = [compelled[node] - causes for node in range(len(order))]
    loose = [
        {*dag.parents[node]} - parents[node]
        | {child for child in dag.children[node] if node not in parents[child]}
        for node in range(len(order))
    ]

    @cache
    def separators(y: int) -> dict[int, Set[int]]:
        """Without y and its undirected edges' other ends, each part that is left has a border."""
        beyond = [
            [] if node == y or node in loose[y] else list(own) for node, own in enumerate(loose)
        ]
        found: dict[int, Set[int]] = {}
        for start in {far for near in loose[y] for far in loose[near]} - loose[y] - {y}:
            if start not in found:
                part = reached(beyond, [start])
                found |= dict.fromkeys(part - loose[y], part & loose[y])
        return found

    onward = [[*loose[node], *dag.children[node]] for node in range(len(order))]
    return _Class(parents, onward, lambda y, x: separators(y).get(x, frozenset()))


def _class_with_hidden_causes(structure: Structure, edges: Edges) -> _Class:
    """The class is the PAG. A graph with a selection variable stands for itself alone."""
    size = len(structure.variables)
    shared = edges if structure.selected else partial_ancestral(maximal_ancestral(edges))
    onward: list[list[int]] = [[] for _ in range(size)]
    for a, b, kind, _ in shared.listed():
        end_at_a, end_at_b = divmod(kind, 3)
        if end_at_a != marks.ARROW:
            onward[a].append(b)
        if end_at_b != marks.ARROW:
            onward[b].append(a)
    forked, count = with_hidden_causes(edges, size)
    dag, causes = Dag.of(forked, size + count), set(range(size, size + count))

    def separator(y: int, x: int) -> Set[int] | None:
        return next(minimal_separators(dag, y, x, causes, structure.selected), None)

    return _Class(list(map(set, structure.dag(shared).parents)), onward, separator)


def _reversed(mark: str) -> str:
    return mark[::-1].translate(str.maketrans("<>", "><"))


def _neighbours(edges: Edges, size: int) -> list[list[int]]:
    near: list[list[int]] = [[] for _ in range(size)]
    for a, b, _, _ in edges.listed():
        near[a].append(b)
        near[b].append(a)
    return near


def _masks(edges: Edges) -> dict[tuple[int, int], int]:
    pairs, masks = edges.by_pair
    ends = np.transpose(pair_nodes(pairs)).tolist()
    return dict(zip(map(tuple, ends), masks.tolist(), strict=True))


def _blanket(dag: Dag, spouses: Sequence[Sequence[int]], node: int, among: set[int]) -> set[int]:
    """Return what separates a node from the rest of an ancestral set.

    That is all that it reaches by colliders (Richardson and Spirtes 2002).
    """
    inside = [[other for other in own if other in among] for own in spouses]
    district = reached(inside, [node, *among.intersection(dag.children[node])])
    return district.union(*(dag.parents[member] for member in district)) - {node}
