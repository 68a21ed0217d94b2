"""The public Graph."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import refusal
from .._base.messages import Message, listing
from .._base.saving import extension, write_whole
from . import conversions, marks
from .cpdag import equivalence_class
from .edges import Edges
from .nodes import Nodes, node_name

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """An immutable graph with marked edges. Make one with `as_graph`.

    Graphs are equal when they have the same nodes, in any order, and the same marked edges.
    Weights and notes do not count.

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

    def rename(self, mapping: Mapping[Any, Any]) -> Graph:
        """A copy in which the nodes in `mapping` have new names.

        >>> import causal_widget as cw
        >>> cw.as_graph("plc -> pip2").rename({"plc": "Plcg"}).nodes
        ('Plcg', 'pip2')
        """
        if not hasattr(mapping, "items"):
            raise refusal("error.rename_mapping", kind=type(mapping).__name__)
        new = {node_name(old): name for old, name in mapping.items()}
        if unknown := [old for old in new if old not in self._nodes.index]:
            raise refusal("error.no_such_nodes", names=listing(unknown), nodes=listing(self.nodes))
        nodes = Nodes.of([new.get(name, name) for name in self.nodes], "given")
        if nodes.names == self.nodes:
            return self
        return replace(self, _nodes=replace(nodes, complete=self._nodes.complete))

    def cpdag(self) -> Graph:
        """The Markov equivalence class of a DAG or of an extendable partially directed graph.

        Any other graph has none, and raises a GraphError that says why.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a -> b -> c").cpdag().edges["mark"])
        ['---', '---']
        """
        edges = equivalence_class(self._edges, self.nodes)
        if isinstance(edges, Message):
            raise refusal("error.no_cpdag", reason=edges)
        return replace(self, _edges=edges)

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
        return conversions.to_networkx(self.nodes, self._edges)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an edge list (.csv), Tetrad text (.txt), DOT (.dot, .gv) or GraphML (.graphml).

        >>> import tempfile, causal_widget as cw
        >>> graph = cw.as_graph("a o-> b; c")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     graph.save(f"{folder}/graph.csv")
        ...     cw.as_graph(f"{folder}/graph.csv") == graph
        True
        """
        from .writers import WRITERS

        write_whole(path, WRITERS[extension(path, WRITERS)](self.nodes, self._edges))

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
        nodes, weights = self._nodes, self._edges.weights
        return _unpickle_v1, (
            (nodes.count, nodes.labels, nodes.naming, nodes.complete),
            self._edges.keys.astype("<i8").tobytes(),
            None if weights is None else weights.astype("<f8").tobytes(),
            self._notes,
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
        _edges=edges,
        _notes=notes,
        _direction_assumed=direction_assumed,
    )
