"""Tetrad's text format, which causal-learn prints too."""

import json
import math
import re
from collections.abc import Sequence

from ..._base.errors import graph_error, line
from ..._base.messages import Message, listing, quote
from ..._graph.marks import KIND, MIRROR, kind_of
from ..limits import OTHER_LINES, check_limit, count_lines
from ..raw import EdgeCollector, RawEdges
from ..text import lines_of

_NODES = re.compile(r"^[^\S\n]*Graph Nodes:", re.M | re.I)
_EDGES = re.compile(r"^[^\S\n]*Graph Edges:", re.M | re.I)
# Graph.save writes a name that Tetrad's syntax cannot hold as a JSON string.
_QUOTED = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
# A bootstrap lists a pair this way when most samples have no edge on it.
_NO_EDGE = "..."
_MARK = "|".join(map(re.escape, [*KIND, _NO_EDGE]))
_EDGE = re.compile(rf"(?:\d+\.\s+)?({_QUOTED}|\S.*?)\s({_MARK})\s+(\S.*)")
_AFTER_TARGET = re.compile(
    r"(?:\s+(?:dd|nl|pd|pl)\b)*\s*(?:\[.*|(?:nil|no edge|[tac]{2}):[\d.].*)?"
)
# A bootstrap's share of one kind of edge: [a --> b dd]:0.9, or in older releases ta:0.9.
_SHARE = re.compile(
    rf"(?:\[([^\[\]]*?)\s?({_MARK})[^\[\]]*\]|\b([tac]{{2}})):(\d[\d.]*+(?:E-\d+)?)"
)


def recognises(start: str) -> bool:
    return bool(_NODES.search(start))


def read(text: str) -> RawEdges:
    check_limit("edges", count_lines(text) - OTHER_LINES)
    nodes_at, edges_at = _NODES.search(text), _EDGES.search(text)
    if not nodes_at or not edges_at or edges_at.start() < nodes_at.end():
        raise graph_error("error.tetrad_sections")
    if _NODES.search(text, nodes_at.end()):
        raise graph_error("error.several_graphs")
    section = text[nodes_at.end() : edges_at.start()].strip()
    names, latent = _node_names(section)
    # A selection node is declared as [S], and written S in the edges.
    selected = {
        name: name[1:-1]
        for name in names
        if name[:1] + name[-1:] == "[]" and text.find(name, edges_at.end()) < 0
        if json.dumps(name, ensure_ascii=False) not in section
    }
    names = [selected.get(name, name) for name in names]
    known = {name: name for name in names} | {f"({name})": name for name in latent}
    longest = max(map(len, known), default=0)
    edges = EdgeCollector()
    in_edges = True
    first_line = text.count("\n", 0, edges_at.end()) + 1
    for number, content in enumerate(lines_of(text, edges_at.end()), first_line):
        content = content.strip()
        match = _EDGE.fullmatch(content)
        if not content or not (in_edges or (match and (content[0].isdigit() or match[1] in known))):
            continue
        if match is None:
            if content[0].isdigit() or ":" not in content:
                raise graph_error(
                    "error.syntax", line(number), format="Tetrad", found=quote(content)
                )
            in_edges = False  # the heading of attributes or triples
            continue
        source, target = _unquote(match[1].strip()), _target(match[3], known, longest)
        for name in (source, target):
            if name not in known:
                raise graph_error("error.undeclared", line(number), name=quote(name))
        if match[2] != _NO_EDGE:
            kind, rest = KIND[match[2]], match[3][len(target) :]
            edges.add(
                known[source], known[target], kind, _share(rest, target, kind) if rest else None
            )
    for role, having in (("latent", latent), ("selected", selected.values())):
        for name in having:
            edges.roles.mark(name, role)
    notes = share_notes(edges)
    # Tetrad writes the nodes on one line, so another line that no edge mentions may be a remark.
    rows = [_node_names(row)[0] for row in section.split("\n") if row.strip()]
    if len(rows) > 1 and edges.linked and max(map(len, rows)) > 1:
        used = {name for row in rows if not edges.linked.keys().isdisjoint(row) for name in row}
        used |= {*edges.linked, *selected.values()}
        if doubtful := [name for name in names if name not in used]:
            notes.append(Message("warning.strays", names=listing(doubtful)))
    return edges.finish(names, notes=notes)


def _share(rest: str, target: str, kind: int) -> float | None:
    """Return the share of samples that have the edge as it is listed, whatever its properties."""
    shares, names_nodes = [], False
    for first, mark, letters, share in _SHARE.findall(rest):
        found = kind_of_letters(letters) if letters else KIND.get(mark)
        if found is not None:
            shares.append((int(MIRROR[found]) if first == target else found, float(share)))
            names_nodes |= bool(first)
    return listed_share(kind, shares, names_nodes=names_nodes)


def listed_share(
    kind: int, shares: Sequence[tuple[int | None, float]], *, names_nodes: bool = False
) -> float | None:
    """The share of the listed edge, out of the shares of each kind of edge on its pair.

    Tetrad lists the most frequent kind, and turns it to point right without turning the shares.
    So they are mirrored if the opposite kind leads. Shares that name their nodes are trusted
    unless the listed edge would have none.
    """
    own, opposite = (
        [share for found, share in shares if found == wanted] for wanted in (kind, MIRROR[kind])
    )
    opposite_leads = sum(opposite) > sum(own) and max(opposite, default=0) > max(own, default=0)
    if opposite_leads and not (names_nodes and any(own)):
        return sum(opposite)
    return sum(own) if own else None


def kind_of_letters(letters: str) -> int | None:
    """Read letters such as "ta", a tail and an arrow. They are in the order of our endpoints."""
    return kind_of(*map("tac".index, letters)) if re.fullmatch("[tac]{2}", letters) else None


def share_notes(edges: EdgeCollector) -> list[str]:
    return (
        [Message("note.shares")] if any(not math.isnan(weight) for weight in edges.weights) else []
    )


def _unquote(token: str) -> str:
    if re.fullmatch(_QUOTED, token):
        try:
            return str(json.loads(token))
        except ValueError:
            return token[1:-1]
    return token


def _node_names(section: str) -> tuple[list[str], list[str]]:
    """All the names, and those in parentheses, which are latent."""
    bare = re.sub(_QUOTED, "", section) if '"' in section else section
    separator = ";" if ";" in bare else "," if "," in bare else r"\s"
    tokens = re.findall(rf"\({_QUOTED}\)|{_QUOTED}|[^{separator}\s][^{separator}\n]*", section)
    names, latent = [], []
    for token in map(str.strip, tokens):
        if token.startswith("(") and token.endswith(")"):
            latent.append(_unquote(token[1:-1]))
            names.append(latent[-1])
        else:
            names.append(_unquote(token))
    return names, latent


def _target(rest: str, known: dict[str, str], longest: int) -> str:
    """The name that starts the rest of an edge's line, before properties and probabilities."""
    if rest in known and rest[0] != '"':
        return rest
    if (quoted := re.match(_QUOTED, rest)) and _AFTER_TARGET.fullmatch(rest, quoted.end()):
        return _unquote(quoted[0])
    ends = [gap.start() for gap in re.finditer(r"[\s\[]", rest[: longest + 1])]
    for end in reversed(ends[:100]):
        if rest[:end] in known and _AFTER_TARGET.fullmatch(rest, end):
            return rest[:end]
    return rest
