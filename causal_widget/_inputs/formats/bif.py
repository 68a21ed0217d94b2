"""The Bayesian Interchange Format. Only the structure is read."""

import re
from collections.abc import Iterator

from ..._base.errors import graph_error
from ..._base.messages import quote
from ..raw import EdgeCollector, RawEdges
from ..text import line_at

# A comment starts after a space, since state names may hold slashes.
_COMMENT = re.compile(r"(?<![^\s;{}])(?:/\*.*?(?:\*/|\Z)|//[^\n]*)", re.S)
_HEADING = re.compile(r'(variable)\s+("[^"]*"|\S+)|(probability)\s*\((.*)\)|network\b.*', re.S)


def recognises(start: str) -> bool:
    return bool(re.match(r"\s*(network|variable)\s[^{},;]*\{", _COMMENT.sub("", start)))


def headings(text: str) -> Iterator[tuple[int, str]]:
    """What stands before each outermost pair of braces, and where it starts."""
    depth = start = 0
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{" and depth == 0:
            written = text[start : brace.start()].lstrip()
            yield brace.start() - len(written), written.rstrip()
        depth += 1 if brace[0] == "{" else -1
        start = brace.end()
    if depth or text[start:].strip() or not start:
        raise graph_error("error.ends_early")


def read(text: str) -> RawEdges:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    names, children, edges = [], set(), EdgeCollector()
    for position, written in headings(text):
        heading = _HEADING.fullmatch(written)
        family = re.findall(r'"([^"]+)"|([^\s,|"]+)', heading[4] or "") if heading else []
        if heading is None or (heading[3] and not family):
            location = line_at(text, position)
            raise graph_error("error.syntax", location, format="BIF", found=quote(written))
        if heading[1]:
            names.append(heading[2].strip('"'))
        elif family:
            child, *parents = ("".join(name) for name in family)
            children.add(child)
            for parent in parents:
                edges.add(parent, child)
    if not names:
        raise graph_error("error.ends_early")
    if undeclared := children.difference(names):
        raise graph_error("error.undeclared", name=quote(min(undeclared)))
    edges.check_declared(names)
    if silent := set(names) - children:
        raise graph_error("error.no_probability", name=quote(min(silent)))
    return edges.finish(names)
