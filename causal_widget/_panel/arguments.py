"""The names that the pickers give to graphs."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from .._api.comparison import two_names
from .._base.errors import graph_error
from .._base.notes import graph_called
from .._graph.model import MarkedGraph, graph_in
from .._inputs.files import is_content
from .._inputs.libraries import is_result
from .._inputs.sources import graphs_in, stem
from .._scores.pair import AlignedPair


def check_name(name: object, taken: Container[str] = ()) -> None:
    if not isinstance(name, str) or not name.strip() or name in taken:
        raise graph_error("error.graph_name", name=repr(name))


def unused_name(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def name_arguments(graphs: Sequence[Any], names: Any, *, truth: bool) -> dict[str, Any]:
    """The panel's positional arguments, by the names that the pickers show."""
    named = _by_own_names(graphs, ("reference", "estimate") if truth else ("first", "second"))
    if names is None:
        return named
    titles = two_names(names)
    if len(named) != len(titles):
        raise graph_error("error.names_for_two", count=len(named))
    return dict(zip(titles, named.values(), strict=True))


def by_titles(pair: AlignedPair) -> dict[str, MarkedGraph]:
    """A comparison's graphs, with their edges as they were before its level."""
    first, second = map(str, pair.titles)
    return {first: pair.given.reference, unused_name(second, [first]): pair.given.estimate}


def _by_own_names(graphs: Sequence[Any], roles: tuple[str, str]) -> dict[str, Any]:
    if len(graphs) == 1 and not is_result(graphs[0]):
        only = graphs[0]
        if isinstance(only, Mapping):
            names = [str(name) for name in only]
            if twice := [name for name in names if names.count(name) > 1]:
                raise graph_error("error.graph_name", name=repr(twice[0]))
            return dict(zip(names, only.values(), strict=True))
        if isinstance(only, list | tuple) and only and all(map(_is_whole_graph, only)):
            graphs = only
    named: dict[str, Any] = {}
    for source in graphs:
        own = stem(source) or roles[bool(named)]
        for part, graph in graphs_in(source, graph_called(own)).items():
            named[unused_name(part or own, named)] = graph
    return named


def _is_whole_graph(item: Any) -> bool:
    """Whether a list's item is a graph, and so no edge or matrix row."""
    is_matrix = len(getattr(item, "shape", ())) == 2
    return graph_in(item) is not None or is_content(item) or is_result(item) or is_matrix
