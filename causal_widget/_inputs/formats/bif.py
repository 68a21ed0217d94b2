"""The Bayesian Interchange Format. Only the structure is read."""

import re

from ..._base.errors import refusal
from ..._base.messages import quote
from ..raw import EdgeCollector, RawEdges

# A comment starts after a space, since state names may hold slashes.
_COMMENT = re.compile(r"(?<![^\s;{}])(?:/\*.*?(?:\*/|\Z)|//[^\n]*)", re.S)
_HEADING = re.compile(r'(variable)\s+("[^"]*"|\S+)|(probability)\s*\((.*)\)|network\b.*', re.S)


def recognises(start: str) -> bool:
    return bool(re.match(r"\s*(network|variable)\s[^{},;]*\{", _COMMENT.sub("", start)))


def read(text: str) -> RawEdges:
    text = _COMMENT.sub("", text)
    names, children, edges = [], [], EdgeCollector()
    depth = start = 0
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{" and depth == 0:
            heading = _HEADING.fullmatch(written := text[start : brace.start()].strip())
            family = re.findall(r'"([^"]+)"|([^\s,|"]+)', heading[4] or "") if heading else []
            if heading is None or (heading[3] and not family):
                raise refusal("error.syntax", format="BIF", found=quote(written))
            if heading[1]:
                names.append(heading[2].strip('"'))
            elif family:
                child, *parents = ("".join(name) for name in family)
                children.append(child)
                for parent in parents:
                    edges.add(parent, child)
        depth += 1 if brace[0] == "{" else -1
        start = brace.end()
    if depth or text[start:].strip() or not names:
        raise refusal("error.ends_early")
    if undeclared := {*children, *edges.sources}.difference(names):
        raise refusal("error.undeclared", name=quote(min(undeclared)))
    if silent := set(names).difference(children):
        raise refusal("error.no_probability", name=quote(min(silent)))
    return edges.finish(names)
