"""What a score would be if one difference alone were fixed, for each difference."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from .._base.errors import check_option, graph_error
from .._base.messages import Message, listing
from .._base.progress import progress
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.edges import Edges
from . import sid
from .diff import PER_PAIR
from .pair import AlignedPair, Sides
from .registry import SCORES, Score
from .results import ScoreResult
from .scorecard import Scorecard

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Repairs:
    """The differing rows of the diff, best first and undefined last. Ties keep the diff's order."""

    rows: Ints
    values: Array
    # For each row, why its value is undefined.
    reasons: tuple[Message | None, ...]
    notes: tuple[Message, ...]


def repairs(pair: AlignedPair, score: Score) -> Repairs:
    """Raises a GraphError once a `time_limit` has passed."""
    diff = pair.diff
    rows = np.flatnonzero(diff.status)
    # Where a score only counts pairs, all differences of one kind gain the same.
    by_kind = pair.level.on_masks is not None and _only_counts(score.name)
    kinds = diff.reference[rows].astype(np.int64) << 9 | diff.estimate[rows] if by_kind else rows
    _, first, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    outcomes: list[ScoreResult] = []
    for row in progress(rows[first].tolist(), "repairs"):
        if time.monotonic() > sid._deadline.get():
            raise graph_error("error.repairs_too_slow", name=score.name)
        outcomes.append(Scorecard(repaired(pair, row)).outcome(score.name))
    values = np.array([outcome.value for outcome in outcomes])[kind_of]
    order = np.argsort(-values if score.better == "higher" else values, kind="stable")
    why = [None if outcome.value == outcome.value else outcome.detail for outcome in outcomes]
    reasons = tuple(why[kind] for kind in kind_of[order].tolist())
    notes = _notes(pair, score, rows[order], reasons)
    return Repairs(rows[order], values[order], reasons, notes)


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
    return replace(pair, given=both, graphs=Sides(*graphs), findings=None, fits=None)


def _only_counts(name: str) -> bool:
    if name in PER_PAIR:
        return True
    return SCORES[name].function is not None and all(map(_only_counts, SCORES[name].terms))


def _notes(
    pair: AlignedPair, score: Score, rows: Ints, reasons: tuple[Message | None, ...]
) -> tuple[Message, ...]:
    undefined = [i for i, reason in enumerate(reasons) if reason]
    if not undefined:
        return ()
    table, label = pair.table(rows[undefined]), Message(f"label.{score.name}")
    pairs = listing([f"{a}–{b}" for a, b in zip(table["source"], table["target"], strict=True)])
    return (
        Message("note.repairs_undefined", label=label, pairs=pairs, reason=reasons[undefined[0]]),
    )


def repairs_table(pair: AlignedPair, score: str) -> pd.DataFrame:
    import pandas as pd

    check_option("score", score, SCORES)
    found = repairs(pair, SCORES[score])
    table = pd.DataFrame({**pair.table(found.rows), score: found.values})
    table.attrs["notes"] = tuple(map(str, found.notes))
    return table
