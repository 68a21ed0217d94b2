"""Edge marks as small integers, and sets of them as bit masks.

An edge's *kind* is 3 × (end at its first node) + (end at its second node). All the edges on one
pair of nodes make a nine-bit *mask*, so any question about a pair is a look-up in a table here.
"""

from typing import TypeVar

import numpy as np

from .._base.types import Array, Flags, Ints

Ends = TypeVar("Ends", int, Array)

TAIL, ARROW, CIRCLE, NO_END = 0, 1, 2, 3

TEXT = ("---", "-->", "--o", "<--", "<->", "<-o", "o--", "o->", "o-o")
# In a sentence.
ARROWS = tuple({"-->": "→", "<--": "←", "---": "—", "<->": "↔"}.get(t, t) for t in TEXT)
KIND = {text: kind for kind, text in enumerate(TEXT)}
UNDIRECTED, FORWARD, BACKWARD, BIDIRECTED = KIND["---"], KIND["-->"], KIND["<--"], KIND["<->"]

MIRROR = np.array([3 * (kind % 3) + kind // 3 for kind in range(9)])
# Tetrad writes these from the other end.
WRITTEN_BACKWARDS = np.array([text in ("<--", "<-o", "--o") for text in TEXT])
CIRCLED = np.array(["o" in text for text in TEXT])

_ORDER = [KIND[text] for text in ("-->", "<--", "---", "<->", "o->", "<-o", "o--", "--o", "o-o")]
KINDS_IN = [[kind for kind in _ORDER if mask >> kind & 1] for mask in range(512)]

MASK_TEXT = np.array([" ".join(TEXT[k] for k in kinds) for kinds in KINDS_IN], dtype=object)
MASK_MIRROR = np.array([sum(1 << int(MIRROR[k]) for k in kinds) for kinds in KINDS_IN])
MASK_BACKWARDS = np.array([bool(kinds) and WRITTEN_BACKWARDS[kinds[0]] for kinds in KINDS_IN])
# Bit 0: an arrowhead at the first node. Bit 1: one at the second.
_MASK_HEADS = np.array(
    [
        any(k // 3 == ARROW for k in kinds) + 2 * any(k % 3 == ARROW for k in kinds)
        for kinds in KINDS_IN
    ]
)
_MASK_ENDS = np.array(
    [
        next((end for end in (ARROW, CIRCLE, TAIL) if any(k % 3 == end for k in kinds)), NO_END)
        for kinds in KINDS_IN
    ]
)
# Masks in the order in which tables list them: one edge before several, and none last.
MASK_RANK = np.argsort(
    sorted(range(512), key=lambda m: (len(KINDS_IN[m]) or 10, [*map(_ORDER.index, KINDS_IN[m])]))
)
ARC_BITS = 1 << FORWARD | 1 << BACKWARD

# The conventions in which a matrix cell holds the end of an edge.
END_CODES = {
    "causal-learn": {-1: TAIL, 1: ARROW, 2: CIRCLE},
    "pcalg-pag": {1: CIRCLE, 2: ARROW, 3: TAIL},
}
# causal-learn's codes for an end that has the arrowhead of a second, bidirected edge beside it.
SHARED_END_CODES = {4: TAIL, 5: ARROW}
CONVENTIONS = (
    "row_to_column",
    "column_to_row",
    "lingam",
    "varlingam",
    "causal-learn",
    "pcalg-pag",
    "gadjid",
    "notears",
)
END_NAMES = ("tail", "arrow", "circle")


def kind_of(first_end: Ends, second_end: Ends) -> Ends:
    """The kind of an edge with these ends, or of each of many."""
    kind: Ends = 3 * first_end + second_end
    return kind


def holds(masks: Ints, kinds: Ints) -> Flags:
    """Whether each mask has an edge of that kind."""
    found: Flags = masks >> kinds & 1 == 1
    return found


def count_shared(a: Ints, b: Ints) -> Array:
    """Count, for each pair, the edges that both masks have."""
    return np.asarray(np.bitwise_count(a & b))


def count_extra(a: Ints, b: Ints) -> Array:
    """Count, for each pair, the edges that the first mask has and the second lacks."""
    return np.asarray(np.bitwise_count(a & ~b))


def arrowheads(masks: Ints) -> Ints:
    """The ends of each pair that have an arrowhead, as masks that can be counted like edges."""
    return _MASK_HEADS[masks]


def is_reversal(a: Ints, b: Ints) -> Flags:
    """Whether one mask is exactly --> and the other exactly <--."""
    forward, backward = 1 << FORWARD, 1 << BACKWARD
    flipped: Flags = ((a == forward) & (b == backward)) | ((a == backward) & (b == forward))
    return flipped


def is_same_arc(a: Ints, b: Ints) -> Flags:
    """Whether both masks are exactly -->, or both exactly <--."""
    same: Flags = (a == b) & ((a == 1 << FORWARD) | (a == 1 << BACKWARD))
    return same


def are_arcs(masks: Ints) -> bool:
    return not (masks & ~ARC_BITS).any()


def has_circle(kinds: Ints) -> bool:
    """Whether any of these edges has a circle at either end."""
    return bool(CIRCLED[kinds].any())


def ends_of(masks: Ints) -> tuple[Ints, Ints]:
    """The end at each pair's first and second node, or NO_END.

    Where several edges meet one node, an arrowhead counts before a circle, and that before a tail.
    """
    return _MASK_ENDS[MASK_MIRROR[masks]], _MASK_ENDS[masks]


def without_marks(masks: Ints) -> Ints:
    return np.where(masks != 0, 1 << UNDIRECTED, 0)
