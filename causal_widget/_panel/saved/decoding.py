"""A saved panel as a state. The file is untrusted: its shape, sizes and references are checked."""

import math
from collections import Counter
from collections.abc import Sequence, Sized
from contextlib import suppress
from dataclasses import replace

import msgspec
import numpy as np

from ..._base.errors import GraphError, check_option, errors_at, graph_error
from ..._base.messages import LANGUAGES, Message, catalogue
from ..._base.notes import graph_called
from ..._base.types import Array, Ints
from ..._drawing.view import VIEWS
from ..._graph import marks
from ..._graph.edges import Edges, pair_key, pair_nodes
from ..._graph.levels import LEVELS
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.roles import Roles
from ..._inputs.conventions import Reading
from ..._inputs.files import read_content
from ..._inputs.limits import check_limit
from ..._inputs.raw import Raw, RawEdges, RawMatrix, RawStack
from ..._inputs.sources import check_reading_options
from ..._layout.layout import Layout
from ..._scores.findings import Findings, PairTest
from ..._stored import selected_in
from ..arguments import check_name
from ..entries import Entry, History, Settings
from ..identity import Given, digest_of
from ..runs import Runs
from ..state import Quiz, State
from ..tested import Tested
from . import format as saved

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_DEEPEST_NOTE = 8


def is_saved_panel(name: str, content: bytes | bytearray = b"") -> bool:
    start = content[:200].removeprefix(_BYTE_ORDER_MARK).lstrip()
    by_content = start.startswith(b"{") and f'"{saved.NAME}"'.encode() in start
    return by_content or name.lower().endswith(saved.EXTENSION)


