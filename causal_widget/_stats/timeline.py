"""The order of a table's rows in time, and the series that they belong to. Lags follow these."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .._base.lazy import pd
from .._base.messages import Message, listing
from .._base.types import Floats, Ints
from .._inputs.tables.headers import word
from .dates import as_times, ranks

# The names of columns of time, from the longest unit to the shortest.
_TIME_WORDS = [
    re.compile(words)
    for words in (
        "year|yr|jahr|年|年度",
        "season|quarter|qtr|四半期",
        "month|monat|月|年月",
        "week|週",
        "day|date|datum|日|日付|年月日",
        "hour|時",
        "t|time(point|step|stamp|index)?|datetime|wave|visit|period|round|step|時点|時刻|日時|期",
    )
]
UNIT_WORD = re.compile(
    r"\w*id|person|subject|participant|patient|unit|series|firm|country|state|個人|被験者|企業"
)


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
    # Whether it is an index or is called after time. Other dates may be birthdays.
    is_named: bool = True


class _Reading(NamedTuple):
    """The rows by one clock. Of several, the one with the least `doubt` is taken."""

    doubt: tuple[bool, bool, int]
    timeline: Timeline


def find_timeline(
    columns: Mapping[str, pd.Series[Any]], rows: int, clusters: Ints | None
) -> Timeline:
    """`columns` include the levels of the index, whose names are blank if they have none."""
    clocks, unread = _clocks(columns)
    others = {name: cells for name, cells in columns.items() if unit_of_time(name) is None}
    readings = []
    for clock in clocks:
        spare = {name: cells for name, cells in others.items() if name not in clock.names}
        units = _units(spare, clock.times) if clusters is None else clusters
        if reading := _in_order(clock, units):
            readings.append(reading)
        elif clock.are_dates:
            unread += clock.names
    if readings:
        return min(readings, key=lambda reading: reading.doubt).timeline
    notes = (Message("table.as_listed", names=_listed(unread[:1])),) if unread else ()
    series = np.zeros(rows, dtype=int) if clusters is None else clusters
    order = np.argsort(series, kind="stable")
    return Timeline(order, series[order], notes)


def unit_of_time(name: str) -> int | None:
    """Where a column's name stands among the units of time, from the longest to the shortest."""
    return next((i for i, words in enumerate(_TIME_WORDS) if words.fullmatch(word(name))), None)


def _clocks(columns: Mapping[str, pd.Series[Any]]) -> tuple[list[_Clock], list[str]]:
    """The ways in which the columns may tell the time, and the columns of time that cannot."""
    clocks, parts, unread = [], [], []
    for name, cells in columns.items():
        unit = unit_of_time(name)
        if found := as_times(cells, is_named=unit is not None):
            clocks.append(_Clock([name], *found, is_named=unit is not None or not name.strip()))
            if unit is not None:
                parts.append((unit, clocks[-1]))
        elif unit is not None:
            unread.append(name)
    if len(parts) > 1:  # a year and a month tell the time together
        ordered = [clock for _, clock in sorted(parts, key=lambda part: part[0])]
        times = ranks([clock.times for clock in ordered])
        clocks.append(_Clock([clock.names[0] for clock in ordered], times, are_dates=True))
    return clocks, unread


def _is_monotonic(steps: Floats | Ints) -> bool:
    return bool((steps >= 0).all() or (steps <= 0).all())


def _units(columns: Mapping[str, pd.Series[Any]], times: Floats) -> Ints | None:
    """The person or series of each row, if a column tells apart the rows of each time."""
    most_at_once = np.unique(times, return_counts=True)[1].max()
    if most_at_once == 1 and _is_monotonic(np.diff(times)):
        return None
    found = []
    for name, cells in columns.items():
        codes, distinct = cells.factorize()
        # Under any other name, it must have about as many values as there are rows at one time.
        is_named = not name.strip() or UNIT_WORD.fullmatch(word(name))
        most = len(times) / 2 if is_named else min(2 * most_at_once - 1, len(times) / 2)
        if 1 < len(distinct) <= most and len(np.unique(codes + 1j * times)) == len(times):
            found.append(codes)
    return min(found, key=np.max, default=None)


def _in_order(clock: _Clock, units: Ints | None) -> _Reading | None:
    """Return None if the column does not tick as a clock does, like one of reaction times."""
    times, names, has_units = clock.times, _listed(clock.names), units is not None
    directions, recurs = np.sign(np.diff(times)), len(np.unique(times)) < len(times)
    if recurs and not has_units and directions.any() and _is_monotonic(directions):
        return _by_direction(directions, names)
    if units is None:
        units = np.zeros(len(times), dtype=int)
        if recurs:  # a series ends where time starts again
            units[1:] = np.cumsum(directions != np.sign(directions.sum()))
    order = np.lexsort((times, units))
    steps, is_same_unit = np.diff(times[order]).round(9), np.diff(units[order]) == 0
    if 2 * is_same_unit.sum() < len(times) - 1 or not steps[is_same_unit].all():
        return None
    sizes, counts = np.unique(steps[is_same_unit], return_counts=True)
    is_regular, row_steps = 2 * counts.max() > counts.sum(), np.diff(order)[is_same_unit]
    is_shuffled = not _is_monotonic(row_steps)
    if is_shuffled and not (clock.is_named and (clock.are_dates or is_regular)):
        return None
    if recurs and not (has_units or is_regular):
        return None
    # A step of 1/12 may be written as 0.08 or 0.09.
    is_skipped = (steps > 1.5 * sizes[counts.argmax()]) & is_regular
    series, notes = np.append(0, np.cumsum(~is_same_unit | is_skipped)), list[str]()
    if (row_steps < 0).any():
        notes.append(Message("table.sorted", names=names))
    if series[-1]:
        notes.append(Message("table.series", names=names, count=int(series[-1]) + 1))
    doubt = is_shuffled, not has_units, int(series[-1])
    return _Reading(doubt, Timeline(order, series, tuple(notes)))


def _by_direction(directions: Floats, names: str) -> _Reading:
    """A coarse clock, such as the year of monthly rows, tells only which end is the earlier."""
    timeline = Timeline.as_listed(len(directions) + 1)
    if directions.sum() < 0:
        note = Message("table.sorted", names=names)
        timeline = Timeline(timeline.order[::-1], timeline.series, (note,))
    return _Reading((True, True, len(directions)), timeline)


def _listed(names: list[str]) -> str:
    return listing([name.strip() or "index" for name in names])
