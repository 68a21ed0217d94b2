"""The graphs, notes and numbers of a saved panel, as read from an untrusted file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import msgspec
import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message, catalogue
from ..._base.quotation import recognised
from ..._base.types import Array, Ints
from ..._graph import marks
from ..._graph.edges import Edges, pair_key, pair_nodes
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.roles import Roles
from ..._inputs.conventions import Reading
from ..._inputs.limits import check_limit
from ..._inputs.raw import Raw, RawEdges, RawMatrix, RawStack
from ..._inputs.sources import check_reading_options
from ..._stored import selected_in
from ..entries import Entry, Given, History, Reasons, Settings, Version
from . import format as saved

_DEEPEST_NOTE = 8
T = TypeVar("T")


def parsed(content: bytes | bytearray, shape: type[T], *, is_panel: bool = True) -> T:
    try:
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        key = "error.damaged_panel" if is_panel else "error.not_a_panel"
        raise graph_error(key, reason=str(error)[:200]) from None


def require(condition: object, what: str) -> None:
    if not condition:
        raise graph_error("error.damaged_panel", reason=Message("reason.inconsistent", what=what))


class Reader:
    """It adds up what a few bytes can claim, so that the whole file keeps to one file's limits."""

    def __init__(self) -> None:
        self._claimed: Counter[str] = Counter()

    def _claim(self, what: str, count: int) -> None:
        self._claimed[what] += count
        check_limit(what, self._claimed[what])

    def entry(self, entry: saved.Entry) -> Entry:
        check_reading_options(entry.convention, entry.mutual)
        check_reading_options(entry.used_convention, None)
        require(entry.graph or entry.error, "graph")
        require((entry.origin == "edit") == bool(entry.history and entry.graph), "history")
        graph = self.graph(entry.graph) if entry.graph else None
        settings = Settings(
            nodes=self._nodes(entry.nodes) if entry.nodes else None,
            convention=entry.convention,
            mutual=entry.mutual,
            shape=entry.shape,
            names=tuple(entry.names) if entry.names else None,
            encoding=entry.encoding,
            weight=False if isinstance(entry.weight, bool) else entry.weight,
            sheet=entry.sheet,
            latent=entry.latent,
            hides_by_number=entry.hides_by_number,
        )
        adjusted = vars(settings) if entry.adjusted is True else entry.adjusted or ()
        raw, support = self._source(entry.source) if entry.source else graph, None
        if entry.support is not None:
            require(_has_shares(raw, len(entry.support)), "support")
            support = np.array(entry.support, dtype=float).reshape(-1, 4)
        return Entry(
            origin=entry.origin,
            raw=raw,
            support=support,
            settings=settings,
            reading=Reading(graph, entry.used_convention, entry.used_mutual) if graph else None,
            error=read_note(entry.error) if entry.error else None,
            history=self._history(entry.history, graph) if entry.history and graph else None,
            content=entry.content,
            adjusted=frozenset(vars(settings)).intersection(adjusted),
            given=entry.given and Given(*entry.given),
        )

    def _nodes(self, nodes: saved.Nodes) -> Nodes:
        check_limit("nodes", nodes.count)
        if nodes.labels is None:
            require(nodes.naming == "bare", "labels")
            self._claim("saved_nodes", nodes.count)
            return Nodes(nodes.count, None, nodes.naming, nodes.complete)
        require(len(nodes.labels) == nodes.count, "labels")
        return replace(Nodes.of(nodes.labels, nodes.naming), complete=nodes.complete)

    def graph(self, graph: saved.Graph) -> MarkedGraph:
        nodes = self._nodes(graph.nodes)
        edges = Edges.build(*_columns(graph.edges, nodes.count))
        notes = tuple(map(read_note, graph.notes))
        return MarkedGraph(
            nodes, edges, notes, graph.direction_assumed, _roles(graph.roles, nodes, notes)
        )

    def _source(self, source: saved.Graph | saved.Matrix | saved.Stack | saved.EdgeList) -> Raw:
        if isinstance(source, saved.Graph):
            return self.graph(source)
        notes = tuple(map(read_note, source.notes))
        if isinstance(source, saved.Stack):
            self._claim("cells", source.depth * source.size**2)
            require(len(source.cells) == len(source.values), "values")
            array = np.zeros(source.depth * source.size**2)
            array[_positions(source.cells, len(array))] = read_numbers(source.values)
            return RawStack(array.reshape(source.depth, source.size, source.size), notes)
        nodes = self._nodes(source.nodes)
        if isinstance(source, saved.EdgeList):
            columns, roles = _columns(source.edges, nodes.count), _roles(source.roles, nodes, notes)
            return RawEdges(nodes, *columns, source.marked, notes, roles)
        require(len(source.rows) == len(source.columns) == len(source.values), "values")
        rows, across = (_positions(each, nodes.count) for each in (source.rows, source.columns))
        values = read_numbers(source.values)
        require(values.all() and len(np.unique(pair_key(rows, across))) == len(rows), "values")
        return RawMatrix(nodes, rows, across, values, notes)

    def _history(self, history: saved.History, now: MarkedGraph) -> History:
        def versions(steps: Sequence[saved.Step]) -> tuple[Version, ...]:
            found, last = [], now
            for step in steps:
                self._claim("saved_edges", len(last.edges) + len(step.added.mark))
                nodes = self._nodes(step.nodes) if step.nodes else last.nodes
                removed = Edges.build(*_columns(step.removed, last.nodes.count))
                added = Edges.build(*_columns(step.added, nodes.count))
                last = MarkedGraph(nodes, last.edges.without(removed).joined(added))
                require((pair_nodes(last.edges.pair)[1] < nodes.count).all(), "history")
                found.append(Version(last, _reasons(step.reasons, nodes)))
            return tuple(reversed(found))

        ((original, _),) = versions([history.original])
        past, future = versions(history.past), versions(history.future)
        return History(original, past, future, _reasons(history.reasons, now.nodes), history.source)


