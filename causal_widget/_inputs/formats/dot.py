"""Graphviz DOT, parsed by Graphviz itself."""

import html
import os
import re
import tempfile
from itertools import chain, pairwise
from typing import Any
from urllib.parse import unquote

from ..._base.errors import graph_error, line
from ..._base.messages import Message, listing, quote
from ..._base.progress import progress
from ..._graph.shares import SHARES_ATTRIBUTE
from ..._graph.writers import DOT_EXACT_NAME
from ..attributes import drawn_kind
from ..edge_labels import has_decimals, weight_in_label
from ..edge_lags import names_a_lag
from ..limits import check_limit, check_statements
from ..node_roles import ATTRIBUTES
from ..raw import DEFAULTS, EdgeCollector, ParseOptions, RawEdges
from ..text import line_at
from ..typos import strays
from . import arrows

_STRING_OR_COMMENT = re.compile(
    r'"(?:[^"\\]|\\.)*+(?:"|\Z)|/\*.*?(?:\*/|\Z)|//[^\n]*|^#[^\n]*', re.S | re.M
)
_HTML_LABEL = re.compile(
    rf"{_STRING_OR_COMMENT.pattern}|=\s*+<((?:[^<>]|<[^<>]*+>)*+)>", re.S | re.M
)
_ATTRIBUTES = re.compile(r"\[[^\[\]]*\]")
# What dagitty allows in a digraph, and Graphviz refuses or takes for the start of an HTML label.
_DAGITTY = re.compile(r"(?<!=)(?<!= )<-|@-|-@|\so-[->o]|<-o\s|(?<![\w'])'[^'\n]++'")
_DAGITTY_ROLE = re.compile(r"[\[,]\s*+(?:exposure|outcome|latent|adjusted|selected)\s*+[,\]]")
_GENERATED_ID = re.compile(r"(n|node_?)?\d+", re.I)
# Graphviz hides an id that starts with %, so a private-use character stands in front of it.
_SHIELD = "\ue000"


def recognises(start: str) -> bool:
    return bool(re.match(r"\s*(strict\s+)?(di)?graph\b[^\[{,;]*\{", _outline(start), re.I))


def text_of(source: Any) -> str | None:
    """The DOT in what lingam's make_dot and causal-learn's to_pydot return."""
    package = type(source).__module__.partition(".")[0]
    if package == "graphviz":
        return str(source.source)
    return str(source.to_string()) if package in ("pydot", "pygraphviz") else None


def _outline(text: str) -> str:
    """The text with each string reduced to one letter, and without comments."""
    return _STRING_OR_COMMENT.sub(
        lambda m: (" s " if m[0][0] == '"' else " ") + "\n" * m[0].count("\n"), text
    )


