"""A group test as the panel holds it. It says nothing about other graphs, levels or thresholds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .._api.groups import GroupTest
from .._base.messages import say
from .._drawing.types import PairRow
from .._graph.levels import LEVELS
from .._graph.model import Graph
from .._scores.outcome import show
from .identity import is_same


class PairTest(NamedTuple):
    p_value: float
    weight_p_value: float
    beyond_noise: bool


@dataclass(frozen=True, eq=False)
class Tested:
    graphs: tuple[Graph, Graph]
    level: str
    verdict: str
    assumptions: str
    # By the names of the two nodes, in sorted order.
    pairs: Mapping[tuple[str, str], PairTest]

    @classmethod
    def of(cls, test: GroupTest) -> Tested:
        edges, beyond = test.edges, set(test._beyond_noise)
        rows = zip(
            *(edges[c] for c in ("source", "target", "p_value", "weight_p_value")), strict=True
        )
        pairs = {(min(a, b), max(a, b)): PairTest(p, w, (a, b) in beyond) for a, b, p, w in rows}
        first, second = test._graphs.values()
        return cls((first, second), test._level, test._verdict, test._assumptions, pairs)

    @property
    def beyond_noise(self) -> list[tuple[str, str]]:
        return [ends for ends, found in self.pairs.items() if found.beyond_noise]

    def remarks(self, row: PairRow, lang: str) -> list[str]:
        """What the test found on one pair."""
        found, remarks = self.pairs.get((min(row["ends"]), max(row["ends"]))), []
        if found and found.beyond_noise:
            remarks.append(say("runs.beyond_noise", lang))
        if found and row["status"] != "same":
            remarks.append(f"p = {show(found.p_value)}")
        if found and not math.isnan(found.weight_p_value):
            remarks.append(say("runs.weight_p", lang, p=show(found.weight_p_value)))
        return remarks

    def names_in(self, graphs: Mapping[str, Graph]) -> tuple[str, str] | None:
        """What the two tested graphs are called among these, if both are there as they were."""
        names: list[str] = []
        for tested in self.graphs:
            names += [n for n, g in graphs.items() if n not in names and is_same(g, tested)][:1]
        return (names[0], names[1]) if len(names) == 2 else None

    def holds_for(self, graphs: Mapping[str, Graph], level: str) -> bool:
        """Whether these two are what was tested. Hidden nodes count where they are left out."""
        names = self.names_in(graphs)
        if names is None or level != self.level:
            return False
        pairs = zip(names, self.graphs, strict=True)
        return not LEVELS[level].hides or all(graphs[n].latent == g.latent for n, g in pairs)
