"""GML. It is streamed here, since networkx takes about 800 bytes for each edge."""

import html
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._base.errors import refusal
from ..._base.messages import quote
from ..._graph import marks
from ..._graph.nodes import node_name
from ..decoding import line_at
from ..limits import check_limit
from ..options import ParseOptions
from ..raw import EdgeCollector, RawEdges, edge_place
from .graphml import endpoint_kind

_STRING_OR_COMMENT = re.compile(r'"[^"]*(?:"|\Z)|#[^\n]*')
# A key with its value, the end of a list, or anything else.
_TOKEN = re.compile(
    r'#[^\n]*+|([A-Za-z]\w*+)\s*+(?:(\[)|"([^"]*+)"|([-+]?\d{1,18}+)(?![\w.])'
    r"|([-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|INF|NAN))(?![\w.])|([A-Za-z]\w*+))|(\])|\S"
)
_NAMING = ("id", "label", "source", "target")


def recognises(start: str) -> bool:
    outline = _STRING_OR_COMMENT.sub(" s ", re.sub(r"(?m)^#.*", "", start))
    return bool(re.match(r"\s*(\w+\s+\S+\s+){0,5}graph\s*\[", outline))


def read(text: str, options: ParseOptions) -> RawEdges:
    ids, labels, graphs, edges = [], [], [], EdgeCollector(options.weight)
    is_plain = bytearray()
    for key, fields, position in _lists(text):
        try:
            if key == "graph":
                graphs.append(fields)
            elif key == "node":
                ids.append(fields["id"])
                labels.append(fields.get("label", fields.get("name", fields["id"])))
                edges.roles.describe(node_name(ids[-1]), fields)
                check_limit("nodes", len(ids))
            else:
                a, b = node_name(fields["source"]), node_name(fields["target"])
                kind = endpoint_kind(fields, a, b)
                is_plain.append(kind is None)
                edges.add(a, b, kind, edges.weight_in(fields))
        except KeyError as error:
            place, reason = line_at(text, position), f"{key} [ {error.args[0]} … ]"
            raise refusal("error.damaged", place, format="GML", reason=reason) from None
    if len(graphs) != 1:
        raise refusal("error.several_graphs" if graphs else "error.empty")
    if not graphs[0].get("directed"):
        kinds = np.frombuffer(edges.kinds, np.int8)
        kinds[np.frombuffer(is_plain, bool)], edges.marked = marks.UNDIRECTED, True
        for i in np.flatnonzero(marks.MIRROR[kinds] != kinds)[:1]:
            a, b = (list(edges.linked)[end] for end in edges.ends[2 * i : 2 * i + 2])
            raise refusal("error.gml_undirected", edge_place(a, b))
    return edges.finish(ids, labels=labels)


def _lists(text: str) -> Iterator[tuple[str, dict[str, Any], int]]:
    """Each graph, node and edge once it is closed, with its plain values and where it ends."""
    path: list[tuple[str, dict[str, Any]]] = []
    fields: dict[str, Any] = {}
    for token in _TOKEN.finditer(text):
        key, opening, string, whole, real, word, closing = token.groups()
        if opening:
            path.append((key, fields))
            check_limit("nesting", len(path))
            fields = {}
        elif closing and path:
            key, outer = path.pop()
            is_part = len(path) == 1 and path[0][0] == "graph" and key in ("node", "edge")
            if is_part or (key == "graph" and not path):
                yield key, fields, token.start()
            elif key == "graphics":
                outer |= {axis: fields[axis] for axis in "xy" if axis in fields}
            fields = outer
        elif key and (key not in fields if key in _NAMING else not word):
            fields[key] = int(whole) if whole else float(real) if real else word or _plain(string)
        elif token[0][0] != "#":
            place = line_at(text, token.start())
            raise refusal("error.syntax", place, format="GML", found=quote(token[0]))
    if path:
        raise refusal("error.ends_early")


def _plain(string: str) -> str:
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), string)
