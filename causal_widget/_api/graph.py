"""The public Graph, and as_graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .._base.errors import errors_at, graph_error, warn
from .._base.file_output import extension, write_whole
from .._base.lazy import pd
from .._base.messages import quote
from .._base.types import Positions
from .._drawing import lone_graph
from .._drawing.graph_files import WRITERS
from .._graph import conversions, editing, marks
from .._graph.hidden_nodes import check_hidden
from .._graph.member import member
from .._graph.model import MarkedGraph
from .._graph.writers import losses
from .._inputs.edits import edges_in
from .._inputs.files import file_name
from .._inputs.parser import parse
from .._inputs.raw import ParseOptions
from .._inputs.sources import (
    Latent,
    check_reading_options,
    check_threshold,
    given_nodes,
    hidden_names,
    new_notes,
    read,
)
from .knowledge import rules_in
from .wrapper import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Graph(Result[MarkedGraph]):
    """An immutable graph with marked edges. It reads its arguments as `as_graph` does.

    Graphs are equal when they have the same nodes, in any order, and the same marked edges.
    Weights, notes, roles and positions do not count.

    >>> import causal_widget as cw
    >>> graph = cw.Graph("a -> b -> c")
    >>> graph
    <Graph: 3 nodes, 2 edges>
    >>> graph == cw.as_graph([("b", "c"), ("a", "b")])
    True
    """

    def __init__(self, source: Any, **options: Any) -> None:
        is_read = isinstance(source, MarkedGraph) and not options
        super().__init__(source if is_read else as_graph(source, **options)._inner)

    @property
    def nodes(self) -> tuple[str, ...]:
        """The node names.

        >>> import causal_widget as cw
        >>> cw.as_graph("a -> b; c").nodes
        ('a', 'b', 'c')
        """
        return self._inner.names

    @property
    def edges(self) -> pd.DataFrame:
        """A row per edge: source, mark, target, and weight (NaN when it has none).

        >>> import causal_widget as cw
        >>> cw.as_graph([("a", "b", 0.5)]).edges.values.tolist()
        [['a', '-->', 'b', 0.5]]
        """
        source, target, kind = self._inner.edges.written()
        names = np.array(self.nodes, dtype=object)
        return pd.DataFrame(
            {
                "source": names[source],
                "mark": np.array(marks.TEXT, dtype=object)[kind],
                "target": names[target],
                "weight": self._inner.edges.weight.copy(),
            }
        )

    @property
    def latent(self) -> tuple[str, ...]:
        """The hidden nodes: those that `latent=` named, or else those that the source marks.

        >>> import causal_widget as cw
        >>> cw.as_graph("dag { u [latent]; u -> a; u -> b }").latent
        ('u',)
        """
        return self._inner.latent

    def rename(self, mapping: Mapping[Any, Any] | Callable[[str], Any]) -> Graph:
        """A copy with new names.

        Parameters:
            mapping: Old names to new ones, or a function of a name. Keys that are no nodes are
                passed over, so that one mapping serves many graphs. If none is a node, that is an
                error.

        Returns:
            A new Graph.

        >>> import causal_widget as cw
        >>> cw.as_graph("plc -> pip2").rename({"plc": "Plcg"}).rename(str.upper).nodes
        ('PLCG', 'PIP2')
        """
        return Graph(self._inner.renamed(mapping))

    def subgraph(self, nodes: Iterable[Any]) -> Graph:
        """Return these nodes, in the graph's own order, with the edges between them.

        Parameters:
            nodes: The names to keep.

        Returns:
            A new Graph.

        >>> import causal_widget as cw
        >>> cw.as_graph("a -> b -> c -> d").subgraph(["a", "b", "d"]) == cw.as_graph("a -> b; d")
        True
        """
        return Graph(self._inner.subgraph(nodes))

    def edit(self, *, add: Any = (), remove: Any = (), reverse: Any = ()) -> Graph:
        """Return a copy in which edges have been removed, then reversed, and then added.

        Parameters:
            add: Pairs of cause and effect, or typed arrows. These may bring new nodes, and an arrow
                takes the place of an undirected edge.
            remove, reverse: The same, of edges that the graph has.

        Returns:
            A Graph. Added and reversed edges have no weight.

        >>> import causal_widget as cw
        >>> graph = cw.as_graph("a -> b -> c").edit(add="c -> d", reverse=("a", "b"))
        >>> graph == cw.as_graph("a <- b -> c -> d")
        True
        """
        graph = self._inner
        for given, change in ((remove, editing.with_removed), (reverse, editing.with_reversed)):
            edges, lone = edges_in(given)
            if lone:
                raise graph_error("knowledge.not_an_arc", found=quote(lone[0]))
            graph = reduce(change, dict.fromkeys(edges), graph)
        edges, lone = edges_in(add)
        graph = editing.with_nodes(graph, [*(end for edge in edges for end in edge[:2]), *lone])
        return Graph(reduce(editing.with_added, edges, graph))

    def dag(self, *, knowledge: Any = None) -> Graph:
        """Return one DAG of a class or of a partly directed graph, with no new collider.

        Parameters:
            knowledge: A Knowledge, or Tetrad's file of one, which the DAG has to obey.

        Returns:
            A Graph, whose notes name the edges whose direction was a free choice.

        >>> import causal_widget as cw
        >>> dag = cw.as_graph("a -- b -- c").dag(knowledge=cw.Knowledge(required="a -> b"))
        >>> dag == cw.as_graph("a -> b -> c")
        True
        """
        return Graph(member(self._inner, rules_in(knowledge).on(self._inner.nodes)))

    def cpdag(self) -> Graph:
        """The Markov equivalence class of a DAG or of an extendable partially directed graph.

        In a lagged graph, time orients the lagged edges. Any other graph has no class, and raises
        a GraphError that says why.

        Returns:
            A Graph with --- wherever the class has both directions.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a -> b -> c").cpdag().edges["mark"])
        ['---', '---']
        """
        return Graph(self._inner.cpdag())

    def mag(self) -> Graph:
        """The maximal ancestral graph over the observed nodes, without weights.

        It takes an acyclic graph of --> and <->. Any other raises a GraphError that says why.

        Returns:
            A Graph of --> and <->.

        >>> import causal_widget as cw
        >>> cw.as_graph("a <- u -> b", latent="u").mag() == cw.as_graph("a <-> b")
        True
        """
        return Graph(self._inner.mag())

    def pag(self) -> Graph:
        """What independences tell about the observed nodes: the result of a perfect FCI run.

        It takes what `mag` does, and extendable partially directed graphs. A graph with a circle
        is a PAG already. Any other raises a GraphError that says why.

        Returns:
            A Graph with a circle wherever a mark is not settled.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a -> b <- u -> c", latent="u").pag().edges["mark"])
        ['o->', 'o->']
        """
        return Graph(self._inner.pag())

    def to_matrix(self, *, convention: str | None = None) -> pd.DataFrame:
        """The labelled adjacency matrix, row to column unless another convention is given.

        Parameters:
            convention: As in `as_graph`. One that cannot hold every edge raises a GraphError.

        Returns:
            A DataFrame with the nodes as index and columns.

        >>> import causal_widget as cw
        >>> cw.as_graph("a o-> b").to_matrix(convention="causal-learn").values.tolist()
        [[0, 2], [1, 0]]
        """
        convention = "row_to_column" if convention is None else convention
        matrix = conversions.to_matrix(self.nodes, self._inner.edges, convention)
        return pd.DataFrame(matrix, index=list(self.nodes), columns=list(self.nodes), copy=False)

    def to_networkx(self) -> Any:
        """A networkx graph whose edges have a `mark`, and a `weight` where there is one.

        Returns:
            A Graph when all edges are undirected, a MultiDiGraph when two edges run from one node
            to the same other node, and a DiGraph otherwise.

        >>> import causal_widget as cw
        >>> list(cw.as_graph("a <-> b").to_networkx().edges(data=True))
        [('a', 'b', {'mark': '<->'})]
        """
        return conversions.to_networkx(self.nodes, self._inner.edges, self._inner.roles)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write .csv, .txt (Tetrad), .dot, .gv, .graphml, .dagitty, .gml (DoWhy) or .tex (TikZ).

        DOT and GraphML hold all of a graph, and TikZ is a picture. The others warn of what they
        leave out.

        Parameters:
            path: The file, whose extension chooses the format.

        >>> import tempfile, causal_widget as cw
        >>> graph = cw.as_graph("a o-> b; c")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     graph.save(f"{folder}/graph.csv")
        ...     cw.as_graph(f"{folder}/graph.csv") == graph
        True
        """
        suffix = extension(path, WRITERS)
        write_whole(path, WRITERS[suffix](self._inner))
        warn(losses(suffix, self._inner))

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
        """Draw the graph with matplotlib.

        Parameters:
            ax, lang, positions, weights, colors, font_size: As in `Comparison.plot`.

        Returns:
            The matplotlib Figure.

        >>> import causal_widget as cw
        >>> figure = cw.as_graph("a -> b").plot(positions={"a": (0, 0), "b": (1, 0)})
        >>> bool(figure.get_figwidth() > figure.get_figheight())
        True
        """
        options = {"positions": positions, "colors": colors, "font_size": font_size}
        return lone_graph.plot(self._inner, ax, lang, weights, **options)

    def _repr_svg_(self) -> str:
        return lone_graph.to_svg(self._inner)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Graph) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __repr__(self) -> str:
        return f"<Graph: {self._inner.nodes.count:,} nodes, {len(self._inner.edges):,} edges>"


