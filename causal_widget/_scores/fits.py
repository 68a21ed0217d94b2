"""What a table of data says about a graph. These are results alone, and hold none of its rows."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

from .._base.messages import Message
from .._graph.nodes import Nodes, respell

Verdict = Literal["contradicted", "unsupported", "supported", "consistent", "untested"]
FIT_COLUMNS = ("edges", "unsupported", "independences", "contradicted", "bic")
# These follow the column `error` in a table.
LATER_COLUMNS = ("misfit", "untested", "rows")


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
    # Whether it is a dependence that a line misses. The strength is then that of the curve.
    curved: bool

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((self.source, self.target))

    @property
    def rank(self) -> tuple[int, float]:
        """Contradictions first, then the edges without support, and the strongest first in each."""
        order = ("contradicted", "unsupported", "supported", "consistent", "untested")
        return order.index(self.verdict), -abs(self.strength) if self.is_tested else 0

    @property
    def is_tested(self) -> bool:
        return self.rows > 0 and not math.isnan(self.strength + self.p_value)

    @property
    def lacks_rows(self) -> bool:
        """Whether it is untested because its rows are too few, though there are some."""
        return self.rows > 0 and math.isnan(self.strength)

    @property
    def z_score(self) -> float:
        """A normal estimate with this p-value would lie so many standard errors from 0."""
        return -NormalDist().inv_cdf(min(max(self.p_value, 1e-300), 1) / 2)


@dataclass(frozen=True, eq=False)
class Fit:
    """One graph's claims, in the order of their `rank`. A graph with an `error` has none."""

    claims: tuple[Claim, ...] = ()
    bic: float = math.nan
    error: str | None = None
    notes: tuple[str, ...] = ()
    has_dependent_rows: bool = False

    @cached_property
    def by_pair(self) -> dict[frozenset[str], Claim]:
        return {claim.ends: claim for claim in self.claims}

    @cached_property
    def figures(self) -> dict[str, float]:
        """This is its row of the table. An independence that could not be tested does not count."""
        if self.error:
            return dict.fromkeys(FIT_COLUMNS + LATER_COLUMNS, math.nan)
        count = Counter(claim.verdict for claim in self.claims)
        edges = sum(claim.mark is not None for claim in self.claims)
        tested = count["contradicted"] + count["consistent"]
        values = edges, count["unsupported"], tested, count["contradicted"], self.bic
        rows = min((claim.rows for claim in self.claims if claim.rows), default=0)
        later = self.misfit, self.short_of_rows, rows
        return dict(zip(FIT_COLUMNS + LATER_COLUMNS, values + later, strict=True))

    @cached_property
    def misfit(self) -> float:
        """This is the root of the summed squared strengths of the contradicted claims."""
        return math.hypot(*(c.strength for c in self.claims if c.verdict == "contradicted"))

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
        return sum(claim.lacks_rows for claim in self.claims)

    def causes(self, source: str, target: str) -> bool:
        """Whether a path of the graph's arrows leads from one node to the other."""
        arrows = [claim for claim in self.claims if claim.mark in ("-->", "o->", "--> <->")]
        found, count = {source}, 0
        while count < (count := len(found)):
            found |= {claim.target for claim in arrows if claim.source in found}
        return target in found

    def strongest_contradictions(self, most: int) -> list[Claim]:
        return [claim for claim in self.claims[:most] if claim.verdict == "contradicted"]


def readable_strength(value: float) -> str:
    """Write a strength or a misfit with two decimals, or more if those would hide it."""
    digits = 1 - math.ceil(math.log10(abs(value))) if 1e-6 < abs(value) < 0.005 else 2
    return f"{value:z.{digits}f}".replace("-", "−")


FIGURES_OF_ESTIMATES = ("given", "estimate", "low", "high", "contrast", "rows")


class Estimate(NamedTuple):
    """An effect with its 95% interval. Where there is none, or no interval, the notes say why."""

    given: tuple[str, ...]
    estimate: float
    low: float
    high: float
    # What is compared: "+1", or two categories such as "drug − placebo".
    contrast: str
    rows: int
    notes: tuple[str, ...]
    # Whether the exposure is a number that is only ever 0 or 1.
    is_0_or_1: bool = False

    @property
    def figures(self) -> dict[str, Any]:
        """These are its columns in a table, apart from the notes."""
        return dict(zip(FIGURES_OF_ESTIMATES, self, strict=False))

    @classmethod
    def lacking(cls, reason: str, contrast: str = "", rows: int = 0) -> Estimate:
        return cls((), math.nan, math.nan, math.nan, contrast, rows, (reason,))

    @classmethod
    def assumed_zero(cls, contrast: str) -> Estimate:
        """Make the estimate of a graph that has no causal path."""
        return cls((), 0.0, math.nan, math.nan, contrast, 0, (Message("check.assumed_zero"),))
