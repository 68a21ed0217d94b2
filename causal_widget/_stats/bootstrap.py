"""The graphs of a table's bootstrap resamples."""

from dataclasses import dataclass
from typing import Any

from .._base.errors import warn
from .._base.messages import Message
from .._graph.levels import Level
from .._graph.stability import Resampled
from .resamples import Learned, Learner, at_level, counted_warnings, on_same_nodes, stream


@dataclass(frozen=True)
class _Resampler:
    learner: Learner
    seed: int

    def __call__(self, rows: Any, number: int) -> list[Learned]:
        positions = stream(self.seed, number).integers(len(rows), size=len(rows))
        location = Message("stability.resample", number=number + 1)
        return [self.learner.graph(rows, positions, number, location, "stability.failed")]


def run_bootstrap(
    rows: Any, learner: Learner, level: Level, resamples: int, seed: int, n_jobs: int | None
) -> Resampled:
    found = learner.samples(_Resampler(learner, seed), rows, resamples, n_jobs, "resamples")
    learned = [each for (each,) in found]
    graphs = on_same_nodes([each.graph for each in learned], map(str, range(1, resamples + 1)))
    levelled = at_level(graphs, level, 1)
    notes = counted_warnings(learned, graphs, levelled)
    warn(notes)
    return Resampled(tuple(levelled), tuple(notes))
