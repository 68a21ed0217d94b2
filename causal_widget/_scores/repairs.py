"""What a score would be if one difference alone were fixed, for each difference."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from typing import TypeVar

import numpy as np

from .._base.errors import check_option, graph_error
from .._base.lazy import pd
from .._base.messages import Message, listing
from .._base.progress import progress
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.edges import Edges
from . import sid
from .all_pairs import is_from_counts
from .pair import AlignedPair, Sides
from .registry import SCORES, Score
from .scorecard import Scorecard
from .wrong_effects import count_many, families

T = TypeVar("T")
_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class Repairs:
    """The differing rows of the diff, best first and undefined last. Ties keep the diff's order."""

    rows: Ints
    values: Array
    notes: tuple[Message, ...]


def repairs(pair: AlignedPair, score: Score) -> Repairs:
    """Raises a GraphError once a `time_limit` has passed."""
    rows = np.flatnonzero(pair.diff.status)
    is_sid = score.name in ("sid", "parent_aid") and pair.level.keeps_edges and len(rows)
    is_of_dags = is_sid and not any(sid.fault(graph, needs_dag=True) for graph in pair.graphs)
    values = _sids(pair, rows) if is_of_dags else _one_by_one(pair, score, rows)
    order = np.argsort(-values if score.better == "higher" else values, kind="stable")
    return Repairs(rows[order], values[order], _notes(pair, score, rows[np.isnan(values)]))


def _in_time(items: Sequence[T], name: str) -> Iterator[T]:
    for item in progress(items, "repairs"):
        if time.monotonic() > sid._deadline.get():
            raise graph_error("error.repairs_too_slow", name=name)
        yield item


def _one_by_one(pair: AlignedPair, score: Score, rows: Ints) -> Array:
    # Where a score only counts pairs, all differences of one kind gain the same.
    diff, by_kind = pair.diff, pair.level.on_masks is not None and is_from_counts(score.name)
    kinds = diff.reference[rows].astype(np.int64) << 9 | diff.estimate[rows] if by_kind else rows
    _, first, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    cards = (Scorecard(repaired(pair, row)) for row in _in_time(rows[first].tolist(), score.name))
    return np.asarray(np.array([card.value(score.name) for card in cards])[kind_of])


def _sids(pair: AlignedPair, rows: Ints) -> Array:
    """A repair changes the parents of its two nodes, and so only their terms of the sum."""
    parents, children = families(pair.estimate)
    below = [0] * pair.size  # each node's descendants, as bits
    for node in TopologicalSorter(dict(enumerate(children))).static_order():
        for child in children[node]:
            below[node] |= below[child] | 1 << child
    ends = np.column_stack([end[rows] for end in pair.diff.ends])
    questions, closes_cycle = [(node, set(own)) for node, own in enumerate(parents)], []
    for (low, high), mask in zip(ends.tolist(), pair.diff.reference[rows].tolist(), strict=True):
        closes_cycle.append(False)
        for node, other, kind in ((low, high, marks.BACKWARD), (high, low, marks.FORWARD)):
            is_parent = mask == 1 << kind
            questions.append(
                (node, {*parents[node], other} if is_parent else {*parents[node]} - {other})
            )
            closes_cycle[-1] |= is_parent and any(below[c] >> other & 1 for c in children[node])
    starts = _in_time(range(0, len(questions), _AT_ONCE), "sid")
    wrong = np.concatenate(
        [count_many(questions[i : i + _AT_ONCE], pair.reference) for i in starts]
    )
    now, after = wrong[: pair.size], wrong[pair.size :].reshape(-1, 2)
    values = now.sum() + (after - now[ends]).sum(axis=1)
    return np.asarray(np.where(closes_cycle, np.nan, values) if any(closes_cycle) else values)


def repaired(pair: AlignedPair, row: int) -> AlignedPair:
    """The pair after the estimate, as given, has taken the reference's edges on one row."""
    given, key = pair.given.estimate, pair.diff.pairs[row : row + 1]
    # No level reads a graph with circles afresh, so it needs the marks that the level compares.
    is_kept = all(marks.has_circle(graph.edges.kind) for graph in (given, pair.estimate))
    right = (pair.graphs if is_kept else pair.given).reference.edges.on_pairs(key)[0]
    own = given.edges
    start, stop = np.searchsorted(own.keys, [key[0] << 4, (key[0] + 1) << 4])
    keys = np.concatenate([own.keys[:start], right.keys, own.keys[stop:]])
    weights = np.concatenate([own.weight[:start], right.weight, own.weight[stop:]])
    estimate = replace(given, edges=Edges(keys, None if np.isnan(weights).all() else weights))
    level, both = pair.level, Sides(pair.given.reference, estimate)
    reference = level.on_edges(both.reference) if any(pair.failures) else pair.reference
    graphs = level.reconciled(both, (reference, level.on_edges(estimate)))
    return replace(pair, given=both, graphs=Sides(*graphs), evidence=())


def _notes(pair: AlignedPair, score: Score, undefined: Ints) -> tuple[Message, ...]:
    if not len(undefined):
        return ()
    table, label = pair.table(undefined), Message(f"label.{score.name}")
    pairs = listing([f"{a}–{b}" for a, b in zip(table["source"], table["target"], strict=True)])
    reason = Scorecard(repaired(pair, int(undefined[0]))).outcome(score.name).detail
    return (Message("note.repairs_undefined", label=label, pairs=pairs, reason=reason),)


def repairs_table(pair: AlignedPair, score: str) -> pd.DataFrame:
    check_option("score", score, SCORES)
    found = repairs(pair, SCORES[score])
    table = pd.DataFrame({**pair.table(found.rows), score: found.values})
    table.attrs["notes"] = tuple(map(str, found.notes))
    return table
