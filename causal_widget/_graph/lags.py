"""The names of time-lagged nodes: x(t), x(t-1), …."""

import re
from collections.abc import Sequence

from .nodes import Naming, Nodes

_LAGGED = re.compile(r"(.*)\(t(-\d+)?\)", re.DOTALL)


def lagged_nodes(variables: Sequence[str], lags: int, naming: Naming = "lagged") -> Nodes:
    """All the variables at t, then all at t-1, and so on."""
    return Nodes.of((lagged_name(name, lag) for lag in range(lags) for name in variables), naming)


def lagged_name(variable: str, lag: int) -> str:
    return f"{variable}(t-{lag})" if lag else f"{variable}(t)"


def variables_of(names: Sequence[str]) -> list[str] | None:
    """The distinct variables behind these names, if every one of them is lagged."""
    found = [_LAGGED.fullmatch(name) for name in names]
    return list(dict.fromkeys(m[1] for m in found if m)) if all(found) else None
