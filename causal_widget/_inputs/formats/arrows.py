"""Edges written with arrows: "a -> b -> c; c <-> d", and dagitty's syntax, which extends it."""

import re
from array import array
from dataclasses import dataclass, field

from ..._base.errors import GraphError, graph_error
from ..._base.messages import Message, listing, quote
from ..._base.progress import progress
from ..limits import check_limit, check_statements
from ..raw import MARK_SPELLINGS, EdgeCollector, RawEdges
from ..text import line_at
from ..typos import strays
from . import typed
from .typed import ARROW, STRING

_TOKEN = re.compile(
    rf"[^\S\n]*+(?:(?P<arrow>{ARROW})|(?P<string>{STRING})"
    rf'|(?P<attributes>\[(?:{STRING}|[^\]\["])*+\])|(?P<sign>[{{}};,=\n])'
    rf'|(?P<word>(?:(?!{ARROW})[^\s{{}}\[\];,="<>])++)|(?P<other>.))'
)
_TITLE = r"""(?:\s++(?:[\w.]++|"[^"\n]*+"|'[^'\n]*+'))?\s*+\{"""
_WRAPPER = re.compile(rf"(?<![^\s'\"(])(?:dag|pdag|mag|pag){_TITLE}", re.I)
_DOT_WRAPPER = re.compile(rf"\s*+(?:strict\s++)?(?:di)?graph{_TITLE}", re.I)
_COMMENT = re.compile(r"^[^\S\n]*+(?:#(?!\w)|//)[^\n]*", re.M)
_ROLES = r"(?:exposure|outcome|adjusted|latent|unobserved|selected|source|target|[eoalus])"
_ATTRIBUTE = re.compile(rf"(\w++)(?:\s*+=\s*+({STRING}|[^\s,;\]]++))?")
_WEIGHT = re.compile(
    r"""(?:\b(?:beta|weight)\s*=\s*["']?|^\[(?=[-+]?[\d.]++\]))"""
    r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d+)?)|^\[([-+])\]",
    re.I,
)


def recognises(start: str) -> bool:
    start = re.sub("ー[＞>]", "->", start)
    if _WRAPPER.search(start) or re.search(r'\[(pos="|exposure|outcome)', start):
        return True
    lines = [re.sub(STRING, "q", row[:2000]) for row in _COMMENT.sub("", start).split("\n")[:200]]
    lines = [row for row in lines if re.search(ARROW, row)]
    # An arrow in a cell of its own, or a number after the second node, makes it a table.
    in_table = (
        rf"[,;|\t]\s*({ARROW})|({ARROW})\s*[,;\t]|({ARROW})\s+\S+(?<!:)\s+[-+]?[\d.]+(e-?\d+)?\s*$"
    )
    if not lines or all(re.search(in_table, row) for row in lines):
        return False
    # So do separators in every line, one of whose names merely holds an arrow.
    rows = [row for row in start.split("\n")[:20] if row.strip()]
    if not all("," in row or "\t" in row for row in rows):
        return True
    # A table whose column of labels has arrows also has two columns that have none.
    plain = [[not re.search(ARROW, cell) for cell in re.split("[,\t]", row)] for row in rows]
    has_labels = all(plain[0]) and all(len(row) == len(plain[0]) and sum(row) > 1 for row in plain)
    return len(lines) * 2 > len(rows) and not has_labels


