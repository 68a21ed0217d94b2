"""The groups' pooled rows, and the graphs that are learned from each split of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.errors import errors_at, graph_error
from .._base.messages import Message, listing, quote
from .._base.progress import progress
from .._base.types import Floats, Ints
from .._graph.hidden_nodes import check_hidden
from .._graph.levels import is_lagged
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes
from .._inputs.sources import ReadingOptions

if TYPE_CHECKING:
    import pandas as pd


LEAST_ROWS = 10


@dataclass(frozen=True)
class Pool:
    """`rows` holds the first group's, then the second's, as the kind of table that they came in."""

    names: tuple[Hashable, ...]
    rows: Any
    first_size: int
    # The columns' names, where they have any.
    columns: Nodes | None
    warnings: tuple[str, ...]


def pooled(groups: Any, *, center: bool) -> Pool:
    import pandas as pd

    if not isinstance(groups, Mapping):
        raise graph_error("groups.type", kind=type(groups).__name__)
    if len(groups) != 2:
        raise graph_error("groups.count", count=len(groups))
    if len({str(name) for name in groups}) < 2:
        raise graph_error("groups.same_names", names=listing(list(groups)))
    a, b = (_as_frame(name, table) for name, table in groups.items())
    sides = dict(zip("ab", map(quote, groups), strict=True))
    is_frame, other_is_frame = (isinstance(table, pd.DataFrame) for table in groups.values())
    if is_frame != other_is_frame:
        raise graph_error("groups.mixed", **sides)
    if not is_frame and a.shape[1] != b.shape[1]:
        raise graph_error("groups.widths", a_count=a.shape[1], b_count=b.shape[1], **sides)
    for name, own, other in zip(groups, (a, b), (b, a), strict=True):
        if lacking := [column for column in other.columns if column not in own.columns]:
            raise graph_error("groups.columns", group_called(name), names=listing(lacking))

    columns, labelling = [], []
    for name in a.columns:
        column = _joined(a[name], b[name], name, sides)
        first, second = column.iloc[: len(a)], column.iloc[len(a) :]
        if first.nunique() == second.nunique() == 1 < column.nunique():
            labelling.append(name)
        if column.dtype.kind not in "biuf":
            columns.append(column)
            continue
        values = column.to_numpy(dtype=float, na_value=np.nan)
        for group, part in zip(groups, np.split(values, [len(a)]), strict=True):
            if np.isinf(part).any() or np.isnan(part).all():
                raise graph_error("groups.not_finite", group_called(group), name=quote(name))
        centred = np.concatenate([part - np.nanmean(part) for part in np.split(values, [len(a)])])
        if center and column.dtype.kind == "f" and not _looks_discrete(values):
            column = pd.Series(centred).astype(column.dtype)
        columns.append(column)

    rows = pd.concat(columns, axis=1, ignore_index=True).set_axis(a.columns, axis=1)
    return Pool(
        names=tuple(groups),
        rows=rows.copy() if is_frame else np.ascontiguousarray(rows.to_numpy()),
        first_size=len(a),
        columns=Nodes.of(a.columns, "given") if is_frame else None,
        warnings=(Message("groups.labelling", names=listing(labelling)),) if labelling else (),
    )


def group_called(name: object) -> Message:
    return Message("groups.group", name=quote(name))


def _as_frame(name: Hashable, table: Any) -> pd.DataFrame:
    import pandas as pd

    location = group_called(name)
    if isinstance(table, np.ma.MaskedArray) or not isinstance(table, pd.DataFrame | np.ndarray):
        raise graph_error("groups.table_type", location, kind=type(table).__name__)
    if table.ndim != 2 or table.shape[1] < 2:
        raise graph_error("groups.shape", location, shape=table.shape)
    if len(table) < LEAST_ROWS:
        raise graph_error("groups.few_rows", location, count=len(table), least=LEAST_ROWS)
    frame = pd.DataFrame(table)
    with errors_at(location):
        Nodes.of(frame.columns)
    return frame


def _joined(
    a: pd.Series[Any], b: pd.Series[Any], name: Hashable, sides: dict[str, str]
) -> pd.Series[Any]:
    """One column of one type, which must not tell a learner where a row came from."""
    import pandas as pd

    if (a.dtype.kind in "biuf") != (b.dtype.kind in "biuf"):
        types = {"a_type": str(a.dtype), "b_type": str(b.dtype)}
        raise graph_error("groups.column_types", name=quote(name), **types, **sides)
    if a.dtype != b.dtype and "b" in (a.dtype.kind, b.dtype.kind):
        a, b = (part.astype("int8") if part.dtype == bool else part for part in (a, b))
    column = pd.concat([a, b], ignore_index=True)
    if all(isinstance(part.dtype, pd.CategoricalDtype) for part in (a, b)):
        return column.astype("category")
    return column


def _looks_discrete(values: Floats) -> bool:
    """Whether these are a few codes, which centring would turn into other codes in each group."""
    distinct = np.unique(values[~np.isnan(values)])
    return 1 < len(distinct) <= min(10, len(values) // 4) and bool((distinct % 1 == 0).all())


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
        location = Message("groups.split", number=split) if split else group_called(name)
        try:
            result = self.learn(rows)
        except Exception as error:
            key = "groups.split_failed" if split else "groups.learn_failed"
            reason = f"{type(error).__name__}: {error}"
            raise graph_error(key, location, count=len(rows), reason=reason) from error
        if result is None:
            raise graph_error("groups.no_result", location)
        location = Message("groups.result", where=location)
        _, reading, warnings = self.options.read(result, name, location, is_reference=False)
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
