"""A study's own columns as text, and the ways in which they group its runs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._base.errors import GraphError
from .._base.lazy import pd
from .._base.types import Ints
from .study import StudyResult, grouping

# For each column that can group the runs: its values, and each run's position in them.
Groupings = Mapping[str, tuple[list[str], Ints]]

# A column with more values than this is no way to group the runs.
_MOST_GROUPS = 40


def keys_as_text(study: StudyResult) -> dict[str, list[str]]:
    """Columns of lists, dicts or matrices are left out."""
    columns = {str(key): study.table[key].tolist() for key in study.keys}
    return {
        name: list(map(as_text, values))
        for name, values in columns.items()
        if not any(isinstance(v, list | dict) or np.ndim(v) > 1 for v in values[:1])
    }


def groupings_of(columns: Any) -> Groupings:
    """Group the runs as the study's own tables do, by each column that has a few values."""
    found, table = {}, pd.DataFrame(columns)
    for name in table.columns:
        with suppress(GraphError):  # its values are no labels
            values, codes = grouping(table, [name])
            if 1 < len(values) <= _MOST_GROUPS:
                found[name] = list(map(as_text, values)), codes
    return found


def method_column(groupings: Groupings) -> str | None:
    """The column that most likely says what was run: words first, then the fewest values."""
    ranks = {
        name: len(values) if are_numbers(values) else 0
        for name, (values, codes) in groupings.items()
        if len(values) < len(codes) or not are_numbers(values)
    }
    return min(ranks, key=ranks.__getitem__, default=None)


def as_text(value: Any) -> str:
    is_fraction = isinstance(value, Real) and not isinstance(value, Integral)
    return f"{value:.6g}" if is_fraction else str(value)


def are_numbers(values: Sequence[str]) -> bool:
    try:
        return bool(np.isfinite(np.array(values, dtype=float)).all())
    except ValueError:
        return False