def read(text: str) -> RawEdges:
    check_statements(text)
    opening = _WRAPPER.search(text)
    if (
        opening
        and "\n" not in text[: opening.end()].strip()
        and text[: opening.start()].endswith("'")
    ):
        # R code quotes the whole graph, which is no name.
        text = f"{text[: opening.start() - 1]} {text[opening.start() :]}"
    text = typed.plain_punctuation(typed.with_hashes_quoted(text))
    wrapper = _DOT_WRAPPER.match(text) or _WRAPPER.search(text)
    if wrapper and _WRAPPER.search(text, wrapper.end()):
        raise graph_error("error.several_graphs")
    notes: list[str] = []
    if not wrapper:
        text, notes = typed.without_endings(typed.without_numbers(text))
    parser = _Parser(text, wrapped=wrapper is not None)
    if wrapper and (outside := re.search(rf"(?!<-)(?<!<){ARROW}", text[: wrapper.start()])):
        raise parser.error(outside)
    parser.run(wrapper.end() if wrapper else 0)
    linked = parser.edges.linked
    if doubtful := [n for n in parser.joined if n not in linked or n in parser.inside_chains]:
        notes.append(Message("warning.spaced_names", names=listing(doubtful)))
    if parser.skipped:
        notes.append(Message("warning.brackets", text=listing(list(parser.skipped.values()))))
    unquoted = (n for n in parser.names if n not in parser.quoted and n not in parser.joined)
    notes += strays(text, unquoted, linked)
    complete = bool(wrapper) and parser.declared >= parser.names.keys()
    return parser.edges.finish(parser.names, complete=complete, notes=notes)


@dataclass
class _Group:
    """The state between one pair of braces."""

    members: dict[str, None] = field(default_factory=dict)
    operand: list[str] = field(default_factory=list)
    arrow: int | None = None
    # Where the current statement's edges start, so that attributes can give them a weight.
    first_edge: int = 0
    had_arrow: bool = False


