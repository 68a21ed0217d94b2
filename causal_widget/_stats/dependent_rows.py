"""The search for rows that depend on each other: named units, repeated rows, and series.

A table that is merely sorted is independent, and so is one with a spare column such as age.
"""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from .._base.lazy import pd
from .._base.messages import Message, quote
from .._base.types import Floats, Ints
from .._graph.structure import Variable
from .._inputs.tables.headers import word
from .design import Design, sums_by
from .lack_of_fit import p_of_means
from .sampling import Sampling
from .sort_keys import curve_of, sorting_of
from .terms import TINY, Regressor, Terms
from .timeline import UNIT_WORD, unit_of_time

_GROUP_WORD = re.compile(
    r"(school|class(room)?|household|family|hospital|clinic|site|cent(er|re)|cluster|team|village"
    r"|city|county|company|store|user|respondent|student|animal|mouse|rat|subj(ect)?|worker"
    r"|person|patient|participant)(code|no|number|name)?"
    r"|\w*番号|氏名|名前|学校|学級|クラス|世帯|病院|施設|患者|回答者|参加者|生徒|店舗|都道府県|国"
)
_ID = re.compile(r"(?<![a-z])id$|I[Dd]$|^(?i:name)$")
_MANY_SERIALS = 100
# The fewest units in a column that is called after them, and in any other column.
_LEAST_NAMED, _LEAST_UNNAMED = 6, 15
# The least correlation within a unit, in two columns, that makes any other column one of units.
_ALIKE = 0.15
# Units make rows alike in no order, so a curve leaves at least this share of their likeness.
_BEYOND_CURVE = 0.2
# The share of independent tables in which chance may pass for dependence, in each search.
_FALSE_ALARMS = 0.01
# A dependence that widens no variance by this much is not worth a word.
_LEAST_WIDENING = 1.1
# A series that is worth fewer rows than this is too short to tell how far it wanders.
_LEAST_WORTH = 25


class _Found(NamedTuple):
    # The most that it widens a variance.
    factor: float
    sampling: Sampling


# While a learner has a resample, these are its number of rows and how they were drawn.
_resample: ContextVar[tuple[int, Sampling] | None] = ContextVar("resample", default=None)


@contextmanager
def known_sampling(rows: int, sampling: Sampling) -> Iterator[None]:
    """Say how a resample was drawn, to any `learn` or `check` that a learner calls on it.

    They would take its repeated rows for dependent ones, and so find too few edges.
    """
    token = _resample.set((rows, sampling))
    try:
        yield
    finally:
        _resample.reset(token)


def find_sampling(
    terms: Terms, names: Collection[str], *, spare: Collection[str], strata: Ints | None = None
) -> Sampling:
    """Say how the rows depend on each other in the columns `names`.

    The `spare` columns may name units. Rows may differ by their `strata` without being dependent.
    """
    table = terms.table
    if table.cells.sampling is not None:
        return table.cells.sampling
    if table.clusters is not None or len(names) < 2:
        return Sampling(table.clusters)
    if (resample := _resample.get()) and resample[0] == table.rows:
        return resample[1]
    columns = [terms[variable] for variable in terms.ordered(map(Variable, names))]
    every_row = np.ones(table.rows, dtype=bool)
    design = Design.of_cells(every_row, np.zeros(table.rows, int) if strata is None else strata)
    lines = design.residuals(*map(_line, columns))
    others = {name: own for name, own in table.with_index.items() if name in spare}
    found = [*_named_units(design, lines, others), *_repeated_rows(columns)]
    found = found or list(_series(terms, design, lines, columns, others))
    factor, sampling = max(found, key=lambda each: each.factor, default=(1, Sampling()))
    if factor < _LEAST_WIDENING:
        return Sampling()
    return replace(sampling, worth=int(float(f"{max(table.rows / factor, 2):.2g}")))


def could_name_units(name: str, cells: pd.Series[Any]) -> bool:
    """Whether its name says so, or its having many values that each fill equally many rows."""
    if _has_fractions(
        _numbers_in(cells)
    ):  # a measurement is balanced too, where every row is repeated
        return False
    counts = cells.value_counts()
    is_balanced = len(counts) >= _LEAST_UNNAMED and counts.min() == counts.max() > 1
    return _is_named_as_units(name) or bool(is_balanced)


