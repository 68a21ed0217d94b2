"""The rows and columns of a table of data, from a file, a DataFrame or an array."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import graph_error
from .._base.lazy import pd
from .._base.messages import Message, quote
from .._base.types import Ints
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes
from .._graph.unnamed_nodes import numbering
from .non_observations import count_summaries, is_covariance_matrix
from .timeline import Timeline

if TYPE_CHECKING:
    from .sampling import Sampling

LEAST_ROWS = 10


@dataclass(frozen=True, eq=False)
class Cells:
    """A table before its cells have a meaning. Those of a `file` are all text, on its `lines`."""

    frame: pd.DataFrame
    file: str | None = None
    lines: Ints | None = None
    decimal: str | None = None
    notes: tuple[str, ...] = ()
    # A stored table has these in place of the columns that they came from.
    timeline: Timeline | None = None
    sampling: Sampling | None = None

    def place(self, position: int) -> Message:
        if self.lines is not None:
            return Message("place.line", number=int(self.lines[position]))
        return Message("check.row", label=quote(self.frame.index[position]))

    def observations(self) -> Cells:
        """The table without the sums below it. One that holds no observations is refused."""
        if is_covariance_matrix(self.frame, self.decimal):
            raise graph_error("table.matrix")
        rows = len(self.frame) - count_summaries(self.frame, self.decimal)
        if rows < LEAST_ROWS:
            raise graph_error("check.few_rows", count=rows, least=LEAST_ROWS)
        if rows == len(self.frame):
            return self
        note = Message("table.summaries", row=self.place(rows))
        return replace(self, frame=self.frame.iloc[:rows], notes=(*self.notes, note))


def cells_of(data: Any, nodes: Nodes | None, graphs: Collection[MarkedGraph]) -> Cells:
    """A copy of a DataFrame or an array. `nodes` name columns that have only numbers."""
    if isinstance(data, np.ma.MaskedArray) or not isinstance(data, pd.DataFrame | np.ndarray):
        raise graph_error("check.table_type", kind=type(data).__name__)
    if data.ndim != 2:
        raise graph_error("check.shape", shape=data.shape)
    frame, width = pd.DataFrame(data, copy=True), data.shape[1]
    if not frame.columns.equals(pd.RangeIndex(width)):
        return Cells(frame)
    mentioned, notes = {name for graph in graphs for name in graph.names}, list[str]()
    if nodes:
        hidden = {name for graph in graphs for name in graph.latent if nodes.count > width}
        names = [name for name in nodes.names if name not in hidden]
        if len(names) != width:
            raise graph_error("check.nodes_length", given=len(names), count=width)
        frame.columns = pd.Index(names)
    elif mentioned and all(map(str.isdigit, mentioned)):
        if "0" not in mentioned and str(width) in mentioned:  # as R counts
            frame.columns = pd.RangeIndex(1, width + 1)
        elif "0" not in mentioned and isinstance(data, np.ndarray):
            notes.append(Message("table.from_zero"))
    elif isinstance(data, np.ndarray):
        if any(numbering(g.nodes) is None and g.nodes.naming != "lagged" for g in graphs):
            raise graph_error("check.needs_nodes")
        frame.columns = pd.Index(Nodes(width).names)
    return Cells(frame, notes=tuple(notes))
