"""A group test in the panel. It says nothing about other graphs, levels or thresholds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..._api.groups import GroupTest
from ..._base.errors import check_option
from ..._base.messages import Message, say, translate
from ..._base.types import inner
from ..._graph.levels import LEVELS
from ..._graph.model import MarkedGraph
from ..._scores.findings import Findings, PairTest
from ..action import Context, action
from ..entries import is_same
from ..notices import call, fix, worded
from ..result import Result
from ..saved.encoder import as_json, graph_record, note_record
from ..saved.format import Graph, Note, Record
from ..saved.records import Reader, parsed, read_note
from ..state import State
from ..tools.adjust import with_hidden
from ..types import Notice


class GroupTestRecord(Record):
    """Each of `pairs` is two nodes, their two p-values, and whether they differ beyond noise."""

    graphs: tuple[Graph, Graph]
    level: str
    verdict: Note
    assumptions: Note
    pairs: list[tuple[str, str, float | None, float | None, bool]]


@dataclass(frozen=True, eq=False)
class ShownGroupTest(Result):
    key = "test"

    graphs: tuple[MarkedGraph, MarkedGraph]
    level: str
    found: Findings

    @classmethod
    def of(cls, argument: object) -> ShownGroupTest | None:
        if not isinstance(argument, GroupTest):
            return None
        first, second = (test := inner(argument)).graphs.values()
        return cls((first, second), test.level, test.findings)

    def opening_graphs(self, argument: Any) -> Mapping[str, MarkedGraph]:
        return dict(inner(argument).graphs)

    def opening_choices(self) -> dict[str, Any]:
        return {"level": self.level, "truth": False}

    def findings(self, state: State) -> Findings | None:
        sides = [
            name
            for name in (state.compared.reference, state.compared.estimate)
            if name in state.graphs and name
        ]
        is_tested = self.holds_for(
            {name: state.graphs[name] for name in sides}, state.compared.level
        )
        return self.found if is_tested and not any(map(state.threshold_of, sides)) else None

    def notices(self, state: State) -> list[Notice]:
        lang = state.language
        if self.findings(state):
            text, detail = translate(self.found.verdict, lang), worded(self.found.assumptions, lang)
            return [{"text": text, "detail": detail, "severity": "info", "fixes": []}]
        if names := self.names_in(state.graphs):
            level, back = (
                Message(f"level.{self.level}"),
                fix(state, "fix.tested", call("show_test")),
            )
            text = say("runs.not_tested", lang, a=names[0], b=names[1], level=level)
            return [{"text": text, "severity": "info", "fixes": [back]}]
        return []

    def record(self, state: State) -> bytes:
        graphs = graph_record(self.graphs[0]), graph_record(self.graphs[1])
        notes = note_record(self.found.verdict), note_record(self.found.assumptions)
        pairs: Any = [(*ends, *p, p.beyond_noise) for ends, p in self.found.pairs.items()]
        return as_json(GroupTestRecord(graphs, self.level, *notes, pairs))

    @classmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> ShownGroupTest:
        test = parsed(record, GroupTestRecord)
        check_option("level", test.level, LEVELS)
        first, second = map(reader.graph, test.graphs)
        pairs = {
            (a, b): PairTest(math.nan if p is None else p, math.nan if w is None else w)
            for a, b, p, w, _ in test.pairs
        }
        found = Findings(read_note(test.verdict), read_note(test.assumptions), pairs)
        return cls((first, second), LEVELS[test.level].or_exact((first, second)).name, found)

    def names_in(self, graphs: Mapping[str, MarkedGraph]) -> tuple[str, str] | None:
        """What the two tested graphs are called among these, if both are there as they were."""
        names: list[str] = []
        for tested in self.graphs:
            names += [n for n, g in graphs.items() if n not in names and is_same(g, tested)][:1]
        return (names[0], names[1]) if len(names) == 2 else None

    def holds_for(self, graphs: Mapping[str, MarkedGraph], level: str) -> bool:
        """Whether these two are what was tested. Hidden nodes count where they are left out."""
        names = self.names_in(graphs)
        if names is None or level != self.level:
            return False
        pairs = zip(names, self.graphs, strict=True)
        return not LEVELS[level].hides or all(graphs[n].latent == g.latent for n, g in pairs)


@action
def show_test(state: State, context: Context) -> State:
    test = ShownGroupTest.held_by(state)
    names = test.names_in(state.graphs) if test else None
    if test is None or names is None:
        return state
    for name, tested in zip(names, test.graphs, strict=True):
        for node in set(state.graphs[name].latent) ^ set(tested.latent):
            state = with_hidden(state, node, hidden=node in tested.latent)
    return state.with_pair(*names).changed(level=test.level, threshold=0.0, reference_threshold=0.0)
