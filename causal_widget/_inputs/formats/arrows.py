"""Edges written with arrows: "a -> b -> c; c <-> d", and dagitty's syntax, which extends it."""

import re
from dataclasses import dataclass, field

from ..._base.errors import GraphError, line, refusal
from ..._base.messages import Message, listing, quote
from ..limits import check_limit
from ..raw import MARK_SPELLINGS, EdgeCollector, RawEdges

# A mark that starts or ends in the letter o needs a space there, or it is part of a name.
_ARROW = "|".join(
    ('(?<![^\\s"}])' if mark[0] == "o" else "")
    + re.escape(mark)
    + ('(?![^\\s"{])' if mark[-1] == "o" else "")
    for mark in sorted(MARK_SPELLINGS, key=len, reverse=True)
    if mark not in ("-", "—", "–")
)
_STRING = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
_TOKEN = re.compile(
    rf"[^\S\n]*+(?:(?P<arrow>{_ARROW})|(?P<string>{_STRING})"
    rf'|(?P<attributes>\[(?:{_STRING}|[^\]\["])*+\])|(?P<sign>[{{}};,=\n])'
    rf'|(?P<word>(?:(?!{_ARROW})[^\s{{}}\[\];,="<>])++)|(?P<other>.))'
)
_WRAPPER = re.compile(r"(?<![^\s'\"(])(?:dag|pdag|mag|pag)\s*\{", re.I)
_COMMENT = re.compile(r"^[^\S\n]*+(?:#|//)[^\n]*", re.M)
# How people type a list of edges, and the same in this syntax.
_TYPED = [
    (re.compile(r"(?<=[ \t;])(?:# |//).*"), ""),
    (re.compile(r"^\s*+(?:[-*] |[・•])"), ""),
    (re.compile("[、，]"), ","),
    (re.compile("；"), ";"),
    (re.compile(r"(?: \(([-+]?[\d.]++)\)|: ([-+]?[\d.]++))\s*+$"), r" [weight=\1\2]"),
]


def recognises(start: str) -> bool:
    if _WRAPPER.search(start) or re.search(r'\[(pos="|exposure|outcome)', start):
        return True
    lines = [re.sub(_STRING, "q", row[:2000]) for row in _COMMENT.sub("", start).split("\n")[:200]]
    lines = [row for row in lines if re.search(_ARROW, row)]
    # An arrow in a cell of its own, or a number after the second node, makes it a table.
    in_table = (
        rf"[,;|\t]\s*({_ARROW})|({_ARROW})\s*[,;\t]|({_ARROW})\s+\S+\s+[-+]?[\d.]+(e-?\d+)?\s*$"
    )
    if not lines or all(re.search(in_table, row) for row in lines):
        return False
    # So do separators in every line, one of whose names merely holds an arrow.
    rows = [row for row in start.split("\n")[:20] if row.strip()]
    return len(lines) * 2 > len(rows) or not all("," in row or "\t" in row for row in rows)


def read(text: str) -> RawEdges:
    text = "\n".join(map(_as_typed, _COMMENT.sub("", text).split("\n")))
    wrapper = _WRAPPER.search(text)
    if wrapper and _WRAPPER.search(text, wrapper.end()):
        raise refusal("error.several_graphs")
    parser = _Parser(text, wrapped=wrapper is not None)
    parser.run(wrapper.end() if wrapper else 0)
    notes: list[str] = []
    linked = {*parser.edges.sources, *parser.edges.targets}
    doubtful = [n for n in parser.joined if n not in linked or n in parser.inside_chains]
    if doubtful:
        notes.append(Message("warning.spaced_names", names=listing(doubtful)))
    complete = bool(wrapper) and parser.declared >= parser.names.keys()
    return parser.edges.finish(parser.names, complete=complete, notes=notes)


def _as_typed(row: str) -> str:
    """Tidy what follows the last quotation mark, so that quoted names stay as they are."""
    quoted, mark, rest = row.rpartition('"')
    for pattern, replacement in _TYPED:
        rest = pattern.sub(replacement, rest)
    return quoted + mark + rest


