"""The graphs of a table's bootstrap resamples."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .._base.errors import GraphError, graph_error, warn
from .._base.messages import Message, listing
from .._base.provenance import Provenance, method_notes
from .._base.types import Floats, Ints
from .._graph.levels import Level
from .._graph.nodes import Nodes
from .._graph.stability import Resampled
from .accounts.data import provenance_of
from .columns import Column
from .data_table import DataTable
from .dependent_rows import could_name_units, find_sampling, known_sampling
from .node_columns import columns_in_use, columns_of
from .resamples import Learned, Learner, at_level, counted_warnings, on_same_nodes, stream
from .sampling import Sampling
from .terms import Terms

# A resample in which a column is constant is drawn again, up to so many times.
_MOST_DRAWS = 200
# Only a column with no more rows than this outside its commonest value is worth watching.
_RARE = 0.5


@dataclass(frozen=True)
class Resampler:
    """It draws single rows, whole clusters, or blocks of a series, as `sampling` has them."""

    seed: int
    sampling: Sampling
    block: int
    # The values of each column that a resample could leave constant.
    rare: Mapping[str, Floats]

    @classmethod
    def of(cls, table: DataTable, seed: int) -> Resampler:
        columns = {}
        for name in table.nodes.names:
            with suppress(GraphError):  # it may be a spare column, which the learner leaves out
                if name != table.options.clusters and table.column(name).distinct > 1:
                    columns[name] = table.column(name).values
        # The learner has not said which columns it uses, so those that could name units are spare.
        used = {n for n in columns if not could_name_units(n, table.with_index[table.own_name(n)])}
        used -= {name for name in used if table.column(name).is_identifier}
        used = used if len(used) > 1 else set(columns)
        sampling = find_sampling(Terms(table), used, spare=table.spare(used))
        rare = {name: values for name, values in columns.items() if _is_rare(values)}
        return cls(seed, sampling, _block_length(table.rows, sampling), rare)

    @property
    def units(self) -> Message:
        """Say what is drawn."""
        if (clusters := self.sampling.clusters) is not None:
            return Message("methods.drawn_clusters", count=int(clusters.max()) + 1)
        if self.sampling.order is not None:
            return Message("methods.drawn_blocks", length=self.block)
        return Message("methods.drawn_rows")

    def _drawn(self, rows: int, random: np.random.Generator) -> Ints:
        if (clusters := self.sampling.clusters) is not None:
            count = int(clusters.max()) + 1
            times_drawn = np.bincount(random.integers(count, size=count), minlength=count)
            return np.repeat(np.arange(rows), times_drawn[clusters])
        if (order := self.sampling.order) is not None:
            # This is the circular block bootstrap (Politis and Romano 1992).
            starts = random.integers(rows, size=math.ceil(rows / self.block))
            return order[(starts[:, None] + np.arange(self.block)).ravel()[:rows] % rows]
        return random.integers(rows, size=rows)

    def positions(self, rows: int, number: int) -> tuple[Ints, set[str]]:
        """Return a resample's rows, and the columns that were constant in the draws before it."""
        random, redrawn = stream(self.seed, number), set[str]()
        for _ in range(_MOST_DRAWS):
            drawn = self._drawn(rows, random)
            constant = [name for name, own in self.rare.items() if Column(own[drawn]).distinct < 2]
            if not constant:
                return drawn, redrawn
            redrawn.update(constant)
        raise graph_error("stability.too_rare", names=listing(sorted(redrawn)))

    def sampling_of(self, positions: Ints) -> Sampling:
        """A resample stands for a new sample, so a cluster that was drawn twice is two clusters."""
        if (clusters := self.sampling.clusters) is not None:
            # The copies of a row follow each other.
            copy = np.arange(len(positions)) - positions.searchsorted(positions)
            drawn = copy * len(clusters) + clusters[positions]
            return Sampling(np.unique(drawn, return_inverse=True)[1], originals=clusters[positions])
        if self.sampling.order is not None:
            return Sampling(
                order=np.arange(len(positions)), wanders=self.sampling.wanders, originals=positions
            )
        return Sampling(originals=positions)

    def notes(self, rows: int, resamples: int) -> list[str]:
        """Say how the rows were drawn, where that is not plain."""
        notes = list[str]()
        if self.sampling.finding:
            how = "stability.by_clusters" if self.sampling.order is None else "stability.by_blocks"
            notes.append(Message(how, what=self.sampling.finding, length=self.block))
        redrawn = [self.positions(rows, i)[1] for i in range(resamples if self.rare else 0)]
        if names := sorted(set().union(*redrawn)):
            count = sum(map(bool, redrawn))
            notes.append(Message("stability.redrawn", names=listing(names), count=count))
        return notes


def _is_rare(values: Floats) -> bool:
    counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
    return bool(counts.sum() - counts.max() <= _RARE * len(values))


def _block_length(rows: int, sampling: Sampling) -> int:
    """A block spans several times the rows that are worth one, and there are at least four."""
    return math.ceil(min(max(rows ** (1 / 3), 5 * rows / (sampling.worth or rows)), rows / 4))


def learned_from_resample(
    learner: Learner, resampler: Resampler, rows: Any, number: int
) -> list[Learned]:
    positions, _ = resampler.positions(len(rows), number)
    location = Message("stability.resample", number=number + 1)
    with known_sampling(len(positions), resampler.sampling_of(positions)):
        return [learner.graph(rows, positions, number, location, "stability.failed")]


def run_bootstrap(
    table: DataTable,
    rows: Any,
    learner: Learner,
    resampler: Resampler,
    level: Level,
    resamples: int,
    n_jobs: int | None,
) -> Resampled:
    """`rows` are those of the table, in the form in which the learner takes them."""
    warn(about_draws := resampler.notes(len(rows), resamples))
    found = learner.samples(
        partial(learned_from_resample, learner, resampler), rows, resamples, n_jobs, "resamples"
    )
    learned = [each for (each,) in found]
    graphs = on_same_nodes([each.graph for each in learned], map(str, range(1, resamples + 1)))
    levelled = at_level(graphs, level, 1)
    notes = counted_warnings(learned, graphs, levelled)
    warn(notes)
    provenance = bootstrap_provenance(
        table,
        learner,
        resampler,
        level,
        learned,
        graphs[0].nodes,
        is_array=isinstance(rows, np.ndarray),
    )
    return Resampled(tuple(levelled), (*about_draws, *notes), provenance)


def bootstrap_provenance(
    table: DataTable,
    learner: Learner,
    resampler: Resampler,
    level: Level,
    learned: Sequence[Learned],
    nodes: Nodes,
    *,
    is_array: bool = False,
) -> Provenance:
    """Record how the resamples were drawn and learned. `nodes` are those of their graphs."""
    how = Message(
        "bootstrap.method",
        count=len(learned),
        rows=table.rows,
        units=resampler.units,
        seed=str(resampler.seed),
        level=Message(f"bootstrap.level_{level.name}"),
    )
    names = table.learner_columns
    headings = None if is_array else Nodes(len(names), names)
    positions = columns_of(nodes, learner.options.nodes, headings, len(names))
    columns = columns_in_use(nodes, positions, names, (each.named for each in learned))
    learned_by = method_notes(learned[0].graph.notes) or [Message("own_learner.method")]
    return provenance_of(table, table.options, columns, [how, *learned_by])
