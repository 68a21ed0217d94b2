"""The names of time-lagged nodes: x(t), x(t-1), …."""

import re
from collections.abc import Sequence

from .nodes import Naming, Nodes

_LAGGED = re.compile(r"(.*)\(t(-\d+)?\)", re.DOTALL)


def lagged_nodes(variables: Sequence[str], lags: int, naming: Naming = "lagged") -> Nodes:
    """All the variables at t, then all at t-1, and so on."""
    times = ["t", *(f"t-{lag}" for lag in range(1, lags))]
    return Nodes.of((f"{name}({time})" for time in times for name in variables), naming)


def variables_of(names: Sequence[str]) -> list[str] | None:
    """The distinct variables behind these names, if every one of them is lagged."""
    found = [_LAGGED.fullmatch(name) for name in names]
    return list(dict.fromkeys(m[1] for m in found if m)) if all(found) else None
