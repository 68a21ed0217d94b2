"""An edge list that covers only some of the other graph's nodes."""

from collections.abc import Sequence

import numpy as np

from .._base.messages import Message, listing
from .._graph.edges import pair_nodes
from .._graph.model import MarkedGraph
from .by_name import Alignment

# A learner often leaves a few nodes without edges, and an edge list of its result lacks those.
_FEW_LEFT_OUT = 2


def partial_cover(
    match: Alignment, aligned: Sequence[MarkedGraph], places: Sequence[str]
) -> list[Message]:
    """A warning if the other graph has edges on the rest. The first graph is the reference."""
    for side, index in enumerate((match.left, match.right)):
        other, size = aligned[1 - side], match.nodes.count
        if not match.inherited[side] or index is None or not len(index):
            continue
        is_linked = np.zeros(size, dtype=bool)
        is_linked[np.array(pair_nodes(other.edges.pair))] = True
        is_linked[[*index.tolist(), *other.roles.latent]] = False
        rest = [other.names[node] for node in np.flatnonzero(is_linked).tolist()]
        if rest and (side == 0 or (len(rest) > _FEW_LEFT_OUT and 2 * len(rest) >= size)):
            counts = {"count": len(index), "total": size}
            sides = {"side": places[side], "other": places[1 - side]}
            return [Message("warning.partial_cover", names=listing(rest), **counts, **sides)]
    return []
