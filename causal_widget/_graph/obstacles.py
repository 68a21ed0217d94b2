"""A graph that has no class or PAG, reduced as far as it can be.

The edges that stand in the way are set aside, the rest is reduced, and they are put back as they
were given. Which edges those are does not depend on the order of the nodes.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .._base.types import Flags, Ints
from . import marks
from .cpdag import conflicts, equivalence_class
from .edges import Edges, pair_nodes
from .pag import causal_edges, maximal_ancestral, partial_ancestral, projected
from .separation import reached


@dataclass(frozen=True, eq=False)
class Obstacles:
    """It has flags for each of `edges`."""

    edges: Edges
    size: int
    # The rest has a class, or a PAG, once these are gone.
    set_aside: Flags
    # These, and the arcs that share the blame for an edge that cannot be oriented.
    as_given: Flags

    @classmethod
    def to_class(cls, edges: Edges, size: int) -> "Obstacles":
        source, target, kind = edges.written()
        _, pair, counts = np.unique(edges.pair, return_inverse=True, return_counts=True)
        is_arc, is_undirected = kind == marks.FORWARD, kind == marks.UNDIRECTED
        aside = ~(is_arc | is_undirected) | (source == target) | (counts[pair] > 1)
        is_arc &= ~aside
        ring = _components(source[is_arc], target[is_arc], size, "strong")
        aside |= is_arc & (ring[source] == ring[target])
        stuck = np.zeros(len(edges), dtype=bool)
        while (found := conflicts(edges.select(~(aside | stuck)), size)).any():
            stuck[~(aside | stuck)] = found
        blamed = is_arc & np.isin(target, [source[stuck], target[stuck]])
        return cls(edges, size, aside | stuck, aside | stuck | blamed)

    @classmethod
    def to_pag(cls, edges: Edges, size: int) -> "Obstacles":
        """A part of the graph that has circles is a PAG already, and must not be among `edges`."""
        source, target, kind = edges.written()
        is_shared, is_undirected = kind == marks.BIDIRECTED, kind == marks.UNDIRECTED
        # Which way the undirected edge points would decide whether the two meet in a collider.
        loose = [source[is_undirected], target[is_undirected]]
        aside = is_shared & (source != target) & (np.isin(source, loose) | np.isin(target, loose))
        as_given, plain = aside.copy(), cls.to_class(edges.select(~is_shared), size)
        aside[~is_shared], as_given[~is_shared] = plain.set_aside, plain.as_given
        return cls(edges, size, aside, as_given)

    @property
    def nodes(self) -> Ints:
        return np.unique(pair_nodes(self.edges.pair[self.as_given]))

    def downstream(self) -> Flags:
        """The nodes at which an edge's reduced marks could depend on an obstacle."""
        source, target, kind = self.edges.written()
        onward: list[list[int]] = [[] for _ in range(self.size)]
        for a, b, is_arc in zip(
            source.tolist(), target.tolist(), kind == marks.FORWARD, strict=True
        ):
            onward[a].append(b)
            onward[b] += [] if is_arc else [a]
        blocking = self.set_aside & (source != target)
        starts = [*source[blocking].tolist(), *target[blocking].tolist()]
        return np.isin(np.arange(self.size), list(reached(onward, starts)))

    def reversible(self) -> Flags:
        """The edges that the class of the rest leaves undirected."""
        rest = equivalence_class(self.edges.select(~self.set_aside), [""] * self.size)
        assert isinstance(rest, Edges)
        found = np.zeros(len(self.edges), dtype=bool)
        found[~self.set_aside] = rest.kind == marks.UNDIRECTED
        return found & ~self.as_given

    def without_hidden(self, hidden: list[int]) -> Edges:
        """No obstacle may touch a hidden node."""
        return projected(self._member(), hidden).merged(self.edges.select(self.set_aside))

    def nearest_pag(self) -> Edges:
        pag = partial_ancestral(maximal_ancestral(self._member()))
        return pag.replacing(self.edges.pair[self.as_given], Edges(self.edges.keys))

    def _member(self) -> Edges:
        """The rest, as an acyclic graph of --> and <->."""
        rest, names = self.edges.select(~self.set_aside), [""] * self.size
        is_shared = rest.kind == marks.BIDIRECTED
        arcs, shared = (causal_edges(rest.select(own), names) for own in (~is_shared, is_shared))
        assert isinstance(arcs, Edges)
        assert isinstance(shared, Edges)
        return arcs.merged(shared)


def among_circles(edges: Edges, size: int) -> Flags:
    """The edges of those connected parts of a graph that have a circle."""
    low, high = pair_nodes(edges.pair)
    part = _components(low, high, size, "weak")[low]
    return np.isin(part, part[marks.CIRCLED[edges.kind]])


def _components(
    source: Ints, target: Ints, size: int, connection: Literal["weak", "strong"]
) -> Ints:
    from scipy.sparse import csgraph, csr_matrix

    matrix = csr_matrix((np.ones(len(source)), (source, target)), shape=(size, size))
    labels: Ints = csgraph.connected_components(matrix, connection=connection)[1]
    return labels
