"""dagitty's old form: "name status @x,y" lines, a blank line, then each node with its children."""

import re
from urllib.parse import unquote

from ..._base.errors import graph_error, line
from ..._base.messages import quote
from ..raw import EdgeCollector, RawEdges
from ..text import lines_of

_NODE = re.compile(r"(\S+)\s+([1EOAUS]+)(\s+@-?[\d.]+,-?[\d.]+)?")


def recognises(start: str) -> bool:
    block = re.split(r"\n[^\S\n]*\n", start[:65536].strip(), maxsplit=1)
    nodes = [_NODE.fullmatch(row.strip()) for row in block[0].split("\n")[:100]]
    if not all(nodes):
        return False
    # Without positions, "a E" could be an edge, so the roles and the blank line must be there.
    statuses = {node[2] for node in nodes if node}
    return any(node and node[3] for node in nodes) or (len(block) == 2 and {"E", "O"} <= statuses)


def read(text: str) -> RawEdges:
    names: list[str] = []
    known: set[str] | None = None
    edges = EdgeCollector()
    for number, row in enumerate(map(str.strip, lines_of(text)), 1):
        if not row:
            known = known or set(names) or None
        elif known is None:
            node = _NODE.fullmatch(row)
            if node is None:
                raise graph_error("error.syntax", line(number), format="dagitty", found=quote(row))
            names.append(unquote(node[1]))
            for letter in node[2]:
                edges.roles.mark(names[-1], letter)
            if node[3]:
                edges.roles.place(names[-1], *node[3].strip()[1:].split(","))
        else:
            words = [unquote(word) for word in row.split() if not word.startswith("@")]
            for word in words:
                if word not in known:
                    raise graph_error("error.undeclared", line(number), name=quote(word))
            for child in words[1:]:
                edges.add(words[0], child)
    edges.marked = True
    return edges.finish(names)
