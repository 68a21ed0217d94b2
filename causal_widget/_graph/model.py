"""The public Graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import refusal, warn
from .._base.messages import Message, listing, quote
from .._base.privacy import shareable
from .._base.saving import extension, write_whole
from .._base.types import Positions
from . import conversions, marks
from .cpdag import equivalence_class, foreign_edge
from .edges import Edges, pair_nodes
from .lagged_class import lagged_class
from .lags import timing_of
from .mag import causal_edges, maximal_ancestral, projected
from .nodes import Nodes, node_name, respell
from .pag import partial_ancestral
from .roles import NO_ROLES, Roles, selected_in

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """An immutable graph with marked edges. Make one with `as_graph`.

    Graphs are equal when they have the same nodes, in any order, and the same marked edges.
    Weights, notes, roles and positions do not count.

    >>> import causal_widget as cw
    >>> graph = cw.as_graph("a -> b -> c")
    >>> graph
    <Graph: 3 nodes, 2 edges>
    >>> graph == cw.as_graph([("b", "c"), ("a", "b")])
    True
    """

    _nodes: Nodes
    _edges: Edges
    _notes: tuple[str, ...] = ()
    # Read from a matrix whose direction nobody stated, so it may be transposed.
    _direction_assumed: bool = False
    _roles: Roles = NO_ROLES

    @property
    def nodes(self) -> tuple[str, ...]:
        """The node names.

        >>> import causal_widget as cw
        >>> cw.as_graph("a -> b; c").nodes
        ('a', 'b', 'c')
        """
        return self._nodes.names

    @property
    def edges(self) -> pd.DataFrame:
        """A row per edge: source, mark, target, and weight (NaN when it has none).

        >>> import causal_widget as cw
        >>> cw.as_graph([("a", "b", 0.5)]).edges.values.tolist()
        [['a', '-->', 'b', 0.5]]
        """
        import pandas as pd

        source, target, kind = self._edges.written()
        names = np.array(self.nodes, dtype=object)
        return pd.DataFrame(
            {
                "source": names[source],
                "mark": np.array(marks.TEXT, dtype=object)[kind],
                "target": names[target],
                "weight": self._edges.weight.copy(),
            }
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed while reading the graph.

        >>> import causal_widget as cw
        >>> cw.as_graph([("a", "b"), ("a", "b")]).notes
        ('repeated edges were counted once (1).',)
        """
        return tuple(map(str, self._notes))

    @property
    def latent(self) -> tuple[str, ...]:
        """The hidden nodes: those that `latent=` named, or else those that the source marks.

        >>> import causal_widget as cw
        >>> cw.as_graph("dag { u [latent]; u -> a; u -> b }").latent
        ('u',)
        """
        return tuple(self.nodes[i] for i in self._roles.latent)

    def rename(self, mapping: Mapping[Any, Any] | Callable[[str], Any]) -> Graph:
        """A copy with new names, from a mapping of the old ones or a function of them.

        Keys that are no nodes are passed over, so that one mapping serves many graphs. If none
        is a node, that raises a GraphError.

        >>> import causal_widget as cw
        >>> cw.as_graph("plc -> pip2").rename({"plc": "Plcg"}).rename(str.upper).nodes
        ('PLCG', 'PIP2')
        """
        if hasattr(mapping, "items"):
            new = {node_name(old): name for old, name in mapping.items()}
            if new and new.keys().isdisjoint(self.nodes):
                raise refusal(
                    "error.no_such_nodes", names=listing([*new]), nodes=listing(self.nodes)
                )
        elif callable(mapping):
            new = {old: mapping(old) for old in self.nodes}
        else:
            raise refusal("error.rename_mapping", kind=type(mapping).__name__)
        nodes = Nodes.of([new.get(name, name) for name in self.nodes], "given")
        if nodes.names == self.nodes:
            return self
        return replace(self, _nodes=replace(nodes, complete=self._nodes.complete))

    def subgraph(self, nodes: Iterable[Any]) -> Graph:
        """These nodes, in the graph's own order, with the edges between them.

        >>> import causal_widget as cw
        >>> cw.as_graph("a -> b -> c -> d").subgraph(["a", "b", "d"]) == cw.as_graph("a -> b; d")
        True
        """
        if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
            raise refusal("error.subgraph_nodes", kind=type(nodes).__name__)
        names = list(dict.fromkeys(map(node_name, nodes)))
        respelled = respell(names, self._nodes)
        kept = {respelled.get(name, name) for name in names}
        if unknown := [name for name in names if name in kept and name not in self._nodes.index]:
            raise refusal("error.no_such_nodes", names=listing(unknown), nodes=listing(self.nodes))
        part = self._without([i for i, name in enumerate(self.nodes) if name not in kept])
        if part is self:
            return self
        # The names that remain are no longer positions.
        return replace(part, _nodes=replace(part._nodes, naming="given"))

    def cpdag(self) -> Graph:
        """The Markov equivalence class of a DAG or of an extendable partially directed graph.

        In a lagged graph, time orients the lagged edges. Any other graph has no class, and raises
        a GraphError that says why.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a -> b -> c").cpdag().edges["mark"])
        ['---', '---']
        """
        graph, reason = self._as_class()
        if reason:
            raise refusal("error.no_cpdag", reason=reason)
        return graph

    def mag(self) -> Graph:
        """The maximal ancestral graph over the observed nodes, without weights.

        It takes an acyclic graph of --> and <->. Any other raises a GraphError that says why.

        >>> import causal_widget as cw
        >>> cw.as_graph("a <- u -> b", latent="u").mag() == cw.as_graph("a <-> b")
        True
        """
        kinds = (marks.FORWARD, marks.BIDIRECTED)
        graph = foreign_edge(self._edges, self.nodes, kinds) or self._over_observed()
        if isinstance(graph, Message):
            raise refusal("error.no_mag", reason=graph)
        return replace(graph, _edges=maximal_ancestral(graph._edges))

    def pag(self) -> Graph:
        """What independences tell about the observed nodes: the result of a perfect FCI run.

        It takes what `mag` does, and extendable partially directed graphs. A graph with a circle
        is a PAG already. Any other raises a GraphError that says why.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a -> b <- u -> c", latent="u").pag().edges["mark"])
        ['o->', 'o->']
        """
        graph = self._over_observed()
        if isinstance(graph, Message):
            raise refusal("error.no_pag", reason=graph)
        if marks.has_circle(graph._edges.kind):
            return graph
        return replace(graph, _edges=partial_ancestral(maximal_ancestral(graph._edges)))

    def _as_class(self) -> tuple[Graph, Message | None]:
        """The class, or else the graph as it can be used and why it has none."""
        if timing := timing_of(self._nodes):
            edges, reason = lagged_class(self._edges, self.nodes, timing)
            return replace(self, _edges=edges), reason
        found = equivalence_class(self._edges, self.nodes)
        return (self, found) if isinstance(found, Message) else (replace(self, _edges=found), None)

    def _why_no_pag(self) -> Message | None:
        """What no PAG here allows for, whatever the edges are."""
        if self._roles.selected:
            return Message("reason.selected", name=quote(self.nodes[self._roles.selected[0]]))
        return Message("reason.lagged") if timing_of(self._nodes) else None

    def _over_observed(self) -> Graph | Message:
        """A PAG, or an acyclic graph of --> and <->, without the hidden nodes."""
        if reason := self._why_no_pag():
            return reason
        hidden = self._roles.latent
        if marks.has_circle(self._edges.kind):
            if linked := np.intersect1d(self._edges.written()[:2], hidden).astype(int).tolist():
                return Message("reason.hidden_in_pag", name=quote(self.nodes[linked[0]]))
            return self._without(hidden)
        edges = causal_edges(self._edges, self.nodes)
        if isinstance(edges, Message):
            return edges
        return replace(self, _edges=projected(edges, hidden) if hidden else edges)._without(hidden)

    def _without(self, nodes: Sequence[int]) -> Graph:
        if not nodes:
            return self
        kept = np.ones(self._nodes.count, dtype=bool)
        kept[list(nodes)] = False
        edges = self._edges.select(kept[np.array(pair_nodes(self._edges.pair))].all(axis=0))
        index, names = np.where(kept, kept.cumsum() - 1, -1), tuple(compress(self.nodes, kept))
        naming = "written" if self._nodes.naming == "bare" else self._nodes.naming
        return replace(
            self,
            _nodes=Nodes(len(names), names, naming, self._nodes.complete),
            _edges=edges.renumber(index),
            _roles=self._roles.renumber(index),
        )

    def to_matrix(self, *, convention: str | None = None) -> pd.DataFrame:
        """The labelled adjacency matrix, row to column unless another convention is given.

        A convention that cannot hold every edge raises a GraphError.

        >>> import causal_widget as cw
        >>> cw.as_graph("a o-> b").to_matrix(convention="causal-learn").values.tolist()
        [[0, 2], [1, 0]]
        """
        import pandas as pd

        convention = "row_to_column" if convention is None else convention
        matrix = conversions.to_matrix(self.nodes, self._edges, convention)
        return pd.DataFrame(matrix, index=list(self.nodes), columns=list(self.nodes), copy=False)

    def to_networkx(self) -> Any:
        """A networkx graph whose edges have a `mark`, and a `weight` where there is one.

        It is a Graph when all edges are undirected, a MultiDiGraph when two edges run from one
        node to the same other node, and a DiGraph otherwise.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a <-> b").to_networkx().edges(data=True))
        [('a', 'b', {'mark': '<->'})]
        """
        return conversions.to_networkx(self.nodes, self._edges, self._roles)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an edge list (.csv), Tetrad text (.txt), DOT (.dot, .gv) or GraphML (.graphml).

        DOT and GraphML hold all of a graph. The other two warn of what they leave out.

        >>> import tempfile, causal_widget as cw
        >>> graph = cw.as_graph("a o-> b; c")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     graph.save(f"{folder}/graph.csv")
        ...     cw.as_graph(f"{folder}/graph.csv") == graph
        True
        """
        from .writers import WRITERS, losses

        suffix = extension(path, WRITERS)
        write_whole(path, WRITERS[suffix](self.nodes, self._edges, self._roles))
        warn(losses(suffix, self._edges, self._roles))

    def plot(
        self,
        *,
        ax: Axes | None = None,
        lang: str = "en",
        positions: Positions | None = None,
        weights: bool = False,
        colors: Mapping[Any, Any] | None = None,
        font_size: float | None = None,
    ) -> Figure:
        """Draw the graph with matplotlib. The options are those of `Comparison.plot`.

        >>> import causal_widget as cw
        >>> figure = cw.as_graph("a -> b").plot(positions={"a": (0, 0), "b": (1, 0)})
        >>> bool(figure.get_figwidth() > figure.get_figheight())
        True
        """
        from .._drawing import lone_graph

        options = {"positions": positions, "colors": colors, "font_size": font_size}
        return lone_graph.plot(self, ax, lang, weights, **options)

    def _repr_svg_(self) -> str:
        from .._drawing import lone_graph

        return lone_graph.to_svg(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        index = self._nodes.index
        if index.keys() != other._nodes.index.keys():
            return False
        theirs = other._edges.renumber(np.array([index[name] for name in other.nodes], dtype=int))
        return np.array_equal(self._edges.keys, theirs.keys)

    def __hash__(self) -> int:
        return hash((frozenset(self.nodes), len(self._edges)))

    def __repr__(self) -> str:
        return f"<Graph: {self._nodes.count:,} nodes, {len(self._edges):,} edges>"

    def __reduce__(self) -> tuple[Any, ...]:
        nodes, weights, roles = self._nodes, self._edges.weights, self._roles
        if roles:
            listed = roles.latent, roles.exposure, roles.outcome, dict(roles.positions)
            return _with_roles_v1, (replace(self, _roles=NO_ROLES), *listed, roles.selected)
        return _unpickle_v1, (
            (nodes.count, nodes.labels, nodes.naming, nodes.complete),
            self._edges.keys.astype("<i8").tobytes(),
            None if weights is None else weights.astype("<f8").tobytes(),
            tuple(map(shareable, self._notes)),
            self._direction_assumed,
        )


def _unpickle_v1(
    nodes: tuple[Any, ...],
    keys: bytes,
    weights: bytes | None,
    notes: tuple[str, ...],
    direction_assumed: bool,
) -> Graph:
    # Pickles name this function and hold only built-in types, so they outlive changes to the
    # classes and to NumPy. A new layout gets a new function.
    values = None if weights is None else np.frombuffer(weights, "<f8")
    edges = Edges(keys=np.frombuffer(keys, "<i8"), weights=values)
    count, labels, naming, complete = nodes
    return Graph(
        _nodes=Nodes(count=count, labels=labels, naming=naming, complete=complete),
        _roles=Roles(selected=selected_in(notes, labels or ())),
        _edges=edges,
        _notes=notes,
        _direction_assumed=direction_assumed,
    )


def _with_roles_v1(
    graph: Graph,
    latent: tuple[int, ...],
    exposure: tuple[int, ...],
    outcome: tuple[int, ...],
    positions: dict[int, complex],
    selected: tuple[int, ...] | None = None,
) -> Graph:
    # Pickles name this function too.
    selected = graph._roles.selected if selected is None else selected
    return replace(graph, _roles=Roles(latent, exposure, outcome, positions, selected))
