"""What level cpdag makes of an estimate of arcs as they are taken away, without starting afresh.

It follows `levels.CPDAG` step by step, on a dense matrix, and a test holds the two together.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from .._base.progress import progress
from .._base.types import Flags, Ints
from .._graph import marks
from .._graph.edges import Edges
from .._graph.levels import CPDAG, failure
from .._graph.model import MarkedGraph
from .diff import Diff

MOST_NODES = 500


def changed_masks(
    reference: MarkedGraph, estimate: Edges, order: Ints, gone: Ints
) -> tuple[Ints, tuple[Ints, Ints], tuple[Ints, Ints]]:
    """Where a pair is not simply the reference's class against the estimate's arcs as given.

    For each such pair at each step of `gone`: the step, those two masks, and the two that count.
    """
    reduced, size = CPDAG.on_edges(reference), reference.nodes.count
    assert CPDAG.near_obstacles is not None
    near = np.zeros((len(gone), size), dtype=bool)
    near |= CPDAG.near_obstacles(reference) if failure(reduced, reference) else False
    opened = []
    for step, (reversible, is_near) in enumerate(_steps(estimate, size, order, gone)):
        near[step] |= is_near
        opened += [(step, min(arc), max(arc)) for arc in reversible]
    own = Diff.between(reference.edges, reduced.edges)
    steps, low, high = np.array(opened, dtype=np.int64).reshape(-1, 3).T
    open_keys = (steps * size + low) * size + high
    low, high = (end[own.status != 0] for end in own.ends)
    keys = np.union1d(open_keys, np.add.outer(np.arange(len(gone)) * size**2, low * size + high))
    steps, low, high = keys // size**2, keys // size % size, keys % size

    masks, lasts = np.zeros((2, size, size), dtype=np.int64), np.zeros((size, size), dtype=np.int64)
    masks[:, *own.ends] = own.reference, own.estimate
    turn = np.full(len(estimate), len(estimate) + 1)
    turn[order] = np.arange(1, len(order) + 1)
    lasts[estimate.written()[:2]] = turn
    given = (lasts[low, high] > gone[steps]) << marks.FORWARD
    given |= (lasts[high, low] > gone[steps]) << marks.BACKWARD
    left_given, left = masks[:, low, high]
    right = np.where(np.isin(keys, open_keys), 1 << marks.UNDIRECTED, given)
    is_kept = (left_given == given) & (left != right) & (near[steps, low] | near[steps, high])
    return steps, (left, given), (np.where(is_kept, given, left), np.where(is_kept, given, right))


def _steps(
    estimate: Edges, size: int, order: Ints, gone: Ints
) -> Iterator[tuple[list[tuple[int, int]], Flags]]:
    """The arcs that the class leaves undirected, and the nodes downstream of a cycle."""
    source, target, _ = estimate.written()
    arcs = np.zeros((size, size), dtype=bool)
    arcs[source, target] = True
    np.fill_diagonal(arcs, False)
    single, rank = arcs & ~arcs.T, None
    mutual = (arcs & arcs.T).sum(axis=1)
    removed = list(zip(source[order].tolist(), target[order].tolist(), strict=True))
    for start, stop in progress(list(pairwise([0, *gone.tolist()])), "thresholds"):
        for a, b in (arc for arc in removed[start:stop] if arc[0] != arc[1]):
            arcs[a, b] = single[a, b] = False
            if arcs[b, a]:
                single[b, a] = True
                mutual[[a, b]] -= 1
                rank = None if rank is None or rank[b] > rank[a] else rank
            elif rank is not None and rank[a] == rank[b] and not (single[a] & single[:, b]).any():
                rank = None  # their cycle may have come apart
        if rank is None:
            rank = _ranks(single)
            nodes, on_cycle = np.argsort(rank), np.bincount(rank)[rank] > 1
            apart = np.not_equal.outer(rank[nodes], rank[nodes])
        near = on_cycle | (mutual > 0)
        while near.any() and not near.all() and (more := arcs[near].any(axis=0) & ~near).any():
            near |= more
        rest = _reversible(single.T[nodes][:, nodes] & apart) if rank.any() else []
        yield [(nodes[a], nodes[b]) for a, b in rest], near


def _ranks(arcs: Flags) -> Ints:
    """Equal within a strongly connected part, and rising along the other arcs."""
    from scipy.sparse import csgraph, csr_array

    rows, columns = np.nonzero(arcs)
    starts = np.searchsorted(rows, np.arange(len(arcs) + 1)).astype(np.int32)
    matrix = csr_array((np.ones(len(rows)), columns.astype(np.int32), starts), shape=arcs.shape)
    # Pearce's algorithm numbers the parts as it finishes them, which is the last first.
    count, labels = csgraph.connected_components(matrix, connection="strong")
    return np.asarray(count - 1 - labels)


def _reversible(parents: Flags) -> list[tuple[int, int]]:
    """Chickering's rule, as in `compelled_parents`, on rows that are in topological order."""
    last = len(parents) - 1 - parents[:, ::-1].argmax(axis=1)
    is_covered = parents.any(axis=1) & (np.count_nonzero(parents > parents[last], axis=1) == 1)
    compelled: dict[int, Flags] = {}
    found = []
    for node in np.flatnonzero(is_covered).tolist():
        inherited = compelled.get(last[node], parents[last[node]])
        if not (inherited > parents[node]).any():
            compelled[node] = inherited
            found += [(a, node) for a in np.flatnonzero(parents[node] > inherited).tolist()]
    return found
