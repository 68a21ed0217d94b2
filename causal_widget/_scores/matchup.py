"""Two graphs on the same nodes, at one level: what scores and scenes are computed from."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from .._base.messages import Message, at
from .._base.types import Array, Ints
from .._graph.cpdag import equivalence_class
from .._graph.model import Graph
from .._inputs.matching import moved
from .._inputs.unnamed import align
from .diff import STATUSES, Diff, as_written

LEVELS = ("exact", "cpdag", "skeleton")

Levelled: TypeAlias = tuple[Graph, Message | None]


def at_level(graph: Graph, level: str) -> Levelled:
    """The graph at a level, and a note if it has to be used as given."""
    if level == "exact":
        return graph, None
    if level == "skeleton":
        return replace(graph, _edges=graph._edges.skeleton()), None
    edges = equivalence_class(graph._edges, graph.nodes)
    if isinstance(edges, Message):
        return graph, Message("note.as_given", reason=edges)
    return replace(graph, _edges=edges), None


@dataclass(frozen=True, eq=False)
class Matchup:
    """`given` holds the aligned graphs before `level` is applied, the reference first."""

    given: tuple[Graph, Graph]
    level: str
    # What titles call the graphs, and what messages do.
    names: tuple[str, str]
    sides: tuple[str, str]
    matching_notes: tuple[str, ...] = ()
    one_sided: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    costly: dict[str, object] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        reference: Graph,
        estimate: Graph,
        level: str,
        names: tuple[str, str],
        sides: tuple[str, str],
        levelled: tuple[Levelled, Levelled] | None = None,
    ) -> Matchup:
        """Match two graphs. `levelled` saves bringing them to the level again."""
        match = align(reference._nodes, estimate._nodes, sides)
        given = moved(reference, match.nodes, match.left), moved(estimate, match.nodes, match.right)
        matchup = cls(given, level, names, sides, match.notes, (match.only_left, match.only_right))
        if levelled and level != "exact":
            vars(matchup)["_levelled"] = [
                (moved(graph, match.nodes, index), note)
                for (graph, note), index in zip(levelled, (match.left, match.right), strict=True)
            ]
        return matchup

    @cached_property
    def _levelled(self) -> list[Levelled]:
        return [at_level(graph, self.level) for graph in self.given]

    @property
    def graphs(self) -> tuple[Graph, Graph]:
        return self._levelled[0][0], self._levelled[1][0]

    @property
    def nodes(self) -> tuple[str, ...]:
        return self.given[0].nodes

    @property
    def size(self) -> int:
        return self.given[0]._nodes.count

    @cached_property
    def diff(self) -> Diff:
        return Diff.between(self.graphs[0]._edges, self.graphs[1]._edges)

    @cached_property
    def weights(self) -> tuple[Array, Array]:
        """Each side's weight on each pair of the diff."""
        return self.diff.weights(self.graphs[0]._edges), self.diff.weights(self.graphs[1]._edges)

    @cached_property
    def sign_clashes(self) -> Ints:
        """The pair of each edge that both graphs have, with weights of opposite signs."""
        reference, estimate = (graph._edges for graph in self.graphs)
        return estimate.select(estimate.opposite_signs(reference)).pair

    def table(self, rows: Ints | slice = slice(None)) -> dict[str, Array]:
        """The columns of Comparison.edges, for some or all pairs of the diff."""
        diff, names = self.diff, np.array(self.nodes, dtype=object)
        source, target, texts = as_written(
            diff.pairs[rows], [diff.reference[rows], diff.estimate[rows]]
        )
        return {
            "source": names[source],
            "target": names[target],
            "reference": texts[0],
            "estimate": texts[1],
            "status": np.array(STATUSES, dtype=object)[diff.status[rows]],
            "reference_weight": self.weights[0][rows].copy(),
            "estimate_weight": self.weights[1][rows].copy(),
        }

    @cached_property
    def notes(self) -> tuple[str, ...]:
        notes: list[str] = []
        for side, graph, (_, unlevelled) in zip(
            self.sides, self.given, self._levelled, strict=True
        ):
            notes += [at(side, note) for note in (*graph._notes, unlevelled) if note]
        notes += self.matching_notes
        doubted = [s for s, g in zip(self.sides, self.given, strict=True) if g._direction_assumed]
        if doubted:
            diff = self.diff if self.level == "exact" else replace(self, level="exact").diff
            flipped, shared = diff.count("reversed"), diff.count("adjacency_tp")
            if 2 * flipped > shared:
                who = doubted[0] if len(doubted) == 1 else Message("side.either")
                notes.append(Message("note.transposed", count=flipped, shared=shared, who=who))
        return tuple(notes)
