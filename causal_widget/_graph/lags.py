"""The names of time-lagged nodes: x(t), x(t-1), …."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .._base.types import Ints
from .nodes import Naming, Nodes

_LAGGED = re.compile(r"(.+)\(t(?:-([0-9]{1,9}))?\)", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Timing:
    """For each node of a lagged graph: its variable's position in `variables`, and its lag."""

    variables: tuple[str, ...]
    variable: Ints
    lag: Ints

    def as_nodes(self, nodes: Nodes) -> Nodes:
        """The variables, as named or as bare as the nodes that they are of."""
        naming = "bare" if nodes.naming == "lagged" else nodes.naming
        is_bare = naming == "bare" and self.variables == Nodes(len(self.variables)).names
        labels = None if is_bare else self.variables
        return Nodes(len(self.variables), labels, naming, nodes.complete)


def timing_of(nodes: Nodes) -> Timing | None:
    """A graph is lagged when every node is named x(t) or x(t-k)."""
    index: dict[str, int] = {}
    rows = []
    for name in nodes.labels or ():
        if not (found := _LAGGED.fullmatch(name)):
            return None
        rows.append((index.setdefault(found[1], len(index)), int(found[2] or 0)))
    return Timing(tuple(index), *np.array(rows).T) if rows else None


def lagged_nodes(variables: Sequence[str], lags: int, naming: Naming = "lagged") -> Nodes:
    """All the variables at t, then all at t-1, and so on."""
    return Nodes.of((lagged_name(name, lag) for lag in range(lags) for name in variables), naming)


def lagged_name(variable: str, lag: int) -> str:
    return f"{variable}(t-{lag})" if lag else f"{variable}(t)"


def is_lagged_name(name: str) -> bool:
    return _LAGGED.fullmatch(name) is not None
