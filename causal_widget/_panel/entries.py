"""One of the panel's graphs, with what is needed to read it again and to tell it from others."""

import hashlib
import json
import os
from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Literal, NamedTuple

import numpy as np

from .._api.stability import Stability
from .._base.errors import GraphError, errors_at, graph_error, warn
from .._base.messages import Message
from .._base.notes import graph_called
from .._base.types import Floats, inner
from .._graph.hidden_nodes import found_in, hiding
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes
from .._graph.unnamed_nodes import is_unnamed, name_nodes
from .._inputs.conventions import DIRECTIONAL, Reading
from .._inputs.files import is_path, read_content, read_path
from .._inputs.raw import Raw, RawMatrix, RawStack, SeveralGraphs, Weight, with_notes, without_notes
from .._inputs.sources import Parsed, ReadingOptions, check_reading_options, named_sources, read
from .._inputs.text import ENCODINGS, guessed_in

Origin = Literal["code", "upload", "edit"]
Shape = Literal["matrix", "edgelist"]

_MOST_KEPT_BYTES = 32 * 2**20
# The settings that pass to a file's replacement, in the order in which reading needs them.
_CARRIED = [
    "encoding",
    "sheet",
    "shape",
    "weight",
    "convention",
    "mutual",
    "names",
    "latent",
    "hides_by_number",
]


class Given(NamedTuple):
    """A graph as the code gave it. It is known by this again, whatever the panel does to it."""

    name: str
    digest: str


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
        """These settings cannot be changed without the file itself."""
        return self.shape, self.encoding, self.weight, self.sheet


# The pairs that were settled on their cards, each with its reason, which may be blank.
Reasons = Mapping[frozenset[str], str]


class Version(NamedTuple):
    graph: MarkedGraph
    reasons: Reasons


@dataclass(frozen=True, eq=False)
class History:
    """An edited copy as it was made, and what Undo and Redo lead to, the nearest last."""

    original: MarkedGraph
    past: tuple[Version, ...] = ()
    future: tuple[Version, ...] = ()
    reasons: Reasons = field(default_factory=dict)
    # The name of the graph that it is a copy of. Earlier panels did not keep that.
    source: str = ""

    def original_named_as(self, graph: MarkedGraph) -> MarkedGraph:
        """Nodes that have been renamed since are where they were."""
        if graph.nodes.index.keys() >= set(self.original.names):
            return self.original
        return replace(self.original, nodes=graph.nodes)


@dataclass(frozen=True, eq=False)
class Entry:
    """An upload that could not be read has an `error`, and no `reading`."""

    origin: Origin
    raw: Raw | None = None
    settings: Settings = Settings()
    reading: Reading | None = None
    error: str | None = None
    history: History | None = None
    # The file itself, so that it can be parsed in another way. It never leaves the kernel.
    content: bytes | None = None
    # Those of its settings that were changed in the panel.
    adjusted: frozenset[str] = frozenset()
    given: Given | None = None
    # Of a bootstrap: for each edge of `raw`, a row with the fields of a Support.
    support: Floats | None = None

    def is_work(self, name: str) -> bool:
        """Whether running the cell again would not bring it back as it is, under this name."""
        is_renamed = self.given is not None and self.given.name != name
        return self.reading is not None and (
            self.origin != "code" or bool(self.adjusted) or is_renamed
        )


def from_code(
    name: str, source: Any, options: ReadingOptions, *, is_reference: bool
) -> dict[str, Entry]:
    """The entry for a source, or one for each of its several graphs."""
    check_name(name)
    entries = {}
    for each, graph in named_sources({name: source}).items():
        resampled = inner(graph) if isinstance(graph, Stability) else None
        own = resampled.pairs if resampled else graph
        found = options.read(own, each, graph_called(each), is_reference=is_reference)
        warn(found.warnings)
        settings = Settings.of(options, each, is_reference=is_reference)
        entry = Entry(
            "code",
            found.raw,
            settings,
            found.reading,
            content=_kept(graph.source if isinstance(graph, Parsed) else graph),
            support=resampled.support if resampled else None,
        )
        entries[str(each)] = replace(entry, given=Given(str(each), digest_of(found.raw)))
    return entries


def _kept(source: Any) -> bytes | None:
    if is_path(source) and os.path.isfile(path := os.path.expanduser(source)):
        return read_path(path) if os.path.getsize(path) <= _MOST_KEPT_BYTES else None
    return source if isinstance(source, bytes) and len(source) <= _MOST_KEPT_BYTES else None


