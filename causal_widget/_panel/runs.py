"""A study as the panel holds it: plain columns, and each run's graphs for when it is shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._base.types import Floats, Ints
from .._stats.study import Run, StudyResult
from .identity import is_same

# A column with more values than this is no way to group the runs.
_MOST_GROUPS = 40


@dataclass(frozen=True, eq=False)
class Runs:
    labels: Sequence[str]
    # The user's own columns, as text.
    keys: Mapping[str, Sequence[str]]
    # The scores, and then any of the user's own columns that hold measurements.
    measures: Mapping[str, Floats]
    level: str
    graphs: Sequence[Run]

    @classmethod
    def of(cls, study: StudyResult) -> Runs:
        keys, table = {}, study.table
        measures = {name: table[name].to_numpy(float, copy=True) for name in study.score_names}
        for name, values in ((str(key), table[key].tolist()) for key in study.keys):
            if not any(isinstance(v, list | dict) or np.ndim(v) > 1 for v in values[:1]):
                keys[name] = list(map(_as_text, values))
            if all(isinstance(value, float) for value in values):
                measures[name] = np.array(values, dtype=float)
        labels = list(map(str, table.index))
        return cls(labels, keys, measures, study.level, study.runs)

    @cached_property
    def groupings(self) -> dict[str, tuple[list[str], Ints]]:
        """For each column that can group the runs: its values, and each run's position in them."""
        found = {}
        for name, column in self.keys.items():
            values = list(dict.fromkeys(column))
            if 1 < len(values) <= _MOST_GROUPS:
                if _are_numbers(values):
                    values.sort(key=float)
                index = {value: i for i, value in enumerate(values)}
                found[name] = values, np.array([index[value] for value in column])
        return found

    @cached_property
    def method_column(self) -> str | None:
        """The column that most likely says what was run: words first, then the fewest values."""
        groupings = self.groupings
        ranks = {n: _are_numbers(v) * len(v) for n, (v, _) in groupings.items()}
        repeated = [n for n in ranks if not ranks[n] or len(groupings[n][0]) < len(self.labels)]
        return min(repeated, key=ranks.__getitem__, default=None)

    def has_same_graphs(self, other: Runs, run: int) -> bool:
        mine, its = self.graphs[run], other.graphs[run]
        if isinstance(mine, str) or isinstance(its, str):
            return False
        return all(is_same(a, b) and a.latent == b.latent for a, b in zip(mine, its, strict=True))

    def holds_the_same(self, other: Runs) -> bool:
        mine, its = (np.array(list(each.measures.values())) for each in (self, other))
        alike = self.keys == other.keys and list(self.labels) == list(other.labels)
        return alike and np.array_equal(mine, its, equal_nan=True)


def _as_text(value: Any) -> str:
    return (
        f"{value:.6g}"
        if isinstance(value, Real) and not isinstance(value, Integral)
        else str(value)
    )


def _are_numbers(values: Sequence[str]) -> bool:
    try:
        return not np.isnan(np.array(values, dtype=float)).any()
    except ValueError:
        return False