def _reasons(listed: saved.Reasons, nodes: Nodes) -> Reasons:
    require(all(a in nodes.index and b in nodes.index for a, b, _ in listed), "reasons")
    return {frozenset((a, b)): reason for a, b, reason in listed}


def _columns(edges: saved.Edges, nodes: int) -> tuple[Ints, Ints, Ints, Array | None]:
    count = len(edges.mark)
    require(len(edges.source) == len(edges.target) == count, "edges")
    require(edges.weight is None or len(edges.weight) == count, "weight")
    kinds = np.fromiter(map(marks.KIND.__getitem__, edges.mark), np.int64, count)
    weights = None if edges.weight is None else read_numbers(edges.weight)
    return _positions(edges.source, nodes), _positions(edges.target, nodes), kinds, weights


def _roles(roles: saved.Roles | None, nodes: Nodes, notes: Sequence[str]) -> Roles:
    roles = roles or saved.Roles()
    latent, exposure, outcome, selected = (
        tuple(np.unique(_positions(each, nodes.count)).tolist())
        for each in (roles.latent, roles.exposure, roles.outcome, roles.selected)
    )
    positions = {node: complex(x, y) for node, x, y in roles.positions}
    variances = {node: np.inf if value is None else value for node, value in roles.variances}
    _positions([*positions, *variances], nodes.count)
    selected = selected or selected_in(notes, nodes.labels or ())
    return Roles(latent, exposure, outcome, positions, selected, variances)


def _positions(listed: list[int], count: int) -> Ints:
    check_limit("edges", len(listed))
    positions = np.array(listed, dtype=np.int64)
    require((positions < count).all(), "positions")
    return positions


def read_numbers(values: list[float | None]) -> Array:
    return np.array(values, dtype=np.float64)


def read_note(note: saved.Note, depth: int = 0) -> str:
    """A note that today's catalogue cannot word is shown as it was written."""
    require(depth <= _DEEPEST_NOTE, "notes")
    values = {
        name: read_note(value, depth + 1) if isinstance(value, saved.Note) else recognised(value)
        for name, value in note.values.items()
    }
    try:
        catalogue()[note.key or ""]["en"].format_map(values)
        return Message(note.key or "", **values)
    except (KeyError, ValueError):
        return Message("warning.verbatim" if note.warning else "note.verbatim", text=note.text)


def _has_shares(raw: object, count: int) -> bool:
    """Whether it is a graph of so many edges, each with a weight from 0 to 1."""
    if not isinstance(raw, MarkedGraph) or len(raw.edges) != count:
        return False
    return bool(((raw.edges.weight >= 0) & (raw.edges.weight <= 1)).all())
