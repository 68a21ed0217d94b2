"""Scores against the threshold on an estimate's |weight|."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .._base.progress import progress
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.levels import CPDAG
from . import class_curve
from .diff import PER_PAIR, Diff
from .pair import AlignedPair, Sides
from .registry import SCORES

_COUNTS = ("shd", "added", "removed", "reversed", "changed", "tp", "fp", "fn")
_RATES = ("precision", "recall", "f1")


def curve(pair: AlignedPair, most: int | None = None) -> dict[str, Array]:
    """The curve's columns, on at most `most` thresholds that are well spread."""
    strength = np.abs(pair.given.estimate.edges.weight)
    order = np.argsort(strength)[: np.count_nonzero(~np.isnan(strength))]
    ranked = np.concatenate([[0.0], strength[order]])
    # How many edges are gone at each distinct threshold.
    gone = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    if most is not None:
        gone = gone[spread(ranked[gone], most)]
    is_of_arcs = marks.are_arcs(pair.given.estimate.edges.by_pair[1]) and not pair.timing
    if pair.level.on_masks:
        counts = _running_counts(pair, pair.level.on_masks, order, gone)
    elif pair.level is CPDAG and is_of_arcs and 1 < pair.size <= class_curve.MOST_NODES:
        counts = _counts_of_classes(pair, order, gone)
    else:
        counts = _counts_afresh(pair, ranked[gone])
    columns = {"threshold": ranked[gone], "edges": counts["tp"] + counts["fp"], **counts}
    for score in (SCORES[name] for name in _RATES):
        assert score.function is not None
        columns[score.name] = score.function(*(counts[term] for term in score.terms))
    return columns


def spread(thresholds: Array, most: int) -> Array:
    """The positions of `most` or fewer. Weights cluster, so half go by rank and half by size."""
    if len(thresholds) <= most:
        return np.arange(len(thresholds))
    even = np.linspace(0, 1, max(2, most // 2))
    by_size = np.searchsorted(thresholds, even * thresholds[-1], side="right") - 1
    return np.union1d((even * (len(thresholds) - 1)).round().astype(int), by_size)


def _running_counts(
    pair: AlignedPair, on_masks: Callable[[Ints], Ints], order: Ints, gone: Ints
) -> dict[str, Array]:
    """Each count after so many edges have been taken from the estimate in this order."""
    edges, diff = pair.given.estimate.edges, pair.diff
    before, after = map(on_masks, edges.masks_while_removing(order))
    truth = diff.reference[np.searchsorted(diff.pairs, edges.pair)][order]
    running = {}
    for name in _COUNTS:
        step = PER_PAIR[name](truth, after).astype(np.int64) - PER_PAIR[name](truth, before)
        running[name] = diff.count(name) + np.concatenate([[0], step.cumsum()])[gone]
    return running


def _counts_of_classes(pair: AlignedPair, order: Ints, gone: Ints) -> dict[str, Array]:
    reference, estimate = pair.given
    plain = replace(pair, graphs=Sides(CPDAG.on_edges(reference), estimate))
    counts = _running_counts(plain, np.asarray, order, gone)
    steps, before, after = class_curve.changed_masks(reference, estimate.edges, order, gone)
    for name, own in counts.items():
        change = PER_PAIR[name](*after).astype(np.int64) - PER_PAIR[name](*before)
        own += np.bincount(steps, change, len(gone)).astype(np.int64)
    return counts


def _counts_afresh(pair: AlignedPair, thresholds: Array) -> dict[str, Array]:
    """At this level one edge can change others, so each threshold needs a comparison of its own."""
    (reference, estimate), level = pair.given, pair.level
    reduced = level.on_edges(reference)
    rows = []
    for threshold in progress(thresholds, "thresholds"):
        kept = replace(estimate, edges=estimate.edges.above(threshold))
        both = level.reconciled((reference, kept), (reduced, level.on_edges(kept)))
        diff = Diff.between(*(graph.edges for graph in both))
        rows.append([diff.count(name) for name in _COUNTS])
    return dict(zip(_COUNTS, np.array(rows).T, strict=True))
