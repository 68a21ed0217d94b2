"""A comparison that was saved as .json or .csv, as the two graphs that it holds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._base.errors import graph_error
from .._base.messages import Message
from .._graph.levels import EXACT, LEVELS
from .._graph.model import MarkedGraph
from .conventions import interpret
from .raw import EdgeCollector, SeveralGraphs, mark_kind
from .tables.cells import to_number

_SIDES = ("reference", "estimate")


def in_rows(rows: Sequence[Mapping[str, Any]], places: Sequence[str]) -> SeveralGraphs:
    first = rows[0] if rows else {}
    if first.get("only"):
        raise graph_error("error.filtered_comparison")
    notes: list[str] = []
    if first.get("level") in LEVELS.keys() - {EXACT.name}:
        notes.append(Message("warning.saved_level", level=first["level"]))
    return SeveralGraphs(
        Message("error.two_graphs"),
        lambda: {side: _graph(side, rows, places, None, notes, {}) for side in _SIDES},
    )


def in_json(saved: Mapping[str, Any]) -> SeveralGraphs:
    if saved["format_version"] != 1:
        raise graph_error("error.newer_comparison")
    names = [str(saved[side]) for side in _SIDES]
    places = [Message("place.item", number=i) for i in range(len(saved["edges"]))]
    notes: list[str] = []
    if saved["level"] != "exact":
        notes.append(Message("warning.saved_level", level=str(saved["level"])))
    graphs = {
        name: _graph(side, saved["edges"], places, saved["nodes"], notes, saved.get("roles", {}))
        for name, side in zip(names if names[0] != names[1] else _SIDES, _SIDES, strict=True)
    }
    return SeveralGraphs(Message("error.two_graphs"), lambda: graphs)


def _graph(
    side: str,
    rows: Iterable[Mapping[str, Any]],
    places: Iterable[str],
    nodes: list[str] | None,
    notes: list[str],
    roles: Mapping[str, Any],
) -> MarkedGraph:
    edges, mentioned = EdgeCollector(), dict[str, None]()
    for node, attributes in roles.get(side, {}).items():
        edges.roles.describe(node, attributes)
    for row, location in zip(rows, places, strict=True):
        a, b, written = row.get("source"), row.get("target"), row.get(side, "").split()
        if not (isinstance(a, str) and isinstance(b, str) and a and b):
            raise graph_error("error.missing_node", location)
        mentioned |= {a: None, b: None}
        # A pair has one weight, which cannot be shared out among several edges.
        weight = to_number(row.get(f"{side}_weight")) if len(written) == 1 else None
        for mark in written:
            edges.add(a, b, mark_kind(mark, location), weight)
    raw = edges.finish(mentioned if nodes is None else nodes, complete=bool(nodes), notes=notes)
    return interpret(raw).graph
