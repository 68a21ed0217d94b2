"""What a reader found in a source, before any convention has been applied to it."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import itemgetter
from typing import Any, Literal, TypeAlias

import numpy as np

from .._base.errors import GraphError, graph_error
from .._base.messages import Message, quote
from .._base.types import Array, Floats, Ints
from .._graph import marks
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes
from .._graph.roles import NO_ROLES, Roles
from .edge_lags import LagCollector
from .limits import check_limit
from .node_roles import RoleCollector

# Other spellings of the marks: arrows as people type them, dagitty's, and Bayesys's.
MARK_SPELLINGS = marks.KIND | {
    spelling: marks.KIND[mark]
    for mark, spellings in {
        "-->": "-> → ⟶ ---> => ==> ⇒ ⟹ ⇨ ➡ ➔ ➜ ➝ ➞ ⭢ ￫ －＞ －> -＞ ＝＞ –> —> −> ‐> ―> ─>",
        "<--": "<- ← ⟵ <--- <== ⇐ ⟸ ⇦ ⬅ ￩ ＜－ <– <— <−",
        "---": "-- - — –",
        "<->": "<--> ↔ ⟷ <=> <==> ⇔ ⟺ ＜－＞ <–> <—> <−> ←→",
        "o->": "@-> o--> o→",
        "<-o": "<-@ <--o ←o",
        "o-o": "@-@ o--o",
        "o--": "@--",
        "--o": "--@",
    }.items()
    for spelling in spellings.split()
}

# A column or an attribute by name, False for none, or None to go by the headers.
Weight: TypeAlias = str | Literal[False] | None
# Whether a header or marks state that the rows are edges. If not, the two columns are "bare" where
# they have no names or names of one kind, as in "node 1, node 2", and are otherwise "named".
ListLayout: TypeAlias = Literal["stated", "bare", "named"]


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
    roles: Roles = NO_ROLES
    layout: ListLayout = "stated"


# A Graph stands for a source that leaves nothing to convention, such as a library's result.
Raw: TypeAlias = RawMatrix | RawStack | RawEdges | MarkedGraph


class SeveralGraphs(GraphError):
    """Refuses a source as one graph. Where several are taken, `parts()` gives them by name."""

    def __init__(self, reason: str, parts: Callable[[], Mapping[str, Raw]]) -> None:
        super().__init__(reason)
        self.parts = parts

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphError, self.args


def with_notes(raw: Raw, notes: Sequence[str]) -> Raw:
    """The same input with more notes in front of its own."""
    return replace(raw, notes=(*notes, *raw.notes))


def without_notes(raw: Raw, key: str) -> Raw:
    """The same input without the notes of one kind."""
    return replace(raw, notes=tuple(n for n in raw.notes if getattr(n, "key", "") != key))


def weighed(raw: Raw, weight: Weight) -> Raw:
    """`weight=False` leaves listed edges unweighted. A matrix's cells are its edges, and stay."""
    if weight is not False or not isinstance(raw, RawEdges):
        return raw
    return without_notes(replace(raw, weights=None), "warning.zero_weights")


def edges_between(
    sources: Sequence[str],
    targets: Sequence[str],
    kinds: Sequence[int] | Ints | None = None,
    weights: Sequence[float] | Floats | None = None,
) -> RawEdges:
    """Edges between named nodes, which follow in order of first mention."""
    check_limit("edges", len(sources))
    index: dict[str, int] = defaultdict(count().__next__)
    mentions = [""] * (2 * len(sources))
    mentions[::2], mentions[1::2] = sources, targets
    ends = np.array(itemgetter(*mentions)(index) if mentions else (), np.int32)
    check_limit("nodes", len(index))
    return RawEdges(
        replace(Nodes.of(index), complete=False),
        ends[::2],
        ends[1::2],
        np.full(len(sources), marks.FORWARD, np.int8)
        if kinds is None
        else np.asarray(kinds, np.int8),
        None if weights is None else np.asarray(weights, np.float64),
        marked=kinds is not None,
    )


