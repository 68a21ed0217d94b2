"""What a test of groups found."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .._base.messages import Message, listing
from .evidence import Evidence, Mark, OnPair, Words, without_nan
from .pair import AlignedPair
from .results import show

# What the verdict and the marks on edges take "beyond noise" to mean.
SIGNIFICANCE = 0.05
# For a pair of nodes, the groups that lie farthest from the rest.
OddGroups = Mapping[frozenset[str], Sequence[str]]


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

    def evidence(
        self, pair: AlignedPair, software: str = "", odd: OddGroups | None = None
    ) -> Evidence:
        """`software` names the versions that ran the test, if those were recorded."""
        table = pair.table()
        rows = zip(table["source"], table["target"], table["status"], strict=True)
        titles = {f"{side}_group": Words.of(name) for side, name in pair.titles._asdict().items()}
        about = {"verdict": str(self.verdict), "assumptions": str(self.assumptions)}
        figures = without_nan(self.whole._asdict())
        return Evidence(
            "test",
            tuple(
                self._on_pair(a, b, odd or {}, differs=status != "same") for a, b, status in rows
            ),
            PairTest._fields,
            sentence=Words.of(self.verdict),
            method=Words.of(self.assumptions),
            constants=titles | {"verdict": Words.of(self.verdict)},
            figures=figures,
            data={"groups": list(map(str, self.among or pair.titles)), **figures, **about},
            question=Words.of(Message("document.ask_groups")),
            software=software,
        )

    def _on_pair(self, a: str, b: str, odd: OddGroups, *, differs: bool) -> OnPair:
        found, marks = self.on(a, b), []
        if found.beyond_noise:
            count = len(self.among)
            remark = Message(
                "groups.beyond_noise_among" if count else "runs.beyond_noise", count=count
            )
            if names := odd.get(frozenset((a, b))):
                remark = Message("groups.odd", count=count, names=listing(names, 4))
            key = Words.of(
                Message("scene.halo_among_key" if count else "scene.halo_key", count=count)
            )
            status = None if differs or count else Words.of(Message("groups.weight_differs"))
            marks.append(Mark(Words.of(remark), stands_out=True, status=status, key=key))
        if (differs and not math.isnan(found.p_value)) or found.p_value <= SIGNIFICANCE:
            marks.append(Mark(Words.of(f"p = {show(found.p_value)}")))
        if not math.isnan(found.weight_p_value):
            marks.append(Mark(Words.of(Message("runs.weight_p", p=show(found.weight_p_value)))))
        return OnPair(a, b, tuple(marks), tuple(without_nan(found._asdict()).values()))


def least(pairs: Mapping[Any, PairTest]) -> PairTest:
    """The p-values of the whole, since those of the pairs are adjusted over all of them."""
    structure = min((found.p_value for found in pairs.values()), default=1.0)
    return PairTest(structure, min((f.weight_p_value for f in pairs.values()), default=1.0))
