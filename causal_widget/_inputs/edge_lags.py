"""The time lags that sources state on their edges, in a column or in an attribute."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import GraphError, graph_error
from .._base.messages import Message, quote
from .._base.types import Floats, Ints
from .._graph import marks
from .._graph.lags import lagged_name, timing_of
from .._graph.nodes import Nodes, fold
from .._graph.roles import Roles
from .limits import check_limit
from .tables.cells import to_number

if TYPE_CHECKING:
    from .raw import RawEdges, Weight

LAG_WORDS = "lag lags tau delay timelag timedelay ラグ 遅れ 遅延 時間差"
# A name such as x(t-1) holds at most nine digits.
_LONGEST_LAG = 999_999_999


def without_unit(label: str) -> str:
    """A lag may come with its unit, as in "Lag (days)"."""
    return re.sub(r"(?i)^(lag|delay|ラグ)\s?[(（\[].*", r"\1", label)


@lru_cache(maxsize=1024)
def names_a_lag(key: object) -> bool:
    """Whether an attribute is called as a column of lags would be."""
    return re.sub(r"[\W_]", "", fold(without_unit(str(key)))) in LAG_WORDS.split()


def whole_steps(lags: Floats, fault: Callable[[int], GraphError]) -> Ints:
    """Lags count steps back. Negative ones, as in tigramite, do too if none is positive."""
    steps = lags if (lags > 0).any() else -lags
    is_whole = (steps >= 0) & (steps <= _LONGEST_LAG) & (steps == steps.round())
    if not is_whole.all():
        raise fault(int(is_whole.argmin()))
    return steps.astype(np.int64)


class LagCollector:
    """Gathers the lags in edges' attributes. The attribute that `weight` names is never a lag."""

    def __init__(self, weight: Weight = None) -> None:
        self._weight = weight
        # For each attribute, what it says of each edge, by the edge's position.
        self._written: dict[str, dict[int, Any]] = {}

    def describe(self, edge: int, attributes: Mapping[Any, Any]) -> None:
        for key in filter(names_a_lag, attributes):
            if key != self._weight and attributes[key] is not None:
                self._written.setdefault(str(key), {})[edge] = attributes[key]

    def applied_to(self, raw: RawEdges) -> RawEdges:
        """Each edge then runs from x(t-lag) to y(t). One that states no lag has lag 0."""
        key = self._attribute()
        if key is None or timing_of(raw.nodes):
            return raw
        # A simple graph has one edge on a pair, which may list several lags.
        listed = [
            (edge, lag)
            for edge in range(len(raw.source))
            for lag in _as_list(self._written[key].get(edge, 0))
        ]
        check_limit("edges", len(listed))

        def fault(i: int, message: str = "error.lag_attribute") -> GraphError:
            edge, lag = listed[i]
            a, b = (quote(raw.nodes.names[ends[edge]]) for ends in (raw.source, raw.target))
            location = Message("place.edge", source=a, target=b)
            return graph_error(message, location, name=quote(key), found=quote(lag))

        steps = whole_steps(np.array([_number(lag) for _, lag in listed]), fault)
        if not steps.any():
            return raw
        rows = np.array([edge for edge, _ in listed])
        source, target, kinds = raw.source[rows], raw.target[rows], raw.kinds[rows]
        if (is_open := (kinds == marks.UNDIRECTED) & (steps > 0) & (source != target)).any():
            raise fault(int(is_open.argmax()), "error.undirected_lag")
        # A node is a lag and a variable. Every variable is there at t, in the order of the source.
        causes = list(zip(steps.tolist(), source.tolist(), strict=True))
        times = sorted({*((0, variable) for variable in range(raw.nodes.count)), *causes})
        check_limit("nodes", len(times))
        index = {time: i for i, time in enumerate(times)}
        names = (lagged_name(raw.nodes.names[variable], lag) for lag, variable in times)
        return replace(
            raw,
            nodes=replace(Nodes.of(names), complete=raw.nodes.complete),
            source=np.array([index[cause] for cause in causes]),
            target=target,
            kinds=kinds,
            weights=None if raw.weights is None else raw.weights[rows],
            notes=(*raw.notes, Message("note.lag_attribute", name=quote(key))),
            roles=_over_time(raw.roles, [variable for _, variable in times]),
        )

    def _attribute(self) -> str | None:
        """The attribute that holds the lags. A tau or a delay may be a measurement instead."""
        for key in sorted(self._written, key=lambda key: "lag" not in fold(key)):
            lags = [lag for own in self._written[key].values() for lag in _as_list(own)]
            if re.search("lag|ラグ", fold(key)) or all(_number(lag).is_integer() for lag in lags):
                return key
        return None


def _as_list(lags: Any) -> Sequence[Any]:
    return (list(lags) or [0]) if isinstance(lags, list | tuple | set | np.ndarray) else [lags]


def _number(lag: Any) -> float:
    """A blank is lag 0, and what is no number is NaN."""
    number = None if isinstance(lag, bool) else to_number(lag)
    return np.nan if number is None else 0.0 if np.isnan(number) else number


def _over_time(roles: Roles, variables: Sequence[int]) -> Roles:
    """A hidden or selected variable is so at every lag. A position suits only one, and goes."""
    latent, selected = (
        tuple(node for node, variable in enumerate(variables) if variable in having)
        for having in (set(roles.latent), set(roles.selected))
    )
    return replace(roles, latent=latent, selected=selected, positions={})
