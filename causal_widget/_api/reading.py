"""as_graph: from any source to a Graph."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any, Literal, TypeAlias

from .._base.errors import check_option, errors_at, graph_error, warn
from .._graph.hidden_nodes import check_hidden, named_and_hidden
from .._graph.marks import CONVENTIONS
from .._graph.model import MarkedGraph, graph_in
from .._graph.nodes import Nodes, node_name
from .._inputs.conventions import MUTUALS, Reading, interpret
from .._inputs.files import file_name
from .._inputs.options import ParseOptions
from .._inputs.parsing import parse
from .._inputs.raw import Raw
from .graph import Graph

# One node, or several.
Latent: TypeAlias = str | int | Iterable[Any] | None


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

    Args:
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


def read(
    raw: Raw,
    nodes: Nodes | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    threshold: float = 0.0,
    latent: tuple[str, ...] | None = None,
    *,
    is_reference: bool = True,
) -> Reading:
    """The second half of reading."""
    reading = interpret(raw, convention, mutual, threshold)
    graph = named_and_hidden(reading.graph, nodes, latent, by_number=is_reference)
    return reading if graph is reading.graph else replace(reading, graph=graph)


def new_notes(source: object, graph: MarkedGraph) -> tuple[str, ...]:
    """The graph's notes, less those that the user was told when `source` was made."""
    given = graph_in(source)
    return graph.notes[len(given.notes) :] if given else graph.notes


def given_nodes(nodes: Iterable[Any] | None) -> Nodes | None:
    if nodes is None:
        return None
    if isinstance(nodes, str | bytes | set | frozenset) or not isinstance(nodes, Iterable):
        raise graph_error("error.nodes_type", kind=type(nodes).__name__)
    with errors_at("nodes="):
        return Nodes.of(nodes, "given")


def hidden_names(latent: Latent) -> tuple[str, ...] | None:
    if latent is None:
        return None
    listed = (
        [latent] if isinstance(latent, str | bytes) or not isinstance(latent, Iterable) else latent
    )
    return tuple(dict.fromkeys(map(node_name, listed)))


def check_reading_options(convention: object, mutual: object) -> None:
    if convention is not None:
        check_option("convention", convention, CONVENTIONS)
    if mutual is not None:
        check_option("mutual", mutual, MUTUALS)


def check_threshold(threshold: object) -> None:
    if not isinstance(threshold, Real) or not 0 <= float(threshold) < float("inf"):
        raise graph_error("error.threshold", value=repr(threshold))
