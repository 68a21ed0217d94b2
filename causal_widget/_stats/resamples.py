"""The graphs that a learner gives on many samples of a table's rows, in parallel."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .._base.errors import GraphError, graph_error, held_warnings, warn
from .._base.lazy import pd
from .._base.messages import Message, at, is_warning, quote
from .._base.notes import Tally, merged
from .._base.progress import progress
from .._base.types import Ints
from .._graph.hidden_nodes import check_hidden
from .._graph.levels import Level, is_lagged
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, respell
from .._graph.unnamed_nodes import is_unnamed, on_common_nodes
from .._inputs.raw import RawStack
from .._inputs.sources import ReadingOptions
from .._scores.tables import hiding_alike
from .cells import Cells
from .data_table import DataTable
from .table_options import TableOptions

T = TypeVar("T")


def check_counts(n_jobs: object, **counts: object) -> None:
    for name, value in counts.items():
        check_count(name, value)
    if n_jobs is not None and (not _is_whole(n_jobs, -math.inf) or n_jobs == 0):
        raise graph_error("groups.n_jobs", value=repr(n_jobs))


def check_count(name: str, value: object, least: int = 1) -> None:
    if not _is_whole(value, least):
        raise graph_error("groups.whole_number", name=name, least=least, value=repr(value))


def _is_whole(value: object, least: float) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def stream(seed: int, number: int) -> np.random.Generator:
    """Each sample has its own, so that it does not matter who draws which, or when."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(number,)))


def in_parallel(
    work: Callable[..., T], tasks: Sequence[tuple[Any, ...]], n_jobs: int | None, label: str
) -> list[T]:
    """The results in order. An error or an interrupt cancels the rest."""
    from joblib import Parallel, delayed

    def results() -> Any:
        try:
            parallel = Parallel(n_jobs=n_jobs, return_as="generator")
        except ValueError:  # a backend that gives its results only all together
            parallel = Parallel(n_jobs=n_jobs)
        yield from parallel(delayed(work)(*task) for task in tasks)

    with closing(results()) as found:
        return list(progress(found, label, len(tasks)))


class Learned(NamedTuple):
    graph: MarkedGraph
    warnings: list[str]
    # The nodes as the learner gave them, or None if it had no names for them.
    named: Nodes | None

    def without(self, spare: Collection[str]) -> Learned:
        """Take out the nodes that reading added for these columns, and the warning about that."""
        graph = self.graph.without([i for i, name in enumerate(self.graph.names) if name in spare])
        # An edge list cannot show isolated nodes, so a comparison may still add them.
        nodes = replace(graph.nodes, complete=bool(self.named and self.named.complete))
        graph = replace(graph, nodes=nodes, notes=tuple(filterfalse(_adds_nodes, graph.notes)))
        return Learned(graph, list(filterfalse(_adds_nodes, self.warnings)), self.named)


