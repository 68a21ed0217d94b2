"""What a test of groups found about a pair of graphs, which goes wherever that pair is shown."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .._base.messages import say
from .results import show

# What the verdict and the marks on edges take "beyond noise" to mean.
SIGNIFICANCE = 0.05


class PairTest(NamedTuple):
    """`p_value` is NaN where the graph was given, and not learned."""

    p_value: float
    weight_p_value: float

    @property
    def beyond_noise(self) -> bool:
        return self.p_value <= SIGNIFICANCE or self.weight_p_value <= SIGNIFICANCE


@dataclass(frozen=True, eq=False)
class Findings:
    verdict: str
    assumptions: str
    # By the names of the two nodes, in sorted order.
    pairs: Mapping[tuple[str, str], PairTest]
    # The names of all the groups, where the p-values are about more than two.
    among: tuple[str, ...] = ()

    @cached_property
    def whole(self) -> PairTest:
        return least(self.pairs)

    def on(self, a: str, b: str) -> PairTest:
        untested = PairTest(*(math.nan if math.isnan(p) else 1.0 for p in self.whole))
        return self.pairs.get((min(a, b), max(a, b)), untested)

    def remarks(self, ends: tuple[str, str], lang: str, *, differs: bool) -> list[str]:
        """On one pair, whose edges differ or not."""
        found, remarks = self.on(*ends), []
        if found.beyond_noise:
            key = "groups.beyond_noise_among" if self.among else "runs.beyond_noise"
            remarks.append(say(key, lang, count=len(self.among)))
        if (differs and not math.isnan(found.p_value)) or found.p_value <= SIGNIFICANCE:
            remarks.append(f"p = {show(found.p_value)}")
        if not math.isnan(found.weight_p_value):
            remarks.append(say("runs.weight_p", lang, p=show(found.weight_p_value)))
        return remarks


def least(pairs: Mapping[Any, PairTest]) -> PairTest:
    """The p-values of the whole, since those of the pairs are adjusted over all of them."""
    structure = min((found.p_value for found in pairs.values()), default=1.0)
    return PairTest(structure, min((f.weight_p_value for f in pairs.values()), default=1.0))
