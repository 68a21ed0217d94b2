"""Edge marks as small integers, and sets of them as bit masks.

An edge's *kind* is 3 × (end at its first node) + (end at its second node). All the edges on one
pair of nodes make a nine-bit *mask*, so any question about a pair is a look-up in a table here.
"""

import numpy as np

TAIL, ARROW, CIRCLE = 0, 1, 2

TEXT = ("---", "-->", "--o", "<--", "<->", "<-o", "o--", "o->", "o-o")
KIND = {text: kind for kind, text in enumerate(TEXT)}
UNDIRECTED, FORWARD, BACKWARD, BIDIRECTED = KIND["---"], KIND["-->"], KIND["<--"], KIND["<->"]

MIRROR = np.array([3 * (kind % 3) + kind // 3 for kind in range(9)])
# Tetrad writes these from the other end.
WRITTEN_BACKWARDS = np.array([text in ("<--", "<-o", "--o") for text in TEXT])

_ORDER = [KIND[text] for text in ("-->", "<--", "---", "<->", "o->", "<-o", "o--", "--o", "o-o")]
KINDS_IN = [[kind for kind in _ORDER if mask >> kind & 1] for mask in range(512)]

MASK_TEXT = np.array([" ".join(TEXT[k] for k in kinds) for kinds in KINDS_IN], dtype=object)
MASK_MIRROR = np.array([sum(1 << int(MIRROR[k]) for k in kinds) for kinds in KINDS_IN])
MASK_BACKWARDS = np.array([bool(kinds) and WRITTEN_BACKWARDS[kinds[0]] for kinds in KINDS_IN])
# Bit 0: an arrowhead at the first node. Bit 1: one at the second.
MASK_HEADS = np.array(
    [
        any(k // 3 == ARROW for k in kinds) + 2 * any(k % 3 == ARROW for k in kinds)
        for kinds in KINDS_IN
    ]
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
)
END_NAMES = ("tail", "arrow", "circle")
