"""Hugin's NET language. Only the structure is read."""

import re

from ..._base.errors import graph_error
from ..._base.messages import quote
from ..raw import EdgeCollector, RawEdges
from ..text import line_at
from .bif import headings

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|%[^\n]*')
_HEADING = re.compile(
    r"net|(?:(?:discrete|continuous)\s+)?(?P<kind>node|decision|utility|function)\s+(?P<name>\S+)"
    r"|potential\s*\(\s*(?P<child>[^\s|()]+)\s*(?:\|(?P<parents>[^|()]*))?\)"
)


def _outline(text: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def recognises(start: str) -> bool:
    return bool(re.match(r"\s*(net|((discrete|continuous)\s+)?node\s+\S+)\s*\{", _outline(start)))


def read(text: str) -> RawEdges:
    text = _outline(text)
    names, chance, children, edges = [], set(), set(), EdgeCollector()
    for position, written in headings(text):
        heading = _HEADING.fullmatch(written)
        if heading is None:
            location = line_at(text, position)
            raise graph_error("error.syntax", location, format="Hugin NET", found=quote(written))
        if heading["name"]:
            names.append(heading["name"])
            chance |= {heading["name"]} if heading["kind"] == "node" else set()
        elif heading["child"]:
            children.add(heading["child"])
            for parent in (heading["parents"] or "").replace(",", " ").split():
                edges.add(parent, heading["child"])
    if silent := chance - children:
        raise graph_error("error.no_probability", name=quote(min(silent)))
    return edges.finish(names)
