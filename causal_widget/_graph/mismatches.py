"""Signs that two graphs were not meant to be compared as they were read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .._base.messages import Message, listing
from .alignment import Alignment
from .edges import pair_nodes
from .model import MarkedGraph

_CHANCE = 0.05
# A learner turns whole chains round at once, so in a large graph a slim majority proves little.
_MOST_KEPT = 0.3

# A learner often leaves a few nodes without edges, and an edge list of its result lacks those.
_FEW_LEFT_OUT = 2


@dataclass(frozen=True)
class Reversals:
    """It counts the arrows that two graphs share. `differing` is the SHD, `who` the suspect."""

    reversed: int
    kept: int
    differing: int
    who: str

    @property
    def is_beyond_chance(self) -> bool:
        """This is a sign test against directions that are tossed at random."""
        total = self.reversed + self.kept
        if self.kept > _MOST_KEPT * total:
            return False
        as_few = (math.comb(total, k) for k in range(self.kept + 1))
        return total > 50 or sum(as_few) <= _CHANCE * 2**total  # past 50 it always passes

    @property
    def is_telling(self) -> bool:
        """Beyond chance, or else each graph is exactly the other, transposed."""
        return self.is_beyond_chance or (1 < self.reversed == self.differing and not self.kept)

    @property
    def note(self) -> Message:
        key = "note.transposed" if self.is_beyond_chance else "note.mostly_reversed"
        return Message(key, count=self.reversed, shared=self.reversed + self.kept, who=self.who)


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
