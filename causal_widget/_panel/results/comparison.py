"""A comparison in the panel. Any evidence that it carries stays with its two graphs as they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..._api.comparison import Comparison
from ..._base.messages import LANGUAGES, listing, say
from ..._base.types import inner
from ..._graph.model import MarkedGraph
from ..._scores.evidence import Evidence
from ..._scores.pair import AlignedPair
from ..._stored import stored_evidence
from ..entries import is_same, unused_name
from ..notices import notice, pinned
from ..result import Opening, Result, ShownSides, results_in
from ..saved.encoder import as_json, graph_record
from ..saved.format import Graph, Record
from ..saved.records import Reader, parsed, require
from ..state import State
from ..types import Notice


class ComparisonRecord(Record):
    graphs: tuple[Graph, Graph]
    level: str
    evidence: list[Evidence]
    names: tuple[str, ...] = ()


def by_titles(pair: AlignedPair) -> dict[str, MarkedGraph]:
    """Return a comparison's graphs, with their edges as they were before its level."""
    first, second = map(str, pair.titles)
    return {first: pair.given.reference, unused_name(second, [first]): pair.given.estimate}


@dataclass(frozen=True, eq=False)
class ShownComparison(Result):
    key = "comparison"

    graphs: Sequence[MarkedGraph]
    level: str
    carried: Sequence[Evidence]
    # What its sentences call the two graphs.
    names: Sequence[str]

    @classmethod
    def of(cls, argument: object) -> tuple[ShownComparison, Opening] | None:
        if not isinstance(argument, Comparison):
            return None
        pair = inner(argument).pair
        opening = Opening(by_titles(pair), pair.level.name, pair.truth)
        return cls(pair.given, pair.level.name, pair.evidence, list(opening.graphs)), opening

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> Sequence[Evidence]:
        """A result that is in the panel itself takes the place of its own evidence."""
        if not self.carried or not self._is_about(sides, pair):
            return ()
        others = (result for result in results_in(state) if result is not self)
        live = {each.name for result in others for each in result.evidence(state, sides, pair)}
        return [each for each in self.carried if each.name not in live]

    def _is_about(self, sides: ShownSides, pair: AlignedPair) -> bool:
        graphs = zip(pair.given, self.graphs, strict=True)
        is_named_alike = not self.names or [name for name, _ in sides] == list(self.names)
        is_unchanged = all(is_same(a, b) and a.latent == b.latent for a, b in graphs)
        return pair.level.name == self.level and is_named_alike and is_unchanged

    def is_lost_at(self, state: State, level: str) -> bool:
        is_shown = state.compared.level == self.level and list(state.shown) == list(self.names)
        return bool(self.carried) and is_shown and level != self.level

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        lang, found = state.language, []
        if self.carried and not self._is_about(state.sides, pair):
            return [
                notice(
                    say("card.not_carried", lang, names=listing(self.names)),
                    severity="note" if state.edited_side else "info",
                )
            ]
        for each in self.evidence(state, state.sides, pair):
            if each.sentence:
                found.append(pinned(notice(each.sentence.said_in(lang))))
                found[-1]["detail"] = each.method.said_in(lang) if each.method else ""
        return found

    def record(self, state: State) -> bytes | None:
        reference, estimate = map(graph_record, self.graphs)
        record = ComparisonRecord(
            (reference, estimate), self.level, list(self.carried), tuple(self.names)
        )
        return as_json(record) if self.carried else None

    @classmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> ShownComparison:
        saved = parsed(record, ComparisonRecord)
        for each in saved.evidence:
            require(all(len(on.cells) in (0, len(each.columns)) for on in each.pairs), "cells")
            require(each.section is None or each.section.keys() >= {*LANGUAGES}, "section")
        evidence = list(map(stored_evidence, saved.evidence))
        return cls(list(map(reader.graph, saved.graphs)), saved.level, evidence, saved.names)