@dataclass
class _Group:
    """The state between one pair of braces."""

    members: dict[str, None] = field(default_factory=dict)
    operand: list[str] = field(default_factory=list)
    arrow: int | None = None
    # Where the current statement's edges start, so that attributes can give them a weight.
    first_edge: int = 0


class _Parser:
    def __init__(self, text: str, *, wrapped: bool) -> None:
        self.text, self.wrapped = text, wrapped
        self.edges = EdgeCollector()
        self.names: dict[str, None] = {}
        self.declared: set[str] = set()
        self.joined: dict[str, None] = {}
        self.inside_chains: set[str] = set()
        self.stack = [_Group()]

    def run(self, position: int) -> None:
        while token := _TOKEN.match(self.text, position):
            kind, position, group = token.lastgroup or "", token.end(), self.stack[-1]
            value = token[kind]
            if kind in ("word", "string"):
                position = self._name(token)
            elif kind == "arrow" and group.operand and group.arrow is None:
                group.arrow = MARK_SPELLINGS[value]
            elif value == "{":
                self.stack.append(_Group())
                check_limit("nesting", len(self.stack))
            elif group.arrow is not None and (value != "\n" or not self.wrapped):
                raise self._error(token)
            elif kind == "attributes":
                self._weigh(value)
            elif value == "}" and len(self.stack) > 1:
                self._operand(list(self.stack.pop().members))
            elif value == "}" and self.wrapped:
                if re.search(_ARROW, self.text[position:]):
                    raise self._error(token)
                return
            elif value == "," and len(self.stack) == 1 and not self.wrapped and self._list(token):
                raise self._error(token)
            elif value in (";", ",") or (value == "\n" and not self.wrapped):
                group.operand = []
            elif value != "\n":
                raise self._error(token)
        if self.wrapped or len(self.stack) > 1 or self.stack[0].arrow is not None:
            raise refusal("error.ends_early")

    def _list(self, comma: re.Match[str]) -> bool:
        """Whether a comma lists nodes, as in "a -> b, c", rather than parting two edges."""
        start = comma.end()
        after = re.split(r"[,;\n]", self.text[start : start + 500], maxsplit=1)[0]
        return bool(after.strip()) and not (re.search(_ARROW, after) and self._had_arrow())

    def _had_arrow(self) -> bool:
        return self.stack[0].first_edge < len(self.edges.sources)

    def _name(self, token: re.Match[str]) -> int:
        """Take a node's name, or skip a setting such as bb="…". Return where it ends."""
        end, group = token.end(), self.stack[-1]
        name = token["word"] or token["string"][1:-1].replace('\\"', '"')
        following = _TOKEN.match(self.text, end)
        if following and following["sign"] == "=":
            value = _TOKEN.match(self.text, following.end())
            if value is None or not (value["word"] or value["string"]) or group.arrow is not None:
                raise self._error(following)
            return value.end()
        if token["word"] and not self.wrapped and len(self.stack) == 1:
            # Outside dagitty's braces a name may have spaces in it.
            start = token.start("word")
            if (
                not group.operand
                and re.fullmatch(r"\d+\.", name)
                and following
                and following["word"]
            ):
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
        if group.arrow is None:
            group.first_edge = len(self.edges.sources)
        else:
            check_limit("edges", len(self.edges.sources) + len(group.operand) * len(names))
            for source in group.operand:
                for target in names:
                    self.edges.add(source, target, group.arrow)
        group.operand, group.arrow = names, None
        group.members.update(dict.fromkeys(names))

    def _weigh(self, attributes: str) -> None:
        found = re.search(
            r'\b(?:beta|weight)\s*=\s*"?([-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d+)?)', attributes
        )
        if found and 0 < abs(weight := float(found[1])) < float("inf"):
            first = self.stack[-1].first_edge
            self.edges.weights[first:] = [weight] * (len(self.edges.weights) - first)
        self.stack[-1].first_edge = len(self.edges.sources) if found else self.stack[-1].first_edge

    def _error(self, token: re.Match[str]) -> GraphError:
        start = self.text.rfind("\n", 0, token.end() - 1) + 1
        found = self.text[start : start + 200].partition("\n")[0].strip()
        return refusal(
            "error.arrows", line(self.text.count("\n", 0, start) + 1), found=quote(found)
        )