def as_graph(
    source: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    threshold: float = 0.0,
    format: str | None = None,
    encoding: str | None = None,
    weight: str | Literal[False] | None = None,
    sheet: str | int | None = None,
    latent: Latent = None,
) -> Graph:
    """Read a matrix, an edge list, a library's result, a file or a piece of text.

    Parameters:
        source: What you have. It is never modified.
        nodes: Names, by position, for a graph that has none; or an edge list's full node set.
        convention: What a raw matrix's cells mean: "row_to_column" (the default),
            "column_to_row", "lingam", "varlingam", "causal-learn", "pcalg-pag", "gadjid" or
            "notears".
        mutual: Whether two opposite arcs are one "undirected" edge or a "cycle".
        threshold: Keep the edges with |weight| > threshold, and those without a weight.
        format: A file's format, when it should not be recognised from the content.
        encoding: A text file's encoding, when it should not be guessed.
        weight: The column or attribute that weighs listed edges, or False for none.
        sheet: A workbook's sheet, by name or by position from 0.
        latent: The hidden nodes, in place of those that the source marks.

    Returns:
        The Graph, whose `notes` say what was assumed.

    >>> as_graph([[0, 0], [0.5, 0]], nodes=["rain", "wet"], convention="lingam").edges
      source mark target  weight
    0   rain  -->    wet     0.5
    """
    check_reading_options(convention, mutual)
    check_threshold(threshold)
    given, hidden = given_nodes(nodes), hidden_names(latent)
    raw = parse(source, format, ParseOptions(encoding, weight, sheet))
    with errors_at(file_name(source)):
        graph = read(raw, given, convention, mutual, threshold, hidden).graph
        check_hidden(hidden, [graph])
    warn(new_notes(source, graph))
    return Graph(graph)