class EdgeCollector:
    """Gathers the edges of a source that states them one at a time.

    `weight` says which of an edge's attributes weighs it, for sources that have attributes.
    """

    def __init__(self, weight: Weight = None) -> None:
        self.linked: dict[str, int] = {}
        self.ends, self.kinds, self.weights = array("i"), array("b"), array("d")
        self.marked = False
        self.zeros = 0
        self.weight = weight
        self.roles = RoleCollector()
        self.lags = LagCollector(weight)

    def __len__(self) -> int:
        return len(self.kinds)

    def weight_in(self, attributes: Mapping[str, Any]) -> Any:
        return None if self.weight is False else attributes.get(self.weight or "weight")

    def add(self, source: str, target: str, kind: int | None = None, weight: Any = None) -> None:
        """Add an edge, which is a plain arc when `kind` is None."""
        value = np.nan
        if weight is not None:
            try:
                value = float(weight)
            except (TypeError, ValueError, OverflowError):
                value = np.inf
            if abs(value) == np.inf:
                raise graph_error("error.number", edge_place(source, target), found=quote(weight))
            if value == 0:  # the edge is stated, so a rounded weight does not undo it
                value, self.zeros = np.nan, self.zeros + 1
        linked = self.linked
        self.ends.append(linked.setdefault(source, len(linked)))
        self.ends.append(linked.setdefault(target, len(linked)))
        self.kinds.append(marks.FORWARD if kind is None else kind)
        self.weights.append(value)
        self.marked |= kind is not None
        if not len(self.kinds) & 0xFFFF:
            check_limit("edges", len(self))
            check_limit("nodes", len(linked))

    def add_described(
        self, source: str, target: str, kind: int | None, attributes: Mapping[Any, Any]
    ) -> None:
        """Add an edge with the weight and the lag that its attributes state."""
        self.lags.describe(len(self), attributes)
        self.add(source, target, kind, self.weight_in(attributes))

    def check_declared(self, declared: Iterable[str]) -> None:
        if undeclared := self.linked.keys() - declared:
            raise graph_error("error.undeclared", name=quote(min(undeclared)))

    def finish(
        self,
        declared: Iterable[object],
        *,
        labels: Iterable[object] | None = None,
        complete: bool = True,
        notes: Iterable[str] = (),
    ) -> RawEdges:
        """`declared` must include the ends of all edges. `labels` are the names to give them."""
        ids = Nodes.of(declared)
        check_limit("nodes", ids.count)
        check_limit("edges", len(self))
        self.check_declared(ids.names)
        weights = np.frombuffer(self.weights)
        if self.weight and len(self) and not self.zeros and np.isnan(weights).all():
            raise graph_error("error.no_attribute", name=quote(self.weight))
        position = np.fromiter(map(ids.index.__getitem__, self.linked), np.int64, len(self.linked))
        ends = np.frombuffer(self.ends, np.intc)
        zeros = [Message("warning.zero_weights", count=self.zeros)] if self.zeros else []
        nodes = ids if labels is None else Nodes.of(labels)
        roles, about_roles = self.roles.finish(ids, nodes)
        raw = RawEdges(
            replace(nodes, complete=complete),
            position[ends[::2]],
            position[ends[1::2]],
            np.frombuffer(self.kinds, np.int8).astype(np.int64),
            weights,
            self.marked,
            (*notes, *zeros, *about_roles),
            roles,
        )
        return self.lags.applied_to(raw)


def mark_kind(mark: object, location: str) -> int:
    """The kind of edge that a written mark stands for."""
    kind = MARK_SPELLINGS.get(str(mark).strip())
    if kind is None:
        raise graph_error("error.mark", location, found=quote(mark))
    return kind


def edge_place(source: object, target: object) -> Message:
    return Message("place.edge", source=quote(source), target=quote(target))


@dataclass(frozen=True)
class ParseOptions:
    encoding: str | None = None
    weight: Weight = None
    sheet: str | int | None = None

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, TypeError, ValueError):
                raise graph_error("error.unknown_encoding", value=repr(self.encoding)) from None
        if not (self.weight is False or isinstance(self.weight, str | None)):
            raise graph_error("error.weight_type", value=repr(self.weight))
        if isinstance(self.sheet, bool) or not isinstance(self.sheet, str | int | None):
            raise graph_error("error.sheet_type", value=repr(self.sheet))


DEFAULTS = ParseOptions()
