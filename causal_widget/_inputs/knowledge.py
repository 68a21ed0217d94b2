"""Prior knowledge as users give it: pairs, typed arrows, and Tetrad's knowledge file."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, product
from typing import Any

from .._base.errors import errors_at, graph_error, line
from .._base.messages import Message, listing, quote
from .._graph.knowledge import Arc, Rules
from .edits import edges_in, names_in
from .files import text_of
from .formats import foreign
from .limits import check_limit

# This comment in a file comes before the forbidden arcs that only repeat its tiers.
_REPEATED = "// These repeat the tiers, for the names that have a space."
_ARCS = {"forbiddirect": "forbidden", "requiredirect": "required", _REPEATED: "repeated"}
_GROUPS = {"forbiddengroup": "forbidden", "requiredgroup": "required"}
_TIERS = ("addtemporal", "tierstructure")
_SECTIONS = ("/knowledge", *_TIERS, *_ARCS, *_GROUPS)
_WORD = re.compile(r'"([^"]*)"|(//.*)|([^\s,"]+)|(")')


def arcs_in(given: Any, *, both_ways: bool) -> list[Arc]:
    """Read pairs or typed arrows. With `both_ways`, an undirected edge stands for two arcs."""
    edges, lone = edges_in(given)
    if lone and (not edges or not isinstance(given, str)):
        raise graph_error("knowledge.not_an_arc", found=quote(lone[0]))
    arcs: list[Arc] = []
    for a, b, mark in edges:
        if mark not in (None, "-->") and not (both_ways and mark == "---"):
            raise graph_error("knowledge.not_an_arc", found=quote(f"{a} {mark} {b}"))
        arcs += [(a, b), (b, a)] if mark == "---" else [(a, b)]
    return arcs


def tiers_in(given: Any) -> list[list[str]]:
    is_ordered = isinstance(given, Iterable) and not isinstance(given, str | set | Mapping)
    tiers = list(map(names_in, given)) if is_ordered else [] if given is None else [None]
    if None in tiers:
        raise graph_error("figures.tiers", found=quote(given))
    return list(filter(None, tiers))


def is_tetrad_knowledge(content: bytes) -> bool:
    """Tetrad's headings are ASCII, so they can be told in any encoding."""
    start = content[:65536].replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
    return re.match(foreign.KNOWLEDGE, start, re.M) is not None


def read_tetrad(content: str | bytes) -> tuple[Rules, list[str]]:
    """The rules, and a warning if the file's encoding was guessed."""
    check_limit("bytes", len(content))
    text, notes = text_of(content)
    arcs: dict[str, list[Arc]] = {"required": [], "forbidden": [], "repeated": []}
    tiers: dict[int, list[str]] = {}
    flags: dict[int, str] = {}
    section, causes = "", None
    for number, row in enumerate(re.split(r"\r\n?|\n", text), 1):
        with errors_at(line(number)):
            words = _words(row)
            if len(words) == 1 and words[0].lower() in _SECTIONS:
                if causes:
                    raise graph_error("knowledge.half_a_group")
                section = words[0].lower()
            elif not words:
                if section == "forbiddirect" and row.split() == _REPEATED.split():
                    section = _REPEATED
            elif section in _TIERS:
                head = re.fullmatch(r"(\d{1,6})([*-]*)", words[0])
                if not head:
                    raise graph_error("error.tier_line", found=quote(words[0]))
                tiers.setdefault(int(head[1]), []).extend(words[1:])
                flags[int(head[1])] = flags.get(int(head[1]), "") + head[2]
            elif section in _ARCS and len(words) == 2:
                arcs[_ARCS[section]].append((words[0], words[1]))
            elif section in _GROUPS:
                if causes:
                    _extend(arcs[_GROUPS[section]], causes, words)
                causes = None if causes else words
            else:
                key = "error.pair_line" if section in _ARCS else "error.no_section"
                raise graph_error(key, found=quote(row.strip()))
    if causes:
        raise graph_error("knowledge.half_a_group")
    in_order = Rules.checked((), (), [tiers[number] for number in sorted(tiers)])
    # As in Tetrad, a required arc is an exception to what a tier's flags forbid.
    required = set(arcs["required"])
    forbidden = [
        *arcs["forbidden"],
        *(arc for arc in arcs["repeated"] if not in_order.broken_by(arc)),
        *(arc for arc in _flagged_arcs(tiers, flags) if arc not in required),
    ]
    return Rules.checked(arcs["required"], forbidden, in_order.tiers), notes


def _flagged_arcs(tiers: dict[int, list[str]], flags: dict[int, str]) -> list[Arc]:
    """A * forbids the arcs within a tier, and a - those into any tier but the next."""
    arcs: list[Arc] = []
    for number, tier in tiers.items():
        if "*" in flags[number]:
            _extend(arcs, tier, tier)
        if "-" in flags[number]:
            _extend(arcs, tier, [*chain(*(tiers[n] for n in tiers if n > number + 1))])
    return arcs


def _words(row: str) -> list[str]:
    found = _WORD.findall(row)
    if any(stray for *_, stray in found):
        raise graph_error("knowledge.open_quote")
    return [quoted or bare for quoted, _, bare, _ in found if quoted or bare]


def _extend(arcs: list[Arc], causes: list[str], effects: list[str]) -> None:
    check_limit("edges", len(arcs) + len(causes) * len(effects))
    # A wildcard paired with itself stands for the arcs among the nodes that it fits.
    arcs += ((a, b) for a, b in product(causes, effects) if a != b or "*" in a)


def tetrad_text(rules: Rules) -> str:
    def word(name: str) -> str:
        if re.search(r'["\r\n\0]', name):
            raise graph_error("knowledge.unwritable", name=quote(name))
        return f'"{name}"' if re.search(r"[\s,]|^//", name) else name

    def rows(listed: Iterable[Iterable[str]]) -> list[str]:
        return [" ".join(map(word, row)) for row in listed]

    tiers = [f"{number} {row}" for number, row in enumerate(rows(rules.tiers), 1)]
    lines = ["/knowledge", "addtemporal", *tiers, "", "forbiddirect", *rows(rules.forbidden)]
    if spaced := set(_spaced_in_tiers(rules)):
        lines += [_REPEATED, *rows(arc for arc in rules.backward_arcs if spaced.intersection(arc))]
    return "\n".join([*lines, "", "requiredirect", *rows(rules.required), ""])


def _spaced_in_tiers(rules: Rules) -> list[str]:
    """Tetrad reads a space as a full stop in a tier, though not in an arc."""
    return [name for name in chain(*rules.tiers) if " " in name]


def misread_by_tetrad(rules: Rules) -> list[str]:
    """Warn of the names that mean something else in Tetrad's file."""
    # A star after a separator, as in pre_*, is surely meant as a wildcard.
    starred = [name for name in rules.names if re.search(r"[^\W_]\*", name)]
    found = {
        "knowledge.spaces_for_tetrad": _spaced_in_tiers(rules),
        "knowledge.star_for_tetrad": starred,
    }
    return [Message(key, names=listing(names)) for key, names in found.items() if names]
