"""P-values for the groups' graphs, from the data and from many splits of their pooled rows.

The first split is the observed one. A pair's p-value is that of a test of the data, adjusted by
Bonferroni's method. It is never below the share of the splits whose learned graphs differ as much
on that pair, so that a learner's own noise is not called a difference.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .._base.progress import progress
from .._base.types import Array, Floats, Ints
from .._graph import marks
from .._graph.edges import Edges, pair_key, pair_nodes
from .._scores.findings import PairTest
from .invariance import GroupedData

_SURE = 0.95
# Two columns of the data.
_Link = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Splits:
    """`compared` has each group's edges in each split, at the level at which they are compared.

    A graph that was given, and not learned, has only the observed split.
    """

    data: GroupedData
    compared: Sequence[Sequence[Edges]]
    # The edges between the data's columns, of every group in every split.
    learned: Sequence[Edges]
    # For each node of `compared`, the columns of the data behind it.
    columns: Mapping[int, Sequence[int]]

    def p_values(self) -> dict[int, PairTest]:
        """Test each pair that an observed graph joins."""
        pairs = np.unique(np.concatenate([edges.pair for edges in self.compared[0]]))
        differs, gaps = zip(*(_differences(split, pairs) for split in self.compared), strict=True)
        of_marks, of_weights = (
            _share_as_large(np.array(each)).tolist() for each in (differs, gaps)
        )
        test = self._test_of_learned if len(self.compared) > 1 else self._test_of_given
        listed = zip(progress(pairs.tolist(), "pairs"), of_marks, of_weights, strict=True)
        return {pair: test(pair, len(pairs), PairTest(*shares)) for pair, *shares in listed}

    def _test_of_given(self, pair: int, joined: int, _: PairTest) -> PairTest:
        return PairTest(math.nan, self._of_data(self.data.weight_p, pair, joined))

    def _test_of_learned(self, pair: int, joined: int, shares: PairTest) -> PairTest:
        """`shares` are those of the splits that differ as much in the pair's marks and weights."""
        if not self._links(pair):  # the data can only vouch for some difference, somewhere
            return PairTest(*(min(max(share * joined, self._any_p), 1.0) for share in shares))
        structure, weight = shares.p_value, shares.weight_p_value
        rivals, least = float(joined), 1 / len(self.compared)
        if not all(pair in edges.pair for edges in self.compared[0]):
            # Such a pair was picked from all pairs for differing. Pooled, its edge has half its
            # strength, and so comes and goes in the other splits, which then say nothing.
            rivals, structure = max(math.comb(len(self.columns), 2), joined), least
        if not self._has_weights:  # they are fitted, and the test of the data is about just those
            weight = least
        # A pair has two tests, of its slope and of its curve. That of the structure counts both.
        if structure < 1:
            structure = max(structure, self._of_data(self.data.structure_p, pair, rivals))
        if weight < 1:
            weight = max(weight, self._of_data(self._for_weights.weight_p, pair, 2 * rivals))
        return PairTest(structure, weight)

    def _of_data(self, test: Callable[[int, int, float], float], pair: int, tests: float) -> float:
        """Return the p-value of the pair's columns, as one of so many tests."""
        links = self._links(pair)
        bonferroni = tests * len(links)
        return min([1.0, *(bonferroni * test(*link, 1 / bonferroni) for link in links)])

    @cached_property
    def is_traced(self) -> bool:
        """Whether every observed edge lies between columns of the data."""
        pairs = np.concatenate([edges.pair for edges in self.compared[0]])
        return all(map(self._links, pairs.tolist()))

    @cached_property
    def _has_weights(self) -> bool:
        return any(edges.weights is not None for edges in self.compared[0])

    @cached_property
    def _for_weights(self) -> GroupedData:
        """A slope that is fitted the wrong way round changes with the noise.

        So where weights are fitted, an edge keeps its direction only if nearly all splits agree.
        """
        if self._has_weights:
            return self.data
        shares = Edges.shares(self.learned)
        pair = np.unique(shares.pair, return_inverse=True)[1]
        sure = shares.keys[shares.weight >= _SURE * np.bincount(pair, shares.weight)[pair]]
        graphs = [
            edges.with_kinds(np.where(np.isin(edges.keys, sure), edges.kind, marks.UNDIRECTED))
            for edges in self.data.graphs
        ]
        return replace(self.data, graphs=graphs)

    @cached_property
    def _any_p(self) -> float:
        return self.data.any_p()

    def _links(self, pair: int) -> list[_Link]:
        """List the pairs of columns behind a pair of nodes, that an observed graph joins."""
        a, b = (self.columns.get(int(end[0]), ()) for end in pair_nodes(np.array([pair])))
        every = sorted({(min(x, y), max(x, y)) for x in a for y in b if x != y})
        keys = pair_key(*np.array(every, dtype=np.int64).reshape(-1, 2).T)
        is_joined = np.isin(keys, np.concatenate([edges.pair for edges in self.data.graphs]))
        return [link for link, joined in zip(every, is_joined, strict=True) if joined]


def _differences(graphs: Sequence[Edges], pairs: Ints) -> tuple[Array, Floats]:
    """Whether the graphs' edges differ on each pair, and the largest variance of a weight there.

    An absent edge weighs 0, and one without a weight gives no difference.
    """
    keys = (pairs[:, None] << 4 | np.arange(len(marks.TEXT))).ravel()
    is_there, weights = np.zeros((2, len(graphs), len(keys)))
    for i, edges in enumerate(graphs if len(keys) else ()):
        location = np.searchsorted(keys, edges.keys).clip(max=len(keys) - 1)
        own = keys[location] == edges.keys
        is_there[i, location[own]], weights[i, location[own]] = 1, edges.weight[own]
    differs, gaps = (
        np.nan_to_num(each.var(axis=0)).reshape(len(pairs), len(marks.TEXT)).max(axis=1)
        for each in (is_there, weights)
    )
    return differs, gaps


def _share_as_large(values: Floats) -> Floats:
    """Count the splits that reach the observed value. A difference of rounding is a tie."""
    shares: Floats = (values >= values[0] - 1e-9 * np.abs(values[0])).mean(axis=0)
    return shares
