"""What a reader found in a source, before any convention has been applied to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from .._base.errors import refusal
from .._base.messages import Message, quote
from .._base.types import Array, Floats, Ints
from .._graph import marks
from .._graph.model import Graph
from .._graph.nodes import Nodes, node_name
from .limits import check_limit

# Other spellings of the marks: arrows as people type them, dagitty's, and Bayesys's.
MARK_SPELLINGS = marks.KIND | {
    spelling: marks.KIND[mark]
    for mark, spellings in {
        "-->": "-> → ⟶",
        "<--": "<- ← ⟵",
        "---": "-- - — –",
        "<->": "<--> ↔ ⟷",
        "o->": "@-> o--> o→",
        "<-o": "<-@ <--o ←o",
        "o-o": "@-@ o--o",
        "o--": "@--",
        "--o": "--@",
    }.items()
    for spelling in spellings.split()
}


@dataclass(frozen=True)
class RawMatrix:
    """The cells of a square matrix that are not zero. NaN is still among them."""

    nodes: Nodes
    rows: Ints
    columns: Ints
    values: Array
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class RawStack:
    """A numeric array of shape (k, n, n): lags, or bootstrap samples."""

    array: Array
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class RawEdges:
    """Edges as they were listed. `marked` says that the source can state undirected edges."""

    nodes: Nodes
    source: Ints
    target: Ints
    kinds: Ints
    weights: Floats | None = None
    marked: bool = False
    notes: tuple[str, ...] = ()


# A Graph stands for a source that leaves nothing to convention, such as a library's result.
Raw: TypeAlias = RawMatrix | RawStack | RawEdges | Graph


def with_notes(raw: Raw, notes: Sequence[str]) -> Raw:
    """The same input with more notes in front of its own."""
    if isinstance(raw, Graph):
        return replace(raw, _notes=(*notes, *raw._notes))
    return replace(raw, notes=(*notes, *raw.notes))


def edges_between(
    sources: Sequence[str],
    targets: Sequence[str],
    kinds: Sequence[int] | Ints | None = None,
    weights: Sequence[float] | Floats | None = None,
    *,
    declared: Iterable[str] = (),
    complete: bool = False,
) -> RawEdges:
    """Edges between named nodes. Undeclared nodes follow in order of first mention."""
    check_limit("edges", len(sources))
    mentioned = chain.from_iterable(zip(sources, targets, strict=True))
    index = {name: i for i, name in enumerate(dict.fromkeys(chain(declared, mentioned)))}
    check_limit("nodes", len(index))
    source, target = (
        np.fromiter(map(index.__getitem__, names), np.int64, len(names))
        for names in (sources, targets)
    )
    return RawEdges(
        replace(Nodes.of(index), complete=complete),
        source,
        target,
        np.full(len(source), marks.FORWARD) if kinds is None else np.asarray(kinds, np.int64),
        None if weights is None else np.asarray(weights, np.float64),
        marked=kinds is not None,
    )


@dataclass
class EdgeCollector:
    """Gathers the edges of a source that states them one at a time."""

    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    kinds: list[int] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    marked: bool = False
    zeros: int = 0

    def add(self, source: str, target: str, kind: int | None = None, weight: Any = None) -> None:
        """Add an edge, which is a plain arc when `kind` is None."""
        value = np.nan
        if weight is not None:
            try:
                value = float(weight)
            except (TypeError, ValueError, OverflowError):
                value = np.inf
            if abs(value) == np.inf:
                raise refusal("error.number", edge_place(source, target), found=quote(weight))
            if value == 0:  # the edge is stated, so a rounded weight does not undo it
                value, self.zeros = np.nan, self.zeros + 1
        self.sources.append(source)
        self.targets.append(target)
        self.kinds.append(marks.FORWARD if kind is None else kind)
        self.weights.append(value)
        self.marked |= kind is not None

    def finish(
        self, declared: Iterable[object], *, complete: bool = True, notes: Iterable[str] = ()
    ) -> RawEdges:
        names = Nodes.of(map(node_name, declared)).names
        raw = edges_between(
            self.sources, self.targets, self.kinds, self.weights, declared=names, complete=complete
        )
        zeros = [Message("warning.zero_weights", count=self.zeros)] if self.zeros else []
        return replace(raw, marked=self.marked, notes=(*notes, *zeros))


def mark_kind(mark: object, place: str) -> int:
    """The kind of edge that a written mark stands for."""
    kind = MARK_SPELLINGS.get(str(mark).strip())
    if kind is None:
        raise refusal("error.mark", place, found=quote(mark))
    return kind


def edge_place(source: object, target: object) -> Message:
    return Message("place.edge", source=quote(source), target=quote(target))