def writer_of(content: bytes) -> str:
    """The mark of the panel whose autosave this is. Any other file has none."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return msgspec.json.decode(content, type=saved.Header).writer
    return ""


def decoded(content: bytes | bytearray) -> State:
    check_limit("bytes", len(content))
    content = content.removeprefix(_BYTE_ORDER_MARK)
    try:
        header = msgspec.json.decode(content, type=saved.Header)
        if header.format != saved.NAME:
            raise graph_error("error.not_a_panel")
        if header.format_version > saved.VERSION:
            raise graph_error("error.newer_panel", found=header.format_version, known=saved.VERSION)
        _require(header.format_version >= 1, "format_version")
        panel = msgspec.json.decode(content, type=saved.Panel)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if saved.NAME.encode() not in content[:1000]:
            raise graph_error("error.not_a_panel") from None
        raise graph_error("error.damaged_panel", reason=str(error)[:200]) from None
    return _state(panel)


def _require(condition: object, what: str) -> None:
    if not condition:
        raise graph_error("error.damaged_panel", reason=Message("reason.inconsistent", what=what))


def _state(panel: saved.Panel) -> State:
    reader = _Reader()
    entries: dict[str, Entry] = {}
    for each in panel.graphs:
        check_name(each.name, entries)
        with errors_at(graph_called(each.name)):
            entry = reader.entry(each)
        is_unmarked = panel.format_version == 1 and entry.origin == "code"
        entries[each.name] = _marked_as_given(each.name, entry) if is_unmarked else entry
    state = State(
        entries=entries,
        removed=frozenset(Given(*each) for each in panel.removed),
        runs=reader.study(panel.study) if panel.study else None,
        test=reader.test(panel.test) if panel.test else None,
        layout=_layout(panel.layout),
        window_layout=_layout(panel.window_layout),
        quiz=Quiz(**msgspec.structs.asdict(panel.quiz)) if panel.quiz else None,
        **msgspec.structs.asdict(panel.choices),
    )
    check_option("level", state.level, LEVELS)
    check_option("view", state.view, VIEWS)
    check_option("lang", state.language, LANGUAGES)
    _require({state.reference, state.estimate} <= {None, *state.graphs}, "choices")
    if panel.format_version == 1:
        shown = (state.graphs[name] for name in (state.reference, state.estimate) if name)
        state = replace(state, level=LEVELS[state.level].or_exact(shown).name)
    if runs := state.runs:
        _require(state.run is None or state.run < len(runs.labels), "run")
        _require(runs.groupings.keys() >= set(state.run_groups), "run_groups")
    return (_caught_up(state, panel.unheard) if panel.unheard else state).as_saved()


def _marked_as_given(name: str, entry: Entry) -> Entry:
    """Version 1 does not say what the code gave. That was the source, with no sheet chosen yet."""
    raw = entry.raw
    if entry.content is not None and entry.settings.for_parsing != Settings().for_parsing:
        with suppress(GraphError):
            raw = read_content(entry.content)
    return replace(entry, given=Given(name, digest_of(raw)) if raw else None)


def _caught_up(state: State, unheard: saved.Unheard) -> State:
    for name, x, y in unheard.moves:
        state = state.with_shown_layout(state.shown_layout.with_dragged(name, complex(x, y)))
    return replace(state, highlight=unheard.highlight)


class _Reader:
    """It adds up what a few bytes can claim, so that the whole file keeps to one file's limits."""

    def __init__(self) -> None:
        self._claimed: Counter[str] = Counter()

    def _claim(self, what: str, count: int) -> None:
        self._claimed[what] += count
        check_limit(what, self._claimed[what])

    def entry(self, entry: saved.Entry) -> Entry:
        check_reading_options(entry.convention, entry.mutual)
        check_reading_options(entry.used_convention, None)
        _require(entry.graph or entry.error, "graph")
        _require((entry.origin == "edit") == bool(entry.history and entry.graph), "history")
        graph = self._graph(entry.graph) if entry.graph else None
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
        return Entry(
            origin=entry.origin,
            raw=self._source(entry.source) if entry.source else graph,
            settings=settings,
            reading=Reading(graph, entry.used_convention, entry.used_mutual) if graph else None,
            error=_note(entry.error) if entry.error else None,
            history=self._history(entry.history, graph) if entry.history and graph else None,
            content=entry.content,
            adjusted=frozenset(vars(settings)).intersection(adjusted),
            given=entry.given and Given(*entry.given),
        )

    def study(self, study: saved.Study) -> Runs:
        check_option("level", study.level, LEVELS)
        columns: list[Sized] = [study.runs, *study.keys.values(), *study.measures.values()]
        _require(all(len(column) == len(study.labels) for column in columns), "runs")
        graphs = list(map(self._graph, study.graphs))
        _require(all(isinstance(r, saved.Note) or max(r) < len(graphs) for r in study.runs), "runs")
        return Runs(
            study.labels,
            study.keys,
            {name: _numbers(column) for name, column in study.measures.items()},
            study.level,
            [
                _note(r) if isinstance(r, saved.Note) else (graphs[r[0]], graphs[r[1]])
                for r in study.runs
            ],
        )

    def test(self, test: saved.GroupTest) -> Tested:
        check_option("level", test.level, LEVELS)
        first, second = map(self._graph, test.graphs)
        pairs = {
            (a, b): PairTest(math.nan if p is None else p, math.nan if w is None else w)
            for a, b, p, w, _ in test.pairs
        }
        findings = Findings(_note(test.verdict), _note(test.assumptions), pairs)
        return Tested((first, second), LEVELS[test.level].or_exact((first, second)).name, findings)

    def _nodes(self, nodes: saved.Nodes) -> Nodes:
        check_limit("nodes", nodes.count)
        if nodes.labels is None:
            _require(nodes.naming == "bare", "labels")
            self._claim("saved_nodes", nodes.count)
            return Nodes(nodes.count, None, nodes.naming, nodes.complete)
        _require(len(nodes.labels) == nodes.count, "labels")
        return replace(Nodes.of(nodes.labels, nodes.naming), complete=nodes.complete)

    def _graph(self, graph: saved.Graph) -> MarkedGraph:
        nodes = self._nodes(graph.nodes)
        edges = Edges.build(*_columns(graph.edges, nodes.count))
        notes = tuple(map(_note, graph.notes))
        return MarkedGraph(
            nodes, edges, notes, graph.direction_assumed, _roles(graph.roles, nodes, notes)
        )

    def _source(self, source: saved.Graph | saved.Matrix | saved.Stack | saved.EdgeList) -> Raw:
        if isinstance(source, saved.Graph):
            return self._graph(source)
        notes = tuple(map(_note, source.notes))
        if isinstance(source, saved.Stack):
            self._claim("cells", source.depth * source.size**2)
            _require(len(source.cells) == len(source.values), "values")
            array = np.zeros(source.depth * source.size**2)
            array[_positions(source.cells, len(array))] = _numbers(source.values)
            return RawStack(array.reshape(source.depth, source.size, source.size), notes)
        nodes = self._nodes(source.nodes)
        if isinstance(source, saved.EdgeList):
            columns, roles = _columns(source.edges, nodes.count), _roles(source.roles, nodes, notes)
            return RawEdges(nodes, *columns, source.marked, notes, roles)
        _require(len(source.rows) == len(source.columns) == len(source.values), "values")
        rows, across = (_positions(each, nodes.count) for each in (source.rows, source.columns))
        values = _numbers(source.values)
        _require(values.all() and len(np.unique(pair_key(rows, across))) == len(rows), "values")
        return RawMatrix(nodes, rows, across, values, notes)

    def _history(self, history: saved.History, now: MarkedGraph) -> History:
        def versions(steps: Sequence[saved.Step]) -> tuple[MarkedGraph, ...]:
            graphs = [now]
            for step in steps:
                last = graphs[-1]
                self._claim("saved_edges", len(last.edges) + len(step.added.mark))
                nodes = self._nodes(step.nodes) if step.nodes else last.nodes
                removed = Edges.build(*_columns(step.removed, last.nodes.count))
                added = Edges.build(*_columns(step.added, nodes.count))
                edges = last.edges.without(removed).joined(added)
                _require((pair_nodes(edges.pair)[1] < nodes.count).all(), "history")
                graphs.append(MarkedGraph(nodes, edges))
            return tuple(graphs[:0:-1])

        (original,) = versions([history.original])
        return History(original, versions(history.past), versions(history.future))


