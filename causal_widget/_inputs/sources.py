"""Sources of graphs: the options that they are read with, and the names of several."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from .._base.errors import check_option, errors_at, graph_error, warn
from .._base.messages import Message, at, is_warning, listing
from .._base.notes import file_called, graph_called, merged
from .._base.progress import progress
from .._graph.hidden_nodes import check_hidden, named_and_hidden
from .._graph.marks import CONVENTIONS
from .._graph.model import MarkedGraph, graph_in
from .._graph.nodes import Nodes, node_name
from .conventions import DIRECTIONAL, MUTUALS, Reading, interpret
from .files import file_name, is_content
from .libraries import is_result
from .parser import parse
from .raw import DEFAULTS, ParseOptions, Raw, SeveralGraphs

# One node, or several.
Latent: TypeAlias = str | int | Iterable[Any] | None

# One value for all raw inputs, a (reference, estimate) pair, or a mapping by name.
PerGraph: TypeAlias = str | Sequence[str | None] | Mapping[Any, str | None] | None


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


@dataclass(frozen=True, eq=False)
class Parsed:
    """A source that need not be parsed again. One of a source's several graphs has no `source`."""

    raw: Raw
    source: Any = None

    @classmethod
    def of(cls, source: Any, location: str, format: str | None, options: ParseOptions) -> "Parsed":
        if isinstance(source, Parsed):
            return source
        with errors_at(None if file_name(source) else location):
            return cls(parse(source, format, options), source)


class ReadSource(NamedTuple):
    raw: Raw
    reading: Reading
    warnings: list[str]


@dataclass(frozen=True)
class ReadingOptions:
    nodes: Nodes | None
    convention: PerGraph
    mutual: PerGraph
    latent: tuple[str, ...] | None = None

    @classmethod
    def checked(
        cls,
        nodes: Iterable[Any] | None,
        convention: PerGraph,
        mutual: PerGraph,
        names: Sequence[Hashable] | None,
        latent: Latent = None,
    ) -> Self:
        """Check the options. A mapping's keys must be among `names`, when those are known."""
        for option, value in (("convention", convention), ("mutual", mutual)):
            each: Iterable[object] = [value]
            if isinstance(value, Mapping):
                each = value.values()
                if names is not None and (unknown := [key for key in value if key not in names]):
                    shown = {"names": listing(unknown), "graphs": listing(names)}
                    raise graph_error("error.option_names", name=option, **shown)
            elif isinstance(value, tuple | list):
                each = value
                if len(value) != 2:
                    raise graph_error("error.option_pair", name=option, count=len(value))
            for one in each:
                check_reading_options(*((one, None) if option == "convention" else (None, one)))
        return cls(given_nodes(nodes), convention, mutual, latent=hidden_names(latent))

    def pick(self, name: Hashable, *, is_reference: bool) -> tuple[str | None, str | None]:
        """The convention and the mutual option for one graph."""

        def one(value: PerGraph) -> str | None:
            if isinstance(value, Mapping):
                return value.get(name)
            return value if value is None or isinstance(value, str) else value[not is_reference]

        return one(self.convention), one(self.mutual)

    def read(self, source: Any, name: Hashable, location: str, *, is_reference: bool) -> ReadSource:
        """Read one graph, naming `location` (or its file) in errors."""
        parsed = Parsed.of(source, location, None, DEFAULTS)
        raw, source, file = parsed.raw, parsed.source, file_name(parsed.source)
        with errors_at(file or location):
            how = self.pick(name, is_reference=is_reference)
            reading = read(raw, self.nodes, *how, 0.0, self.latent, is_reference=is_reference)
        # One convention given for all graphs is as likely to be wrong for one as the default is.
        if reading.convention in DIRECTIONAL and isinstance(self.convention, str):
            reading = replace(reading, graph=replace(reading.graph, direction_assumed=True))
        notes = new_notes(source, reading.graph)
        location = file_called(file) if file else location
        return ReadSource(raw, reading, [at(location, note) for note in notes if is_warning(note)])

    def graph(
        self, source: Any, name: Hashable, location: str, *, is_reference: bool
    ) -> MarkedGraph:
        _, reading, warnings = self.read(source, name, location, is_reference=is_reference)
        warn(warnings)
        return reading.graph

    def graphs(
        self, sources: Mapping[Hashable, Any], *, first_is_reference: bool
    ) -> dict[Hashable, MarkedGraph]:
        """Read each source once, and give a warning that repeats once."""
        graphs: dict[Hashable, MarkedGraph] = {}
        warnings: list[str] = []
        for name, source in progress(sources.items(), "graphs"):
            is_reference = first_is_reference and not graphs
            _, reading, own = self.read(source, name, graph_called(name), is_reference=is_reference)
            graphs[name] = reading.graph
            warnings += own
        warn(merged(warnings))
        return graphs


