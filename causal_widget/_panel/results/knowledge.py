"""Prior knowledge in the panel: what was given, where graphs break it, and what edits add to it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from ..._api.knowledge import rules_in
from ..._base.abbreviation import first_few
from ..._base.messages import Message, listing, say, translate
from ..._graph.knowledge import Arc, Rules, Violation
from ..._graph.unnamed_nodes import is_unnamed
from ..._scores.evidence import Cell, Evidence, Mark, OnPair, Side, Words, in_a_row
from ..._scores.pair import AlignedPair
from ..action import Context, action
from ..decisions import under_decisions
from ..notices import call, fix, notice
from ..result import Result, ShownSides
from ..saved.encoder import as_json
from ..saved.format import Record
from ..saved.records import Reader, parsed
from ..state import State
from ..types import Notice

_MOST_LISTED = 3


class KnowledgeRecord(Record):
    required: tuple[Arc, ...]
    forbidden: tuple[Arc, ...]
    tiers: tuple[tuple[str, ...], ...]
    pathless: tuple[Arc, ...]
    is_upload: bool


@dataclass(frozen=True, eq=False)
class ShownKnowledge(Result):
    key = "knowledge"

    rules: Rules
    is_upload: bool = False

    @classmethod
    def of_option(cls, given: Any) -> ShownKnowledge:
        return cls(rules_in(given))

    @property
    def is_work(self) -> bool:
        return self.is_upload

    def opened_in(self, state: State) -> State:
        """Refuses names that no graph has, unless one has yet to be given its names."""
        every = [graph.nodes for graph in state.graphs.values()]
        if every and not all(map(is_unnamed, every)):
            self.rules.on_any(every)
        return state.with_result(self)

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> list[Evidence]:
        key, broken = Words.of(Message("knowledge.key")), self._broken(pair)[: len(sides)]
        marks: dict[tuple[str, ...], list[Mark]] = defaultdict(list)
        listed = {}
        for side, name, violations in zip(get_args(Side), pair.names, broken, strict=False):
            listed[side] = [each._asdict() for each in violations]
            for each in violations:
                remark = Words.of(Message("stability.of", name=name, text=each.in_words))
                marks[tuple(sorted(each[:2]))].append(
                    Mark(remark, side, "✗", is_banded=True, key=key)
                )
        pairs = tuple(
            OnPair(a, b, tuple(own), ("; ".join(mark.remark.en for mark in own if mark.remark),))
            for (a, b), own in marks.items()
        )
        sentence = Words.of(partial(self._in_words, pair))
        figures: dict[str, Cell] = {"broken_rules": len(broken[-1])}
        counts = {
            kind: len(getattr(self.rules, kind)) for kind in ("required", "forbidden", "tiers")
        }
        evidence = Evidence(
            self.key,
            pairs,
            ("broken_rules",),
            sentence,
            method=Words.of(Message("methods.knowledge", **counts)),
            figures=figures,
            data=listed,
            question=Words.of(Message("document.ask_knowledge")),
        )
        return [evidence]

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        remove = fix(state, "fix.remove_knowledge", call("remove_knowledge"))
        text, is_broken = self._in_words(pair, state.language), any(self._broken(pair))
        return [notice(text, remove, severity="warning" if is_broken else "info")]

    def _in_words(self, pair: AlignedPair, lang: str) -> str:
        words = []
        for title, violations in zip(pair.titles, self._broken(pair), strict=True):
            broken = [translate(each.in_words, lang) for each in violations]
            listed = ", ".join(first_few(broken, _MOST_LISTED))
            key = "knowledge.broken" if violations else "knowledge.obeyed"
            words.append(say(key, lang, name=title, count=len(violations), listed=listed))
        names = self.rules.spelled_as(pair.reference.nodes).names
        if lacking := [name for name in names if name not in pair.index]:
            words = words if len(lacking) < len(names) else []
            words.append(say("knowledge.elsewhere", lang, names=listing(lacking)))
        return in_a_row(dict.fromkeys(words), lang)

    def _broken(self, pair: AlignedPair) -> list[list[Violation]]:
        """List the rules that each graph breaks as it is drawn."""
        rules, known = self.rules.spelled_as(pair.reference.nodes), pair.index.keys()
        return [[v for v in rules.violations(g) if known >= {*v[:2]}] for g in pair.graphs]

    def record(self, state: State) -> bytes:
        rules = self.rules
        arcs = rules.required, rules.forbidden
        return as_json(KnowledgeRecord(*arcs, rules.tiers, rules.pathless, self.is_upload))

    @classmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> ShownKnowledge:
        saved = parsed(record, KnowledgeRecord)
        rules = Rules.checked(saved.required, saved.forbidden, saved.tiers)
        return cls(replace(rules, pathless=saved.pathless), saved.is_upload)


def given_rules(state: State) -> Rules:
    shown = ShownKnowledge.held_by(state)
    return shown.rules if shown else Rules()


def knowledge_of(state: State) -> Rules:
    """Return what was given, under the user's decisions."""
    return under_decisions(given_rules(state), state)


@action
def remove_knowledge(state: State, context: Context) -> State:
    return state.without_result(ShownKnowledge.key)
