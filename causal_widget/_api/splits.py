"""Learning both graphs of each split of two groups' pooled rows."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, quote
from .._base.progress import progress
from .._base.types import Ints
from .._graph.hidden_nodes import check_hidden
from .._graph.levels import is_lagged
from .._graph.model import MarkedGraph
from .pooling import Pool, group_called
from .sources import ReadingOptions


class Learned(NamedTuple):
    graph: MarkedGraph
    warnings: list[str]


@dataclass(frozen=True)
class _Task:
    """All that a worker needs besides the rows. Split 0 is the observed one."""

    learn: Callable[[Any], Any]
    options: ReadingOptions
    names: tuple[Hashable, ...]
    first_size: int
    seed: int

    def both(self, rows: Any, split: int) -> list[Learned]:
        order = _order(len(rows), self.seed, split)
        parts = zip(self.names, np.split(order, [self.first_size]), strict=True)
        return [self._one(_taken(rows, part), name, split) for name, part in parts]

    def _one(self, rows: Any, name: Hashable, split: int) -> Learned:
        place = Message("groups.split", number=split) if split else group_called(name)
        try:
            result = self.learn(rows)
        except Exception as error:
            key = "groups.split_failed" if split else "groups.learn_failed"
            reason = f"{type(error).__name__}: {error}"
            raise graph_error(key, place, count=len(rows), reason=reason) from error
        if result is None:
            raise graph_error("groups.no_result", place)
        place = Message("groups.result", where=place)
        _, reading, warnings = self.options.read(result, name, place, is_reference=False)
        return Learned(reading.graph, warnings)


def _order(count: int, seed: int, split: int) -> Ints:
    # A stream for each split, so that it does not matter who runs which, or when.
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(split,)))
    return rng.permutation(count) if split else np.arange(count)


def groups_in(pool: Pool, seed: int, split: int) -> Ints:
    """The group of each of the pooled rows, in one split."""
    groups = np.zeros(len(pool.rows), dtype=np.int8)
    groups[_order(len(groups), seed, split)[pool.first_size :]] = 1
    return groups


def learn_splits(
    pool: Pool,
    learn: Callable[[Any], Any],
    options: ReadingOptions,
    permutations: int,
    seed: int,
    n_jobs: int | None,
) -> list[list[Learned]]:
    """The observed split's two graphs, then each random split's."""
    task = _Task(learn, options, pool.names, pool.first_size, seed)
    # In this process, so that a learner that cannot work fails at once, with its own traceback.
    observed = task.both(pool.rows, 0)
    _refuse_time_series(observed[0].graph, options)
    check_hidden(options.latent, [each.graph for each in observed])
    with closing(_in_parallel(task, pool.rows, permutations, n_jobs)) as results:
        return [observed, *progress(results, "splits", permutations)]


def _in_parallel(task: _Task, rows: Any, count: int, n_jobs: int | None) -> Any:
    """A generator of the results in order. Closing it cancels the rest."""
    from joblib import Parallel, delayed

    calls: Iterator[Any] = (delayed(task.both)(rows, split) for split in range(1, count + 1))
    try:
        parallel = Parallel(n_jobs=n_jobs, return_as="generator")
    except ValueError:  # a backend that gives its results only all together
        parallel = Parallel(n_jobs=n_jobs)
    yield from parallel(calls)


def _taken(rows: Any, positions: Any) -> Any:
    """A copy, which the learner may change, and whose index does not tell the groups apart."""
    if isinstance(rows, np.ndarray):
        return np.asarray(rows[positions])
    return rows.take(positions).reset_index(drop=True)


def _refuse_time_series(graph: MarkedGraph, options: ReadingOptions) -> None:
    """A learner that makes lags out of the order of the rows would find none after a shuffle."""
    given = options.nodes.index if options.nodes else {}
    if is_lagged(graph) and graph.names[0] not in given:
        raise graph_error("groups.time_series", name=quote(graph.names[0]))
