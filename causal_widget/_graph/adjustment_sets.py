"""What a graph would adjust for to estimate one effect, in each DAG that it stands for."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from .._base.messages import Message
from . import marks
from .cpdag import Pdag, extension, find_cycle
from .edges import Edges, pair_nodes
from .implicit_causes import with_hidden_causes
from .separation import Criterion, Dag, reached
from .structure import Structure, Variable

MOST_PARENT_SETS = 64

# What to adjust for, and whether there is a causal path. Or else why no set will do.
Choice = tuple[tuple[Variable, ...], bool] | Message


def adjustment_sets(structure: Structure, exposure: Variable, outcome: Variable) -> list[Choice]:
    """One for each possible set of the exposure's parents (IDA: Maathuis et al. 2009)."""
    x, y = map(structure.variables.index, (exposure, outcome))
    edges = structure.repeated(structure.plain)
    if structure.is_pag:
        if not (starts := _first_steps(structure, x, y)):
            return [((), False)]
        if not all(_is_visible(structure, x, start) for start in starts):
            return [Message("check.pag_undecided")]
        edges = structure.repeated(structure.member[0])
    edges, count = with_hidden_causes(edges, len(structure.variables))
    size = len(structure.variables) + count
    barred = structure.hidden | set(range(len(structure.variables), size))
    has_members = not structure.timing and isinstance(extension(edges, [""] * size), dict)
    graphs = list(islice(_oriented_at(x, edges, size, has_members), MOST_PARENT_SETS + 1))
    if len(graphs) > MOST_PARENT_SETS:
        return [Message("check.too_many_sets", most=MOST_PARENT_SETS)]
    choices: list[Choice] = []
    for graph in graphs:
        # With both arrows for each undirected edge, a valid set is valid for either.
        arcs = [(a, b) for b in range(size) for a in graph.parents[b] | graph.loose[b]]
        dag = Dag.of(Edges.build(*np.array(arcs, dtype=int).reshape(-1, 2).T), size)
        criterion, parents = Criterion.of(dag, x, y, structure.selected), graph.parents[x]
        found: frozenset[int] | set[int] | None = parents - barred - structure.selected
        if criterion.causal and (parents & barred or structure.selected):
            found = next(criterion.minimal_sets(barred), None)
        if found is None:
            choices.append(Message("check.no_set"))
        else:
            given = tuple(structure.variables[node] for node in sorted(found))
            choices.append((given, bool(criterion.causal)))
    return list(dict.fromkeys(choices))


def _oriented_at(node: int, edges: Edges, size: int, has_members: bool) -> Iterator[Pdag]:
    """The graph with the node's undirected edges directed, in each way that adds no collider."""
    whole, (low, high) = Pdag.of(edges, size), pair_nodes(edges.pair)
    is_own = (edges.kind == marks.UNDIRECTED) & ((low == node) | (high == node))
    names, sets = [""] * size, [list[int]()]
    for chosen in sets:
        forward = np.where(high == node, np.isin(low, chosen), ~np.isin(high, chosen))
        kinds = np.where(is_own, np.where(forward, marks.FORWARD, marks.BACKWARD), edges.kind)
        directed = edges.with_kinds(kinds)
        if has_members and isinstance(extension(directed, names), dict):
            graph = Pdag.of(directed, size)
            graph.orient()
            yield graph
        elif not has_members and not find_cycle(directed, names):
            yield Pdag.of(directed, size)
        sets += [
            [*chosen, other]
            for other in sorted(whole.loose[node])
            if other > max(chosen, default=-1)
            and whole.parents[node].union(chosen) <= whole.near[other]
        ]


def _ends(structure: Structure) -> list[dict[int, int]]:
    """ends[a][b] is the end at a of the edge between a and b, at every step."""
    edges = structure.edges
    low, high = pair_nodes(edges.pair)
    step = len(structure.timing.variables) if structure.timing else len(structure.variables)
    ends: list[dict[int, int]] = [{} for _ in structure.variables]
    for a, b, kind in zip(low.tolist(), high.tolist(), edges.kind.tolist(), strict=True):
        for shift in range(0, len(ends) - b, step):
            ends[a + shift][b + shift], ends[b + shift][a + shift] = divmod(kind, 3)
    return ends


def _first_steps(structure: Structure, exposure: int, outcome: int) -> list[int]:
    """Where the paths of a PAG that may be causal lead first."""
    onward = [
        [other for other, end in own.items() if end != marks.ARROW and other != exposure]
        for own in _ends(structure)
    ]
    return [first for first in onward[exposure] if outcome in reached(onward, [first])]


def _is_visible(structure: Structure, cause: int, effect: int) -> bool:
    """Whether a PAG's edge is an arc that no hidden cause can stand beside (Zhang 2008)."""
    ends = _ends(structure)
    colliders = [cause] if ends[cause][effect] == marks.TAIL else []
    for collider in colliders:
        for other, end in ends[collider].items():
            if end != marks.ARROW or other in colliders:
                continue
            if other not in ends[effect]:
                return True
            if ends[other][collider] == marks.ARROW and ends[other][effect] == marks.TAIL:
                colliders.append(other)
    return False
