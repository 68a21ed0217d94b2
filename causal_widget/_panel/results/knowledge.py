"""Prior knowledge in the panel: what was given, where graphs break it, and what edits add to it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, get_args

from ..._api.knowledge import Knowledge
from ..._base.abbreviation import first_few
from ..._base.errors import graph_error
from ..._base.messages import Message, listing, say, translate
from ..._base.types import inner
from ..._graph.knowledge import Arc, Rules, Violation
from ..._graph.nodes import Nodes
from ..._graph.unnamed_nodes import is_unnamed
from ..._inputs.files import is_content
from ..._scores.evidence import Cell, Evidence, Mark, OnPair, Side, Words
from ..._scores.pair import AlignedPair
from ..action import Context, action
from ..notices import call, fix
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
        if not (isinstance(given, Knowledge) or is_content(given)):
            raise graph_error("knowledge.type", kind=type(given).__name__)
        return cls(inner(given if isinstance(given, Knowledge) else Knowledge.read(given)))

    @property
    def is_work(self) -> bool:
        return self.is_upload

    def opened_in(self, state: State) -> State:
        """Refuses names that no graph has, unless one has yet to be given its names."""
        every = [graph.nodes for graph in state.graphs.values()]
        if every and not all(map(is_unnamed, every)):
            names = tuple(dict.fromkeys(chain(*(nodes.names for nodes in every))))
            self.rules.on(Nodes(len(names), names, "given", any(n.complete for n in every)))
        return state.with_result(self)

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> list[Evidence]:
        key, broken = Words.of(Message("knowledge.key")), self._broken(pair)
        marks: dict[tuple[str, ...], list[Mark]] = defaultdict(list)
        for side, name, violations in zip(get_args(Side), pair.names, broken, strict=True):
            for each in violations:
                remark = Words.of(Message("stability.of", name=name, text=each.in_words))
                mark = Mark(remark, side, "✗", is_banded=True, key=key)
                marks[tuple(sorted(each[:2]))].append(mark)
        pairs = tuple(
            OnPair(a, b, tuple(own), ("; ".join(mark.remark.en for mark in own if mark.remark),))
            for (a, b), own in marks.items()
        )
        figures: dict[str, Cell] = {"broken_rules": len(broken[1])}
        return [Evidence(self.key, pairs, ("broken_rules",), figures=figures)]

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        lang, words = state.language, []
        for title, violations in zip(pair.titles, self._broken(pair), strict=True):
            broken = [translate(each.in_words, lang) for each in violations]
            listed = ", ".join(first_few(broken, _MOST_LISTED))
            key = "knowledge.broken" if violations else "knowledge.obeyed"
            words.append(say(key, lang, name=title, count=len(violations), listed=listed))
        names = self.rules.spelled_as(pair.reference.nodes).names
        if lacking := [name for name in names if name not in pair.index]:
            words = words if len(lacking) < len(names) else []
            words.append(say("knowledge.elsewhere", lang, names=listing(lacking)))
        remove = fix(state, "fix.remove_knowledge", call("remove_knowledge"))
        return [{"text": " ".join(dict.fromkeys(words)), "severity": "info", "fixes": [remove]}]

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


def knowledge_of(state: State) -> Rules:
    """What was given, under the edits of the estimate or else of the reference."""
    shown = ShownKnowledge.held_by(state)
    given = shown.rules if shown else Rules()
    for name, _ in reversed(state.sides):
        if history := state.entries[name].history:
            graph = state.graphs[name]
            return given.spelled_as(graph.nodes).under(Rules.of_edits(history.original, graph))
    return given


@action
def remove_knowledge(state: State, context: Context) -> State:
    return state.without_result(ShownKnowledge.key)
