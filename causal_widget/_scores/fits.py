"""What a table of data says about a graph. These are results alone, and hold none of its rows."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Literal, NamedTuple, TypedDict

from .._graph.nodes import Nodes, respell

Verdict = Literal["contradicted", "unsupported", "supported", "consistent", "untested"]
FIT_COLUMNS = ("edges", "unsupported", "independences", "contradicted", "bic")


class Claim(NamedTuple):
    """Without a `mark`, the two are independent given some others. With one, they are not."""

    source: str
    target: str
    mark: str | None
    given: tuple[str, ...]
    rows: int
    strength: float
    p_value: float
    p_adjusted: float
    verdict: Verdict

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((self.source, self.target))

    @property
    def rank(self) -> tuple[int, float]:
        """Contradictions first, then the edges without support, and the strongest first in each."""
        order = ("contradicted", "unsupported", "supported", "consistent", "untested")
        size = max(abs(self.strength), self._implied) if self.is_tested else 0
        return order.index(self.verdict), -size

    @property
    def is_tested(self) -> bool:
        return self.rows > 0 and not math.isnan(self.strength + self.p_value)

    @property
    def is_curved(self) -> bool:
        """Whether it is a dependence that a correlation misses, as it does a U."""
        is_dependent = self.verdict in ("contradicted", "supported")
        return is_dependent and self._implied > 1.5 * abs(self.strength)

    @property
    def _implied(self) -> float:
        """The correlation that would have this p-value."""
        if not self.is_tested:
            return 0
        return -NormalDist().inv_cdf(min(max(self.p_value, 1e-300), 1) / 2) / math.sqrt(self.rows)


@dataclass(frozen=True, eq=False)
class Fit:
    """One graph's claims, in the order of their `rank`. A graph with an `error` has none."""

    claims: tuple[Claim, ...] = ()
    bic: float = math.nan
    error: str | None = None
    notes: tuple[str, ...] = ()

    @cached_property
    def by_pair(self) -> dict[frozenset[str], Claim]:
        return {claim.ends: claim for claim in self.claims}

    @cached_property
    def figures(self) -> dict[str, float]:
        """Its row of the table. An independence that could not be tested does not count."""
        if self.error:
            return dict.fromkeys(FIT_COLUMNS, math.nan)
        count = Counter(claim.verdict for claim in self.claims)
        edges = sum(claim.mark is not None for claim in self.claims)
        tested = count["contradicted"] + count["consistent"]
        values = edges, count["unsupported"], tested, count["contradicted"], self.bic
        return dict(zip(FIT_COLUMNS, values, strict=True))

    def spelled_as(self, nodes: Nodes) -> Fit:
        new = respell(list({name for claim in self.claims for name in claim[:2]}), nodes)
        claims = (
            claim._replace(
                source=new.get(claim.source, claim.source),
                target=new.get(claim.target, claim.target),
                given=tuple(new.get(name, name) for name in claim.given),
            )
            for claim in self.claims
        )
        return replace(self, claims=tuple(claims)) if new else self

    @cached_property
    def short_of_rows(self) -> int:
        """How many claims are untested, though some rows have all their values."""
        return sum(claim.verdict == "untested" and claim.rows > 0 for claim in self.claims)

    def strongest_contradictions(self, most: int) -> list[Claim]:
        return [claim for claim in self.claims[:most] if claim.verdict == "contradicted"]


class Estimate(NamedTuple):
    """An effect with its 95% interval. Where there is none, `reason` says why."""

    given: tuple[str, ...]
    estimate: float
    low: float
    high: float
    reason: str | None = None


class PairPlot(TypedDict):
    """The one value here that shows rows, so it is made only on request, and is never saved.

    Each of `bars` is a category, its mean's distance from what was expected, and a 95% margin.
    """

    x: str
    y: str
    points: list[tuple[float, float]]
    curve: list[tuple[float, float]]
    bars: list[tuple[str, float, float]]
