"""Whether so many edges are reversed that a matrix was probably read the wrong way round."""

import math
from dataclasses import dataclass

from .._base.messages import Message

_CHANCE = 0.05
# A learner turns whole chains round at once, so in a large graph a slim majority proves little.
_MOST_KEPT = 0.3


@dataclass(frozen=True)
class Reversals:
    """Of the arrows that two graphs share. `differing` is their SHD, and `who` the suspect."""

    reversed: int
    kept: int
    differing: int
    who: str

    @property
    def is_beyond_chance(self) -> bool:
        """By a sign test against directions that are tossed at random."""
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
