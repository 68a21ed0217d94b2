"""One score for every pair of graphs at once, as a matrix product instead of a diff for each."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from .._base.progress import progress
from .._base.types import Array, Ints
from .._graph.alignment import positions
from .._graph.edges import Edges
from .._graph.lags import timing_of
from .._graph.levels import Level, failure
from .diff import PER_PAIR
from .pair import NamedGraph
from .registry import SCORES

# About how many edges are worked on at a time, judged from a sample of one in `_STEP`.
_MOST_ENTRIES, _STEP = 2**21, 64


def is_from_counts(name: str) -> bool:
    """Whether a score needs nothing but the diff's counts."""
    if name in PER_PAIR:
        return True
    return SCORES[name].function is not None and all(map(is_from_counts, SCORES[name].terms))


def on_same_nodes(graphs: Sequence[NamedGraph], level: Level) -> list[Edges] | None:
    """Each graph's edges at the level, if any two graphs' nodes match with nothing to remark."""
    if level.hides and len({each.source.latent for each in graphs}) > 1:
        return None
    levelled = [each.at_level or each.graph for each in graphs]
    sides = zip(levelled, graphs, strict=True)
    if any(failure(own, each.graph) or level.ruled_out_by(each.source) for own, each in sides):
        return None
    first = levelled[0].nodes
    if all(first.same_names(graph.nodes) for graph in levelled):
        return [graph.edges for graph in levelled]
    # In another order, nodes without names of their own would be matched by position.
    owns = (graph.nodes for graph in levelled)
    if timing_of(first) or any(
        n.naming == "bare" or n.index.keys() != first.index.keys() for n in owns
    ):
        return None
    return [graph.edges.renumber(positions(graph.names, first)) for graph in levelled]


def score_table(graphs: Sequence[Edges], name: str) -> Array:
    """A score that `is_from_counts`, with each row's graph as the reference."""
    size, ranges = len(graphs), _ranges(graphs)

    @cache
    def flat(name: str) -> Array:
        if name in PER_PAIR:
            table = np.zeros((size, size), np.int64)
            for low, high in progress(ranges, "distances") if ranges[1:] else ranges:
                table += _counts(name, size, *_entries(graphs, low, high))
            return table.ravel()
        function = SCORES[name].function
        assert function is not None
        values: Array = function(*map(flat, SCORES[name].terms))
        return values

    return flat(name).reshape(size, size)


def _ranges(graphs: Sequence[Edges]) -> list[tuple[int, int]]:
    """Ranges of node pairs that are counted one after another, which bounds the memory."""
    keys = [edges.by_pair[0] for edges in graphs]
    cuts: list[int] = []
    if sum(map(len, keys)) > _MOST_ENTRIES:
        sample = np.sort(np.concatenate([own[i % _STEP :: _STEP] for i, own in enumerate(keys)]))
        cuts = np.unique(sample[:: _MOST_ENTRIES // _STEP]).tolist()[1:]
    return list(pairwise([0, *cuts, np.iinfo(np.int64).max]))


def _entries(graphs: Sequence[Edges], low: int, high: int) -> tuple[Ints, Ints, Ints]:
    """List the graph, the pair and its mask wherever a graph joins a pair in this range."""
    pairs, masks = [], []
    for own_pairs, own_masks in (edges.by_pair for edges in graphs):
        start, stop = own_pairs.searchsorted((low, high))
        pairs.append(own_pairs[start:stop])
        masks.append(own_masks[start:stop])
    owners = np.repeat(np.arange(len(graphs)), list(map(len, pairs)))
    return owners, np.concatenate(pairs), np.concatenate(masks)


def _counts(name: str, size: int, owners: Ints, pairs: Ints, masks: Ints) -> Ints:
    """Graph `owners[k]` has `masks[k]` on `pairs[k]`.

    Two graphs count what each would against an empty one, and a correction for each pair that
    both join. The corrections are a product for each mask that a reference can have there.
    """
    from scipy.sparse import csr_array

    def count(reference: Ints, estimate: Ints) -> Ints:
        return PER_PAIR[name](reference, estimate).astype(np.int64)

    none = np.zeros_like(masks)
    as_reference, as_estimate = count(masks, none), count(none, masks)
    table = np.add.outer(*(np.bincount(owners, own, size) for own in (as_reference, as_estimate)))
    table = table.astype(np.float64, copy=False)
    _, columns = np.unique(pairs, return_inverse=True)
    shape = size, int(columns.max(initial=0)) + 1
    for mask in np.flatnonzero(np.bincount(masks)):
        has_mask = masks == mask
        alone = as_reference[has_mask.argmax()] + as_estimate
        cells = np.ones(has_mask.sum(), np.int64), (owners[has_mask], columns[has_mask])
        corrections = count(np.full_like(masks, mask), masks) - alone, (columns, owners)
        product = csr_array(cells, shape) @ csr_array(corrections, shape[::-1])
        table += csr_array(product).toarray()
    return table.astype(np.int64)
