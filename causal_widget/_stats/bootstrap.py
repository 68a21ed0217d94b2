"""The graphs of a table's bootstrap resamples."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._base.errors import warn
from .._base.messages import Message
from .._base.types import Ints
from .._graph.levels import Level
from .._graph.stability import Resampled
from .resamples import Learned, Learner, at_level, counted_warnings, on_same_nodes, stream


@dataclass(frozen=True)
class Resampler:
    """`clusters` has the number of each row's cluster, if whole clusters are to be drawn."""

    learner: Learner
    seed: int
    clusters: Ints | None = None

    def _positions(self, rows: int, number: int) -> Ints:
        random = stream(self.seed, number)
        if self.clusters is None:
            return random.integers(rows, size=rows)
        count = int(self.clusters.max()) + 1
        times_drawn = np.bincount(random.integers(count, size=count), minlength=count)
        return np.repeat(np.arange(rows), times_drawn[self.clusters])

    def __call__(self, rows: Any, number: int) -> list[Learned]:
        positions = self._positions(len(rows), number)
        location = Message("stability.resample", number=number + 1)
        return [self.learner.graph(rows, positions, number, location, "stability.failed")]


def run_bootstrap(
    rows: Any, resampler: Resampler, level: Level, resamples: int, n_jobs: int | None
) -> Resampled:
    found = resampler.learner.samples(resampler, rows, resamples, n_jobs, "resamples")
    learned = [each for (each,) in found]
    graphs = on_same_nodes([each.graph for each in learned], map(str, range(1, resamples + 1)))
    levelled = at_level(graphs, level, 1)
    notes = counted_warnings(learned, graphs, levelled)
    warn(notes)
    return Resampled(tuple(levelled), tuple(notes))