@dataclass(frozen=True)
class Learner:
    learn: Callable[..., Any]
    options: ReadingOptions
    # Whether the nodes are the table's columns, and were not given as `nodes=`.
    has_columns: bool = field(default=False, kw_only=True)

    @classmethod
    def of(cls, learn: Any, options: ReadingOptions, columns: Nodes | None) -> Learner:
        """The columns name the nodes, unless `nodes=` does."""
        if not callable(learn):
            raise graph_error("groups.learn_type", kind=type(learn).__name__)
        given = options.nodes
        # A bare matrix would be named in one order, and have been learned in the other.
        is_same_set = given and columns and given.index.keys() == columns.index.keys()
        if given and columns and is_same_set and not given.same_names(columns):
            raise graph_error("groups.nodes_order")
        return cls(learn, replace(options, nodes=given or columns), has_columns=not given)

    def graph(
        self, rows: Any, positions: Ints, name: Hashable, location: str, failure: str
    ) -> Learned:
        """Learn from a copy of these rows, with a fresh index. `failure` is a catalogue entry."""
        if isinstance(rows, np.ndarray):
            sample = np.asarray(rows[positions])
        else:
            sample = rows.take(positions).reset_index(drop=True)
        try:
            with held_warnings() as raised:
                result = self.result(sample)
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            raise graph_error(failure, location, count=len(positions), reason=reason) from error
        if result is None:
            raise graph_error("groups.no_result", location)
        location = Message("groups.result", where=location)
        raw, reading, warnings = self.options.read(result, name, location, is_reference=False)
        named = None if isinstance(raw, RawStack) or is_unnamed(raw.nodes) else raw.nodes
        own = [at(location, note) for note in raised]
        return Learned(reading.graph, [*own, *warnings], named)

    def result(self, sample: Any) -> Any:
        return self.learn(sample)

    def samples(
        self,
        draw: Callable[[Any, int], list[Learned]],
        rows: Any,
        count: int,
        n_jobs: int | None,
        label: str,
    ) -> list[list[Learned]]:
        """What `draw` learns from each of so many samples of the rows.

        The first is learned here, so that a learner that cannot work fails with its own traceback.
        """
        try:
            first = draw(rows, 0)
        except GraphError as error:
            try:
                self._check_columns(rows, None)
            except GraphError as cause:
                error.args = (Message("groups.with_cause", what=cause.args[0], text=error.args[0]),)
            raise
        self._check_columns(rows, first[0].named)
        given = self.options.nodes.index if self.options.nodes else {}
        # A learner that makes lags out of the order of the rows would find none after a shuffle.
        if is_lagged(graph := first[0].graph) and graph.names[0] not in given:
            raise graph_error("groups.time_series", name=quote(graph.names[0]))
        check_hidden(self.options.latent, [each.graph for each in first])
        found = [first, *in_parallel(draw, [(rows, i) for i in range(1, count)], n_jobs, label)]
        spare = self._spare_columns([each.named for sample in found for each in sample])
        return [[each.without(spare) for each in own] for own in found] if spare else found

    def _spare_columns(self, named: Collection[Nodes | None]) -> set[str]:
        """List the columns that the learner names in no result. No file may show their names."""
        columns, listed = self.options.nodes, [nodes for nodes in named if nodes]
        if not (self.has_columns and columns) or len(listed) < len(named):
            return set()
        used = {name for nodes in listed for name in nodes.names}
        used.update(respell(list(used), columns).values())
        return set(columns.names) - used if used & set(columns.names) else set()

    def _check_columns(self, rows: Any, used: Nodes | None) -> None:
        """Refuse what `check` refuses. Columns that the learner's own names leave out are spare."""
        table = DataTable(Cells(as_named_frame(rows, self.options.nodes)), TableOptions(missing=()))
        names = table.nodes.names
        if used is not None:
            known = {*used.names, *respell(used.names, table.nodes).values()}
            names = tuple(name for name in names if name in known)
        table.check(names)


def _adds_nodes(note: str) -> bool:
    inner = note.values.get("what", note) if isinstance(note, Message) else note
    return getattr(inner, "key", "") == "warning.nodes_added"


def as_named_frame(rows: Any, nodes: Nodes | None) -> Any:
    if not isinstance(rows, np.ndarray):
        return rows
    width = rows.shape[1]
    return pd.DataFrame(
        rows, columns=(nodes if nodes and nodes.count == width else Nodes(width)).names
    )


def on_same_nodes(graphs: Sequence[MarkedGraph], titles: Iterable[str]) -> Sequence[MarkedGraph]:
    """An edge list without `nodes=` has only some of the nodes."""
    if all(graph.nodes.same_names(graphs[0].nodes) for graph in graphs):
        return graphs
    common, notes = on_common_nodes(dict(zip(titles, graphs, strict=True)))
    warn(merged(notes)[:3])
    return common


def at_level(graphs: Sequence[MarkedGraph], level: Level, together: int) -> list[MarkedGraph]:
    """So many graphs at a time are reconciled with each other alone."""
    level.check(graphs[0])
    alike, _ = hiding_alike(dict(enumerate(graphs)), level)
    given = list(map(level.on_nodes, alike.values()))
    if not all(graph.nodes.same_names(given[0].nodes) for graph in given):
        given, _ = on_common_nodes(dict(enumerate(given)))
    samples = progress(in_batches(given, together), "graphs", len(given) // together)
    return [g for own in samples for g in level.reconciled(own, list(map(level.on_edges, own)))]


def in_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[i : i + size] for i in range(0, len(items), size))


def counted_warnings(
    learned: Sequence[Learned], graphs: Sequence[MarkedGraph], levelled: Sequence[MarkedGraph]
) -> list[str]:
    """What reading and the level warned of, once each, however many graphs it concerns."""
    tally = Tally()
    for each, graph, own in zip(learned, graphs, levelled, strict=True):
        read = [note.values["what"] for note in each.warnings if isinstance(note, Message)]
        tally.add([*read, *filter(is_warning, own.notes[len(graph.notes) :])], "")
    return tally.counted("groups.counted", len(graphs))
