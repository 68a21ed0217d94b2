"""The plot of scores against the threshold, and sensible steps along it."""

import math
from collections.abc import Mapping
from operator import itemgetter
from typing import TypedDict

import numpy as np

from ..._base.messages import say
from ..._scores.evidence import without_nan
from ..._scores.pair import AlignedPair
from ..._scores.thresholds import curve, spread
from ..cache import Cache
from ..memo import Identity
from ..state import State

_SCORES = ("shd", "precision", "recall", "f1")
_PLOT_POINTS = 150
# Where one edge can change others, each point costs a pass over the edges.
_EDGES_PASSED = 200_000


class CurvePoint(TypedDict):
    threshold: float
    edges: int
    shd: int
    precision: float | None
    recall: float | None
    f1: float | None


class Thresholds(TypedDict):
    """`bestShd` and `bestF1` are positions among the points."""

    label: str
    value: float
    step: float
    end: float
    points: list[CurvePoint]
    bestShd: int
    bestF1: int | None
    labels: dict[str, str]
    caption: str


def thresholds(state: State, cache: Cache) -> Thresholds:
    """A bootstrap on the left has a slider and no points, since a curve varies the estimate."""
    lang, value = state.language, state.trait("threshold")
    points: list[CurvePoint] = []
    is_complete = True
    if state.is_weighted(state.compared.estimate):
        card = cache.card(state.with_threshold(0.0), "whole card")
        assert card is not None
        points, is_complete = cache.remembered("curve", Identity(card), lambda: _points(card.pair))
    if not is_complete:  # what is on screen may be better than all that were tried
        shown = cache.shown(state).card
        scores = {name: shown.value(name) for name in _SCORES}
        own = _point(value, len(shown.pair.estimate.edges), scores, truth=shown.pair.truth)
        points = sorted(
            [*(p for p in points if p["threshold"] != value), own], key=itemgetter("threshold")
        )
    of_shares = state.slider == "share_threshold"
    end = 1.0 if of_shares else points[-1]["threshold"] or 1.0
    digits = math.floor(math.log10(end / 50))
    f1 = [point["f1"] or 0.0 for point in points]
    rates = ("precision", "recall", "f1") if state.compared.truth else ()
    return {
        "label": say("ui.share_threshold" if of_shares else "ui.threshold", lang),
        "value": value,
        "step": float(f"1e{digits}"),
        "end": round(math.ceil(end / 10**digits) * 10**digits, -digits),
        "points": points,
        "bestShd": int(np.argmin([point["shd"] for point in points] or [0])),
        "bestF1": int(np.argmax(f1)) if any(f1) else None,
        "labels": {n: say(f"label.{n}", lang) for n in ("shd", *rates)},
        "caption": "" if is_complete else say("scene.sampled", lang, count=len(points)),
    }


def _point(threshold: float, edges: int, scores: Mapping[str, float], *, truth: bool) -> CurvePoint:
    """Rates need a true graph, and JSON has no NaN."""
    rates = without_nan(scores) if truth else {}
    return {
        "threshold": threshold,
        "edges": edges,
        "shd": int(scores["shd"]),
        "precision": rates.get("precision"),
        "recall": rates.get("recall"),
        "f1": rates.get("f1"),
    }


def _points(pair: AlignedPair) -> tuple[list[CurvePoint], bool]:
    """The points to plot, the best among them, and whether every threshold was tried."""
    edges, most = pair.given.estimate.edges, None
    if pair.level.on_masks is None:
        most = max(2, min(_PLOT_POINTS, _EDGES_PASSED // max(1, len(edges) + pair.size)))
    columns = curve(pair, most)
    weights = np.unique(np.abs(edges.weight[~np.isnan(edges.weight)]))
    count = len(columns["shd"])
    shown = spread(columns["threshold"], _PLOT_POINTS)
    rows = np.union1d(shown, [columns["shd"].argmin(), np.nan_to_num(columns["f1"]).argmax()])

    points: list[CurvePoint] = []
    for row in rows.tolist():
        low = float(columns["threshold"][row])
        above = weights[np.searchsorted(weights, low, side="right") :][:1].tolist()
        threshold = _roundest(low, above[0] if above else 1.05 * low)
        scores = {name: float(columns[name][row]) for name in _SCORES}
        points.append(_point(threshold, int(columns["edges"][row]), scores, truth=pair.truth))
    return points, count > int(np.count_nonzero(weights))


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that keeps the same edges as `low` does."""
    if not low:
        return 0.0
    first = 1 - math.floor(math.log10(low))
    for digits in range(first, min(first + 12, 300)):
        candidate = round(math.ceil(round(low * 10.0**digits, 9)) / 10.0**digits, digits)
        if low <= candidate < high:
            return candidate
    return low
