"""Showing an adjustment set: what stays bright, and the figure with its verdict."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from .._base.messages import Message
from .._graph.edges import pair_key
from .._graph.separation import Path
from .._scores.adjustment import Adjustment
from .._scores.effect_words import adjustment_in_words
from .._scores.pair import AlignedPair
from .._scores.scorecard import Scorecard
from .scene import ViewScene
from .view import MOST_NODES, Spotlight, View, ViewOptions


def adjustment_spotlight(pair: AlignedPair, found: Adjustment, chosen: int | None) -> Spotlight:
    """The estimate's set at position `chosen`, and its paths on both sides.

    An invalid set has the path that shows why, and a valid one a causal path and a path that each
    of its nodes blocks. With no set, they are each graph's causal path, and a biasing path in a
    graph that has an effect and no set; or else the edges to orient.
    """
    # A path may run through hidden causes and earlier times, which are not drawn.
    paths = [[node for node in path if node < pair.size] for path in _paths(found, chosen)]
    adjusted = () if chosen is None else found.sets.estimate[chosen]
    nodes = {found.exposure, found.outcome, *(node for path in paths for node in path)}
    nodes |= {node for node in adjusted if node < pair.size}
    ends = np.array([sorted(step) for path in paths for step in pairwise(path)]).reshape(-1, 2)
    keys = pair_key(*ends.astype(np.int64).T)
    rows = frozenset(np.flatnonzero(np.isin(pair.diff.pairs, keys)).tolist())
    traced = Message(
        "figures.traced", exposure=pair.nodes[found.exposure], outcome=pair.nodes[found.outcome]
    )
    return Spotlight(frozenset(nodes), rows, rows, captions=(traced,))


def verdict_captions(pair: AlignedPair, found: Adjustment, chosen: int | None) -> list[Message]:
    """Say what follows from the paths that are lit for that set."""
    if not pair.is_alone or chosen is None:
        return adjustment_in_words(pair, found, chosen)
    names = ", ".join(found.names[node] for node in found.sets.estimate[chosen])
    return [Message("figures.set", names=names or Message("effect.nothing"))]


def _paths(found: Adjustment, chosen: int | None) -> list[Path]:
    reference, estimate = criteria = [model.criterion for model in found.models]
    if chosen is None:
        if to_orient := found.models.estimate.to_orient or found.models.reference.to_orient:
            return list(to_orient)
        sides = zip(criteria, found.sets, strict=True)
        biasing = [side.biasing_path(set()) for side, sets in sides if side.causal and not sets]
        return [side.causal_path() for side in criteria] + biasing
    if flaw := found.flaws[chosen]:
        return [flaw.path, *flaw.branches]
    adjusted = set(found.sets.estimate[chosen])
    causal = reference.causal_path() or estimate.causal_path()
    return [causal, *(reference.biasing_path(adjusted - {node}) for node in adjusted)]


def adjustment_page(card: Scorecard, found: Adjustment, lang: str = "en") -> ViewScene:
    """The pair with the most telling set lit, and the verdict below it."""
    chosen, names = found.telling_set, card.pair.nodes
    spotlight = adjustment_spotlight(card.pair, found, chosen)
    # Only a large graph is cut down to its window.
    shown = dict.fromkeys([found.exposure, found.outcome, *sorted(spotlight.nodes)])
    window = tuple(names[node] for node in shown)[:MOST_NODES]
    lines = [] if chosen is None else [found.lines[chosen]]
    captions = (*spotlight.captions, found.headline, *lines, *found.remarks)
    options = ViewOptions(lang=lang, window=window, spotlight=replace(spotlight, captions=captions))
    return ViewScene.laid_out(View(card, options))
