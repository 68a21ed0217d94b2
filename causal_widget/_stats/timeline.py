"""The order of a table's rows in time, and the series that they belong to. Lags follow these."""

from __future__ import annotations

import re
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.messages import Message, listing
from .._base.types import Floats, Ints
from .._graph.nodes import node_name
from .._inputs.data_cells import tidied
from .._inputs.tables.headers import word

if TYPE_CHECKING:
    import pandas as pd

# The names of columns of time, from the longest unit to the shortest.
_TIME_WORDS = [
    re.compile(words)
    for words in (
        "year|yr|jahr|年|年度",
        "quarter|qtr|四半期",
        "month|monat|月|年月",
        "week|週",
        "day|date|datum|日|日付|年月日",
        "hour|時",
        "t|time(point|step|stamp|index)?|datetime|wave|visit|period|round|step|時点|時刻|日時|期",
    )
]
_UNIT_WORD = re.compile(
    r"\w*id|person|subject|participant|patient|unit|series|firm|country|state|個人|被験者|企業"
)
_YEAR_FIRST = re.compile(r"[12]\d{3}([-/.年]\d{1,2}(\D|$)|-?[QM]\d|年$)")
_YEAR_LAST = re.compile(r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}\b|.*[A-Za-z]{3}.*[12]\d{3}$")


class Timeline(NamedTuple):
    """`order` lists the rows from the first to the last, and `series` has the number of each."""

    order: Ints
    series: Ints
    notes: tuple[str, ...] = ()

    @classmethod
    def as_listed(cls, rows: int) -> Timeline:
        return cls(np.arange(rows), np.zeros(rows, dtype=int))

    def lagged(self, values: Floats, lag: int) -> Floats:
        """Each row's value so many steps earlier, or NaN where its series had not begun."""
        earlier = np.full(len(values), np.nan)
        if lag < len(values):
            is_within = self.series[lag:] == self.series[:-lag]
            earlier[self.order[lag:][is_within]] = values[self.order[:-lag][is_within]]
        return earlier


class _Clock(NamedTuple):
    """Dates are given as ranks, so that days which no row has, such as Sundays, are no gap."""

    names: list[str]
    times: Floats
    are_dates: bool


def find_timeline(
    columns: Mapping[str, pd.Series[Any]], rows: int, clusters: Ints | None
) -> Timeline:
    """`columns` include the levels of the index."""
    for clock in _clocks(columns):
        others = {name: cells for name, cells in columns.items() if name not in clock.names}
        units = _units(others, clock.times) if clusters is None else clusters
        if timeline := _in_order(clock, units):
            return timeline
    if clusters is None:
        return Timeline.as_listed(rows)
    order = np.argsort(clusters, kind="stable")
    return Timeline(order, clusters[order])


def _clocks(columns: Mapping[str, pd.Series[Any]]) -> list[_Clock]:
    """The ways in which the columns may tell the time, the likeliest first."""
    import pandas as pd

    dated, counted = [], []
    for name, cells in columns.items():
        rank = next((i for i, words in enumerate(_TIME_WORDS) if words.fullmatch(word(name))), None)
        if (dates := _dates(cells)) is not None:
            dated.append(_Clock([name], dates, are_dates=True))
        elif rank is not None:
            numbers = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
            if np.isfinite(numbers).all():
                counted.append((rank, _Clock([name], numbers, are_dates=False)))
    parts = dated[:1] + [clock for _, clock in sorted(counted, key=lambda each: each[0])]
    if len(parts) < 2:
        return parts
    # A year and a month tell the time together.
    together = _Clock([c.names[0] for c in parts], _ranks([c.times for c in parts]), bool(dated))
    alone = [c for c in parts if len(np.unique(c.times)) == len(np.unique(together.times))]
    return [*alone, together, *parts]


def _ranks(keys: Any) -> Floats:
    """Each row's place among the distinct rows, when they are sorted by these keys in turn."""
    return np.unique(np.array(keys).T, axis=0, return_inverse=True)[1].ravel().astype(float)


def _dates(cells: pd.Series[Any]) -> Floats | None:
    """The ranks of a column's dates, or None if it holds anything else."""
    import pandas as pd

    if cells.isna().any() or cells.dtype.kind in "iufb":
        return None
    if cells.dtype.kind in "mM" or isinstance(cells.dtype, pd.PeriodDtype):
        return cells.factorize(sort=True)[0].astype(float)

    def written(cell: object) -> str:  # a workbook's date comes with its address
        return tidied(re.sub("^\u2063\\w+: |\u2063$", "", node_name(cell)))

    first = written(cells.iloc[0])
    if not (_YEAR_FIRST.match(first) or _YEAR_LAST.match(first)):
        return None
    texts = list(map(written, cells.tolist()))
    if all(map(_YEAR_FIRST.match, texts)):
        parts = [[*map(int, re.findall(r"\d+", text)), *[0] * 7][:7] for text in texts]
        return _ranks(np.array(parts, dtype=float).T)
    readings = []
    for day_first in (False, True):
        with warnings.catch_warnings(action="ignore"):  # pandas says which order it has found
            dates = pd.to_datetime(pd.Series(texts), dayfirst=day_first, errors="coerce", utc=True)
        if dates.notna().all():
            readings.append(dates.factorize(sort=True)[0].astype(float))
    # 01/02/2024 is read in the way in which neighbouring rows lie closest in time.
    return min(readings, key=lambda ranks: np.abs(np.diff(ranks)).sum(), default=None)


def _units(columns: Mapping[str, pd.Series[Any]], times: Floats) -> Ints | None:
    """The person or series of each row, if times recur and a column tells their rows apart."""
    if len(np.unique(times)) == len(times):
        return None
    found = []
    for name, cells in columns.items():
        if not name.strip() or _UNIT_WORD.fullmatch(word(name)) or cells.dtype.kind == "O":
            codes, distinct = cells.factorize()
            if len(distinct) <= len(times) / 2 and len(np.unique(codes + 1j * times)) == len(times):
                found.append(codes)
    return min(found, key=np.max, default=None)


def _in_order(clock: _Clock, units: Ints | None) -> Timeline | None:
    """None if the column does not tick as a clock does, like one of reaction times."""
    times = clock.times
    if units is None:
        units = np.zeros(len(times), dtype=int)
        if len(np.unique(times)) < len(times):  # a series ends where time starts again
            directions = np.sign(np.diff(times))
            units[1:] = np.cumsum(directions != np.sign(directions.sum()))
    order = np.lexsort((times, units))
    steps, is_same_unit = np.diff(times[order]).round(9), np.diff(units[order]) == 0
    if 2 * is_same_unit.sum() < len(times) - 1 or not steps[is_same_unit].all():
        return None
    sizes, counts = np.unique(steps[is_same_unit], return_counts=True)
    is_regular = 2 * counts.max() > counts.sum()
    row_steps = np.diff(order)[is_same_unit]
    if not (clock.are_dates or is_regular or (row_steps > 0).all() or (row_steps < 0).all()):
        return None
    is_skipped = (steps > 1.5 * sizes[counts.argmax()]) & is_regular
    series = np.append(0, np.cumsum(~is_same_unit | is_skipped))
    names, notes = listing([name.strip() or "index" for name in clock.names]), list[str]()
    if (row_steps < 0).any():
        notes.append(Message("table.sorted", names=names))
    if series[-1]:
        notes.append(Message("table.series", names=names, count=int(series[-1]) + 1))
    return Timeline(order, series, tuple(notes))
