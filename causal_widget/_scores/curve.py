"""Scores against the threshold on an estimate's |weight|."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import refusal
from .._base.progress import progress
from .._base.types import Array
from .._graph import marks
from .._inputs.several import PerGraph
from .comparison import compare
from .diff import PER_PAIR, Diff
from .matchup import Matchup, at_level
from .registry import SCORES

if TYPE_CHECKING:
    import pandas as pd

_COUNTS = ("shd", "added", "removed", "reversed", "changed", "tp", "fp", "fn")
_RATES = ("precision", "recall", "f1")


def threshold_curve(
    reference: Any,
    estimate: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
) -> pd.DataFrame:
    """The scores of the edges with |weight| > threshold, at 0 and at each distinct |weight|.

    >>> weighted = [("a", "b", 0.9), ("a", "c", -0.2)]
    >>> threshold_curve("a -> b; c", weighted)[["threshold", "edges", "shd"]]
       threshold  edges  shd
    0        0.0      2    1
    1        0.2      1    0
    2        0.9      0    1
    """
    import pandas as pd

    options = {"nodes": nodes, "convention": convention, "mutual": mutual}
    comparison = compare(reference, estimate, level=level, **options)  # type: ignore[arg-type]
    edges = comparison._matchup.given[1]._edges
    if edges.weights is None and len(edges):
        raise refusal("error.unweighted")
    frame = pd.DataFrame(curve(comparison._matchup))
    frame.attrs["notes"] = comparison.notes
    return frame


def curve(matchup: Matchup, most: int | None = None) -> dict[str, Array]:
    """The curve's columns, on at most `most` thresholds that are evenly spread by rank."""
    strength = np.abs(matchup.given[1]._edges.weight)
    order = np.argsort(strength)[: np.count_nonzero(strength == strength)]
    ranked = np.concatenate([[0.0], strength[order]])
    # How many edges are gone at each distinct threshold.
    gone = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    if most is not None and len(gone) > most:
        gone = gone[np.linspace(0, len(gone) - 1, most).round().astype(int)]
    if matchup.level == "cpdag":
        counts = _counts_afresh(matchup, ranked[gone])
    else:
        counts = {name: running[gone] for name, running in _running_counts(matchup, order).items()}
    columns = {"threshold": ranked[gone], "edges": counts["tp"] + counts["fp"], **counts}
    for score in (SCORES[name] for name in _RATES):
        assert score.function is not None
        columns[score.name] = score.function(*(counts[term] for term in score.terms))
    return columns


def _running_counts(matchup: Matchup, order: Array) -> dict[str, Array]:
    """Each count after 0, 1, 2, … edges have been taken from the estimate in this order."""
    edges, diff = matchup.given[1]._edges, matchup.diff
    pair, bit = edges.pair, 1 << edges.kind
    turn = np.full(len(edges), len(edges))
    turn[order] = np.arange(len(order))
    # What is left on an edge's pair once it has gone: a pair's edges lie next to each other.
    after = np.zeros(len(edges), dtype=np.int64)
    for gap in range(1, int(np.bitwise_count(edges.by_pair[1]).max(initial=1))):
        together = pair[gap:] == pair[:-gap]
        after[:-gap] |= bit[gap:] * (together & (turn[gap:] > turn[:-gap]))
        after[gap:] |= bit[:-gap] * (together & (turn[:-gap] > turn[gap:]))
    before, after = (after | bit)[order], after[order]
    if matchup.level == "skeleton":
        before, after = ((masks != 0) * (1 << marks.UNDIRECTED) for masks in (before, after))
    truth = diff.reference[np.searchsorted(diff.pairs, pair)][order]
    running = {}
    for name in _COUNTS:
        step = PER_PAIR[name](truth, after).astype(np.int64) - PER_PAIR[name](truth, before)
        running[name] = diff.count(name) + np.concatenate([[0], step.cumsum()])
    return running


def _counts_afresh(matchup: Matchup, thresholds: Array) -> dict[str, Array]:
    """One edge can reorient a whole CPDAG, so each threshold needs a comparison of its own."""
    reference, estimate = matchup.graphs[0]._edges, matchup.given[1]
    rows = []
    for threshold in progress(thresholds, "thresholds"):
        kept, _ = at_level(replace(estimate, _edges=estimate._edges.above(threshold)), "cpdag")
        diff = Diff.between(reference, kept._edges)
        rows.append([diff.count(name) for name in _COUNTS])
    return dict(zip(_COUNTS, np.array(rows).T, strict=True))
