"""The rows of all the groups as one table, from which no learner can tell where a row came from."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import errors_at, graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Floats
from .._graph.nodes import Nodes
from .data_table import LEAST_ROWS

if TYPE_CHECKING:
    import pandas as pd

MOST_GROUPS = 20


@dataclass(frozen=True)
class Pool:
    """`rows` holds each group's in turn, as the kind of table that they came in."""

    names: tuple[Hashable, ...]
    rows: Any
    sizes: tuple[int, ...]
    # The columns' names, where they have any.
    columns: Nodes | None
    warnings: tuple[str, ...]


def pooled(groups: Any, *, center: bool) -> Pool:
    import pandas as pd

    groups = _by_name(groups)
    frames = {name: as_frame(table, group_called(name)) for name, table in groups.items()}
    first, *others = groups
    is_frame = isinstance(groups[first], pd.DataFrame)
    for other in others:
        sides = {"a": quote(first), "b": quote(other)}
        if isinstance(groups[other], pd.DataFrame) != is_frame:
            raise graph_error("groups.mixed", **sides)
        a, b = frames[first].shape[1], frames[other].shape[1]
        if not is_frame and a != b:
            raise graph_error("groups.widths", a_count=a, b_count=b, **sides)
    labels = list(dict.fromkeys(label for frame in frames.values() for label in frame.columns))
    for name, frame in frames.items():
        if lacking := [label for label in labels if label not in frame.columns]:
            raise graph_error("groups.columns", group_called(name), names=listing(lacking))

    sizes = tuple(map(len, frames.values()))
    columns, labelling = [], []
    for label in labels:
        parts = {name: frame[label] for name, frame in frames.items()}
        column = _joined(parts, label)
        if all(part.nunique() == 1 for part in parts.values()) and column.nunique() > 1:
            labelling.append(label)
        if column.dtype.kind in "biuf":
            values = column.to_numpy(dtype=float, na_value=np.nan)
            by_group = np.split(values, np.cumsum(sizes)[:-1])
            for name, own in zip(groups, by_group, strict=True):
                if np.isinf(own).any() or np.isnan(own).all():
                    raise graph_error("groups.not_finite", group_called(name), name=quote(label))
            if center and column.dtype.kind == "f" and not _looks_discrete(values):
                centred = np.concatenate([own - np.nanmean(own) for own in by_group])
                column = pd.Series(centred).astype(column.dtype)
        columns.append(column)

    rows = pd.concat(columns, axis=1, ignore_index=True).set_axis(frames[first].columns, axis=1)
    return Pool(
        names=tuple(groups),
        rows=rows.copy() if is_frame else np.ascontiguousarray(rows.to_numpy()),
        sizes=sizes,
        columns=Nodes.of(labels, "given") if is_frame else None,
        warnings=(Message("groups.labelling", names=listing(labelling)),) if labelling else (),
    )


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
    """Without the columns that it is grouped by, or any category that has no rows."""

    def plain(key: Any) -> Any:
        if isinstance(key, tuple):
            return tuple(map(plain, key)) if len(key) > 1 else plain(key[0])
        return key.item() if isinstance(key, np.generic) else key

    keys = list(grouped.exclusions)
    return {
        plain(key): rows.drop(columns=keys, errors="ignore") for key, rows in grouped if len(rows)
    }


def as_frame(table: Any, location: str | None = None) -> pd.DataFrame:
    import pandas as pd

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


def _joined(parts: Mapping[Hashable, pd.Series[Any]], label: Hashable) -> pd.Series[Any]:
    """One column of one type."""
    import pandas as pd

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