def graphs_in(
    source: Any, location: str, format: str | None = None, options: ParseOptions = DEFAULTS
) -> dict[str, Any]:
    """Read a table of runs, a saved comparison or a multi-group model. A lone graph is named ""."""
    if not (is_content(source) or hasattr(source, "columns") or is_result(source)):
        return {"": source}
    try:
        return {"": Parsed.of(source, location, format, options)}
    except SeveralGraphs as several:
        with errors_at(file_name(source) or location):
            return {name: Parsed(raw) for name, raw in several.parts().items()}


def named_sources(graphs: Any) -> dict[Hashable, Any]:
    """A mapping as it is, or a sequence by file name or else position. `graphs_in` splits each."""
    if "" not in (parts := graphs_in(graphs, Message("place.graphs"))):
        return dict(parts.items())
    is_one = graph_in(graphs) is not None or isinstance(parts[""], Parsed)
    if isinstance(graphs, np.ndarray):
        is_one = graphs.ndim != 3 and graphs.dtype != object
    elif hasattr(graphs, "shape"):
        is_one = len(graphs.shape) == 2
    if is_one or not isinstance(graphs, Iterable):
        raise graph_error("error.not_several", kind=type(graphs).__name__)
    if isinstance(graphs, Mapping):
        items = list(graphs.items())
    else:
        sources = list(graphs)
        stems = [stem(source) for source in sources]
        usable = None not in stems and len(set(stems)) == len(stems)
        items = list(zip(stems if usable else range(len(sources)), sources, strict=True))
    return {
        f"{name}: {part}" if part else name: graph
        for name, source in progress(items, "graphs")
        for part, graph in graphs_in(source, graph_called(name)).items()
    }


def one_or_several(graphs: Any) -> Any:
    """Several graphs as they are, and a single one under its file's name or as "graph"."""
    is_listed = isinstance(graphs, list | tuple) and graphs and all(map(is_whole_graph, graphs))
    if is_listed or (isinstance(graphs, Mapping) and not is_result(graphs)):
        return graphs
    parts = graphs_in(graphs, Message("place.graphs"))
    return {stem(graphs) or "graph": parts[""]} if "" in parts else parts


def is_whole_graph(item: Any) -> bool:
    """Whether a list's item is a graph, and so no edge or matrix row."""
    is_matrix = len(getattr(item, "shape", ())) == 2
    is_object = hasattr(item, "edges")
    return (
        graph_in(item) is not None or is_content(item) or is_result(item) or is_matrix or is_object
    )


def stem(source: object) -> str | None:
    name = file_name(source)
    return Path(name).stem if name else None


def read_graphs(
    graphs: Any, nodes: Iterable[Any] | None, convention: PerGraph, mutual: PerGraph, latent: Latent
) -> dict[Hashable, MarkedGraph]:
    """Read each graph once. The first counts as the reference."""
    sources = named_sources(graphs)
    if not sources:
        raise graph_error("error.no_graphs")
    options = ReadingOptions.checked(nodes, convention, mutual, list(sources), latent)
    read = options.graphs(sources, first_is_reference=True)
    check_hidden(options.latent, read.values())
    return read
