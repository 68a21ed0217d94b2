"""One of the panel's graphs, with what is needed to read it again in another way."""

import os
from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal

import numpy as np

from .._api.reading import check_reading_options, read
from .._api.sources import ReadingOptions, named_sources
from .._base.errors import GraphError, errors_at, refusal, warn
from .._base.messages import Message
from .._base.notes import graph_called
from .._graph.model import Graph
from .._graph.nodes import Nodes
from .._inputs.conventions import Reading
from .._inputs.files import is_path, read_content, read_path
from .._inputs.options import Weight
from .._inputs.raw import Raw, RawStack
from .._matching.hidden import found_in, hiding
from .._matching.unnamed import is_unnamed, name_nodes
from .arguments import check_name

Origin = Literal["code", "upload", "edit"]
Shape = Literal["matrix", "edgelist"]

_MOST_KEPT_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Settings:
    """How a source is read. `names` were typed in the panel, and take the place of `nodes`."""

    nodes: Nodes | None = None
    convention: str | None = None
    mutual: str | None = None
    shape: Shape | None = None
    names: tuple[str, ...] | None = None
    encoding: str | None = None
    weight: Weight = None
    sheet: str | None = None
    latent: tuple[str, ...] | None = None
    # Whether `latent` may mean the default names of a graph that has no others.
    hides_by_number: bool = True

    @classmethod
    def of(cls, options: ReadingOptions, name: Hashable, *, is_reference: bool) -> "Settings":
        how = options.pick(name, is_reference=is_reference)
        by_number = is_reference or options.latent is None
        return cls(options.nodes, *how, latent=options.latent, hides_by_number=by_number)

    @property
    def for_parsing(self) -> tuple[object, ...]:
        """Those that cannot be changed without the file itself."""
        return self.shape, self.encoding, self.weight, self.sheet


@dataclass(frozen=True, eq=False)
class History:
    """An edited copy as it was made, and what Undo and Redo lead to, the nearest last."""

    original: Graph
    past: tuple[Graph, ...] = ()
    future: tuple[Graph, ...] = ()


@dataclass(frozen=True, eq=False)
class Entry:
    """An upload that could not be read has an `error`, and no `reading`."""

    origin: Origin
    raw: Raw | None = None
    settings: Settings = Settings()
    reading: Reading | None = None
    error: str | None = None
    history: History | None = None
    # The file itself, unless it is very large, so that it can be parsed in another way.
    content: bytes | None = None
    # Those of its settings that were changed in the panel.
    adjusted: frozenset[str] = frozenset()
    # Whether it holds work that no file has yet.
    unsaved: bool = False


def from_code(
    name: str, source: Any, options: ReadingOptions, *, is_reference: bool
) -> dict[str, Entry]:
    """The entry for a source, or one for each group of a multi-group model."""
    check_name(name)
    entries = {}
    for each, graph in named_sources({name: source}).items():
        found = options.read(graph, each, graph_called(each), is_reference=is_reference)
        warn(found.warnings)
        settings = Settings.of(options, each, is_reference=is_reference)
        entries[str(each)] = Entry("code", found.raw, settings, found.reading, content=_kept(graph))
    return entries


def _kept(source: Any) -> bytes | None:
    if is_path(source) and os.path.isfile(path := os.path.expanduser(source)):
        return read_path(path) if os.path.getsize(path) <= _MOST_KEPT_BYTES else None
    return source if isinstance(source, bytes) and len(source) <= _MOST_KEPT_BYTES else None


def from_upload(file: str, content: bytes, settings: Settings) -> Entry:
    entry = Entry("upload", settings=settings, content=_kept(content))
    try:
        entry = replace(entry, raw=read_content(content, name=file), unsaved=True)
        return _read(entry, file)
    except GraphError as error:
        return replace(entry, error=error.args[0])


def from_graph(graph: Graph) -> Entry:
    """One of the two graphs of an uploaded comparison."""
    return Entry("upload", graph, reading=Reading(graph), unsaved=True)


def from_edits(graph: Graph, history: History) -> Entry:
    return Entry("edit", graph, reading=Reading(graph), history=history, unsaved=True)


def reread(entry: Entry, name: str, settings: Settings) -> Entry:
    """The entry read in another way. If that fails, it keeps the graph it had, with the error."""
    check_reading_options(settings.convention, settings.mutual)
    differing = {key for key, value in vars(settings).items() if value != vars(entry.settings)[key]}
    adjusted = entry.adjusted | differing
    changed = replace(entry, settings=settings, error=None, adjusted=adjusted, unsaved=True)
    try:
        if entry.content is not None and settings.for_parsing != entry.settings.for_parsing:
            with errors_at(graph_called(name)):
                raw = read_content(
                    entry.content,
                    settings.shape,
                    encoding=settings.encoding,
                    weight=settings.weight,
                    sheet=settings.sheet,
                )
            changed = replace(changed, raw=raw, reading=None)
        changed = _read(changed, graph_called(name))
    except GraphError as error:
        # One that has no graph may need a second setting, so it keeps the first.
        return replace(entry if changed.reading else changed, error=error.args[0])
    if entry.history and changed.reading:  # an edited copy goes on from its new names
        graph, past = changed.reading.graph, entry.history.past
        before = (entry.reading.graph,) if entry.reading else ()
        return from_edits(graph, History(entry.history.original, (*past, *before)))
    return changed


def _read(entry: Entry, place: str) -> Entry:
    settings = entry.settings
    if entry.raw is None:
        raise GraphError(entry.error or Message("error.empty"))
    with errors_at(place):
        nodes = None if settings.names else settings.nodes
        how = settings.convention, settings.mutual, 0.0, settings.latent
        reading = read(entry.raw, nodes, *how, is_reference=settings.hides_by_number)
        if settings.names:
            graph = _named(reading.graph, settings.names)
            hidden = list(chain(*found_in(graph._nodes, settings.latent or ()).values()))
            reading = replace(reading, graph=hiding(graph, hidden) if hidden else graph)
    return replace(entry, reading=reading)


def _named(graph: Graph, names: tuple[str, ...]) -> Graph:
    given, own = Nodes.of(names, "given"), graph._nodes
    if is_unnamed(own):
        return name_nodes(graph, given)
    if given.count != own.count:
        raise refusal("error.nodes_length", given=given.count, count=own.count)
    return replace(graph, _nodes=replace(given, complete=own.complete))


def is_same(a: Graph, b: Graph) -> bool:
    """Equal, and with equal weights."""
    if a is b:
        return True
    x, y = (np.sort(graph._edges.weight) for graph in (a, b))
    return a == b and np.array_equal(x, y, equal_nan=True)


def nodes_of(entry: Entry) -> Nodes | None:
    """The nodes as they are now, or as the file has them if it has not been read."""
    if entry.reading:
        return entry.reading.graph._nodes
    if entry.raw is None or isinstance(entry.raw, RawStack):
        return None
    return entry.raw._nodes if isinstance(entry.raw, Graph) else entry.raw.nodes


def without_place(message: str) -> str:
    """What is wrong, whatever place is put in front of it."""
    if isinstance(message, Message) and message.key == "place.at":
        return without_place(message.values["what"])
    return message


def cause_of(message: str) -> str:
    """The catalogue entry that says what is wrong."""
    return getattr(without_place(message), "key", "")
