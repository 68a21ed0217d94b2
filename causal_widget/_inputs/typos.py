"""Warnings about names that no list of nodes vouches for, and that look like typing errors."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from .._base.messages import Message, listing, quote
from .._graph.lags import timing_of
from .._graph.nodes import in_words
from .raw import RawEdges
from .tables.cells import MISSING

_SYNTAX = re.compile(
    r"""
      ->|<-|=>|--|-\.|[←→↔⇐⇒⇔↛↦↝⇢⇄⇆⟵-⟿➔-➾⬅⭠⭢＞]   # an arrow
    | [|{}`;\\\x00-\x1f\u200b\u2060\ufeff\ufffd] | \s[-=~] | \s\+\s | -\(
    | ^[\x20-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e…]+$    # only punctuation
    | ^(?:['"‘“@*:,!?=&^~※・•]|//|/\*|[-+>#]\s)
    | ^(?:\[.*\]|<.*>|「.*」)$ | [:,*…。：、]$ | \.\.\.$
    | ^(?:\d+[.)]|\(\d+\))\s                        # the number of a line
    | (?:^|\s)[-+]?0?\.\d+$ | \([^()]*[=<][^()]*\)$       # a weight
    | ^(?i:notes?|sources?|todo|total|注|出典)\s*[:：]
    """,
    re.X,
)
_STRAY_SIGNS = " .,;:?!*#%&<>=/\"'`~^$@。、※…"
_BREAK = re.compile(r" |: |[(（](?!t[-)])")
_MEANT = re.compile(r"^\s|\s$|[\t\n\r]")  # spacing that a saved name has on purpose
_QUOTED = re.compile(r'"((?:[^"\n]|"")*+)"')
_ALONE = re.compile(r"^[^\S\n]*+([^\n]*+)", re.M)
_TERMINATED = re.compile(r"(?<![^\s;{}\[\],])([^\s;{}\[\],]++)[^\S\n]*+[;\[(,]")


def with_one_spelling(raw: RawEdges) -> RawEdges:
    """Names that differ only in how their accents are stored are one node, as they look."""
    names, first = raw.nodes.names, dict[str, int]()
    index = np.array([first.setdefault(normalize("NFC", n), i) for i, n in enumerate(names)])
    if len(first) == len(names):
        return raw
    if ((index[raw.source] == index[raw.target]) & (raw.source != raw.target)).any():
        return raw  # an edge between them shows that they are two
    kept, index = np.unique(index, return_inverse=True)
    return replace(
        raw,
        nodes=replace(raw.nodes, count=len(kept), labels=tuple(names[i] for i in kept)),
        source=index[raw.source],
        target=index[raw.target],
        roles=raw.roles.renumber(index),
    )


def name_warnings(raw: RawEdges, text: str = "") -> list[str]:
    """Warnings about an edge list's names. One in quotation marks in `text` is meant as it is."""
    odd = [name for name in raw.nodes.names if _looks_like_syntax(name)]
    if odd:
        quoted = _quoted(text)
        odd = [name for name in odd if name not in quoted]
    notes: list[str] = [Message("warning.odd_names", names=listing(odd))] if odd else []
    for name in MISSING:
        if _stands_for_nothing(name, raw, text):
            notes.append(Message("warning.missing_as_name", name=quote(name)))
    if timing := timing_of(raw.nodes):
        source, target = timing.variable[raw.source], timing.variable[raw.target]
        raw = replace(raw, nodes=timing.as_nodes(raw.nodes), source=source, target=target)
    return notes + _first_unjoined(raw, [*_respelt(raw), *_with_additions(raw)])


def typos(raw: RawEdges) -> list[str]:
    """The only doubt about a file that we wrote, and that may since have been edited by hand."""
    names = raw.nodes.names
    pairs = [pair for pair in _respelt(raw) if not any(_MEANT.search(names[i]) for i in pair)]
    return _first_unjoined(raw, pairs)


def _first_unjoined(raw: RawEdges, pairs: list[tuple[int, int]]) -> list[str]:
    """A warning about names that look alike. An edge between two shows that they are two."""
    for a, b in pairs[:100]:
        if not (np.isin(raw.source, (a, b)) & (raw.source + raw.target == a + b)).any():
            names = raw.nodes.names
            return [Message("warning.look_alikes", a=quote(names[a]), b=quote(names[b]))]
    return []


def _quoted(text: str) -> set[str]:
    return {found[1].replace('""', '"') for found in _QUOTED.finditer(text.replace('\\"', '""'))}


def _stands_for_nothing(name: str, raw: RawEdges, text: str) -> bool:
    """Whether it only ever ends an edge, or is bare among quoted names, as R writes a gap."""
    if raw.marked or (node := raw.nodes.index.get(name)) is None:
        return False
    quoted = _quoted(text)
    if name in quoted:
        return False
    others = set(raw.nodes.names) - {name}
    return node not in raw.source or (bool(others) and others <= quoted)


def _looks_like_syntax(name: str) -> bool:
    if name.isalnum():
        return False
    unpaired = any(name.count(a) != name.count(b) for a, b in ("()", "[]", "（）", "「」"))
    return unpaired or bool(_SYNTAX.search(name[:200]))


def _respelt(raw: RawEdges) -> list[tuple[int, int]]:
    """Names that differ only in case, width, spacing, separators or a final stop."""
    seen: dict[str, int] = {}
    return [
        (first, i)
        for i, name in enumerate(raw.nodes.names)
        if (first := seen.setdefault(" ".join(in_words(name).rstrip(".?!").split()), i)) != i
    ]


def _with_additions(raw: RawEdges) -> list[tuple[int, int]]:
    """Names that are another with stray signs, or with a remark."""
    names, pairs = raw.nodes.names, []
    for i, name in enumerate(names):
        if not name.isalnum() and (j := raw.nodes.index.get(name.strip(_STRAY_SIGNS), i)) != i:
            pairs.append((j, i))
    longer = [i for i, name in enumerate(names) if _BREAK.search(name)]
    for i in longer[:1000]:
        for gap in list(_BREAK.finditer(names[i]))[:10]:
            start, end = names[i][: gap.start()], names[i][gap.start() :].lstrip()
            # More words are a remark if they look like one, or if no other name has any.
            is_alone = len(longer) == 1 and (raw.source == i).sum() + (raw.target == i).sum() < 2
            if start in raw.nodes.index and (is_alone or end[:1] in "(（:#"):
                pairs.append((raw.nodes.index[start], i))
            elif end in raw.nodes.index and is_alone:
                pairs.append((raw.nodes.index[end], i))
    return pairs


def strays(text: str, names: Iterable[str], linked: Container[str]) -> list[str]:
    """Where a bare word declares a node, so does a title or a remark. Warn about such nodes."""
    isolated = [name for name in names if name not in linked]
    if not isolated or not linked or "\n" not in text.strip():
        return []
    terminated, quoted = {found[1] for found in _TERMINATED.finditer(text)}, _quoted(text)
    doubtful = [n for n in isolated if n not in quoted and n.rpartition(" ")[2] not in terminated]
    if doubtful:
        alone = {found[1].strip() for found in _ALONE.finditer(text) if ">" not in found[1]}
        if any(name in linked for name in alone):  # this text declares its nodes that way
            doubtful = [name for name in doubtful if name not in alone]
    return [Message("warning.strays", names=listing(doubtful))] if doubtful else []
