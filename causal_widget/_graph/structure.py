"""A graph over the columns of a table: its variables, and one member of its class."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, quote
from .._base.types import Ints
from . import marks
from .cpdag import extension, find_cycle
from .edges import Edges, pair_nodes
from .implicit_causes import Timeline
from .lags import Timing, lagged_name
from .separation import Dag

# The claims grow with the square of this. Each lag of a variable counts.
MOST_NODES = 500
_OPEN, _OPEN_ARC, _OPEN_TAIL = (marks.KIND[text] for text in ("o-o", "o->", "o--"))


class Variable(NamedTuple):
    """A variable is a column, so many rows earlier."""

    column: str
    lag: int = 0


@dataclass(frozen=True, eq=False)
class LocatedGraph:
    """A graph whose nodes have been found in a table. An unmeasured node keeps its own name."""

    names: Sequence[str]
    variables: Sequence[Variable]
    edges: Edges
    hidden: frozenset[str]
    selected: frozenset[str]
    is_lagged: bool

    @cached_property
    def columns(self) -> set[str]:
        return {variable.column for variable in self.variables} - self.hidden - self.selected


@dataclass(frozen=True, eq=False)
class Structure:
    """Nodes go by lag and then by name, so that nothing depends on the order that they came in.

    A lagged graph has only the edges that end at t. `repeated` gives those of every step.
    """

    variables: Sequence[Variable]
    edges: Edges
    timing: Timing | None
    hidden: frozenset[int]
    selected: frozenset[int]
    # Each node's place in the order that settles a free choice. The names have no part in it.
    ranks: Ints

    @classmethod
    def of(cls, graph: LocatedGraph, columns: Sequence[str], depth: int) -> Structure:
        """Columns that the graph lacks are isolated in it, and lags go back to `depth`.

        The order of `columns` settles every free choice.
        """
        bases = sorted({*columns, *(variable.column for variable in graph.variables)})
        steps = depth + 1 if graph.is_lagged else 1
        if len(bases) * steps > MOST_NODES:
            raise graph_error("check.too_many_nodes", count=len(bases) * steps, most=MOST_NODES)
        variables = [Variable(base, lag) for lag in range(steps) for base in bases]
        index = {variable: i for i, variable in enumerate(variables)}
        node = np.array([index[variable] for variable in graph.variables], dtype=int)
        source, target, kind = graph.edges.written()
        a, b = node[source], node[target]
        lag, base = np.divmod(np.arange(len(variables)), len(bases))
        for i in np.flatnonzero((kind == marks.FORWARD) & (lag[a] < lag[b])):
            edge = quote(f"{graph.names[source[i]]} --> {graph.names[target[i]]}")
            raise graph_error("check.into_the_past", edge=edge)
        shift = np.minimum(lag[a], lag[b]) * len(bases)
        hidden, selected = (
            frozenset(i for i, variable in enumerate(variables) if variable.column in own)
            for own in (graph.hidden, graph.selected)
        )
        timing = Timing(tuple(bases), base, lag) if graph.is_lagged else None
        edges = Edges.build(a - shift, b - shift, kind)
        places = {name: i for i, name in enumerate(dict.fromkeys([*columns, *bases]))}
        ranks = np.array([places[name] for name in bases], dtype=int)[base] + lag * len(bases)
        return cls(variables, edges, timing, hidden - selected, selected, ranks)

    @cached_property
    def names(self) -> list[str]:
        return [lagged_name(*each) if self.timing else each.column for each in self.variables]

    @cached_property
    def is_pag(self) -> bool:
        """PCMCI+ writes an undirected edge as o-o."""
        kinds = self.edges.kind
        return marks.has_circle(kinds[kinds != _OPEN] if self.timing else kinds)

    @cached_property
    def plain(self) -> Edges:
        """Keep only -->, --- and <->. A circle is read as a tail, unless that makes a cycle."""
        source, target, kind = self.edges.written()
        kind = np.select(
            [kind == _OPEN, kind == _OPEN_TAIL], [marks.UNDIRECTED, marks.BACKWARD], kind
        )
        if self.timing:
            earlier = self.timing.lag[source] - self.timing.lag[target]
            with_time = np.where(earlier > 0, marks.FORWARD, marks.BACKWARD)
            kind = np.where((kind == marks.UNDIRECTED) & (earlier != 0), with_time, kind)
            kind = np.where((kind == _OPEN_ARC) & (earlier < 0), marks.BIDIRECTED, kind)
        kept = (source != target) | (kind == marks.FORWARD)
        for circled in (marks.FORWARD, marks.BIDIRECTED):
            kinds = np.where(kind == _OPEN_ARC, circled, kind)
            edges = Edges.build(source[kept], target[kept], kinds[kept])
            if not (cycle := find_cycle(edges, self.names)):
                arcs = edges.pair[np.isin(edges.kind, (marks.FORWARD, marks.BACKWARD))]
                return edges.select((edges.kind != marks.UNDIRECTED) | ~np.isin(edges.pair, arcs))
        raise graph_error("check.cycle", cycle=cycle)

    @cached_property
    def member(self) -> tuple[Edges, Message | None]:
        """One acyclic graph of --> and <-> that it stands for, with a note if it has no class."""
        edges = self.plain
        if not (is_loose := edges.kind == marks.UNDIRECTED).any():
            return edges, None
        ranked = edges.select(edges.kind != marks.BIDIRECTED).renumber(self.ranks)
        if isinstance(found := extension(ranked, self.names), dict):
            order, note = np.argsort(self.ranks)[list(found)].tolist(), None
        else:
            order, note = self.order(edges), Message("check.no_member")
        low, high = (np.argsort(order)[end] for end in pair_nodes(edges.pair))
        ahead = np.where(low < high, marks.FORWARD, marks.BACKWARD)
        return edges.with_kinds(np.where(is_loose, ahead, edges.kind)), note

    @cached_property
    def has_hidden_causes(self) -> bool:
        is_confounded = bool((self.edges.kind == marks.BIDIRECTED).any())
        return bool(self.hidden or self.selected) or self.is_pag or is_confounded

    def repeated(self, edges: Edges) -> Edges:
        """Repeat these edges at every step, with <-> for the common causes before the first."""
        if self.timing is None:
            return edges
        timeline = Timeline(self.names, self.timing, int(self.timing.lag.max()))
        every, confounded = timeline.repeated(edges)
        ends = np.array(confounded, dtype=np.int64).reshape(-1, 2).T
        return every.joined(Edges.build(ends[0], ends[1], marks.BIDIRECTED))

    def families(self) -> Iterator[tuple[Variable, list[Variable]]]:
        """Each node at t, with its parents in the member."""
        for variable, own in zip(self.variables, self.dag(self.member[0]).parents, strict=True):
            if variable.lag == 0:
                yield variable, [self.variables[parent] for parent in own]

    def dag(self, edges: Edges) -> Dag:
        arcs = edges.select(np.isin(edges.kind, (marks.FORWARD, marks.BACKWARD)))
        return Dag.of(arcs, len(self.variables))

    def order(self, edges: Edges) -> list[int]:
        """Causes come before their effects. Otherwise the past is first, and then the ranks."""
        dag, order = self.dag(edges), []
        keys = [(-each.lag, int(self.ranks[i]), i) for i, each in enumerate(self.variables)]
        waiting = list(map(len, dag.parents))
        ready = sorted(keys[i] for i, count in enumerate(waiting) if not count)
        while ready:
            order.append(node := heapq.heappop(ready)[-1])
            for child in dag.children[node]:
                waiting[child] -= 1
                if not waiting[child]:
                    heapq.heappush(ready, keys[child])
        return order
