"""Which part of a comparison is drawn. Scores never depend on it."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from .._base.types import Flags, Ints
from .._scores.diff import PER_PAIR, Diff
from .._scores.pair import AlignedPair
from .types import Filter

MOST_NODES = 300
MOST_PAIRS = 900
MOST_MATRIX_PAIRS = 5000
# What is drawn for someone who asks for the whole graph, and so is ready to wait.
MOST_NODES_ON_REQUEST = 1000
MOST_PAIRS_ON_REQUEST = 2500
_OPENING_NODES = 36
_NEIGHBOURS_AT_OPENING = 8
_NEIGHBOURS_PER_CLICK = 24

FILTERS: tuple[str, ...] = get_args(Filter)


def is_large(pair: AlignedPair, most_pairs: int) -> bool:
    return pair.size > MOST_NODES or len(pair.diff.pairs) > most_pairs


def wanted_pairs(pair: AlignedPair, only: str | None, rows: Ints | slice = slice(None)) -> Flags:
    """Which rows a filter keeps. An edge that a test found to differ is among the differences."""
    reference, estimate = pair.diff.reference[rows], pair.diff.estimate[rows]
    if only is None:
        return np.ones(len(reference), dtype=bool)
    wanted: Flags = PER_PAIR[only](reference, estimate) != 0
    return wanted | pair.beyond_noise[rows] if only == "shd" else wanted


def opening(pair: AlignedPair, only: str | None, most: int = _OPENING_NODES) -> list[int]:
    """The nodes with the most changes, or the most edges of the kind asked for, and neighbours."""
    diff = pair.diff
    (low, high), wanted = diff.ends, wanted_pairs(pair, only or "shd")
    if not wanted.any():
        wanted = wanted_pairs(pair, None)
    load = np.bincount(np.concatenate([low[wanted], high[wanted]]), minlength=pair.size)
    nodes: dict[int, None] = {}
    for node in np.argsort(-load, kind="stable")[:most].tolist():
        if len(nodes) >= most:
            break
        nodes |= dict.fromkeys([node, *_neighbours(diff, node, wanted)[:_NEIGHBOURS_AT_OPENING]])
    return list(nodes)


def expanded(pair: AlignedPair, nodes: Sequence[int], node: int) -> list[int]:
    """The window with a node and more of its neighbours. The oldest nodes make way."""
    diff, shown = pair.diff, set(nodes)
    around = _neighbours(diff, node, wanted_pairs(pair, "shd"))
    # Go on from the last one shown, so that repeated clicks reach all of a hub's neighbours.
    near = set(around)
    seen = [other for other in nodes if other in near][-1:]
    start = around.index(seen[0]) if seen and len(around) > MOST_NODES else 0
    more = [other for other in around[start:] + around[:start] if other not in shown]
    kept = [other for other in nodes if other != node]
    return [*kept, node, *more[:_NEIGHBOURS_PER_CLICK]][-MOST_NODES:]


def _neighbours(diff: Diff, node: int, first: Flags) -> list[int]:
    low, high = diff.ends
    rows = np.flatnonzero((low == node) ^ (high == node))
    rows = rows[np.argsort(~first[rows], kind="stable")]
    return list((low[rows] + high[rows] - node).tolist())


def pairs_among(pair: AlignedPair, nodes: Sequence[int]) -> Ints:
    """The rows of the diff that join two of these nodes."""
    shown = np.zeros(pair.size, dtype=bool)
    shown[list(nodes)] = True
    low, high = pair.diff.ends
    return np.flatnonzero(shown[low] & shown[high])


def capped(diff: Diff, rows: Ints, most: int, focus: int | None) -> Ints:
    """At most `most` of the rows: the focused node's first, then differences."""
    if len(rows) <= most:
        return rows
    elsewhere = (diff.ends[0][rows] != focus) & (diff.ends[1][rows] != focus)
    return np.sort(rows[np.lexsort((diff.status[rows] == 0, elsewhere))[:most]])
