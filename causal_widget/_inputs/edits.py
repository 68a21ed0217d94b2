"""The edges that a user lists by hand: as pairs, or as typed arrows."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from .._base.errors import graph_error
from .._base.messages import quote
from .._graph import marks
from .._graph.editing import NamedEdge
from .._graph.nodes import node_name
from .files import read_content
from .formats import typed
from .raw import RawEdges


def edges_in(given: Any) -> tuple[list[NamedEdge], list[str]]:
    """Return the edges, and the nodes that are named without one."""
    is_listed = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    items = list(given) if is_listed else [] if given is None else [given]
    if len(items) == 2 and isinstance(given, tuple | list) and all(map(_is_name, items)):
        items = [items]
    edges: list[NamedEdge] = []
    nodes: list[str] = []
    for item in items:
        if isinstance(item, str) and _is_name(item):
            nodes += [node_name(item)] if item.strip() else []
        elif isinstance(item, str):
            typed_edges, lone = _typed(item)
            edges += typed_edges
            nodes += lone
        elif len(ends := names_in(item) or []) == 2 and not isinstance(item, set | frozenset):
            edges.append(NamedEdge(*ends))
        else:
            raise graph_error("knowledge.not_an_arc", found=quote(item))
    return edges, nodes


def names_in(given: Any) -> list[str] | None:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping):
        return None
    listed = sorted(given, key=str) if isinstance(given, set | frozenset) else list(given)
    is_flat = all(isinstance(name, str) or not isinstance(name, Iterable) for name in listed)
    return names if is_flat and all(names := list(map(node_name, listed))) else None


def _is_name(item: object) -> bool:
    if isinstance(item, str):
        return not re.search(typed.ARROW, unicodedata.normalize("NFKC", item))
    return not isinstance(item, Iterable)


def _typed(text: str) -> tuple[list[NamedEdge], list[str]]:
    raw = read_content(text + "\n")
    if not isinstance(raw, RawEdges):
        raise graph_error("knowledge.not_an_arc", found=quote(text))
    names, edges = raw.nodes.names, []
    for a, b, kind in zip(raw.source, raw.target, raw.kinds, strict=True):
        if marks.WRITTEN_BACKWARDS[kind]:
            a, b, kind = b, a, marks.MIRROR[kind]
        edges.append(NamedEdge(names[a], names[b], marks.TEXT[kind]))
    joined = {name for edge in edges for name in edge[:2]}
    return edges, [name for name in names if name not in joined]