class _Parser:
    def __init__(self, text: str, *, wrapped: bool) -> None:
        self.text, self.wrapped = text, wrapped
        self.edges = EdgeCollector()
        self.names: dict[str, None] = {}
        self.declared: set[str] = set()
        self.joined: dict[str, None] = {}
        self.inside_chains: set[str] = set()
        self.quoted: set[str] = set()
        # Square brackets that hold no attributes, by the name that they follow.
        self.skipped: dict[str, str] = {}
        self.stack = [_Group()]

    def run(self, position: int) -> None:
        tokens = iter(lambda: _TOKEN.match(self.text, position), None)
        for token in progress(tokens, "reading"):
            kind, position, group = token.lastgroup or "", token.end(), self.stack[-1]
            value = token[kind]
            if kind in ("word", "string"):
                position = self._name(token)
            elif kind == "arrow" and group.operand and group.arrow is None:
                group.arrow = MARK_SPELLINGS[value]
            elif value == "{" and (self.wrapped or group.arrow is not None or not group.operand):
                self.stack.append(_Group())
                check_limit("nesting", len(self.stack))
            elif group.arrow is not None and (value != "\n" or not self.wrapped):
                raise self.error(token)
            elif kind == "attributes":
                self._attributes(token)
            elif value == "}" and len(self.stack) > 1:
                self._operand(list(self.stack.pop().members))
            elif value == "}" and self.wrapped:
                if re.search(ARROW, self.text[position:]):
                    raise self.error(token)
                return
            elif value == "," and len(self.stack) == 1 and not self.wrapped and self._list(token):
                raise self.error(token)
            elif value in (";", ",") or (value == "\n" and not self.wrapped):
                group.operand = []
            elif value != "\n":
                raise self.error(token)
        if self.wrapped or len(self.stack) > 1 or self.stack[0].arrow is not None:
            raise graph_error("error.ends_early")

    def _list(self, comma: re.Match[str]) -> bool:
        """Whether a comma lists nodes, as in "a -> b, c", rather than parting two edges."""
        start = comma.end()
        after = re.split(r"[,;\n]", self.text[start : start + 500], maxsplit=1)[0]
        return bool(after.strip()) and not (re.search(ARROW, after) and self.stack[0].had_arrow)

    def _name(self, token: re.Match[str]) -> int:
        """Take a node's name, or skip a setting such as bb="…". Return where it ends."""
        end, group = token.end(), self.stack[-1]
        name = token["word"] or token["string"][1:-1].replace(
            "\\" + token["string"][0], token["string"][0]
        )
        if token["string"]:
            self.quoted.add(name)
        elif name[0] == "|" or (self.wrapped and not re.match(r"(?!@|')\S*[^\0-/:-@[-`{-~]", name)):
            raise self.error(token)
        following = _TOKEN.match(self.text, end)
        if following and following["sign"] == "=":
            value = _TOKEN.match(self.text, following.end())
            if value is None or not (value["word"] or value["string"]) or group.arrow is not None:
                raise self.error(following)
            return value.end()
        if self.wrapped and token["word"] == "subgraph":
            raise self.error(token)
        is_default = self.wrapped and token["word"] in ("graph", "node", "edge")
        if is_default and group.arrow is None and following and following["attributes"]:
            group.operand, group.first_edge = [], len(self.edges)  # Graphviz's, and no node
            return end
        if token["word"] and not self.wrapped and len(self.stack) == 1:
            # Outside dagitty's braces a name may have spaces in it.
            start = token.start("word")
            is_numbering = not group.operand and re.fullmatch(r"\d+\.", name)
            if is_numbering and following and following["word"]:
                return end  # the number of a line
            while following and following["word"]:
                end, following = following.end(), _TOKEN.match(self.text, following.end())
            if end > token.end():
                name = self.text[start:end]
                self.joined[name] = None
                if group.arrow is not None and following and following["arrow"]:
                    self.inside_chains.add(name)
        if group.arrow is None and not (following and following["arrow"]) and len(self.stack) == 1:
            self.declared.add(name)
        self.names[name] = None
        self._operand([name])
        return end

    def _operand(self, names: list[str]) -> None:
        group = self.stack[-1]
        group.had_arrow = group.arrow is not None
        if group.arrow is None:
            group.first_edge = len(self.edges)
        else:
            check_limit("statements", len(self.edges) + len(group.operand) * len(names))
            for source in group.operand:
                for target in names:
                    self.edges.add(source, target, group.arrow)
        group.operand, group.arrow = names, None
        group.members.update(dict.fromkeys(names))

    def _attributes(self, token: re.Match[str]) -> None:
        written, group = token["attributes"], self.stack[-1]
        name, count = "".join(group.operand[:1]), len(self.edges) - group.first_edge
        if re.search(r"\b(dir|arrowhead|arrowtail)\s*=|invis", written):
            raise self.error(token)  # Graphviz's marks, which mean nothing here
        if not group.had_arrow:
            self._roles(group.operand, written)
        elif "=" in written:
            values = {key: value.strip("\"'") for key, value in _ATTRIBUTE.findall(written)}
            for edge in range(group.first_edge, len(self.edges)):
                self.edges.lags.describe(edge, values)
        # In x[1] the number is an index, or pyAgrum's count of states.
        is_attached = token.start() == token.start("attributes")
        is_index = is_attached and written[1:-1].isdigit()
        if (found := _WEIGHT.search(written)) and count and not is_index:
            if 0 < abs(weight := float(found[1] or f"{found[2]}1")) < float("inf"):
                self.edges.weights[group.first_edge :] = array("d", [weight] * count)
            group.first_edge = len(self.edges)
        elif "=" not in written and not re.fullmatch(
            rf"\[[\s,;]*+(?:{_ROLES}\b[\s,;]*+)*\]", written, re.I
        ):
            if not name and written[1:-1].isdigit():
                return  # the number of a line
            if self.skipped.setdefault(name, name + written) != name + written and is_attached:
                raise self.error(token)  # x[1] and x[2] would become one node

    def _roles(self, names: list[str], written: str) -> None:
        roles = self.edges.roles
        for key, value in _ATTRIBUTE.findall(written):
            for name in names:
                if not value:
                    roles.mark(name, key)
                elif key == "pos":
                    roles.place(name, *value.strip("\"'").partition(",")[::2])
                else:
                    roles.describe(name, {key: value.strip("\"'")})

    def error(self, token: re.Match[str]) -> GraphError:
        start = self.text.rfind("\n", 0, token.end() - 1) + 1
        found = self.text[start : start + 200].partition("\n")[0].strip()
        return graph_error("error.arrows", line_at(self.text, start), found=quote(found))
