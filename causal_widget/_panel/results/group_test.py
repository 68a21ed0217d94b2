"""A group test in the panel. It says nothing about other graphs, levels or thresholds."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import msgspec

from ..._api.groups import GroupTest
from ..._base.errors import check_option
from ..._base.messages import Message, listing, say, translate
from ..._base.provenance import Provenance
from ..._base.types import inner
from ..._graph.levels import LEVELS
from ..._graph.model import MarkedGraph
from ..._scores.evidence import Evidence
from ..._scores.findings import SIGNIFICANCE, Findings, OddGroups, PairTest
from ..._scores.pair import AlignedPair
from ..._stats.accounts.data import with_notes
from ..._stats.accounts.groups import groups_account
from ..._stats.coefficients import Coefficient
from ..._stats.odd_groups import odd_groups
from ..._stats.pool import MOST_GROUPS
from ..entries import is_same
from ..notices import call, fix, notice, pinned, worded
from ..result import Opening, Result, ShownSides
from ..saved.encoder import as_json, graph_record, note_record
from ..saved.format import Graph, Note, Record, Spread
from ..saved.provenance_records import ProvenanceRecord, provenance_record, read_provenance
from ..saved.records import Reader, parsed, read_note
from ..state import State
from ..types import Notice


class GroupTestRecord(Record):
    """Each of `pairs` is two nodes, their two p-values, and whether they differ beyond noise."""

    graphs: Annotated[list[Graph], msgspec.Meta(min_length=2, max_length=MOST_GROUPS)]
    level: str
    verdict: Note
    assumptions: Note
    pairs: list[tuple[str, str, float | None, float | None, bool]]
    among: tuple[str, ...] = ()
    spreads: dict[str, Spread] = msgspec.field(default_factory=dict)
    # Each is an edge's two ends, a group, and a slope with its interval.
    coefficients: tuple[tuple[str, str, str, float | None, float | None, float | None], ...] = ()
    provenance: ProvenanceRecord | None = None


@dataclass(frozen=True, eq=False)
class ShownGroupTest(Result):
    key = "test"

    graphs: tuple[MarkedGraph, ...]
    level: str
    found: Findings
    within_groups: Mapping[str, float]
    coefficients: Sequence[Coefficient]
    provenance: Provenance

    @classmethod
    def of(cls, argument: object) -> tuple[ShownGroupTest, Opening] | None:
        if not isinstance(argument, GroupTest):
            return None
        test = inner(argument)
        graphs, (a, b) = {str(name): own for name, own in test.graphs.items()}, test.most_different
        provenance = with_notes(test.provenance, test.notes)
        shown = cls(
            tuple(test.graphs.values()),
            test.level,
            test.findings,
            test.spreads,
            test.coefficients,
            provenance,
        )
        return shown, Opening(graphs, test.level, False, (str(a), str(b)))

    def opened_in(self, state: State) -> State:
        """Groups whose weights differ would otherwise look the same."""
        is_new = self.key not in state.results
        if is_new and self.found.whole.weight_p_value <= SIGNIFICANCE:
            state = state.changed(weights=True)
        return state.with_result(self)

    def findings(self, state: State, names: Sequence[str]) -> Findings | None:
        """Two of these must be as they were tested. Hidden nodes count where they are left out."""
        if state.compared.level != self.level:
            return None
        graphs = {name: state.graphs[name] for name in names if not state.threshold_of(name)}
        tested = self.names_in(graphs)
        if LEVELS[self.level].hides:
            tested = {n: own for n, own in tested.items() if graphs[n].latent == own.latent}
        return self.found if len(tested) > 1 else None

    @cached_property
    def _odd(self) -> OddGroups:
        return odd_groups(self.found, self.graphs, self.level, self.coefficients)

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> list[Evidence]:
        findings = self.findings(state, [name for name, _ in sides])
        if not findings:
            return []
        return [findings.evidence(pair, self.provenance.software, self._odd)]

    def accounts(self, state: State, names: Sequence[str]) -> list[Evidence]:
        if not self.findings(state, list(state.shown)):
            return []
        whole = {name: state.graphs[name] for name in names if not state.threshold_of(name)}
        graphs = self.names_in(whole)
        coefficients = [each for each in self.coefficients if str(each.group) in graphs]
        return [groups_account(graphs, state.level, self.found, coefficients, self.provenance)]

    def spreads(self, state: State) -> Mapping[str, float]:
        return self.within_groups

    def is_lost_at(self, state: State, level: str) -> bool:
        return level != self.level and self.findings(state, list(state.shown)) is not None

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        lang, names = state.language, list(self.names_in(state.graphs))
        if self.findings(state, [name for name, _ in state.sides]):
            text, detail = translate(self.found.verdict, lang), worded(self.found.assumptions, lang)
            is_open = (state.tools.tool, state.tools.section) == ("graphs", "edges")
            table = fix(state, "fix.all_groups", call("open_section", section="edges"))
            fixes = [table] if len(names) > 2 and not is_open else []
            return [pinned(notice(text, *fixes)) | {"detail": detail}]
        if len(names) < 2:
            return []
        level = Message(f"level.{self.level}")
        text = say("runs.not_tested", lang, names=listing(names, 4), level=level)
        return [notice(text, fix(state, "fix.tested", call("show_test")))]

    def record(self, state: State) -> bytes:
        found, graphs = self.found, list(map(graph_record, self.graphs))
        notes = note_record(found.verdict), note_record(found.assumptions)
        pairs: Any = [(*ends, *p, p.beyond_noise) for ends, p in found.pairs.items()]
        slopes = tuple((a, b, str(group), *own) for a, b, group, *own in self.coefficients)
        fitted: Any = dict(self.within_groups), slopes, provenance_record(self.provenance)
        return as_json(GroupTestRecord(graphs, self.level, *notes, pairs, found.among, *fitted))

    @classmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> ShownGroupTest:
        test = parsed(record, GroupTestRecord)
        check_option("level", test.level, LEVELS)
        graphs = tuple(map(reader.graph, test.graphs))
        pairs = {
            (a, b): PairTest(math.nan if p is None else p, math.nan if w is None else w)
            for a, b, p, w, _ in test.pairs
        }
        found = Findings(read_note(test.verdict), read_note(test.assumptions), pairs, test.among)
        coefficients = [
            Coefficient._make(math.nan if cell is None else cell for cell in each)
            for each in test.coefficients
        ]
        level, provenance = LEVELS[test.level].or_exact(graphs), read_provenance(test.provenance)
        return cls(graphs, level.name, found, test.spreads, coefficients, provenance)

    def names_in(self, graphs: Mapping[str, MarkedGraph]) -> dict[str, MarkedGraph]:
        """The tested graphs that are among these as they were, by what they are called there."""
        found: dict[str, MarkedGraph] = {}
        for tested in self.graphs:
            for name in [n for n, g in graphs.items() if n not in found and is_same(g, tested)][:1]:
                found[name] = tested
        return found