def names_rows_or_units(name: str, cells: pd.Series[Any]) -> bool:
    """Whether a column is surely no measurement, since it counts the rows or is an ID."""
    if unit_of_time(name) is not None or _has_fractions(numbers := _numbers_in(cells)):
        return False
    # A measurement that the table is sorted by would repeat some value in so many rows.
    steps = numbers.diff().iloc[1:]
    is_serial = (steps == 1).all() or (len(steps) >= _MANY_SERIALS and (steps > 0).all())
    if is_serial and len(numbers) == len(cells):
        return True
    # A name such as "lipid" only ends as an ID's does.
    is_named = _ID.search(name) or (_is_named_as_units(name) and not word(name).endswith("id"))
    if not (is_named or _is_named_as_units(word(name).removesuffix("id"))):
        return False
    distinct = cells.astype(str).nunique()
    return distinct > 0.8 * len(cells) or (
        distinct >= _LEAST_UNNAMED and _units(name, cells) is not None
    )


def _numbers_in(cells: pd.Series[Any]) -> pd.Series[float]:
    return pd.to_numeric(cells, errors="coerce").dropna().astype(float)


def _has_fractions(numbers: pd.Series[float]) -> bool:
    return bool((numbers % 1 > 0).any())


def _is_named_as_units(name: str) -> bool:
    """A level of the index that has no name is blank."""
    plain = word(name)
    return not name.strip() or bool(UNIT_WORD.fullmatch(plain) or _GROUP_WORD.fullmatch(plain))


def _line(column: Regressor) -> Floats:
    """Return one term for a column, in which a few far values do not outweigh the rest."""
    if not len(line := column.plain[:1]):
        return np.zeros((1, len(column.values)))
    return line.clip(-3, 3) if column.is_number else line


def _named_units(
    design: Design, lines: Floats, spare: Mapping[str, pd.Series[Any]]
) -> Iterator[_Found]:
    # Of two columns that make the same units, the one that is called after them comes first.
    for name, cells in sorted(spare.items(), key=lambda each: not _is_named_as_units(each[0])):
        is_named = _is_named_as_units(name)
        if unit_of_time(name) is not None or (units := _units(name, cells)) is None:
            continue
        sizes, left = np.bincount(units), lines
        if measure := _as_number(cells):
            # A measure such as age makes rows alike along a curve, which the name of a unit cannot.
            curve = measure.plain if is_named else measure.long()
            left = design.with_terms(design.residuals(curve)).residuals(lines)
        alike = _likeness(left, units)
        if alike.clip(min=0).sum() < _BEYOND_CURVE * _likeness(lines, units).clip(min=0).sum():
            continue
        is_alike = p_of_means(left, units, design.spare) < _FALSE_ALARMS / len(lines)
        if is_alike.any() if is_named else (is_alike & (alike > _ALIKE)).sum() >= 2:
            finding = Message("rows.units", name=quote(name.strip() or "index"), count=len(sizes))
            # This is Moulton's (1986) factor, for the two columns whose rows are most alike.
            factor = 1 + (sizes @ sizes / len(units) - 1) * np.sort(alike)[-2:].clip(0, 1).prod()
            yield _Found(float(factor), Sampling(units, finding=finding))


def _units(name: str, cells: pd.Series[Any]) -> Ints | None:
    """Number the units that a column could name. A row with a blank is a unit of its own."""
    if cells.dtype.kind in "mMc":
        return None
    codes, distinct = (
        cells.astype(str).where(cells.notna()) if cells.dtype == object else cells
    ).factorize()
    is_blank, least = codes < 0, _LEAST_NAMED if _is_named_as_units(name) else _LEAST_UNNAMED
    if not least <= len(distinct) <= 0.8 * len(codes) or is_blank.mean() > 0.1:
        return None
    units = np.where(is_blank, len(distinct) + np.cumsum(is_blank) - 1, codes)
    # The values of a measure, such as years at "school", are few and very unequally common.
    sizes, is_few = np.bincount(units), len(distinct) < (100 if cells.dtype.kind in "iuf" else 30)
    is_ambiguous = (
        len(distinct) < 30 and cells.dtype.kind in "iuf" and _GROUP_WORD.fullmatch(word(name))
    )
    if is_few and (is_ambiguous or not _is_named_as_units(name)):
        return units if sizes.std() <= 0.7 * sizes.mean() else None
    return units


def _as_number(cells: pd.Series[Any]) -> Regressor | None:
    numbers = pd.to_numeric(cells.astype(object), errors="coerce").to_numpy(float, na_value=np.nan)
    numbers = np.where(np.isfinite(numbers), numbers, np.nan)
    return Regressor(numbers, is_number=True) if np.isnan(numbers).mean() <= 0.1 else None


def _likeness(lines: Floats, units: Ints) -> Floats:
    """Return each column's correlation between two rows of the same unit."""
    sizes, squares = np.bincount(units), np.vecdot(lines, lines)
    products = (sums_by(units, lines) ** 2).sum(axis=1) - squares
    return np.asarray(products / (sizes @ (sizes - 1)) / (squares / len(units)).clip(min=TINY))


