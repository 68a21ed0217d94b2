"""Two groups' rows: checked, centred, and pooled into one table."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import errors_at, graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Floats
from .._graph.nodes import Nodes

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

    place = group_called(name)
    if isinstance(table, np.ma.MaskedArray) or not isinstance(table, pd.DataFrame | np.ndarray):
        raise graph_error("groups.table_type", place, kind=type(table).__name__)
    if table.ndim != 2 or table.shape[1] < 2:
        raise graph_error("groups.shape", place, shape=table.shape)
    if len(table) < LEAST_ROWS:
        raise graph_error("groups.few_rows", place, count=len(table), least=LEAST_ROWS)
    frame = pd.DataFrame(table)
    with errors_at(place):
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
