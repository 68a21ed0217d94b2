"""Mermaid flowcharts."""

import html
import re

from ..._base.errors import graph_error
from ..._base.messages import Message, quote
from ..._base.progress import progress
from ..._graph import marks
from ..edge_labels import weight_in_label
from ..limits import check_limit, check_statements
from ..raw import EdgeCollector, RawEdges
from ..text import line_at
from ..typos import strays

_HEADER = re.compile(
    r"(?:\s*+---\n(?:(?!---).*+\n)*+---)?(?:\s|%%.*+)*+"
    r"(?:(?:graph|flowchart)[ \t]++(?:T[BD]|BT|RL|LR)\b|(?:graph|flowchart)(?=[ \t]*+[;\n]))"
    r"(?!\s*+[{\[])"
)
_SKIPPED = re.compile(
    r"[\s;]++|%%.*+|end(?=[ \t]*+(?:[;\n]|\Z))|acc(?:Title|Descr):.*+"
    r"|(?:style|classDef|class|linkStyle|click|direction)[ \t]++\w[^\n;]*+"
    r"|subgraph[ \t]++(?P<group>[^\n;\[]++)(?:\[.*\])?"
)
_SHAPES = ["((( )))", "(( ))", "([ ])", "[[ ]]", "[( )]", "{{ }}", "[/ /]", "[\\ \\]", "[/ \\]"]
_SHAPES += ["[\\ /]", "[ ]", "( )", "{ }", "> ]"]
_SHAPE = "|".join(
    rf'{re.escape(a)}("[^"]*+"|[^\n"{re.escape(b)}]++){re.escape(b)}'
    for a, b in map(str.split, _SHAPES)
)
_SETTINGS = r'@\{(?:label:\s*+("[^"]*+"|[^,}]++)|"[^"]*+"|[^}"])*+\}'
_NODE = re.compile(rf"[ \t]*+(\w++(?:[-.]\w++)*+)(?:{_SHAPE}|{_SETTINGS})?(?::::[\w-]++)?[ \t]*+")
_LINK = re.compile(
    r"(?:\w++@)?(?P<start>[<ox])?(?:(?:--|==|-\.)(?![-=.>ox])(?P<inside>[^\n>]{1,200}?))?"
    r"(?:(?:-{2,}+|={2,}+|-?\.++-)(?P<end>[>ox])|-{3,}+|={3,}+|-?\.++-|(?P<hidden>~{3,}+))"
    r"[ \t]*+(?:\|(?P<label>[^|\n]*+)\|)?\s*+"
)
_ENDS = {None: marks.TAIL, "<": marks.ARROW, ">": marks.ARROW, "o": marks.CIRCLE}


def recognises(start: str) -> bool:
    return bool(_HEADER.match(start))


def read(text: str) -> RawEdges:
    check_statements(text)
    for name in set(
        re.findall(r"(\w++)@(?!\{)(?=[-=<ox.~])", text)[:1000]
    ):  # an edge's id is no node
        text = re.sub(rf"(?m)(?:^|(?<=;))[ \t]*+{name}@\{{[^}}\n]*+\}}", "", text)
    header = _HEADER.match(text)
    labels: dict[str, str] = {}
    groups, edges = set(), EdgeCollector()
    position = header.end() if header else 0
    statements = iter(lambda: position < len(text), False)
    for _ in progress(statements, "reading"):
        if skipped := _SKIPPED.match(text, position):
            position = skipped.end()
            groups.add((skipped["group"] or "").strip())
        else:
            position = _statement(text, position, labels, edges)
    if linked := groups.intersection(edges.linked):
        raise graph_error("error.subgraph", name=quote(min(linked)))
    notes = strays(text, labels, edges.linked)
    names = [label or node for node, label in labels.items()]
    if len(set(names)) < len(names):
        node, label = next((node, label) for node, label in labels.items() if label)
        notes.append(Message("note.dot_labels", name=quote(node), label=quote(label)))
        names = list(labels)
    return edges.finish(labels, labels=names, complete=False, notes=notes)


def _statement(text: str, position: int, labels: dict[str, str], edges: EdgeCollector) -> int:
    """Read nodes joined by links and by &, and return where they end."""
    start, link = position, None
    sources: list[str] = []
    targets: list[str] = []
    while node := _NODE.match(text, position):
        label = _plain(next(filter(None, node.groups()[1:]), ""))
        labels[node[1]] = label or labels.get(node[1], "")
        targets.append(node[1])
        position = node.end()
        if text.startswith("&", position):
            position += 1
            continue
        if link and not link["hidden"]:
            if "x" in (link["start"], link["end"]):
                raise graph_error("error.mermaid_cross", line_at(text, start))
            check_limit("statements", len(edges) + len(sources) * len(targets))
            kind = marks.kind_of(_ENDS[link["start"]], _ENDS[link["end"]])
            written = (link["label"] or link["inside"] or "").strip().strip('"`')
            weight = weight_in_label(html.unescape(written)) if written else None
            for source in sources:
                for target in targets:
                    edges.add(source, target, kind, weight)
        if text[position : position + 1] in ";\n" or text.startswith("%%", position):
            return position
        if not (link := _LINK.match(text, position)):
            break
        sources, targets, position = targets, [], link.end()
    found = quote(text[start : start + 200].partition("\n")[0])
    raise graph_error("error.syntax", line_at(text, start), format="Mermaid", found=found)


def _plain(label: str) -> str:
    return " ".join(html.unescape(re.sub(r"<br ?/?>", " ", label.strip().strip('"`'))).split())