def _columns(edges: saved.Edges, nodes: int) -> tuple[Ints, Ints, Ints, Array | None]:
    count = len(edges.mark)
    _require(len(edges.source) == len(edges.target) == count, "edges")
    _require(edges.weight is None or len(edges.weight) == count, "weight")
    kinds = np.fromiter(map(marks.KIND.__getitem__, edges.mark), np.int64, count)
    weights = None if edges.weight is None else _numbers(edges.weight)
    return _positions(edges.source, nodes), _positions(edges.target, nodes), kinds, weights


def _roles(roles: saved.Roles | None, nodes: Nodes, notes: Sequence[str]) -> Roles:
    roles = roles or saved.Roles()
    latent, exposure, outcome, selected = (
        tuple(np.unique(_positions(each, nodes.count)).tolist())
        for each in (roles.latent, roles.exposure, roles.outcome, roles.selected)
    )
    positions = {node: complex(x, y) for node, x, y in roles.positions}
    _positions(list(positions), nodes.count)
    selected = selected or selected_in(notes, nodes.labels or ())
    return Roles(latent, exposure, outcome, positions, selected)


def _positions(listed: list[int], count: int) -> Ints:
    check_limit("edges", len(listed))
    positions = np.array(listed, dtype=np.int64)
    _require((positions < count).all(), "positions")
    return positions


def _numbers(values: list[float | None]) -> Array:
    return np.array(values, dtype=np.float64)


def _note(note: saved.Note, depth: int = 0) -> str:
    """A note that today's catalogue cannot word is shown as it was written."""
    _require(depth <= _DEEPEST_NOTE, "notes")
    values = {
        name: _note(value, depth + 1) if isinstance(value, saved.Note) else value
        for name, value in note.values.items()
    }
    try:
        catalogue()[note.key or ""]["en"].format_map(values)
        return Message(note.key or "", **values)
    except (KeyError, ValueError):
        return Message("warning.verbatim" if note.warning else "note.verbatim", text=note.text)


def _layout(layout: saved.Layout) -> Layout:
    centres = {name: complex(*point) for name, point in layout.centres.items()}
    routes = {
        (*route.ends, route.lane): tuple(complex(*point) for point in route.controls)
        for route in layout.routes
    }
    return Layout(
        centres=centres,
        dragged={name: complex(*point) for name, point in layout.dragged.items()},
        routes=routes,
        settled=frozenset(layout.settled),
        disturbed=layout.disturbed,
        frame=complex(*layout.frame),
        automatic=layout.automatic,
    )
