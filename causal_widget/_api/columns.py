"""Choosing a study's columns, and grouping and matching its runs by them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Floats, Ints
from .._scores.registry import SCORES

if TYPE_CHECKING:
    import pandas as pd


class Grouping(NamedTuple):
    """The distinct values of some columns, sorted as pandas does, and which each run has."""

    values: list[Any]
    codes: Ints


def chosen_columns(table: pd.DataFrame, option: str, value: Any) -> list[Hashable]:
    """One column's name, or several, as a list."""
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    names = [value] if is_one else list(value)
    for name in names or [value]:
        if not names or not isinstance(name, Hashable) or name not in table.columns:
            if isinstance(name, str) and name in SCORES:
                raise graph_error("studies.not_scored", name=quote(name))
            columns = listing(list(table.columns), 30)
            raise graph_error("studies.no_column", option=option, name=quote(name), columns=columns)
    return list(dict.fromkeys(names))


def numbers(table: pd.DataFrame, option: str, name: Any) -> Floats:
    """A score, or another column of numbers, with NaN where it is undefined."""
    (name,) = chosen_columns(table, option, [name])
    column = table[name]
    if column.dtype.kind not in "biuf":
        raise graph_error("studies.not_numbers", option=option, name=quote(name))
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def grouping(table: pd.DataFrame, columns: Sequence[Hashable]) -> Grouping:
    """A missing value makes a group too, so that no run is lost."""
    for name in columns:
        try:
            table[name].unique()
        except TypeError:
            raise graph_error("studies.not_labels", name=quote(name)) from None
    codes = table.groupby(list(columns), dropna=False, observed=True).ngroup().to_numpy()
    _, first, codes = np.unique(codes, return_index=True, return_inverse=True)
    each = [table[name].iloc[first].tolist() for name in columns]
    return Grouping(each[0] if len(each) == 1 else list(zip(*each, strict=True)), codes)


def matched(
    table: pd.DataFrame, by: Sequence[Hashable], pair: Sequence[Hashable]
) -> tuple[list[Any], Ints]:
    """The values of `by`, and for each a row of its runs' positions, in one order of `pair`."""
    if both := [name for name in by if name in pair]:
        raise graph_error("studies.by_and_pair", names=listing(both))
    for name in pair:
        if (blank := table[name].isna().to_numpy()).any():
            label = table.index[int(blank.argmax())]
            raise graph_error("studies.blank_pair", Message("studies.run", number=label), name=name)
    groups, cases = grouping(table, by), grouping(table, pair)
    if len(groups.values) < 2:
        raise graph_error("studies.one_group", name=listing(by), value=quote(groups.values[0]))
    order = np.lexsort((cases.codes, groups.codes))
    width = len(cases.values)
    cells, counts = np.unique(groups.codes * width + cases.codes, return_counts=True)

    def described(cell: int) -> dict[str, str]:
        group, case = divmod(cell, width)
        return {
            "group": _equals(by, groups.values[group]),
            "case": _equals(pair, cases.values[case]),
        }

    if (counts > 1).any():
        i = int((counts > 1).argmax())
        raise graph_error("studies.matched_twice", count=int(counts[i]), **described(int(cells[i])))
    if len(cells) < len(groups.values) * width:
        gap = int((np.append(cells, -1) != np.arange(len(cells) + 1)).argmax())
        raise graph_error("studies.unmatched", **described(gap))
    return groups.values, order.reshape(-1, width)


def _equals(columns: Sequence[Hashable], value: Any) -> str:
    values = [value] if len(columns) == 1 else value
    shown = (quote(v) if isinstance(v, str) else v for v in values)
    return ", ".join(f"{name}={v}" for name, v in zip(columns, shown, strict=True))
