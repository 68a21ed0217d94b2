"""A table of data, and where a graph's nodes are in it. A column is checked when it is used."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import GraphError, errors_at, graph_error
from .._base.lazy import pd
from .._base.messages import Message, at, listing, quote
from .._base.types import Floats, Ints
from .._graph.alignment import suggestions
from .._graph.hidden_nodes import named_and_hidden
from .._graph.lags import timing_of
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, node_name, respell
from .._graph.structure import LocatedGraph, Variable
from .._graph.unnamed_nodes import numbering
from .._inputs.data_files import read_data
from .._inputs.files import content_of, file_name, is_content
from .cells import Cells, cells_of
from .columns import Column, ColumnReader
from .table_options import DEFAULTS, TableOptions
from .timeline import Timeline, find_timeline

if TYPE_CHECKING:
    from .sampling import Sampling

# Only columns that are alike in so many rows are compared in all.
_FIRST_ROWS = 300


class DataTable:
    """`nodes` are its columns' names, or those of the nodes that the options match them to."""

    def __init__(self, cells: Cells, options: TableOptions = DEFAULTS) -> None:
        self.cells, self.file, self.rows = cells, cells.file, len(cells.frame)
        self._own_names = list(map(node_name, cells.frame.columns))
        self.options = options = self._respelled(options)
        self._labels = [options.nodes.get(name, name) for name in self._own_names]
        names = tuple(dict.fromkeys(self._labels))
        self.nodes = Nodes(len(names), names, "given")
        self._reader = ColumnReader(cells.place, cells.file is not None, cells.decimal)
        # The columns that have been read, and those of them that have been checked for use.
        self._read: dict[str, Column] = {}
        self.columns: dict[str, Column] = {}
        # Only columns whose equal values lie in the same rows can repeat each other.
        self._by_pattern: dict[bytes, list[str]] = defaultdict(list)
        # For each column that has been read, those read before it that it repeats.
        self._repeated: dict[str, list[str]] = {}
        # The number of each row's cluster, if the options name a column of them.
        self.clusters = None if options.clusters is None else self._clusters(options.clusters)

    @classmethod
    def of(
        cls,
        data: Any,
        nodes: Nodes | None,
        graphs: Collection[MarkedGraph],
        options: TableOptions = DEFAULTS,
    ) -> DataTable:
        """`nodes` name an array's columns, and may list hidden nodes too."""
        if is_content(data):
            return cls.from_file(content_of(data), file_name(data) or "data", graphs, options)
        return cls(cells_of(data, nodes, graphs).observations(), options)

    @classmethod
    def from_file(
        cls,
        content: bytes | str,
        file: str,
        graphs: Iterable[MarkedGraph],
        options: TableOptions = DEFAULTS,
    ) -> DataTable:
        with errors_at(file):
            read = read_data(content, column_names(graphs))
            cells = Cells(read.frame, file, read.lines, read.decimal, tuple(read.notes))
            declared = set(read.categories).intersection(read.frame.columns)
            options = replace(options, categories=options.categories | declared)
            return cls(cells.observations(), options)

    @classmethod
    def of_columns(
        cls,
        columns: dict[str, Column],
        timeline: Timeline,
        sampling: Sampling | None,
        notes: tuple[str, ...] = (),
    ) -> DataTable:
        """A table whose columns have been read before."""
        frame = pd.DataFrame({name: column.as_cells() for name, column in columns.items()})
        frame = frame.reindex(range(len(timeline.order)))
        cells = Cells(frame, notes=notes, timeline=timeline, sampling=sampling)
        table = cls(cells, TableOptions(missing=()))
        table.columns = columns
        return table

    def only(self, names: Collection[str], sampling: Sampling, *, is_lagged: bool) -> DataTable:
        """A table of these columns as they were read, and nothing else of the user's."""
        columns = {name: column for name, column in self.columns.items() if name in names}
        timeline = self.timeline if is_lagged else Timeline.as_listed(self.rows)
        return DataTable.of_columns(columns, timeline, sampling, self.cells.notes)

    def _respelled(self, options: TableOptions) -> TableOptions:
        """The options with the table's own spelling of each column. An unknown one is refused."""

        def own(option: str, name: str, known: Sequence[str] = self._own_names) -> str:
            distinct = tuple(dict.fromkeys(known))
            spelled = respell([name], Nodes(len(distinct), distinct)).get(name, name)
            if spelled not in distinct:
                near = suggestions([name], distinct)
                raise graph_error(
                    "table.no_such_column", option=option, names=quote(name), near=near
                )
            return spelled

        clusters = options.clusters
        return replace(
            options,
            categories=frozenset(own("categories", name) for name in options.categories),
            missing_by_column={own("missing", n): v for n, v in options.missing_by_column.items()},
            clusters=None if clusters is None else own("clusters", clusters, self.unit_names),
        )

    @cached_property
    def with_index(self) -> dict[str, pd.Series[Any]]:
        """The levels of the index and then the columns, by their own names."""
        frame = self.cells.frame
        index = frame.index.set_names(range(frame.index.nlevels)).to_frame(index=False)
        # Levels without a name get as many spaces as tell them apart.
        names = [node_name(name) or " " * i for i, name in enumerate(frame.index.names)]
        levels = zip(names, (level for _, level in index.items()), strict=True)
        columns = zip(self._own_names, (column for _, column in frame.items()), strict=True)
        return dict([*levels, *columns])

    @property
    def unit_names(self) -> list[str]:
        """The columns and levels of the index that could name the clusters."""
        return [name for name in self.with_index if name.strip()]

    def spare(self, names: Collection[str]) -> set[str]:
        """Name the levels of the index, and the columns other than these."""
        return self.with_index.keys() - set(map(self.own_name, names))

    def _clusters(self, name: str) -> Ints:
        labels = self.with_index[name].astype(object).map(node_name)
        for row in np.flatnonzero(labels == "").tolist():
            raise graph_error("table.cluster_blank", name=quote(name), row=self.cells.place(row))
        codes, distinct = labels.factorize()
        if len(distinct) < 2:
            raise graph_error("table.one_cluster", name=quote(name))
        return codes

    @cached_property
    def timeline(self) -> Timeline:
        return self.cells.timeline or find_timeline(self.with_index, self.rows, self.clusters)

    def notes_on(self, names: Collection[str], *, is_lagged: bool = False) -> list[str]:
        """What was assumed of the table, and of these columns."""
        notes = [*self.cells.notes, *(self.timeline.notes if is_lagged else ())]
        for name in filter(names.__contains__, self.nodes.names):
            where = Message("check.column", name=quote(name))
            notes += [at(where, note) for note in self.columns[name].notes]
        return notes

    def named(self, graph: MarkedGraph) -> MarkedGraph:
        """A graph that has only numbers for names takes those of the columns, in their order."""
        own = graph.nodes
        if own.naming != "lagged" and numbering(own) is None:
            return graph
        measured = set(own.names) - set(graph.latent)
        if measured <= self.nodes.index.keys() and (
            own.naming != "bare" or own.count != self.nodes.count
        ):
            return graph
        count = len(timing.variables) if (timing := timing_of(own)) else own.count
        if own.complete and self.nodes.count not in (count, own.count, len(measured)):
            raise graph_error("check.unnamed", nodes=count, columns=self.nodes.count)
        return named_and_hidden(graph, self.nodes, None, by_number=False)

    def _variables(self, graph: MarkedGraph) -> tuple[list[str], list[int], bool]:
        """Each node's column as the table spells it, its lag, and whether lags are to be made."""
        unmeasured, timing = {*graph.roles.latent, *graph.roles.selected}, timing_of(graph.nodes)
        bases, lags = list(graph.names), [0] * graph.nodes.count
        if timing and not self._lacking(bases, unmeasured):  # the table has the lags as columns
            timing = None
        if timing:
            bases, lags = [timing.variables[i] for i in timing.variable], timing.lag.tolist()
        spelling = respell(list(dict.fromkeys(bases)), self.nodes)
        return [spelling.get(base, base) for base in bases], lags, bool(timing)

    def columns_for(self, graph: MarkedGraph) -> tuple[list[str], list[str]]:
        """The columns that a graph uses, and the names of those that it lacks."""
        with suppress(GraphError):  # its fit says why
            graph = self.named(graph)
        bases = self._variables(graph)[0]
        lacking = self._lacking(bases, {*graph.roles.latent, *graph.roles.selected})
        return [name for name in bases if name in self.nodes.index], lacking

    def located(self, graph: MarkedGraph) -> LocatedGraph:
        """Refuses a node without a column, and a column that no test could use."""
        roles, (bases, lags, is_lagged) = graph.roles, self._variables(graph)
        if lacking := self._lacking(bases, {*roles.latent, *roles.selected}):
            near = suggestions(lacking, self.nodes.names)
            raise graph_error("check.no_column", names=listing(lacking), near=near)
        hidden, selected = (frozenset(bases[i] for i in r) for r in (roles.latent, roles.selected))
        variables = list(map(Variable, bases, lags))
        found = LocatedGraph(graph.names, variables, graph.edges, hidden, selected, is_lagged)
        self.check(found.columns)
        return found

    def check(self, names: Iterable[str]) -> None:
        """Read these columns, and refuse one that no test could use beside the others."""
        used = set(names)
        with errors_at(self.file):
            for name in sorted(used - self.columns.keys(), key=self._labels.index):
                column = self._checked(name)
                alike = self._by_pattern[_pattern(column.values[:_FIRST_ROWS])]
                if repeated := [other for other in alike if _is_copy(column, self.columns[other])]:
                    self._repeated[name] = repeated
                self.columns[name] = column
                alike.append(name)
            for name, repeated in self._repeated.items():
                if name in used and (others := [other for other in repeated if other in used]):
                    first, second = sorted([name, others[0]], key=self._labels.index)
                    raise graph_error("check.repeated", name=quote(second), other=quote(first))

    @property
    def spreads(self) -> dict[str, float]:
        """The standard deviation of each column of numbers that has been read."""
        numbers = {name: c.values for name, c in self.columns.items() if c.levels is None}
        return {name: float(np.nanstd(values, ddof=1)) for name, values in numbers.items()}

    def _lacking(self, names: Sequence[str], unmeasured: Collection[int]) -> list[str]:
        spared = {names[i] for i in unmeasured}
        distinct = list(dict.fromkeys(names))
        known = self.nodes.index.keys() | respell(distinct, self.nodes).keys() | spared
        return [name for name in distinct if name not in known]

    def own_name(self, name: str) -> str:
        return self._own_names[self._labels.index(name)]

    def column(self, name: str) -> Column:
        """A column as it is read, whether or not a test could use it."""
        if name not in self._read:
            self._read[name] = self.columns.get(name) or self._read_column(name)
        return self._read[name]

    def _read_column(self, name: str) -> Column:
        if self._labels.count(name) > 1:
            raise graph_error("check.same_header", name=quote(name))
        cells, own = self.cells.frame.iloc[:, self._labels.index(name)], self.own_name(name)
        with errors_at(Message("check.column", name=quote(name))):
            is_category = own in self.options.categories
            column = self._reader.read(cells, self.options.missing_in(own), is_category=is_category)
        if (known := int((~np.isnan(column.values)).sum())) < self.rows / 4:
            note = Message("table.sparse", count=known, rows=self.rows)
            column = column._replace(notes=(*column.notes, note))
        return column

    def _checked(self, name: str) -> Column:
        column = self.column(name)
        for i in np.flatnonzero(np.isinf(column.values)):
            raise graph_error("check.infinite", name=quote(name), row=self.cells.place(int(i)))
        known = column.values[~np.isnan(column.values)]
        if not len(known) or known.min() == known.max():
            raise graph_error("check.constant" if len(known) else "check.empty", name=quote(name))
        if column.is_identifier:
            raise graph_error("check.identifier", name=quote(name))
        return column

    def typed_frame(self) -> pd.DataFrame:
        """The cells without the clusters' column. A file's are numbers or categories by now.

        Codes such as 99 are still among its numbers, to be judged once tables have been joined.
        """
        frame = self.cells.frame.infer_objects()
        for j, name in enumerate(self._labels) if self.file else ():
            with suppress(GraphError):  # it may be a spare column, which the learner leaves out
                cells = self.cells.frame.iloc[:, j]
                frame.isetitem(j, self._reader.typed(cells, self.options.missing_in(name)))
        return self._without_clusters(frame)

    @property
    def learner_columns(self) -> tuple[str, ...]:
        """These are all the columns but that of the clusters."""
        return tuple(n for n in self.nodes.names if self.own_name(n) != self.options.clusters)

    def for_learner(self) -> tuple[pd.DataFrame, list[str]]:
        """The rows as they were read, without the clusters' column, and what was assumed.

        A DataFrame's column keeps its type unless reading has changed its meaning.
        """
        frame, notes = self.cells.frame.copy(), list(self.cells.notes)
        for j, name in enumerate(self._labels):
            cells = frame.iloc[:, j]
            with suppress(GraphError):  # it may be a spare column, which the learner leaves out
                column = self.column(name)
                where = Message("check.column", name=quote(name))
                notes += [at(where, note) for note in column.notes if name != self.options.clusters]
                is_changed = self.file or column.distinct != cells.nunique()
                if is_changed or name in self.options.categories:
                    frame.isetitem(j, column.as_cells())
        return self._without_clusters(frame), notes

    def _without_clusters(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame.loc[:, [name != self.options.clusters for name in self._own_names]]


def column_names(graphs: Iterable[MarkedGraph]) -> set[str]:
    """What the columns may be called."""
    names: set[str] = set()
    for graph in graphs:
        timing = timing_of(graph.nodes)
        names.update(graph.names, timing.variables if timing else ())
    return names


def _pattern(values: Floats) -> bytes:
    """Two columns have one pattern if the same rows are equal in each."""
    return bytes(pd.factorize(values)[0].tobytes())


def _is_copy(a: Column, b: Column) -> bool:
    return _repeats(a, b) and _pattern(a.values) == _pattern(b.values)


def _repeats(a: Column, b: Column) -> bool:
    """Whether one of two columns with the same pattern is the other, in any unit or labels."""
    if a.levels or b.levels:
        return True
    # Three rows that are not on one line settle most pairs.
    (x0, x1, x2), (y0, y1, y2) = a.values[:3].tolist(), b.values[:3].tolist()
    if abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)) > 1e-6 * abs((x1 - x0) * (y2 - y0)):
        return False
    known = ~np.isnan(a.values)
    return bool(abs(np.corrcoef(a.values[known], b.values[known])[0, 1]) > 1 - 1e-12)
