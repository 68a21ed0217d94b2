"""How well an estimate's |weight| ranks the reference's edges above the other cells."""

from dataclasses import dataclass

import numpy as np

from .._base.messages import Message
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.edges import Edges, pair_key, pair_nodes
from .baselines import Possible
from .pair import AlignedPair
from .results import Curve, ScoreResult, undefined

_MOST_TERMS = 8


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


def _ranking(pair: AlignedPair) -> _Ranking | ScoreResult:
    reference, estimate = (graph.edges for graph in pair.graphs)
    if not len(estimate):
        return undefined("reason.nothing_to_rank")
    if estimate.weights is None:
        is_lost = pair.given.estimate.edges.weights is not None
        return undefined("reason.weights_lost" if is_lost else "reason.unweighted")
    kinds = np.concatenate([reference.kind, estimate.kind])
    if not np.isin(kinds, (marks.FORWARD, marks.BACKWARD, marks.UNDIRECTED)).all():
        return undefined("reason.no_cells")
    unordered = not pair.level.directed
    truth, _ = _cells(reference, unordered=unordered)
    cells, weights = _cells(estimate, unordered=unordered)
    if np.isnan(weights).any():
        return undefined("reason.partly_weighted")
    if not len(truth):
        return undefined("reason.only_loops" if len(reference) else "reason.no_reference_edges")
    possible = Possible.of(pair)
    total = possible.pairs if unordered else possible.cells - possible.size
    if not unordered and possible.lags and pair.timing:  # and any filled cell against time
        into_past = pair.timing.lag[pair_nodes(np.union1d(truth, cells))[1]]
        total += int(np.count_nonzero(into_past))
    levels, level = np.unique(-weights, return_inverse=True)
    hit = np.isin(cells, truth, assume_unique=True)
    true, false = (np.bincount(level[flags], minlength=len(levels)) for flags in (hit, ~hit))
    return _Ranking(
        np.append(true, len(truth) - true.sum()).astype(float),
        np.append(false, total - len(truth) - false.sum()).astype(float),
        Message(
            f"working.ranking_{'pairs' if unordered else 'cells'}",
            cells=total,
            true=len(truth),
            weighted=len(cells),
        ),
    )


def auprc(pair: AlignedPair) -> ScoreResult:
    ranking = _ranking(pair)
    if isinstance(ranking, ScoreResult):
        return ranking
    found, listed = ranking.true.cumsum(), (ranking.true + ranking.false).cumsum()
    precision, true = found / listed, int(found[-1])
    total, gains = float(ranking.true @ precision), np.flatnonzero(ranking.true)
    numbers = f"{total:.5f}"
    if len(gains) <= _MOST_TERMS:
        terms = (f"{ranking.true[i]:.0f}·{found[i]:.0f}/{listed[i]:.0f}" for i in gains)
        numbers = f"({' + '.join(terms)})"
    # Each precision holds over the recall that it gains.
    recall = np.append(0, found / true).repeat(2)[1:-1]
    curve = Curve("recall", "precision", recall, precision.repeat(2), (precision[-1],) * 2)
    steps = Message("formula.auprc"), f"{numbers} / {true:,}"
    return ScoreResult(total / true, ranking.detail, steps, curve)


def auroc(pair: AlignedPair) -> ScoreResult:
    ranking = _ranking(pair)
    if isinstance(ranking, ScoreResult):
        return ranking
    if not ranking.false.any():
        return undefined("reason.no_false_cells")
    true, false = int(ranking.true.sum()), int(ranking.false.sum())
    wins = ranking.false @ (ranking.true.cumsum() - ranking.true)
    ties = ranking.false @ ranking.true
    steps = Message("formula.auroc"), f"({wins:,.0f} + {ties:,.0f} / 2) / ({true:,} × {false:,})"
    x, y = (
        np.append(0, counts.cumsum() / counts.sum()) for counts in (ranking.false, ranking.true)
    )
    curve = Curve("false_positive_rate", "recall", x, y, (0.0, 1.0))
    return ScoreResult(float((wins + ties / 2) / true / false), ranking.detail, steps, curve)