def _repeated_rows(columns: Sequence[Regressor]) -> Iterator[_Found]:
    """Rows of a few categories repeat by chance, so only unlikely repeats count."""
    rows = len(columns[0].values)
    if any(column.count == rows for column in columns):
        return
    codes = np.array([pd.factorize(each.values, use_na_sentinel=False)[0] for each in columns])
    pattern = pd.DataFrame(codes.T).groupby(list(range(len(codes)))).ngroup().to_numpy()
    sizes = np.bincount(pattern)
    copies = int(np.gcd.reduce(sizes))
    if copies > 1 and math.log(copies) * len(set(sizes)) > -math.log(_FALSE_ALARMS):
        # So many different counts do not share a divisor by chance.
        units = np.argsort(np.argsort(pattern, kind="stable")) // copies
    else:
        # Each value's share of the rows, as if this row were not repeated.
        shares = np.array([(np.bincount(own)[own] - sizes[pattern] + 1) / rows for own in codes])
        expected = rows * shares.prod(axis=0)
        is_unlikely = (expected < 5 * _FALSE_ALARMS) & (shares.min(axis=0) < 0.05)
        if copies == 1:
            is_unlikely &= expected < _FALSE_ALARMS
        if (is_unlikely * (1 - 1 / sizes[pattern])).mean() < 0.1:
            return
        alone = rows + np.arange(rows)
        units = np.unique(np.where(expected < 1, pattern, alone), return_inverse=True)[1]
    sizes = np.bincount(units)
    finding = Message("rows.repeated", count=rows - len(sizes))
    yield _Found(float(sizes @ sizes / rows), Sampling(units, finding=finding))


def _series(
    terms: Terms,
    design: Design,
    lines: Floats,
    columns: Sequence[Regressor],
    spare: Mapping[str, pd.Series[Any]],
) -> Iterator[_Found]:
    """Look in the order of the rows, and then in the order of time if the table has another."""
    rows = len(design.cell)
    needed = -NormalDist().inv_cdf(2 * _FALSE_ALARMS / len(lines))
    for by_time in (False, True):
        order = terms.table.timeline.order if by_time else np.arange(rows)
        if by_time and (np.diff(order) == 1).all():
            return
        if not _has_alike_neighbours(design, lines, order, needed):
            continue
        keys, cells, curves = sorting_of(design, order, columns, spare.values())
        others = lines[[each not in keys for each in columns]]
        if not _has_alike_neighbours(curves, others, order, needed):
            continue
        within = cells.residuals(lines)
        ordered, squares = within[:, order], np.vecdot(within, within).clip(min=TINY * rows)
        first, second, *rest = np.argsort(-np.vecdot(ordered[:, 1:], ordered[:, :-1]) / squares)
        if len(others) == len(lines):
            # It takes two series to mislead a test, so the first must not explain all the others.
            beyond = curves.with_terms(curves.residuals(curve_of(columns[first])))
            if not _has_alike_neighbours(beyond, lines[[second, *rest]], order, needed):
                continue
        widening = Sampling(order=order).widening(design, within[[first]], within[[second]])
        factor = float(widening.factors[0])
        wanders = rows / factor < _LEAST_WORTH and factor > 3
        yield _Found(factor, Sampling(None, order, wanders, Message("rows.series")))
        return


def _has_alike_neighbours(design: Design, lines: Floats, order: Ints, needed: float) -> bool:
    """Whether any line's residuals are like their next row's, by so many standard errors."""
    bias = _bias(design, order)
    left = (design.residuals(line[None])[0, order] for line in lines)
    return any(_neighbours_alike(each, bias) >= needed for each in left)


def _bias(design: Design, order: Ints) -> float:
    """A fit makes the residuals of neighbouring rows unlike, by so much of a correlation."""
    basis, cell = design.basis[:, order], design.cell[order]
    in_cells = ((cell[1:] == cell[:-1]) / design.sizes[cell[1:]]).sum()
    return float(np.vecdot(basis[:, 1:], basis[:, :-1]).sum() + in_cells) / max(design.spare, 1)


def _neighbours_alike(series: Floats, bias: float) -> float:
    """Return how many standard errors a column's correlation with its next row is above 0."""
    rows, squares, products = len(series), float(series @ series), series[1:] * series[:-1]
    if squares < 1e-8 * rows:
        return 0
    error = max(float(products.std()), squares / rows) * math.sqrt(rows)
    return (float(products.sum()) + bias * squares) / error
