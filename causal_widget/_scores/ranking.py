"""How well an estimate's |weight| ranks the reference's edges above the other cells."""

from dataclasses import dataclass

import numpy as np

from .._base.messages import Message
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.edges import Edges, pair_key
from .outcome import Outcome, undefined
from .pair import AlignedPair


@dataclass(frozen=True)
class _Ranking:
    """The true and the false cells at each distinct |weight|, strongest first and zero last."""

    true: Array
    false: Array
    detail: Message


def _cells(edges: Edges, *, unordered: bool) -> tuple[Ints, Array]:
    """The off-diagonal cells that the edges fill, and their |weight|."""
    source, target, kind = edges.written()
    once = source != target
    twice = once & (kind == marks.UNDIRECTED) & (not unordered)
    cells = np.concatenate([pair_key(source, target)[once], pair_key(target, source)[twice]])
    weights = np.abs(np.concatenate([edges.weight[once], edges.weight[twice]]))
    order = np.argsort(-weights)
    cells, first = np.unique(cells[order], return_index=True)
    return cells, weights[order][first]


def _ranking(pair: AlignedPair) -> _Ranking | Outcome:
    reference, estimate = (graph._edges for graph in pair.graphs)
    if estimate.weights is None or not len(estimate):
        return undefined("reason.unweighted")
    kinds = np.concatenate([reference.kind, estimate.kind])
    if not np.isin(kinds, (marks.FORWARD, marks.BACKWARD, marks.UNDIRECTED)).all():
        return undefined("reason.no_cells")
    unordered = not pair.level.directed
    truth, _ = _cells(reference, unordered=unordered)
    cells, weights = _cells(estimate, unordered=unordered)
    if np.isnan(weights).any():
        return undefined("reason.partly_weighted")
    if not len(truth):
        return undefined("reason.no_reference_edges")
    total = pair.size * (pair.size - 1) // (2 if unordered else 1)
    levels, level = np.unique(-weights, return_inverse=True)
    hit = np.isin(cells, truth, assume_unique=True)
    true, false = (np.bincount(level[flags], minlength=len(levels)) for flags in (hit, ~hit))
    return _Ranking(
        np.append(true, len(truth) - true.sum()).astype(float),
        np.append(false, total - len(truth) - false.sum()).astype(float),
        Message("working.ranking", cells=total, true=len(truth), weighted=len(cells)),
    )


def auprc(pair: AlignedPair) -> Outcome:
    ranking = _ranking(pair)
    if isinstance(ranking, Outcome):
        return ranking
    precision = ranking.true.cumsum() / (ranking.true + ranking.false).cumsum()
    return Outcome(float(ranking.true @ precision / ranking.true.sum()), ranking.detail)


def auroc(pair: AlignedPair) -> Outcome:
    ranking = _ranking(pair)
    if isinstance(ranking, Outcome):
        return ranking
    if not ranking.false.any():
        return undefined("reason.no_false_cells")
    # A tie counts as half a win.
    wins = ranking.false @ (ranking.true.cumsum() - ranking.true / 2)
    return Outcome(float(wins / ranking.true.sum() / ranking.false.sum()), ranking.detail)
