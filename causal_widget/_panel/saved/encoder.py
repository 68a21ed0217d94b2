"""A state as the bytes of a saved panel, which hold nothing of a file but its graph."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from numbers import Integral, Real
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message, is_warning, shareable
from ..._base.types import Array, Ints
from ..._graph import marks
from ..._graph.edges import Edges
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.roles import ROLE_NAMES, Roles
from ..._inputs.limits import check_limit
from ..._inputs.raw import Raw, RawMatrix, RawStack
from ..._layout.layout import Layout
from ..entries import Entry, Reasons, Version
from ..result import results_in
from ..state import State
from . import format as saved

# Autosave writes after every change, and most changes leave the graphs as they are.
_ENCODED: WeakKeyDictionary[Entry, tuple[str, bytes]] = WeakKeyDictionary()


def as_json(value: object) -> bytes:
    # NumPy's strings and numbers can come in through the traits.
    return msgspec.json.encode(value, enc_hook=lambda x: str(x) if isinstance(x, str) else float(x))


def encoded(state: State, writer: str = "") -> bytes:
    content = b"".join([*pieces(state, writer), b"}\n"])
    check_limit("bytes", len(content))  # or it could not be opened again
    return content


def pieces(state: State, writer: str = "") -> list[bytes]:
    """The file, up to its last brace. A graph or a study that is unchanged gives the same piece.

    An upload that was refused is no graph, and is left out.
    """
    choices = {name: state.choice(name) for name in saved.Choices.__struct_fields__}
    choices["inspected"] = state.tools.inspected if state.tools.inspected in state.graphs else None
    if state.tools.section in ("data", "learn"):  # the table is not saved
        choices["section"] = "fit"
    if state.compared.chosen_reference not in state.graphs:
        choices["chosen_reference"] = None
    head = {
        "format": saved.NAME,
        "format_version": saved.VERSION,
        "writer": writer,
        "choices": saved.Choices(**choices),
        "layout": _layout(state.extent.layout),
        "window_layout": _layout(state.extent.window_layout),
        "quiz": state.quiz and saved.Quiz(**vars(state.quiz)),
        "removed": sorted(state.removed),
    }
    try:
        graphs = [piece for name in state.graphs for piece in (b",", _cached(name, state))][1:]
        parts = []
        for result in results_in(state):
            if record := result.record(state):
                parts += [b',"%b":' % result.key.encode(), record]
        return [as_json(head)[:-1], b',"graphs":[', *graphs, b"]", *parts]
    except UnicodeEncodeError as error:
        raise graph_error("error.not_unicode", text=ascii(error.object[error.start])) from None


def _cached(name: str, state: State) -> bytes:
    entry = state.entries[name]
    if entry not in _ENCODED or _ENCODED[entry][0] != name:
        _ENCODED[entry] = name, as_json(_entry(name, entry))
    return _ENCODED[entry][1]


def _entry(name: str, entry: Entry) -> saved.Entry:
    reading, settings, raw = entry.reading, entry.settings, entry.raw
    used_mutual: Any = reading and reading.mutual
    return saved.Entry(
        name=name,
        origin=entry.origin,
        graph=graph_record(reading.graph) if reading else None,
        source=None if raw is None or (reading and raw is reading.graph) else _source(raw),
        given=entry.given,
        nodes=_nodes(settings.nodes) if settings.nodes else None,
        convention=settings.convention,
        mutual=settings.mutual,
        shape=settings.shape,
        names=list(settings.names) if settings.names else None,
        used_convention=reading.convention if reading else None,
        used_mutual=used_mutual,
        adjusted=sorted(entry.adjusted) or False,
        history=_history(entry),
        encoding=settings.encoding,
        weight=settings.weight,
        sheet=settings.sheet,
        latent=settings.latent,
        hides_by_number=settings.hides_by_number,
        support=None if entry.support is None else entry.support.tolist(),
    )


def _source(raw: Raw) -> saved.Graph | saved.Matrix | saved.Stack | saved.EdgeList:
    if isinstance(raw, MarkedGraph):
        return graph_record(raw)
    notes = list(map(note_record, raw.notes))
    if isinstance(raw, RawStack):
        cells, (depth, size, _) = np.flatnonzero(raw.array), raw.array.shape
        values = number_records(raw.array.ravel()[cells])
        return saved.Stack(depth=depth, size=size, cells=cells.tolist(), values=values, notes=notes)
    nodes = _nodes(raw.nodes)
    if isinstance(raw, RawMatrix):
        rows, columns, values = raw.rows.tolist(), raw.columns.tolist(), number_records(raw.values)
        return saved.Matrix(nodes=nodes, rows=rows, columns=columns, values=values, notes=notes)
    edges = _listed(raw.source, raw.target, raw.kinds, raw.weights)
    return saved.EdgeList(
        nodes=nodes, edges=edges, marked=raw.marked, notes=notes, roles=_roles(raw.roles)
    )


def graph_record(graph: MarkedGraph) -> saved.Graph:
    return saved.Graph(
        nodes=_nodes(graph.nodes),
        edges=_edges(graph.edges),
        notes=list(map(note_record, graph.notes)),
        direction_assumed=graph.direction_assumed,
        roles=_roles(graph.roles),
    )


def _roles(roles: Roles) -> saved.Roles | None:
    if not roles:
        return None
    positions = [(node, *_point(point)) for node, point in roles.positions.items()]
    latent, exposure, outcome, selected = (list(getattr(roles, role)) for role in ROLE_NAMES)
    return saved.Roles(
        latent, exposure, outcome, positions, selected, list(roles.variances.items())
    )


def _nodes(nodes: Nodes) -> saved.Nodes:
    labels = None if nodes.labels is None else list(nodes.labels)
    return saved.Nodes(
        count=nodes.count, labels=labels, naming=nodes.naming, complete=nodes.complete
    )


def _edges(edges: Edges) -> saved.Edges:
    return _listed(*edges.written(), edges.weights)


def _listed(source: Ints, target: Ints, kinds: Ints, weights: Array | None) -> saved.Edges:
    return saved.Edges(
        source=source.tolist(),
        mark=np.array(marks.TEXT, dtype=object)[kinds].tolist(),
        target=target.tolist(),
        weight=None if weights is None else number_records(weights),
    )


def number_records(values: Array) -> list[float | None]:
    """msgspec writes NaN as null."""
    return list(values.astype(np.float64).tolist())


def _history(entry: Entry) -> saved.History | None:
    if (history := entry.history) is None or entry.reading is None:
        return None
    now = Version(entry.reading.graph, history.reasons)

    def listed(reasons: Reasons) -> saved.Reasons:
        return [(min(ends), max(ends), reason) for ends, reason in reasons.items()]

    def steps(versions: Iterable[Version]) -> list[saved.Step]:
        return [
            saved.Step(
                removed=_edges(a.edges.without(b.edges)),
                added=_edges(b.edges.without(a.edges)),
                nodes=None if a.nodes.same_names(b.nodes) else _nodes(b.nodes),
                reasons=listed(reasons),
            )
            for (a, _), (b, reasons) in pairwise([now, *versions])
        ]

    (original,) = steps([Version(history.original, {})])
    past, future = steps(reversed(history.past)), steps(reversed(history.future))
    return saved.History(original, past, future, listed(history.reasons), history.source)


def note_record(text: str) -> saved.Note:
    text = shareable(text)
    if not isinstance(text, Message):
        return saved.Note(text=str(text))
    values = {name: _value(value) for name, value in text.values.items()}
    return saved.Note(text=str(text), warning=is_warning(text), key=text.key, values=values)


def _value(value: object) -> saved.Note | str | int | float:
    if isinstance(value, Message):
        return note_record(value)
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) and np.isfinite(float(value)) else str(value)


def _layout(layout: Layout) -> saved.Positions:
    def points(centres: Mapping[str, complex]) -> dict[str, saved.Point]:
        return {name: _point(centre) for name, centre in centres.items()}

    return saved.Positions(
        centres=points(layout.centres),
        dragged=points(layout.dragged),
        routes=[
            saved.Route(ends=(a, b), lane=lane, controls=list(map(_point, controls)))
            for (a, b, lane), controls in layout.routes.items()
        ],
        settled=sorted(layout.settled),
        disturbed=layout.disturbed,
        frame=_point(layout.frame),
        automatic=layout.automatic,
    )


def _point(point: complex) -> saved.Point:
    return float(point.real), float(point.imag)
