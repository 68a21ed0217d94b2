"""tigramite: a results dict, or its array of links, where [i, j, τ] runs from i(t−τ) to j(t)."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message, quote
from ..._base.types import Array
from ..._graph import marks
from ..._graph.edges import Edges
from ..._graph.lags import lagged_nodes
from ..._graph.model import MarkedGraph
from ..._graph.nodes import Nodes
from ..limits import check_limit
from .results import shares_of

# tigramite's marks for an arc that has a bidirected edge beside it.
_DOUBLE = {"+->": "-->", "<-+": "<--"}


def recognises(source: Any) -> bool:
    if not isinstance(source, dict):
        return False
    own = source.get("boot_results", source)
    links = own.get("graph", own.get("most_frequent_links")) if isinstance(own, dict) else None
    return isinstance(links, np.ndarray) and links.ndim > 2 and links.dtype.kind in "USO"


def read(source: Any) -> MarkedGraph:
    """The results of one run or of a bootstrap, or the latter's samples or summary alone."""
    source = source.get("boot_results", source)
    if "graph" not in source:
        graph = read_links(source["most_frequent_links"], source["link_frequency"])
        return replace(graph, notes=(*graph.notes, Message("note.shares")))
    if source["graph"].ndim == 4 and source["graph"].shape[1] == source["graph"].shape[2]:
        return shares_of(list(map(read_links, source["graph"])))
    return read_links(source["graph"], source.get("val_matrix"))


def read_links(links: Array, values: Array | None = None) -> MarkedGraph:
    if links.ndim != 3 or links.shape[0] != links.shape[1] or not links.size:
        raise graph_error("error.dimensions", shape=links.shape)
    size, _, lags = links.shape
    check_limit("nodes", size * lags)
    nodes = lagged_nodes(Nodes(size).names, lags) if lags > 1 else Nodes(size)
    links = links.astype(str)
    found: list[tuple[int, int, int, float]] = []
    conflicts = set()
    for i, j, lag in np.argwhere(links != "").tolist():
        source, link = lag * size + i, str(links[i, j, lag])
        weight = np.nan if values is None else float(values[i, j, lag]) or np.nan
        if "x" in link:
            conflicts.add((min(source, j), max(source, j)))
        kind = marks.KIND.get(_DOUBLE.get(link, link.replace("x", "o")))
        if kind is None:
            location = Message("place.index", index=f"[{i}, {j}, {lag}]")
            raise graph_error("error.mark", location, found=quote(link))
        found.append((source, j, kind, weight))
        if link in _DOUBLE:
            found.append((source, j, marks.BIDIRECTED, weight))
    table = np.array(found).reshape(-1, 4)
    sources, targets, kinds = table[:, :3].astype(np.int64).T
    graph = MarkedGraph(nodes, Edges.build(sources, targets, kinds, table[:, 3]))
    notes = (Message("note.conflicts", count=len(conflicts)),) if conflicts else ()
    return replace(graph, notes=notes)
