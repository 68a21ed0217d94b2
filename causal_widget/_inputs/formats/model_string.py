"""bnlearn's model strings: [A][B|A][C|A:B]."""

import re

from ..._base.errors import graph_error
from ..._base.messages import Message, listing, quote
from ..raw import EdgeCollector, RawEdges
from ..text import line_at

# R prints a string as [1] "…".
_PRINTED = re.compile(r'\s*(?:\[1\]\s+(?=")|model:\s*)?["\']?')
_APART = re.compile(r"(?<!\S)\[([^\[\]|]++)\](?!\S)")
_NODE = re.compile(r"\s*\[([^\[\]|]+)(?:\|([^\[\]|]+))?\]")


def recognises(start: str) -> bool:
    first = _NODE.match(start, _start(start))
    rest = start[first.end() :].lstrip() if first else ""
    return first is not None and "," not in first[1] and rest[:1] in ("", "[", '"', "'")


def _start(text: str) -> int:
    printed = _PRINTED.match(text)
    return printed.end() if printed else 0


def read(text: str) -> RawEdges:
    names, edges, position = [], EdgeCollector(), _start(text)
    while node := _NODE.match(text, position):
        names.append(node[1].strip())
        for parent in node[2].split(":") if node[2] else ():
            edges.add(parent.strip(), names[-1])
        position = node.end()
    if rest := text[position:].strip("\"' \t\n"):
        location = line_at(text, text.index(rest, position))
        raise graph_error("error.syntax", location, format="bnlearn", found=quote(rest))
    # bnlearn writes no space between nodes, so one that stands apart may be a remark, or R's [1].
    apart = _APART.findall(text, _start(text)) if "][" in text else []
    doubtful = [name for name in apart if name not in edges.linked]
    notes = [Message("warning.apart", names=listing(doubtful))] if doubtful else []
    return edges.finish(names, notes=notes)
