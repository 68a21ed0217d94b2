"""A group test as the panel holds it. It says nothing about other graphs, levels or thresholds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._api.groups import GroupTest
from .._graph.model import Graph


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

    def names_in(self, graphs: Mapping[str, Graph]) -> tuple[str, str] | None:
        """What the two tested graphs are called among these, if both are there as they were."""
        names: list[str] = []
        for tested in self.graphs:
            names += [n for n, g in graphs.items() if n not in names and _is_same(g, tested)][:1]
        return (names[0], names[1]) if len(names) == 2 else None


def _is_same(a: Graph, b: Graph) -> bool:
    if a is b:
        return True
    x, y = (np.sort(graph._edges.weight) for graph in (a, b))
    return a == b and a.latent == b.latent and np.array_equal(x, y, equal_nan=True)
