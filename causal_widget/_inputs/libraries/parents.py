"""Dicts that list each variable's parents: causalai's results, and tigramite's lagged links."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from ..._base.errors import graph_error
from ..._base.messages import Message, quote
from ..._graph.lags import lagged_name, lagged_nodes
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes, node_name
from ..limits import check_limit
from ..raw import EdgeCollector, mark_kind
from .results import read_as


def has_parents(source: Any) -> bool:
    """Whether it is causalai's {variable: {"parents": […]}}."""
    values = source.values() if isinstance(source, Mapping) else ()
    return bool(values) and all(isinstance(v, Mapping) and "parents" in v for v in values)


def _lagged(item: Any) -> tuple[Any, int, Any] | None:
    """The variable, lag and coefficient in (x, -1) or ((x, -1), 0.5, function)."""
    if not isinstance(item, tuple | list) or not item:
        return None
    link, rest = (item[0], item[1:]) if isinstance(item[0], tuple | list) else (item, ())
    if len(link) != 2 or not isinstance(link[0], str | Integral):
        return None
    if not isinstance(link[1], Integral) or int(link[1]) > 0:
        return None
    return link[0], -int(link[1]), rest[0] if rest and isinstance(rest[0], Real) else None


def lags_in(source: Any) -> set[int]:
    """The lags in a dict of links between its own keys, and nothing for any other source."""
    lags = set()
    for listed in source.values() if isinstance(source, dict) else ():
        if not isinstance(listed, list | tuple | set | dict):
            return set()
        for item in listed:
            if (link := _lagged(item)) is None or link[0] not in source:
                return set()
            lags.add(link[1])
    return lags


def recognises(source: Any) -> bool:
    # With no lag but 0, it could be several edge lists by name, where several graphs are taken.
    return has_parents(source) or any(lags_in(source))


def read(source: Mapping[Any, Any]) -> MarkedGraph:
    is_causalai = has_parents(source)
    listed = {key: value["parents"] if is_causalai else value for key, value in source.items()}
    lags = 1 + max(lags_in(listed), default=0)
    check_limit("nodes", len(listed) * lags)
    is_bare = all(isinstance(key, Integral) for key in listed) and set(listed) == set(
        range(len(listed))
    )
    names = {key: f"x{key}" if is_bare else node_name(key) for key in listed}
    variables = Nodes(len(names)) if is_bare else Nodes.of(names.values())
    nodes = variables
    if lags > 1:
        nodes = lagged_nodes(variables.names, lags, "lagged" if is_bare else "written")

    def name(key: Any, lag: int) -> str:
        known = names.get(key) if isinstance(key, str | Real) else None
        if known is None:
            raise graph_error("error.undeclared", name=quote(key))
        return lagged_name(known, lag) if lags > 1 else known

    edges = EdgeCollector()
    for child, items in listed.items():
        location = Message("place.index", index=quote(child))
        if not isinstance(items, list | tuple | set | dict):
            raise graph_error("error.item", location, found=quote(repr(items)))
        for item in items:
            parent, lag, weight = _lagged(item) or (item, 0, None)
            mark = items[item] if isinstance(items, dict) else "-->"
            if mark and weight != 0:  # tigramite leaves out a link whose coefficient is 0
                edges.add(name(parent, lag), name(child, 0), mark_kind(mark, location), weight)
    # In causalai, the ends of an undirected edge are each other's parents.
    graph = read_as(edges.finish(nodes.names), mutual="undirected" if is_causalai else None)
    return replace(graph, nodes=nodes)
