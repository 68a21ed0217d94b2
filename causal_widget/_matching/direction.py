"""Whether so many edges are reversed that a matrix was probably read the wrong way round."""

import math

_MOST_KEPT = 0.2
_CHANCE = 0.01


def looks_transposed(reversed: int, kept: int, differing: int) -> bool:
    """`kept` counts the edges that both graphs have alike, and `differing` is their SHD.

    A learner turns whole chains round at once, so a mere majority of reversed edges proves little.
    """
    if reversed == differing and not kept:  # each is exactly the other, transposed
        return reversed > 1
    total = reversed + kept
    if kept > _MOST_KEPT * total:
        return False
    # A sign test against directions that are tossed at random. Past 50 edges it always passes.
    return total > 50 or sum(math.comb(total, k) for k in range(kept + 1)) <= _CHANCE * 2**total
