"""The order in time of a column's cells, in the styles in which people write dates."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from .._base.lazy import pd
from .._base.types import Floats
from .._graph.nodes import node_name
from .._inputs.data_cells import tidied

# The number of the group that matches is that of the month, in English or German.
_MONTH = re.compile(
    r"(?<![^\W\d])(?:(jan)|(feb)|(m[aä]r|mrz)|(apr)|(ma[iy])|(jun)|(jul)|(aug)|(sep)|(o[ck]t)|(nov)"
    r"|(de[cz]))[^\W\d]*"
)
# The year before the first of each Japanese era.
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}
_ERA = re.compile(rf"({'|'.join(_ERAS)})(\d+|元)")
_TIME_OF_DAY = re.compile(r"[ t](\d{1,2}):(\d\d)(?::(\d\d))?(?:\.(\d+))? ?([ap]m)?.*")
_COMPACT = re.compile(r"([12]\d{3})(0[1-9]|1[0-2])([0-3]\d)?")


def ranks(keys: Any) -> Floats:
    """Each row's place among the distinct rows, when they are sorted by these keys in turn."""
    return np.unique(np.array(keys).T, axis=0, return_inverse=True)[1].ravel().astype(float)


def as_times(cells: pd.Series[Any], *, is_named: bool) -> tuple[Floats, bool] | None:
    """A number for each row that grows with time, and whether those are the ranks of dates.

    `is_named` says that the column is called after time. Any other has to hold plain dates.
    """
    if cells.isna().any() or (cells.dtype.kind in "iufb" and not is_named):
        return None
    if cells.dtype.kind in "mM" or isinstance(cells.dtype, pd.PeriodDtype):
        return cells.factorize(sort=True)[0].astype(float), True
    if not (is_named or _looks_like_a_date(_written(cells.iloc[0]))):
        return None
    texts = list(map(_written, cells.tolist()))
    compact = list(filter(None, map(_COMPACT.fullmatch, texts)))
    if len(compact) == len(texts):
        return ranks([[int(text) for text in texts]]), True
    numbers = pd.to_numeric(pd.Series(texts), errors="coerce").to_numpy(dtype=float)
    fields = [_fields(text) for text in texts]
    # 2020.1 to 2020.12 are months, and any other number is itself.
    are_months = len(set(numbers)) < len(set(texts)) and all(len(f[0]) == 2 for f in fields)
    if np.isfinite(numbers).all() and not are_months:
        return numbers, False
    if len({len(date) for date, _ in fields}) > 1 or not 1 <= len(fields[0][0]) <= 3:
        return None
    dates, hours = (np.array([each[i] for each in fields], dtype=float).T for i in (0, 1))
    if len(dates) == 1 and not hours.any():  # a label such as "W3" or "March"
        return dates[0], False
    readings = [ranks([*order, hours]) for order in _orders(dates)]
    # 01/02/2024 is read in the way in which neighbouring rows lie closest in time.
    best = min(readings, key=lambda each: np.abs(np.diff(each)).sum(), default=None)
    return None if best is None else (best, True)


def _written(cell: object) -> str:
    """A cell's text, without the address that a workbook's date comes with."""
    return tidied(re.sub("^\u2063\\w+: |\u2063$", "", node_name(cell))).casefold()


def _looks_like_a_date(text: str) -> bool:
    date = _fields(text)[0]
    has_year = any(1000 <= number < 3000 for number in date) or _MONTH.search(text)
    is_number = re.fullmatch(r"-?\d+([.,]\d+)?", text)
    return not is_number and (len(date) == 3 or (len(date) == 2 and bool(has_year)))


def _fields(text: str) -> tuple[list[int], float]:
    """The numbers of the date as they are written, and the seconds since midnight."""
    seconds = 0.0
    if clock := _TIME_OF_DAY.search(" " + text):
        hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
        hour = {"am": hour % 12, "pm": hour % 12 + 12}.get(clock[5], hour)
        seconds = 3600 * hour + 60 * minute + second + float(f"0.{clock[4] or 0}")
        text = text[: clock.start()][:-1] or "0"
    text = _ERA.sub(lambda era: str(_ERAS[era[1]] + int(era[2].replace("元", "1"))), text)
    text = _MONTH.sub(lambda month: f" {month.lastindex} ", text)
    return list(map(int, re.findall(r"\d{1,9}", text))), seconds


def _orders(dates: Floats) -> list[list[Floats]]:
    """Each way in which the fields can be a year and then its parts."""
    if len(dates) == 1:
        return [[dates[0]]]
    written_in_full = [i for i, field in enumerate(dates) if field.min() >= 1000]
    orders = []
    for i in written_in_full[:1] or [len(dates) - 1, 0]:
        year = dates[i] if written_in_full else _across_centuries(dates[i])
        rest = [field for j, field in enumerate(dates) if j != i]
        for parts in [rest] if i == 0 else [rest, rest[::-1]]:
            is_month_and_day = parts[0].max() <= 12 and parts[-1].max() <= 31
            if is_month_and_day or (len(parts) == 1 and parts[0].max() <= 53):
                orders.append([year, *parts])
    return orders


def _across_centuries(years: Floats) -> Floats:
    """Years of two digits start after their widest gap, so that 99 comes before 00."""
    distinct = np.unique(years)
    first = distinct[np.diff(distinct, prepend=distinct[-1] - 100).argmax()]
    return np.asarray((years - first) % 100)