def _as_plain_label(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    parts = re.split(r"(?i)<(?:br|/td)\b[^<>]*>", found[1])
    rows = (html.unescape(" ".join(re.sub("<[^<>]*>", "", part).split())) for part in parts)
    plain = "\\n".join(row.replace("\\", "\\\\").replace('"', '\\"') for row in rows if row)
    return f'="{plain}"' + "\n" * found[0].count("\n")


def _is_dagitty(outline: str, statements: str) -> bool:
    has_lines = re.match(r"\s*(strict\s+)?digraph", statements, re.I) and " -- " in statements
    return bool(has_lines or _DAGITTY.search(statements) or _DAGITTY_ROLE.search(outline))


def read(text: str, options: ParseOptions = DEFAULTS) -> RawEdges:
    check_statements(text)
    if "<" in text:
        text = _HTML_LABEL.sub(_as_plain_label, text)
    outline = _outline(text)
    bare = _ATTRIBUTES.sub(lambda found: ";" + "\n" * found[0].count("\n"), outline)
    if _is_dagitty(outline, bare):
        return arrows.read(text)
    statements = _check_size(bare)
    _check_end(bare)
    del outline, bare
    if "charset" in text:  # the text is decoded already, and must not be decoded again
        charset = rf'((?<!\w)"?charset)(?="?\s*=)|{_STRING_OR_COMMENT.pattern}'
        text = re.sub(charset, lambda m: m[0] + ("_" if m[1] else ""), text, flags=re.S | re.M)
    if '"%' in text:
        text = _STRING_OR_COMMENT.sub(lambda m: re.sub('^"%', f'"{_SHIELD}%', m[0]), text)
    graph = _parse(text)
    # Looking up an attribute that no node or edge has is slow, so only declared ones are asked for.
    node_keys = {"label", "name", DOT_EXACT_NAME, *ATTRIBUTES}.intersection(graph.node_attr.keys())
    weighing = ("label", "weight") if options.weight is None else (options.weight or "",)
    keys = {"dir", "arrowhead", "arrowtail", "style", *weighing}
    declared = graph.edge_attr.keys()
    keys = {key for key in declared if key in keys or names_a_lag(key)}
    try:
        nodes = {str(node): _attributes(node, node_keys) for node in graph.nodes_iter()}
    except TypeError:  # how pygraphviz meets an empty id
        raise graph_error("error.damaged", format="DOT", reason="a node has no name") from None
    names, notes = _names(nodes)
    edges, directed, hidden = EdgeCollector(options.weight), graph.is_directed(), 0
    for node, values in nodes.items():
        edges.roles.describe(names[node], values)
    unread: list[str] = []
    for edge in progress(graph.edges_iter(), "reading"):
        values = _attributes(edge, keys)
        if "invis" in values.get("style", ""):
            hidden += 1
            continue
        written = (weight_in_label(values[key]) for key in weighing if key in values)
        weight = next((number for number in written if number is not None), None)
        if weight is None and has_decimals(values.get("label", "")):
            unread.append(values["label"])
        edges.lags.describe(len(edges), values)
        edges.add(names[str(edge[0])], names[str(edge[1])], drawn_kind(values, directed), weight)
    if options.weight is None and graph.graph_attr.get(SHARES_ATTRIBUTE) == "true":
        notes.append(Message("note.shares"))
    if hidden:
        notes.append(Message("note.invisible", count=hidden))
    if unread:
        notes.append(Message("warning.unread_labels", labels=listing(unread, 3)))
    # Without node statements the file is an edge list: its order of nodes is an accident.
    isolated = len(edges.linked) < len(names)
    if isolated and not hidden:
        notes += strays(text, (node for node in names if names[node] == node), edges.linked)
    return edges.finish(names.values(), complete=isolated or statements >= len(names), notes=notes)


def _check_end(outline: str) -> None:
    """Graphviz passes over what follows the graph's closing brace, edges too."""
    depth = 0
    for brace in re.finditer("[{}]", outline):
        depth += 1 if brace[0] == "{" else -1
        if not depth and (lost := re.compile("->|--").search(outline, brace.end())):
            raise graph_error("error.after_end", line_at(outline, lost.start()))
        if not depth:
            return


def _check_size(outline: str) -> int:
    """Bound the nesting and the edges that groups expand to. Count the node statements."""
    # Graphviz complains about each piece of 1.2.3, and takes quadratic time over it.
    if run_on := re.search(r"(?:\.\d++){20}", outline):
        raise graph_error("error.syntax", format="DOT", found=quote(run_on[0]))
    # For each open brace: the names inside it, the size of the last operand, and an arrow's state.
    stack = [[0, 0, 0]]
    edges = statements = graphs = 0
    tokens = (m[0] for m in re.finditer(r"->|--|[{};=,]|(?:[^\s{};=,-]|-(?![->]))+", outline))
    for (before, token), (_, after) in pairwise(pairwise(chain([""], tokens, [""]))):
        size = 0
        if token == "{":
            graphs += len(stack) == 1
            stack.append([0, 0, 0])
            check_limit("nesting", len(stack))
        elif token == "}" and len(stack) > 1:
            size = stack.pop()[0]
        elif token in ("->", "--"):
            stack[-1][2] = stack[-1][1]
        elif token not in ";=," and "=" not in (before, after) and len(stack) > 1:
            size = int(token.lower() not in ("node", "edge", "graph", "subgraph"))
            statements += size and not {before, after} & {"->", "--"}
        if size:
            level = stack[-1]
            edges += size * level[2]
            level[0] += size
            level[1] = size + (level[1] if before == "," else 0)
            level[2] *= after in (",", "{")
    check_limit("statements", edges)
    if graphs > 1:
        raise graph_error("error.several_graphs")
    return statements


def _parse(text: str) -> Any:
    import pygraphviz

    graph = pygraphviz.AGraph()
    # Graphviz writes what is wrong to the process's standard error, and nowhere else.
    with tempfile.TemporaryFile() as log:
        saved = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            graph.from_string(text.encode("utf-8"))
            failed = False
        except pygraphviz.DotError:
            failed = True
        finally:
            os.dup2(saved, 2)
            os.close(saved)
        log.seek(0)
        complaint = log.read(2**20).decode("utf-8", "replace")
    if failed or "syntax" in complaint:
        reason = re.sub(
            r"^\w+: | in line \d+", "", "".join(re.findall("(?:Error|Warning): .*", complaint)[:1])
        )
        number = re.search(r"line (\d+)", complaint)
        location = line(int(number[1])) if number else None
        raise graph_error("error.damaged", location, format="DOT", reason=reason or "no graph")
    return graph


def _attributes(item: Any, keys: set[str]) -> dict[str, str]:
    return {key: value for key in keys if (value := item.attr[key]) and value != r"\N"}


def _names(nodes: dict[str, dict[str, str]]) -> tuple[dict[str, str], list[str]]:
    """Each id's name: its label where ids are mere numbers, and otherwise the id."""
    labels = {
        node: " ".join(re.sub(r"\\[nlr]", " ", values["label"]).split()).replace(_SHIELD, "")
        for node, values in nodes.items()
        if "label" in values and DOT_EXACT_NAME not in values
    }
    numbered = all(map(_GENERATED_ID.fullmatch, nodes))
    names = {}
    for node, values in nodes.items():
        if DOT_EXACT_NAME in values:
            names[node] = unquote(values[DOT_EXACT_NAME].removeprefix(_SHIELD))
        else:
            stated = labels.get(node) or values.get("name")  # igraph writes the latter
            names[node] = ((numbered and stated) or node).removeprefix(_SHIELD)
    unused = [(node, label) for node, label in labels.items() if label != names[node]]
    notes: list[str] = [
        Message("note.dot_labels", name=quote(node), label=quote(label))
        for node, label in unused[:1]
    ]
    return names, notes
