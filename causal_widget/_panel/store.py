"""The panel's named graphs, each with what is needed to read it again in another way."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from .._api.reading import check_reading_options, read
from .._api.sources import ReadingOptions, named_sources, stem
from .._base.errors import GraphError, errors_at, refusal, warn
from .._base.messages import quote
from .._graph.model import Graph
from .._inputs.conventions import Reading
from .._inputs.files import is_content, read_content
from .._inputs.libraries import is_result, split_groups
from .._inputs.limits import check_limit
from .._inputs.raw import Raw


@dataclass(frozen=True, eq=False)
class Entry:
    """One source. An upload that could not be read has an `error`, and no `reading`."""

    raw: Raw | None
    convention: str | None = None
    mutual: str | None = None
    reading: Reading | None = None
    error: str | None = None


@dataclass
class GraphStore:
    options: ReadingOptions
    entries: dict[str, Entry] = field(default_factory=dict)
    _arriving: dict[str, bytearray] = field(default_factory=dict)

    @property
    def graphs(self) -> dict[str, Graph]:
        return {name: e.reading.graph for name, e in self.entries.items() if e.reading}

    def add(self, name: str, source: Any, *, is_reference: bool) -> None:
        """Add or replace a graph, or the groups of a multi-group model, or else change nothing."""
        if not isinstance(name, str) or not name.strip():
            raise refusal("error.graph_name", name=repr(name))
        added = {}
        for each, graph in named_sources({name: source}).items():
            raw, reading, warnings = self.options.read(
                graph, each, quote(each), is_reference=is_reference
            )
            warn(warnings)
            chosen = self.options.pick(each, is_reference=is_reference)
            added[str(each)] = Entry(raw, *chosen, reading)
        self.entries |= added

    def put(self, name: str, graph: Graph) -> None:
        self.entries[name] = Entry(graph, reading=Reading(graph))

    def receive(self, upload: str, file: str, piece: bytes, *, last: bool) -> str | None:
        """Take a piece of an upload. Return the new graph's name once it has been read."""
        data = self._arriving.setdefault(upload, bytearray())
        data += piece
        try:
            check_limit("bytes", len(data))
        except GraphError:
            last = True
        if not last:
            return None
        del self._arriving[upload]
        name = unused_name(PurePath(file).stem.strip() or file, self.graphs)
        entry = Entry(None, *self.options.pick(name, is_reference=not self.graphs))
        try:
            entry = replace(entry, raw=read_content(data, name=file))
            entry = self._read(entry, file)
        except GraphError as error:
            entry = replace(entry, error=error.args[0])
        self.entries[name] = entry
        return name if entry.reading else None

    def reread(self, name: str, convention: str | None, mutual: str | None) -> None:
        """Read a source in another way. If that fails, its graph stays as it was."""
        check_reading_options(convention, mutual)
        old = self.entries[name]
        try:
            self.entries[name] = self._read(Entry(old.raw, convention, mutual), quote(name))
        except GraphError as error:
            self.entries[name] = replace(old, error=error.args[0])

    def dismiss(self, name: str) -> None:
        """Forget an error, and with it an upload that never became a graph."""
        if self.entries[name].reading:
            self.entries[name] = replace(self.entries[name], error=None)
        else:
            del self.entries[name]

    def _read(self, entry: Entry, place: str) -> Entry:
        assert entry.raw is not None
        with errors_at(place):
            reading = read(entry.raw, self.options.nodes, entry.convention, entry.mutual)
        return replace(entry, reading=reading)


def unused_name(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def name_arguments(graphs: Sequence[Any]) -> dict[str, Any]:
    """The panel's positional arguments, by the names that the pickers show."""
    if len(graphs) == 1 and not is_result(graphs[0]):
        only = graphs[0]
        if isinstance(only, Mapping):
            names = [str(name) for name in only]
            if twice := [name for name in names if names.count(name) > 1]:
                raise refusal("error.graph_name", name=repr(twice[0]))
            return dict(zip(names, only.values(), strict=True))
        if isinstance(only, list | tuple) and only and all(map(_is_whole_graph, only)):
            graphs = only
    named: dict[str, Any] = {}
    for source in graphs:
        role = "estimate" if named else "reference"
        for name, graph in (split_groups(source) or {stem(source) or role: source}).items():
            named[unused_name(name, named)] = graph
    return named


def _is_whole_graph(item: Any) -> bool:
    """Whether a list's item is a graph, and so no edge or matrix row."""
    is_matrix = len(getattr(item, "shape", ())) == 2
    return isinstance(item, Graph) or is_content(item) or is_result(item) or is_matrix
