"""The PAG of a MAG, by rules R0–R4 and R8–R10 of Zhang (2008), Artificial Intelligence 172.

Each rule shows that an end is the same in every MAG of the class, so the end itself is read from
the MAG, and nothing searches over conditioning sets. R5–R7 concern only selection variables.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations

import numpy as np

from . import marks
from .edges import Edges, pair_nodes
from .marks import ARROW, CIRCLE, TAIL

# ends[a][b] is the end at a of the edge between a and b.
_Ends = dict[int, dict[int, int]]


def partial_ancestral(mag: Edges) -> Edges:
    pairs = list(zip(*(column.tolist() for column in pair_nodes(mag.pair)), strict=True))
    true: _Ends = defaultdict(dict)
    for (a, b), kind in zip(pairs, mag.kind.tolist(), strict=True):
        true[a][b], true[b][a] = divmod(kind, 3)
    ends = {a: dict.fromkeys(own, CIRCLE) for a, own in true.items()}
    for b, own in true.items():  # R0
        heads = [a for a, end in own.items() if end == ARROW]
        for a in heads:
            if any(c != a and c not in true[a] for c in heads):
                ends[b][a] = ARROW
    # R1–R4 find every arrowhead, and need none of the tails that R8–R10 add.
    _apply(_by_arrowheads, ends, true)
    _apply(_by_ancestry, ends, true)
    kinds = [marks.kind_of(ends[a][b], ends[b][a]) for a, b in pairs]
    return mag.with_kinds(np.array(kinds, dtype=np.int64))


def _apply(settles: Callable[[_Ends, int, int], bool], ends: _Ends, true: _Ends) -> None:
    """Until nothing changes. A change is followed up nearby at once, so a chain takes one pass."""
    is_changing = True
    while is_changing:
        is_changing, waiting = False, list(ends)
        while waiting:
            a = waiting.pop()
            for b, end in ends[a].items():
                if end == CIRCLE and settles(ends, a, b):
                    is_changing, ends[a][b] = True, true[a][b]
                    if true[a][b] == TAIL:
                        ends[b][a] = ARROW
                    waiting.append(b)


def _is_arc(ends: _Ends, a: int, b: int) -> bool:
    return ends[a].get(b) == TAIL


def _by_arrowheads(ends: _Ends, a: int, b: int) -> bool:
    """Whether R1–R4 settle the circle at a, on its edge with b."""
    into = [c for c, end in ends[a].items() if end == ARROW]
    if any(c not in ends[b] for c in into):  # R1
        return True
    for c in into:  # R2
        if _is_arc(ends, b, c) or (ends[c][b] == ARROW and _is_arc(ends, c, a)):
            return True
    beside = [c for c in into if ends[b][c] == CIRCLE]
    if any(d not in ends[c] for c, d in combinations(beside, 2)):  # R3
        return True
    # R4: a discriminating path runs back from a through colliders that are parents of b.
    colliders = [c for c in ends[a] if ends[c][a] == ARROW and _is_arc(ends, c, b)]
    seen = {a, b, *colliders}
    for c in colliders:
        for d, end in ends[c].items():
            if end == ARROW and d not in seen:
                if d not in ends[b]:
                    return True
                if _is_arc(ends, d, b) and ends[d][c] == ARROW:
                    seen.add(d)
                    colliders.append(d)
    return False


def _by_ancestry(ends: _Ends, a: int, b: int) -> bool:
    """Whether R8–R10 turn a o-> b into a --> b."""
    if ends[b][a] != ARROW:
        return False
    parents = {c for c in ends[b] if _is_arc(ends, c, b)}
    if any(_is_arc(ends, a, c) for c in parents):  # R8
        return True
    leading = []
    for first, end in ends[a].items():
        if end != ARROW and first != b:
            reached = _uncovered_reach(ends, a, first)
            if b in reached and first not in ends[b]:  # R9
                return True
            leading += [first] * (not parents.isdisjoint(reached))
    return any(d not in ends[c] for c, d in combinations(leading, 2))  # R10


def _uncovered_reach(ends: _Ends, start: int, first: int) -> set[int]:
    """Where uncovered, potentially directed walks lead. The rules hold for walks as for paths."""
    steps = [(start, first)]
    seen = set(steps)
    for before, here in steps:
        for onward, end in ends[here].items():
            is_uncovered = onward != before and onward not in ends[before]
            if end != ARROW and is_uncovered and (here, onward) not in seen:
                seen.add((here, onward))
                steps.append((here, onward))
    return {here for _, here in steps}
