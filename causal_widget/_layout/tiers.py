"""Nodes in rows that the user chose, such as the order in which they were measured."""

from collections.abc import Sequence
from itertools import pairwise

from .._base.types import Array
from . import layers
from .layers import Link

# Edges within a row arch over their neighbours, so rows stand further apart than dot's layers.
_HEADROOM = 1.3


def in_tiers(sizes: Array, links: Sequence[Link], tiers: Sequence[Sequence[int]]) -> Array:
    """Centres with each tier in one row. dot orders the rows, and places the nodes of no tier."""
    count = len(sizes)
    head = list(range(count))
    for tier in tiers:
        for node in tier:
            head[node] = tier[0]
    across = [(a, b, firmness) for a, b, firmness in links if head[a] != head[b]]
    # The tiers' own order is the firmer, so an edge that runs against it gives way.
    claims = [(head[a], head[b], min(firmness, 1)) for a, b, firmness in across]
    claims += [(above[0], below[0], 2) for above, below in pairwise(tiers)]
    order = layers.ranking(count, claims)
    down = layers.downward(count, across, [order[head[node]] for node in range(count)])
    within = [(a, b, firmness) for a, b, firmness in links if head[a] == head[b] and a != b]
    chosen = [*down, *layers.downward(count, within)]
    centres = layers.dot(sizes, chosen, range(count), edges=False, rows=tiers).centres
    centres.imag *= _HEADROOM
    return centres
