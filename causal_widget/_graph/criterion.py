"""The adjustment criterion in one DAG (Shpitser, VanderWeele and Robins 2010).

A set is valid when it holds no descendant of a node that follows the exposure on a causal path to
the outcome, and separates the two once the first arrow of each causal path is taken away.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Literal

from .separation import Dag, Path, minimal_separators


@dataclass(frozen=True)
class Flaw:
    """Why a set is not valid. `path` starts at the exposure.

    open: `path` ends at the outcome, is not causal, and is open. Each of `branches` leads from one
    of its colliders to the adjusted node that opens it, which may be the collider itself.
    mediator: `path` is a causal path that holds the adjusted `node`.
    descendant: `path` is directed, and leads through a mediator or the outcome to `node`.
    """

    kind: Literal["open", "mediator", "descendant"]
    path: Path
    node: int | None = None
    branches: tuple[Path, ...] = ()


@dataclass(frozen=True, eq=False)
class Criterion:
    dag: Dag
    exposure: int
    outcome: int
    # The mediators and the outcome, or nothing if the exposure has no effect.
    causal: frozenset[int]
    forbidden: frozenset[int]
    back_door: Dag

    @classmethod
    def of(cls, dag: Dag, exposure: int, outcome: int) -> Criterion:
        causal = frozenset(dag.descendants([exposure]) & dag.ancestors([outcome]) - {exposure})
        forbidden = frozenset(dag.descendants(causal))
        return cls(dag, exposure, outcome, causal, forbidden, dag.without_arrows(exposure, causal))

    def minimal_sets(self, hidden: Set[int]) -> Iterator[frozenset[int]]:
        barred = self.forbidden | hidden
        return minimal_separators(self.back_door, self.exposure, self.outcome, barred)

    def causal_path(self) -> Path:
        """A shortest one, or an empty tuple."""
        return self.dag.directed_path(self.exposure, {self.outcome})

    def biasing_path(self, adjusted: Set[int]) -> Path:
        """A shortest open path that is not causal, or an empty tuple."""
        return self.back_door.open_path(self.exposure, self.outcome, adjusted)

    def flaw(self, adjusted: Set[int]) -> Flaw | None:
        down = self.dag.directed_path
        if mediators := self.causal & adjusted:
            first = down(self.exposure, mediators)
            return Flaw("mediator", first + down(first[-1], {self.outcome})[1:], first[-1])
        if affected := self.forbidden & adjusted:
            first = down(self.exposure, self.causal & self.dag.ancestors(affected))
            path = first + down(first[-1], affected)[1:]
            return Flaw("descendant", path, path[-1])
        if path := self.biasing_path(adjusted):
            branches = tuple(down(collider, adjusted) for collider in self.dag.colliders(path))
            return Flaw("open", path, branches=branches)
        return None