def from_upload(file: str, content: bytes, settings: Settings) -> Entry:
    entry = Entry("upload", settings=settings, content=content)
    try:
        entry = replace(entry, raw=read_content(content, name=file))
        return _read(entry, file)
    except SeveralGraphs:
        raise
    except GraphError as error:
        return replace(entry, error=error.args[0])


def from_part(file: str, raw: Raw, settings: Settings) -> Entry:
    return _read(Entry("upload", raw, settings), file)


def from_graph(graph: MarkedGraph) -> Entry:
    return Entry("upload", graph, reading=Reading(graph))


def from_edits(graph: MarkedGraph, history: History, given: Given | None = None) -> Entry:
    return Entry("edit", graph, reading=Reading(graph), history=history, given=given)


def reread(entry: Entry, name: str, settings: Settings) -> Entry:
    """The entry read in another way. If that fails, it keeps the graph it had, with the error."""
    check_reading_options(settings.convention, settings.mutual)
    differing = {key for key, value in vars(settings).items() if value != vars(entry.settings)[key]}
    adjusted = entry.adjusted | differing
    changed = replace(entry, settings=settings, error=None, adjusted=adjusted)
    try:
        if settings.for_parsing != entry.settings.for_parsing:
            with errors_at(graph_called(name)):
                changed = replace(changed, raw=_parsed(entry, settings), reading=None)
        changed = _read(changed, graph_called(name))
    except GraphError as error:
        # One that has no graph may need a second setting, so it keeps the first.
        return replace(entry if changed.reading else changed, error=error.args[0])
    was_assumed = entry.reading and entry.reading.graph.direction_assumed
    if was_assumed and settings.convention and settings.convention == entry.settings.convention:
        changed = with_direction(changed, assumed=True)
    if (history := entry.history) and entry.reading and changed.reading:
        # An edited copy goes on from its new names.
        old, graph = Version(entry.reading.graph, history.reasons), changed.reading.graph
        new = dict(zip(old.graph.names, graph.names, strict=False))
        reasons = {frozenset(map(new.__getitem__, ends)): why for ends, why in old.reasons.items()}
        history = replace(history, past=(*history.past, old), future=(), reasons=reasons)
        return from_edits(graph, history, entry.given)
    return changed


def with_direction(entry: Entry, *, assumed: bool) -> Entry:
    """Say whether a matrix's direction is only assumed, so that comparisons check it."""
    reading = entry.reading
    if reading is None or reading.convention not in DIRECTIONAL:
        return entry
    graph = replace(reading.graph, direction_assumed=assumed)
    return replace(entry, reading=replace(reading, graph=graph))


def _parsed(entry: Entry, settings: Settings) -> Raw:
    if entry.content is not None:
        encoding, weight, sheet = settings.encoding, settings.weight, settings.sheet
        return read_content(
            entry.content, settings.shape, encoding=encoding, weight=weight, sheet=sheet
        )
    guess = _guessed_encoding(entry)
    if entry.raw and guess and settings == replace(entry.settings, encoding=guess):
        return without_notes(entry.raw, "warning.encoding")
    raise graph_error("error.needs_file")


def _guessed_encoding(entry: Entry) -> str | None:
    raw = entry.raw
    return guessed_in(raw.notes) if raw else None


def read_like(old: Entry, new: Entry, name: str) -> Entry:
    """A file that replaces another, with that one's settings. One that does not fit says so.

    The new file may have been corrected, so nobody has vouched for those settings there.
    """
    unfit = None
    for key in _CARRIED:
        value = _carried_names(old, new) if key == "names" else vars(old.settings)[key]
        # These two only settle doubts, which the new file may not raise.
        is_needed = {
            "encoding": new.raw is None or _guessed_encoding(new),
            "shape": cause_of(new.error or "") == "error.matrix_or_edges",
        }.get(key, True)
        if is_needed and key not in new.adjusted and value != vars(new.settings)[key]:
            changes: dict[str, Any] = {key: value}
            new = reread(new, name, replace(new.settings, **changes))
            unfit = unfit or (new.error if new.reading else None)
    if new.settings.convention and new.settings.convention == old.settings.convention:
        new = with_direction(new, assumed=True)
    if new.reading and new.settings.encoding and not _shares_foreign_names(old, new):
        new = _with_encoding_in_doubt(new, name)
    return replace(new, error=new.error or unfit)


