"""A method's name as the learner of a bootstrap or a group test."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..._base.lazy import pd
from ..._graph.levels import EXACT
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..._graph.stability import Resampled
from ..._inputs.sources import ReadingOptions
from ..bootstrap import Resampler, bootstrap_provenance, learned_from_resample
from ..cells import Cells
from ..data_table import DataTable
from ..resamples import Learned, Learner
from ..table_options import TableOptions
from .search import Preparation, Search, sampling_in


@dataclass(frozen=True)
class MethodLearner(Learner):
    """A sample has the columns `labels`, and the graph is learned from the `names` among them."""

    labels: tuple[str, ...]
    names: tuple[str, ...]

    @classmethod
    def on(
        cls,
        search: Search,
        table: DataTable,
        options: ReadingOptions,
        *,
        is_array: bool = False,
    ) -> tuple[MethodLearner, list[str]]:
        """Refuse a table that the method cannot take, and return what was assumed of it too."""
        labels = table.learner_columns
        asked = labels if is_array else options.nodes.names if options.nodes else None
        names, sampling, assumed = search.prepare(table, asked)
        # The bootstrap and the group test each say how the rows depend on each other.
        notes = [search.note(table, names), *(note for note in assumed if note != sampling.note)]
        return cls(search.graph, options, labels, tuple(names)), notes

    def result(self, sample: Any) -> MarkedGraph:
        frame = pd.DataFrame(sample).set_axis(list(self.labels), axis=1)
        table = DataTable(Cells(frame), TableOptions(missing=()))
        graph: MarkedGraph = self.learn(table, self.names, sampling_in(table, self.names))
        is_array = isinstance(sample, np.ndarray)
        return replace(graph, nodes=Nodes(len(self.names))) if is_array else graph


def resampled(
    search: Search, table: DataTable, prepared: Preparation, count: int, step: Callable[[], object]
) -> Resampled:
    """Run a bootstrap on the prepared columns, in this thread and with no warning or bar."""
    used = table.only(prepared.names, prepared.sampling, is_lagged=False)
    resampler, rows = Resampler.of(used, 0), used.cells.frame
    learner, _ = MethodLearner.on(search, used, ReadingOptions(None, None, None))
    learned = list[Learned]()
    for number in range(count):
        learned += learned_from_resample(learner, resampler, rows, number)
        step()
    graphs = tuple(each.graph for each in learned)
    provenance = bootstrap_provenance(used, learner, resampler, EXACT, learned, graphs[0].nodes)
    return Resampled(graphs, provenance=provenance)
