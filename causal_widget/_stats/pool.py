"""The rows of all the groups as one table, from which no learner can tell where a row came from."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .._base.errors import GraphError, errors_at, graph_error
from .._base.lazy import pd
from .._base.messages import Message, at, listing, quote
from .._base.types import Floats, Ints
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, node_name
from .cells import Cells
from .data_table import DataTable
from .table_options import TableOptions

MOST_GROUPS, MOST_ROWS = 20, 1_000_000


@dataclass(frozen=True)
class Pool:
    """`rows` holds each group's in turn, as the kind of table that they came in."""

    names: tuple[Hashable, ...]
    rows: Any
    # The same rows as the tests read them, as they came and then centred, if they were.
    tables: tuple[DataTable, ...]
    sizes: tuple[int, ...]
    clusters: Ints | None
    # The columns' names, where they have any.
    columns: Nodes | None
    warnings: tuple[str, ...]
    # How the groups were read, and the names of any files that they came from.
    options: TableOptions
    files: tuple[str, ...]

    @property
    def table(self) -> DataTable:
        return self.tables[0]

    @cached_property
    def groups(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


def pooled(
    groups: Any,
    options: TableOptions,
    graph: MarkedGraph | None,
    nodes: Nodes | None,
    *,
    center: bool,
) -> Pool:
    """Read the groups as one table, so that a cell means the same in all of them.

    A learner gets every column. With a `graph` in its place, only that graph's columns matter.
    """
    groups = _by_name(groups)
    tables, notes = {}, list[str]()
    for name, data in groups.items():
        with errors_at(group_called(name)):
            tables[name] = table_of(data, None if graph is None else nodes, options)
        notes += [at(group_called(name), note) for note in tables[name].cells.notes]
    are_arrays = _check_alike(groups, tables)
    sizes = tuple(table.rows for table in tables.values())
    if sum(sizes) > MOST_ROWS:
        raise graph_error("table.many_rows", count=sum(sizes), most=MOST_ROWS)
    whole = DataTable(_joined_cells(tables), replace(options, clusters=None))
    rows, about_columns = whole.for_learner()
    if graph is None:
        notes += [*about_columns, *_check_columns(rows, tuple(groups), sizes)]
    else:
        if (located := whole.located(whole.named(graph))).is_lagged:
            raise graph_error("groups.lagged_graph")
        notes += whole.notes_on(located.columns)
        used = rows.loc[:, [node_name(label) in located.columns for label in rows]]
        for label, counts in (
            used.notna().groupby(np.repeat(list(map(str, groups)), sizes)).sum().items()
        ):
            for name in counts.index[counts == 0]:
                raise graph_error("groups.not_finite", group_called(name), name=quote(label))
    versions = [rows, _centred(rows, sizes)] if center else [rows]
    return Pool(
        names=tuple(groups),
        rows=np.ascontiguousarray(versions[-1].to_numpy()) if are_arrays else versions[-1].copy(),
        tables=tuple(map(_for_tests, versions)),
        sizes=sizes,
        clusters=_clusters(tables.values()),
        columns=None if are_arrays else Nodes.of(rows.columns, "given"),
        warnings=tuple(notes),
        options=options,
        files=tuple(dict.fromkeys(table.file for table in tables.values() if table.file)),
    )


def _check_columns(
    rows: pd.DataFrame, names: Sequence[Hashable], sizes: Sequence[int]
) -> list[str]:
    """Refuse numbers that no learner could use, and warn of a column that only names the group."""
    starts, labelling = np.cumsum(sizes)[:-1], []
    for label, column in rows.items():
        codes, distinct = (column.astype(str) if column.dtype == object else column).factorize()
        if len(distinct) > 1 and all(
            len(np.unique(own[own >= 0])) == 1 for own in np.split(codes, starts)
        ):
            labelling.append(label)
        if column.dtype.kind in "biuf":
            values = column.to_numpy(dtype=float, na_value=np.nan)
            for name, own in zip(names, np.split(values, starts), strict=True):
                if np.isinf(own).any() or np.isnan(own).all():
                    raise graph_error("groups.not_finite", group_called(name), name=quote(label))
    return [Message("groups.labelling", names=listing(labelling))] if labelling else []


def _centred(rows: pd.DataFrame, sizes: Sequence[int]) -> pd.DataFrame:
    """Take each group's own mean from the floating-point columns."""
    centred, groups = rows.copy(), np.repeat(np.arange(len(sizes)), sizes)
    for j, (_, column) in enumerate(rows.items()):
        if column.dtype.kind == "f" and not _looks_discrete(
            column.to_numpy(float, na_value=np.nan)
        ):
            centred.isetitem(j, (column - column.groupby(groups).transform("mean")).array)
    return centred


def _for_tests(rows: pd.DataFrame) -> DataTable:
    table = DataTable(Cells(rows), TableOptions(missing=()))
    for name in table.nodes.names:
        with suppress(GraphError):  # it is refused later, if the graphs turn out to use it
            table.columns[name] = table.column(name)
    return table


def _check_alike(groups: Mapping[Hashable, Any], tables: Mapping[Hashable, DataTable]) -> bool:
    """Refuse groups whose columns cannot be matched, and say whether they are arrays."""
    first, *others = groups
    are_arrays = isinstance(groups[first], np.ndarray)
    for other in others:
        sides = {"a": quote(first), "b": quote(other)}
        if isinstance(groups[other], np.ndarray) != are_arrays:
            raise graph_error("groups.mixed", **sides)
        a, b = tables[first].nodes.count, tables[other].nodes.count
        if are_arrays and a != b:
            raise graph_error("groups.widths", a_count=a, b_count=b, **sides)
    labels = dict.fromkeys(label for table in tables.values() for label in table.cells.frame)
    for name, table in tables.items():
        if lacking := [label for label in labels if label not in table.cells.frame.columns]:
            raise graph_error("groups.columns", group_called(name), names=listing(lacking))
    return are_arrays


def _joined_cells(tables: Mapping[Hashable, DataTable]) -> Cells:
    """The groups' rows in turn, without the column of clusters."""
    frames = {name: table.typed_frame() for name, table in tables.items()}
    labels = next(iter(frames.values())).columns
    columns = [_joined({name: f[label] for name, f in frames.items()}, label) for label in labels]
    joined = pd.concat(columns, axis=1, ignore_index=True).set_axis(labels, axis=1)
    first, *others = (frame.index for frame in frames.values())
    # An index may name each row's person.
    is_alike = any(first.names) and all(index.names == first.names for index in others)
    return Cells(joined.set_axis(first.append(others)) if is_alike else joined)


def _clusters(tables: Iterable[DataTable]) -> Ints | None:
    """A cluster lies within one group, so the same name in two groups makes two clusters."""
    numbered, count = [], 0
    for table in tables:
        if table.clusters is None:
            return None
        numbered.append(table.clusters + count)
        count += int(table.clusters.max()) + 1
    return np.concatenate(numbered)


def group_called(name: object) -> Message:
    return Message("groups.group", name=quote(name))


def _by_name(groups: Any) -> Mapping[Hashable, Any]:
    from pandas.api.typing import DataFrameGroupBy

    if isinstance(groups, DataFrameGroupBy):
        count = len(groups)
        groups = _split(groups) if count <= 10 * MOST_GROUPS else dict.fromkeys(range(count))
    if not isinstance(groups, Mapping):
        raise graph_error("groups.type", kind=type(groups).__name__)
    if not 2 <= len(groups) <= MOST_GROUPS:
        raise graph_error("groups.count", count=len(groups), most=MOST_GROUPS)
    if len(texts := list(map(str, groups))) > len(set(texts)):
        twice = [name for name in groups if texts.count(str(name)) > 1]
        raise graph_error("groups.same_names", names=listing(twice))
    return groups


def _split(grouped: Any) -> dict[Hashable, pd.DataFrame]:
    """Drop the columns that it is grouped by, and any category that has no rows."""

    def plain(key: Any) -> Any:
        if isinstance(key, tuple):
            return tuple(map(plain, key)) if len(key) > 1 else plain(key[0])
        return key.item() if isinstance(key, np.generic) else key

    keys = list(grouped.exclusions)
    return {
        plain(key): rows.drop(columns=keys, errors="ignore") for key, rows in grouped if len(rows)
    }


def table_of(data: Any, nodes: Nodes | None, options: TableOptions) -> DataTable:
    """A table for a learner. An array's columns keep their numbers, unless `nodes` name them."""
    if type(data) is np.ndarray and data.ndim == 2:
        is_named = nodes and nodes.count == data.shape[1]
        data = pd.DataFrame(data, columns=nodes.names if nodes and is_named else None)
    table = DataTable.of(data, None, (), options)
    if table.cells.frame.shape[1] < 2:
        raise graph_error("groups.shape", shape=table.cells.frame.shape)
    Nodes.of(table.cells.frame.columns)
    return table


def _joined(parts: Mapping[Hashable, pd.Series[Any]], label: Hashable) -> pd.Series[Any]:
    """One column of one type."""
    (first, a), *others = parts.items()
    for other, b in others:
        if (a.dtype.kind in "biuf") != (b.dtype.kind in "biuf"):
            types = {"a_type": str(a.dtype), "b_type": str(b.dtype)}
            sides = {"a": quote(first), "b": quote(other)}
            raise graph_error("groups.column_types", name=quote(label), **types, **sides)
    listed = list(parts.values())
    if any(part.dtype != a.dtype for part in listed):
        listed = [part.astype("int8") if part.dtype == bool else part for part in listed]
    column = pd.concat(listed, ignore_index=True)
    if all(isinstance(part.dtype, pd.CategoricalDtype) for part in listed):
        return column.astype("category")
    return column


def _looks_discrete(values: Floats) -> bool:
    """Whether these are a few codes, which centring would turn into other codes in each group."""
    distinct = np.unique(values[~np.isnan(values)])
    return 1 < len(distinct) <= min(10, len(values) // 4) and bool((distinct % 1 == 0).all())