def _with_encoding_in_doubt(entry: Entry, name: str) -> Entry:
    """The entry as if its encoding had been guessed, so that the user is asked about its names."""
    assert entry.raw is not None
    encoding = str(entry.settings.encoding)
    warning = Message("warning.encoding", encoding=ENCODINGS.get(encoding, encoding))
    settings = replace(entry.settings, encoding=None)
    return _read(replace(entry, raw=with_notes(entry.raw, [warning]), settings=settings), name)


def _shares_foreign_names(old: Entry, new: Entry) -> bool:
    """Whether two files have a name in common that another encoding would have spoilt."""
    before, now = _nodes_in(old.raw), _nodes_in(new.raw)
    return bool(before and now and any(n in now.index for n in before.names if not n.isascii()))


def _carried_names(old: Entry, new: Entry) -> tuple[str, ...] | None:
    """Names that were typed follow a file's own names, which may now be in another order."""
    typed, before, now = old.settings.names, _nodes_in(old.raw), _nodes_in(new.raw)
    if typed is None or before is None or now is None or is_unnamed(before):
        return typed if now is None or is_unnamed(now) else None
    renamed = dict(zip(before.names, typed, strict=False))
    names = tuple(renamed.get(name, name) for name in now.names)
    return None if names == now.names else names


def _read(entry: Entry, location: str) -> Entry:
    settings = entry.settings
    if entry.raw is None:
        raise GraphError(entry.error or Message("error.empty"))
    with errors_at(location):
        nodes = None if settings.names else settings.nodes
        how = settings.convention, settings.mutual, 0.0, settings.latent
        reading = read(entry.raw, nodes, *how, is_reference=settings.hides_by_number)
        if settings.names:
            graph = _named(reading.graph, settings.names)
            hidden = list(chain(*found_in(graph.nodes, settings.latent or ()).values()))
            reading = replace(reading, graph=hiding(graph, hidden) if hidden else graph)
    return replace(entry, reading=reading)


def _named(graph: MarkedGraph, names: tuple[str, ...]) -> MarkedGraph:
    given, own = Nodes.of(names, "given"), graph.nodes
    if is_unnamed(own):
        return name_nodes(graph, given)
    if given.count != own.count:
        raise graph_error("error.nodes_length", given=given.count, count=own.count)
    return replace(graph, nodes=replace(given, complete=own.complete))


def nodes_of(entry: Entry) -> Nodes | None:
    """The nodes as they are now, or as the file has them if it has not been read."""
    return entry.reading.graph.nodes if entry.reading else _nodes_in(entry.raw)


def _nodes_in(raw: Raw | None) -> Nodes | None:
    if raw is None or isinstance(raw, RawStack):
        return None
    return raw.nodes


def without_place(message: str) -> str:
    """What is wrong, whatever place is put in front of it."""
    if isinstance(message, Message) and message.key == "place.at":
        return without_place(message.values["what"])
    return message


def cause_of(message: str) -> str:
    return getattr(without_place(message), "key", "")


def digest_of(raw: Raw) -> str:
    """Saved panels hold these, so what goes into one must not change."""
    about: list[object]
    arrays: list[Any]
    if isinstance(raw, RawStack):
        about, arrays = [list(raw.array.shape)], [raw.array]
    elif isinstance(raw, RawMatrix):
        about, arrays = [raw.nodes.count, raw.nodes.labels], [raw.rows, raw.columns, raw.values]
    elif isinstance(raw, MarkedGraph):
        about = [raw.nodes.count, raw.nodes.labels, sorted(raw.roles.attributes().items())]
        arrays = [*raw.edges.written(), raw.edges.weight]
    else:
        about = [raw.nodes.count, raw.nodes.labels, sorted(raw.roles.attributes().items())]
        arrays = [raw.source, raw.target, raw.kinds]
        if raw.weights is not None:
            arrays.append(raw.weights)
    digest = hashlib.sha256(json.dumps(about, default=int).encode())
    for array in arrays:  # NaN has many spellings
        digest.update(np.nan_to_num(np.asarray(array, "<f8"), nan=np.inf).tobytes())
    return digest.hexdigest()[:32]


def is_same(a: MarkedGraph, b: MarkedGraph) -> bool:
    """Say whether they are equal, and have equal weights."""
    if a is b:
        return True
    x, y = (np.sort(graph.edges.weight) for graph in (a, b))
    return a == b and np.array_equal(x, y, equal_nan=True)


def check_name(name: object, taken: Container[str] = ()) -> None:
    if not isinstance(name, str) or not name.strip() or name in taken:
        raise graph_error("error.graph_name", name=repr(name))


def unused_name(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
