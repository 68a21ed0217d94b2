"""Several sources at once: their names, and the options that each is read with."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from .._base.errors import errors_at, refusal, warn
from .._base.messages import at, is_warning, listing
from .._base.notes import file_called, graph_called, merged
from .._base.progress import progress
from .._graph.model import Graph
from .._graph.nodes import Nodes
from .._inputs.comparisons import split_comparison
from .._inputs.conventions import Reading
from .._inputs.files import file_name, is_content
from .._inputs.libraries import is_result, split_groups
from .._inputs.options import DEFAULTS, ParseOptions
from .._inputs.parsing import parse
from .._inputs.raw import Raw
from .._matching.hidden import check_hidden
from .reading import (
    Latent,
    check_reading_options,
    given_nodes,
    hidden_names,
    new_notes,
    read,
    shown_if_slow,
)

# One value for all raw inputs, a (reference, estimate) pair, or a mapping by name.
PerGraph: TypeAlias = str | Sequence[str | None] | Mapping[Any, str | None] | None


class ReadSource(NamedTuple):
    raw: Raw
    reading: Reading
    warnings: list[str]


@dataclass(frozen=True)
class ReadingOptions:
    """The options that several graphs are read with."""

    nodes: Nodes | None
    convention: PerGraph
    mutual: PerGraph
    format: str | None = None
    parsing: ParseOptions = DEFAULTS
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
                    raise refusal("error.option_names", name=option, **shown)
            elif isinstance(value, tuple | list):
                each = value
                if len(value) != 2:
                    raise refusal("error.option_pair", name=option, count=len(value))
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

    def read(self, source: Any, name: Hashable, place: str, *, is_reference: bool) -> ReadSource:
        """Read one graph, naming `place` (or its file) in errors."""
        file = file_name(source)
        with shown_if_slow(source):
            with errors_at(None if file else place):
                raw = parse(source, self.format, self.parsing)
            with errors_at(file or place):
                how = self.pick(name, is_reference=is_reference)
                reading = read(raw, self.nodes, *how, 0.0, self.latent, is_reference=is_reference)
        # One convention given for all graphs is as likely to be wrong for one as the default is.
        directional = reading.convention in ("row_to_column", "column_to_row", "lingam", "gadjid")
        if directional and isinstance(self.convention, str):
            reading = replace(reading, graph=replace(reading.graph, _direction_assumed=True))
        notes = new_notes(source, reading.graph)
        place = file_called(file) if file else place
        return ReadSource(raw, reading, [at(place, note) for note in notes if is_warning(note)])

    def graph(self, source: Any, name: Hashable, place: str, *, is_reference: bool) -> Graph:
        _, reading, warnings = self.read(source, name, place, is_reference=is_reference)
        warn(warnings)
        return reading.graph

    def graphs(
        self, sources: Mapping[Hashable, Any], *, first_is_reference: bool
    ) -> dict[Hashable, Graph]:
        """Read each source once, and give a warning that repeats once."""
        graphs: dict[Hashable, Graph] = {}
        warnings: list[str] = []
        for name, source in progress(sources.items(), "graphs"):
            is_reference = first_is_reference and not graphs
            _, reading, own = self.read(source, name, graph_called(name), is_reference=is_reference)
            graphs[name] = reading.graph
            warnings += own
        warn(merged(warnings))
        return graphs


def graphs_in(source: Any) -> dict[str, Graph]:
    """The graphs of a multi-group model or a saved comparison. Anything else gives nothing."""
    if saved := split_comparison(source):
        warn(dict.fromkeys(note for graph in saved.values() for note in graph._notes))
    return saved or split_groups(source)


def named_sources(graphs: Any) -> dict[Hashable, Any]:
    """A mapping as it is, or a sequence by file name or else position. `graphs_in` splits each."""
    if groups := graphs_in(graphs):
        return dict(groups.items())
    if isinstance(graphs, np.ndarray):
        is_one = graphs.ndim != 3 and graphs.dtype != object
    else:
        is_one = isinstance(graphs, Graph) or is_content(graphs) or is_result(graphs)
        is_one |= hasattr(graphs, "shape") and len(graphs.shape) == 2
    if is_one or not isinstance(graphs, Iterable):
        raise refusal("error.not_several", kind=type(graphs).__name__)
    if isinstance(graphs, Mapping):
        items = list(graphs.items())
    else:
        sources = list(graphs)
        stems = [stem(source) for source in sources]
        usable = None not in stems and len(set(stems)) == len(stems)
        items = list(zip(stems if usable else range(len(sources)), sources, strict=True))
    named: dict[Hashable, Any] = {}
    for name, source in items:
        groups = graphs_in(source)
        named |= {f"{name}: {group}": g for group, g in groups.items()} or {name: source}
    return named


def stem(source: object) -> str | None:
    """A file's name without its extension."""
    name = file_name(source)
    return Path(name).stem if name else None


def read_graphs(
    graphs: Any, nodes: Iterable[Any] | None, convention: PerGraph, mutual: PerGraph, latent: Latent
) -> dict[Hashable, Graph]:
    """Read each graph once. The first counts as the reference."""
    sources = named_sources(graphs)
    if not sources:
        raise refusal("error.no_graphs")
    options = ReadingOptions.checked(nodes, convention, mutual, list(sources), latent)
    read = options.graphs(sources, first_is_reference=True)
    check_hidden(options.latent, read.values())
    return read
