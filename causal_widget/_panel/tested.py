"""A group test as the panel holds it. It says nothing about other graphs, levels or thresholds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from .._graph.levels import LEVELS
from .._graph.model import MarkedGraph
from .._scores.findings import Findings
from .._stats.group_test import GroupTestResult
from .identity import is_same


@dataclass(frozen=True, eq=False)
class Tested:
    graphs: tuple[MarkedGraph, MarkedGraph]
    level: str
    findings: Findings

    @classmethod
    def of(cls, test: GroupTestResult) -> Tested:
        first, second = test.graphs.values()
        return cls((first, second), test.level, test.findings)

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
