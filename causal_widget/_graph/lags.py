"""The names of time-lagged nodes: x(t), x(t-1), …."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from .._base.types import Ints
from .nodes import Naming, Nodes

_LAGGED = re.compile(r"(.+)\(t(?:-([0-9]{1,9}))?\)", re.DOTALL)
# Other tools' spellings: x_lag1, x_t-1, x[t-1], and Tetrad's x:1. The present may be a bare x.
_HINT = re.compile(r"lag|t-|:[0-9]", re.I)
_OTHER = re.compile(
    r"(?P<variable>.+?)(?:[_. ]lag_?(?P<lag>[0-9]{1,4})|:(?P<colon>[1-9][0-9]{0,3})"
    r"|(?:_\{?|[\[(])t(?:-(?P<steps>[0-9]{1,4}))?[\])}]?)",
    re.I,
)


@dataclass(frozen=True, eq=False)
class Timing:
    """Each node of a lagged graph has its variable's position in `variables`, and a lag."""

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
    """A graph is lagged when every node is named x(t) or x(t-k), or clearly in another way."""
    names = nodes.labels or ()
    times = [
        (own[1], int(own[2] or 0)) for own in takewhile(bool, map(_LAGGED.fullmatch, names)) if own
    ]
    if len(times) < len(names):
        times = _in_other_spellings(names) if _HINT.search("\n".join(names)) else []
    index: dict[str, int] = {}
    rows = [(index.setdefault(variable, len(index)), lag) for variable, lag in times]
    return Timing(tuple(index), *np.array(rows).T) if rows else None


def _in_other_spellings(names: Sequence[str]) -> list[tuple[str, int]]:
    """Each name's variable and lag, if all names have a time, or some variable has several."""
    found = list(map(_OTHER.fullmatch, names))
    times = [
        (own["variable"], int(own["lag"] or own["colon"] or own["steps"] or 0))
        if own
        else (name, 0)
        for name, own in zip(names, found, strict=True)
    ]
    distinct = set(times)
    # A colon and a number may be anything, unless the variable is there at each later step.
    with_colon = (time for time, own in zip(times, found, strict=True) if own and own["colon"])
    is_clear = all((variable, lag - 1) in distinct for variable, lag in with_colon)
    is_clear &= all(found) or len(dict(times)) < len(times)
    return times if is_clear and len(distinct) == len(times) else []


def lagged_nodes(variables: Sequence[str], lags: int, naming: Naming = "lagged") -> Nodes:
    """All the variables at t, then all at t-1, and so on."""
    return Nodes.of((lagged_name(name, lag) for lag in range(lags) for name in variables), naming)


def lagged_name(variable: str, lag: int) -> str:
    return f"{variable}(t-{lag})" if lag else f"{variable}(t)"


def is_lagged_name(name: str) -> bool:
    return bool(_LAGGED.fullmatch(name) or ((own := _OTHER.fullmatch(name)) and not own["colon"]))
