"""A table of data, and where a graph's nodes are in it. A column is checked when it is used."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.errors import errors_at, graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Floats
from .._graph.alignment import suggestions
from .._graph.hidden_nodes import named_and_hidden
from .._graph.lags import timing_of
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, node_name, respell
from .._graph.structure import LocatedGraph, Variable
from .._graph.unnamed_nodes import numbering
from .._inputs.data_files import is_blank, read_cells, read_data, shown_cell, tidied
from .._inputs.files import content_of, file_name, is_content

if TYPE_CHECKING:
    import pandas as pd

LEAST_ROWS = 10
_NEARLY_ALL = 0.8
# Numbers with no more values than this may be codes, beside which a word is one more category.
_FEW_CODES = 10


class Column(NamedTuple):
    """A category's values are positions in `levels`. NaN is missing."""

    values: Floats
    levels: tuple[str, ...] | None = None


class DataTable:
    def __init__(
        self, frame: pd.DataFrame, file: str | None = None, notes: Sequence[str] = ()
    ) -> None:
        """The cells of a `file` are all text."""
        self.file, self.notes, self.rows = file, tuple(notes), len(frame)
        self._frame, self._labels = frame, list(map(node_name, frame.columns))
        names = tuple(dict.fromkeys(self._labels))
        self.nodes = Nodes(len(names), names, "given")
        self.columns: dict[str, Column] = {}
        # For each column that has been read, those read before it that it repeats.
        self._repeated: dict[str, list[str]] = {}

    @classmethod
    def of(cls, data: Any, nodes: Nodes | None, graphs: Collection[MarkedGraph]) -> DataTable:
        """`nodes` name an array's columns, and may list hidden nodes too."""
        import pandas as pd

        if is_content(data):
            return cls.from_file(content_of(data), file_name(data) or "data", graphs)
        if isinstance(data, np.ma.MaskedArray) or not isinstance(data, pd.DataFrame | np.ndarray):
            raise graph_error("check.table_type", kind=type(data).__name__)
        if data.ndim != 2:
            raise graph_error("check.shape", shape=data.shape)
        frame, width = pd.DataFrame(data, copy=True), data.shape[1]
        if frame.columns.equals(pd.RangeIndex(width)) and nodes:
            hidden = {name for graph in graphs for name in graph.latent if nodes.count > width}
            names = [name for name in nodes.names if name not in hidden]
            if len(names) != width:
                raise graph_error("check.nodes_length", given=len(names), count=width)
            frame.columns = pd.Index(names)
        elif isinstance(data, np.ndarray):
            if any(numbering(g.nodes) is None and g.nodes.naming != "lagged" for g in graphs):
                raise graph_error("check.needs_nodes")
            if not graphs or not all(name.isdigit() for g in graphs for name in g.names):
                frame.columns = pd.Index(Nodes(width).names)
        return cls(frame)._with_enough_rows()

    @classmethod
    def from_file(cls, content: bytes | str, file: str, graphs: Iterable[MarkedGraph]) -> DataTable:
        with errors_at(file):
            frame, notes = read_data(content, column_names(graphs))
            return cls(frame, file, notes)._with_enough_rows()

    @classmethod
    def of_columns(cls, columns: dict[str, Column], rows: int) -> DataTable:
        import pandas as pd

        table = cls(pd.DataFrame(index=range(rows), columns=list(columns)))
        table.columns = columns
        return table

    def _with_enough_rows(self) -> DataTable:
        if self.rows < LEAST_ROWS:
            raise graph_error("check.few_rows", count=self.rows, least=LEAST_ROWS)
        return self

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

    def located(self, graph: MarkedGraph) -> LocatedGraph:
        """Refuses a node without a column, and a column that no test could use."""
        roles, timing = graph.roles, timing_of(graph.nodes)
        unmeasured = {*roles.latent, *roles.selected}
        bases, lags = list(graph.names), [0] * graph.nodes.count
        if timing and not self._lacking(bases, unmeasured):  # the table has the lags as columns
            timing = None
        if timing:
            bases, lags = [timing.variables[i] for i in timing.variable], timing.lag.tolist()
        if lacking := self._lacking(bases, unmeasured):
            near = suggestions(lacking, self.nodes.names)
            raise graph_error("check.no_column", names=listing(lacking), near=near)
        spelling = respell(list(dict.fromkeys(bases)), self.nodes)
        bases = [spelling.get(base, base) for base in bases]
        hidden, selected = (frozenset(bases[i] for i in r) for r in (roles.latent, roles.selected))
        variables = list(map(Variable, bases, lags))
        found = LocatedGraph(graph.names, variables, graph.edges, hidden, selected, bool(timing))
        self.check(found.columns)
        return found

    def check(self, names: Iterable[str]) -> None:
        """Read these columns, and refuse one that no test could use beside the others."""
        used = set(names)
        with errors_at(self.file):
            for name in sorted(used - self.columns.keys(), key=self._labels.index):
                column = self._checked(name)
                if repeated := [n for n, other in self.columns.items() if _repeats(column, other)]:
                    self._repeated[name] = repeated
                self.columns[name] = column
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

    def _checked(self, name: str) -> Column:
        if self._labels.count(name) > 1:
            raise graph_error("check.same_header", name=quote(name))
        cells = self._frame.iloc[:, self._labels.index(name)]
        with errors_at(Message("check.column", name=quote(name))):
            column = self._typed(cells)
        for i in np.flatnonzero(np.isinf(column.values)):
            raise graph_error("check.infinite", name=quote(name), row=self._row(int(i)))
        known = column.values[~np.isnan(column.values)]
        if not len(known) or known.min() == known.max():
            raise graph_error("check.constant" if len(known) else "check.empty", name=quote(name))
        if column.levels and len(column.levels) > _NEARLY_ALL * len(known):
            raise graph_error("check.identifier", name=quote(name))
        return column

    def _typed(self, cells: pd.Series[Any]) -> Column:
        import pandas as pd

        if cells.dtype == object and not self.file:
            cells = cells.where(cells.notna(), np.nan).infer_objects()
        if cells.dtype.kind in "iuf":
            return Column(cells.to_numpy(dtype=float, na_value=np.nan))
        if cells.dtype.kind in "mMc":
            raise graph_error("check.column_type", kind=str(cells.dtype))
        if cells.dtype.kind != "b" and not isinstance(cells.dtype, pd.CategoricalDtype):
            texts = cells.tolist() if self.file else list(map(node_name, cells.tolist()))
            numbers, words = read_cells(texts)
            found = numbers[~np.isnan(numbers)]
            has_many = len(np.unique(found)) > _FEW_CODES
            if not words and (self.file or has_many):
                return Column(numbers)
            if (
                words
                and len(found) > len(words)
                and (has_many or len(words) <= max(len(found) / 50, 1))
            ):
                where = {"row": self._row(words[0]), "found": shown_cell(texts[words[0]])}
                raise graph_error("error.stray_word", **where)
            # In a DataFrame, what is missing is marked so, and "NA" may be North America.
            tidy = {text: tidied(text) for text in set(texts)}
            kept = {k: v for k, v in tidy.items() if v and not (self.file and is_blank(v))}
            cells = pd.Series(list(map(kept.get, texts)), dtype=object)
        codes, levels = cells.factorize(sort=True)
        return Column(np.where(codes < 0, np.nan, codes), tuple(map(str, levels)))

    def _row(self, position: int) -> Message:
        label = self._frame.index[position]
        if self.file:
            return Message("place.line", number=int(label))
        return Message("check.row", label=quote(label))


def column_names(graphs: Iterable[MarkedGraph]) -> set[str]:
    """What the columns may be called."""
    names: set[str] = set()
    for graph in graphs:
        timing = timing_of(graph.nodes)
        names.update(graph.names, timing.variables if timing else ())
    return names


def _repeats(a: Column, b: Column) -> bool:
    """Whether one is the other, in any unit or under other labels."""
    x, y = a.values, b.values
    if not (a.levels or b.levels):
        # Three rows that are not on one line settle most pairs.
        (x0, x1, x2), (y0, y1, y2) = x[:3].tolist(), y[:3].tolist()
        if abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)) > 1e-6 * abs((x1 - x0) * (y2 - y0)):
            return False
    if (np.isnan(x) != np.isnan(y)).any():
        return False
    x, y = x[~np.isnan(x)], y[~np.isnan(y)]
    if a.levels or b.levels:
        return all(
            len(np.unique(x[rows]))
            == len(np.unique(y[rows]))
            == len(np.unique(x[rows] + 1j * y[rows]))
            for rows in (slice(50), slice(None))
        )
    return bool(abs(np.corrcoef(x, y)[0, 1]) > 1 - 1e-12)
