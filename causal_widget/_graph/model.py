"""A graph with marked edges, as every layer below the public one knows it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Wrapper, inner
from . import marks
from .cpdag import equivalence_class, foreign_edge
from .edges import Edges, pair_nodes
from .lagged_class import lagged_class
from .lags import timing_of
from .nodes import Nodes, node_name, respell
from .pag import causal_edges, maximal_ancestral, partial_ancestral, projected
from .roles import NO_ROLES, Roles


@dataclass(frozen=True, eq=False)
class MarkedGraph:
    """Two are equal when they have the same nodes, in any order, and the same marked edges."""

    nodes: Nodes
    edges: Edges
    notes: tuple[str, ...] = ()
    # Read from a matrix whose direction nobody stated, so it may be transposed.
    direction_assumed: bool = False
    roles: Roles = NO_ROLES

    @property
    def names(self) -> tuple[str, ...]:
        return self.nodes.names

    @property
    def latent(self) -> tuple[str, ...]:
        return tuple(self.names[i] for i in self.roles.latent)

    def renamed(self, mapping: Mapping[Any, Any] | Callable[[str], Any]) -> MarkedGraph:
        if hasattr(mapping, "items"):
            new = {node_name(old): name for old, name in mapping.items()}
            if new and new.keys().isdisjoint(self.names):
                raise graph_error(
                    "error.no_such_nodes", names=listing([*new]), nodes=listing(self.names)
                )
        elif callable(mapping):
            new = {old: mapping(old) for old in self.names}
        else:
            raise graph_error("error.rename_mapping", kind=type(mapping).__name__)
        nodes = Nodes.of([new.get(name, name) for name in self.names], "given")
        if nodes.names == self.names:
            return self
        return replace(self, nodes=replace(nodes, complete=self.nodes.complete))

    def subgraph(self, nodes: Iterable[Any]) -> MarkedGraph:
        if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
            raise graph_error("error.subgraph_nodes", kind=type(nodes).__name__)
        names = list(dict.fromkeys(map(node_name, nodes)))
        respelled = respell(names, self.nodes)
        kept = {respelled.get(name, name) for name in names}
        if unknown := [name for name in names if name in kept and name not in self.nodes.index]:
            raise graph_error(
                "error.no_such_nodes", names=listing(unknown), nodes=listing(self.names)
            )
        part = self.without([i for i, name in enumerate(self.names) if name not in kept])
        if part is self:
            return self
        # The names that remain are no longer positions.
        return replace(part, nodes=replace(part.nodes, naming="given"))

    def cpdag(self) -> MarkedGraph:
        graph, reason = self.as_class()
        if reason:
            raise graph_error("error.no_cpdag", reason=reason)
        return graph

    def mag(self) -> MarkedGraph:
        kinds = (marks.FORWARD, marks.BIDIRECTED)
        graph = foreign_edge(self.edges, self.names, kinds) or self._over_observed()
        if isinstance(graph, Message):
            raise graph_error("error.no_mag", reason=graph)
        return replace(graph, edges=maximal_ancestral(graph.edges))

    def pag(self) -> MarkedGraph:
        graph = self._over_observed()
        if isinstance(graph, Message):
            raise graph_error("error.no_pag", reason=graph)
        if marks.has_circle(graph.edges.kind):
            return graph
        return replace(graph, edges=partial_ancestral(maximal_ancestral(graph.edges)))

    def as_class(self) -> tuple[MarkedGraph, Message | None]:
        """The class, or else the graph as it can be used and why it has none."""
        if timing := timing_of(self.nodes):
            edges, reason = lagged_class(self.edges, self.names, timing)
            return replace(self, edges=edges), reason
        found = equivalence_class(self.edges, self.names)
        return (self, found) if isinstance(found, Message) else (replace(self, edges=found), None)

    def why_no_pag(self) -> Message | None:
        """What no PAG here allows for, whatever the edges are."""
        if self.roles.selected:
            return Message("reason.selected", name=quote(self.names[self.roles.selected[0]]))
        return Message("reason.lagged") if timing_of(self.nodes) else None

    def _over_observed(self) -> MarkedGraph | Message:
        """A PAG, or an acyclic graph of --> and <->, without the hidden nodes."""
        if reason := self.why_no_pag():
            return reason
        hidden = self.roles.latent
        if marks.has_circle(self.edges.kind):
            if linked := np.intersect1d(self.edges.written()[:2], hidden).astype(int).tolist():
                return Message("reason.hidden_in_pag", name=quote(self.names[linked[0]]))
            return self.without(hidden)
        edges = causal_edges(self.edges, self.names)
        if isinstance(edges, Message):
            return edges
        return replace(self, edges=projected(edges, hidden) if hidden else edges).without(hidden)

    def without(self, nodes: Sequence[int]) -> MarkedGraph:
        if not nodes:
            return self
        kept = np.ones(self.nodes.count, dtype=bool)
        kept[list(nodes)] = False
        edges = self.edges.select(kept[np.array(pair_nodes(self.edges.pair))].all(axis=0))
        index, names = np.where(kept, kept.cumsum() - 1, -1), tuple(compress(self.names, kept))
        naming = "written" if self.nodes.naming == "bare" else self.nodes.naming
        return replace(
            self,
            nodes=Nodes(len(names), names, naming, self.nodes.complete),
            edges=edges.renumber(index),
            roles=self.roles.renumber(index),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MarkedGraph):
            return NotImplemented
        index = self.nodes.index
        if index.keys() != other.nodes.index.keys():
            return False
        theirs = other.edges.renumber(np.array([index[name] for name in other.names], dtype=int))
        return np.array_equal(self.edges.keys, theirs.keys)

    def __hash__(self) -> int:
        return hash((frozenset(self.names), len(self.edges)))


class GraphLike(ABC):
    """A result that can stand wherever a graph can."""

    @property
    @abstractmethod
    def graph(self) -> MarkedGraph: ...


def graph_in(source: object) -> MarkedGraph | None:
    """The graph, if this is one or stands for one, or is the public form of either."""
    found = inner(source) if isinstance(source, Wrapper) else source
    found = found.graph if isinstance(found, GraphLike) else found
    return found if isinstance(found, MarkedGraph) else None


def marked_effect(graphs: Iterable[MarkedGraph]) -> tuple[str, str] | None:
    """Return the exposure and the outcome of the first graph that marks one of each."""
    for graph in graphs:
        if len(graph.roles.exposure) == len(graph.roles.outcome) == 1:
            return graph.names[graph.roles.exposure[0]], graph.names[graph.roles.outcome[0]]
    return None
