"""A comparison that was saved as .json or .csv, as the two graphs that it holds."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from .._base.errors import GraphError, errors_at, line, refusal
from .._base.messages import Message
from .._graph.model import Graph
from .conventions import interpret
from .files import content_of, file_name, is_content, is_path, text_of
from .formats import json_graphs
from .raw import EdgeCollector, mark_kind
from .tables import delimited
from .tables.cells import to_number

_SIDES = ("reference", "estimate")
_START = re.compile(
    rf'(?:\ufeff|ï»¿)?\s*+(?:\{{\s*+"format"\s*+:\s*+"{re.escape(json_graphs.COMPARISON)}"'
    r'|"?source\W{1,4}target\W{1,4}reference\W{1,4}estimate\W{1,4}status\b)'
)


def split_comparison(source: Any, name: str | None = None) -> dict[str, Graph]:
    """The reference and then the estimate, by name. Any other source gives nothing."""
    if not is_content(source) or not _START.match(_start(source)):
        return {}
    with errors_at(name or file_name(source)):
        text, notes = text_of(content_of(source))
        if not json_graphs.recognises(text):
            grid, _ = delimited.split(text)
            header, body = grid.row(0), grid[1:][grid.lengths[1:] > 0]
            rows = [dict(zip(header, row, strict=False)) for row in body]
            places = [line(number) for number in body.lines.tolist()]
            return {side: _graph(side, rows, places, None, notes, {}) for side in _SIDES}
        saved = json_graphs.load(text)
        try:
            if saved["format_version"] != 1:
                raise refusal("error.newer_comparison")
            names = [str(saved[side]) for side in _SIDES]
            places = [Message("place.item", number=i) for i in range(len(saved["edges"]))]
            if saved["level"] != "exact":
                notes.append(Message("warning.saved_level", level=str(saved["level"])))
            graphs = [
                _graph(side, saved["edges"], places, saved["nodes"], notes, saved.get("roles", {}))
                for side in _SIDES
            ]
        except (AttributeError, KeyError, TypeError):
            raise refusal("error.json") from None
        return dict(zip(names if names[0] != names[1] else _SIDES, graphs, strict=True))


def _start(source: Any) -> str:
    """The first characters, without using up an open file."""
    try:
        if is_path(source):
            if not os.path.isfile(path := os.path.expanduser(source)):
                return ""
            with open(path, "rb") as file:
                start = file.read(200)
        elif hasattr(source, "read"):
            position = source.tell()
            try:
                start = source.read(200)
            finally:
                source.seek(position)
        else:
            start = source[:200]
    except (OSError, ValueError, AttributeError, GraphError):  # reading it will say what is wrong
        return ""
    return start if isinstance(start, str) else bytes(start).decode("latin-1")


def _graph(
    side: str,
    rows: Iterable[Mapping[str, Any]],
    places: Iterable[str],
    nodes: list[str] | None,
    notes: list[str],
    roles: Mapping[str, Any],
) -> Graph:
    edges, mentioned = EdgeCollector(), dict[str, None]()
    for node, attributes in roles.get(side, {}).items():
        edges.roles.describe(node, attributes)
    for row, place in zip(rows, places, strict=True):
        a, b, written = row.get("source"), row.get("target"), row.get(side, "").split()
        if not (isinstance(a, str) and isinstance(b, str) and a and b):
            raise refusal("error.missing_node", place)
        mentioned |= {a: None, b: None}
        # A pair has one weight, which cannot be shared out among several edges.
        weight = to_number(row.get(f"{side}_weight")) if len(written) == 1 else None
        for mark in written:
            edges.add(a, b, mark_kind(mark, place), weight)
    raw = edges.finish(mentioned if nodes is None else nodes, complete=bool(nodes), notes=notes)
    return interpret(raw).graph
