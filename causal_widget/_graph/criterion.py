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
    # The selection variables, which count as a part of every set.
    selected: frozenset[int]

    @classmethod
    def of(cls, dag: Dag, exposure: int, outcome: int, selected: frozenset[int]) -> Criterion:
        """`dag` may have both arrows of a pair. A valid set is then valid for either."""
        onward = dag
        for parent in dag.parents[exposure]:  # no causal path comes back to the exposure
            onward = onward.without_arrows(parent, {exposure})
        causal = frozenset(
            onward.descendants([exposure]) & onward.ancestors([outcome]) - {exposure}
        )
        forbidden, back_door = onward.descendants(causal), dag.without_arrows(exposure, causal)
        return cls(dag, exposure, outcome, causal, frozenset(forbidden), back_door, selected)

    def minimal_sets(self, hidden: Set[int]) -> Iterator[frozenset[int]]:
        if self.forbidden.isdisjoint(self.selected):
            ends, barred = (self.exposure, self.outcome), self.forbidden | hidden
            yield from minimal_separators(self.back_door, *ends, barred, self.selected)

    def causal_path(self) -> Path:
        """A shortest one, or an empty tuple."""
        return self.dag.directed_path(self.exposure, {self.outcome})

    def biasing_path(self, adjusted: Set[int]) -> Path:
        """A shortest open path that is not causal, or an empty tuple."""
        return self.back_door.open_path(self.exposure, self.outcome, self.selected | adjusted)

    def flaw(self, adjusted: Set[int]) -> Flaw | None:
        down, adjusted = self.dag.directed_path, self.selected | adjusted
        if mediators := self.causal & adjusted:
            first = down(self.exposure, mediators)
            return Flaw("mediator", first + down(first[-1], {self.outcome})[1:], first[-1])
        if affected := self.forbidden & adjusted:
            first = down(self.exposure, self.causal & self.dag.ancestors(affected))
            path = first + down(first[-1], affected)[1:]
            return Flaw("descendant", path, path[-1])
        if path := self.biasing_path(adjusted):
            # A node with both arrows of a pair need not be a collider, and then has no branch.
            branches = (down(collider, adjusted) for collider in self.dag.colliders(path))
            return Flaw("open", path, branches=tuple(filter(None, branches)))
        return None
