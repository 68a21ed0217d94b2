"""P-values for the groups' graphs, from many splits of their pooled rows.

The first split is the observed one. A pair differs only if three things agree that it does:
the learned graphs differ on it, in marks or weights by more than in other splits; the data differ
on it more than on any pair in other splits (Westfall and Young 1993); and unequal noise cannot
account for that.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._base.progress import progress
from .._base.types import Array, Floats, Ints
from .._graph import marks
from .._graph.edges import Edges, pair_key, pair_nodes
from .invariance import GroupedData
from .regression import Bases, residuals, row_scores, span

# How many numbers are multiplied at a time.
_BLOCK = 2**22
# A column, and a column that may be its effect.
_Link = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Splits:
    """For each split, each row's group and each group's graph."""

    data: Bases
    groups: Ints
    # The edges as they are compared, at their level.
    compared: Sequence[Sequence[Edges]]
    # The edges between the data's columns, and for each node of `compared` the columns behind it.
    learned: Sequence[Sequence[Edges]]
    columns: Mapping[int, Sequence[int]]

    def p_values(self) -> dict[int, tuple[float, float]]:
        """By each pair that an observed graph joins, that of its structure and of its weights."""
        pairs = np.unique(np.concatenate([edges.pair for edges in self.compared[0]]))
        differs, gaps = zip(*(_differences(split, pairs) for split in self.compared), strict=True)
        shares = [_share_as_large(np.array(each)) for each in (differs, gaps)]
        if not self._has_weights:
            shares[1][:] = np.nan
        possible = len(self.columns) * (len(self.columns) - 1) / 2
        found = {}
        for i, pair in enumerate(progress(pairs.tolist(), "pairs")):
            # A pair that only some graphs join was picked from all pairs for differing.
            rivals = len(pairs) if self._is_shared(pair) else max(possible, len(pairs))
            structure, weight = (
                self._confirmed(pair, float(own[i]), rivals, len(pairs), of_weights=of_weights)
                for own, of_weights in zip(shares, (False, True), strict=True)
            )
            found[pair] = structure, weight
        return found

    @cached_property
    def is_traced(self) -> bool:
        """Whether every observed edge lies between columns of the data."""
        pairs = np.concatenate([edges.pair for edges in self.compared[0]])
        return all(map(self._links, pairs.tolist()))

    @cached_property
    def _has_weights(self) -> bool:
        return any(edges.weights is not None for edges in self.compared[0])

    @cached_property
    def _observed(self) -> GroupedData:
        return GroupedData(self.data, self.groups[0], self.learned[0])

    @cached_property
    def _any_p(self) -> float:
        return self._observed.any_p()

    def _is_shared(self, pair: int) -> bool:
        return all(pair in edges.pair for edges in self.compared[0])

    def _links(self, pair: int) -> list[_Link]:
        """The pairs of columns behind a pair of nodes, that an observed graph joins."""
        a, b = (self.columns.get(int(end[0]), ()) for end in pair_nodes(np.array([pair])))
        every = sorted({(min(x, y), max(x, y)) for x in a for y in b if x != y})
        keys = pair_key(*np.array(every, dtype=np.int64).reshape(-1, 2).T)
        is_joined = np.isin(keys, np.concatenate([edges.pair for edges in self.learned[0]]))
        return [link for link, joined in zip(every, is_joined, strict=True) if joined]

    def _confirmed(
        self, pair: int, share: float, rivals: float, joined: int, *, of_weights: bool
    ) -> float:
        """The largest of the three p-values. `share` is the first."""
        if not share < 1:  # the graphs do not differ there, or do in every split
            return share
        tests, links = 1 + self._has_weights, self._links(pair)
        if not links:  # the data can only vouch for some difference, somewhere
            return min(1, max(share * joined, self._any_p))
        test = self._observed.weight_p if of_weights else self._observed.structure_p
        if not (of_weights or self._is_shared(pair)):
            # Pooled, such an edge has half its strength, and so comes and goes in other splits.
            share = 0
        factor, least = tests * rivals * len(links), 1.0
        for link in links:
            if (robust := factor * test(*link, 1 / factor)) < 1:
                least = min(least, max(robust, self._family.p_value(link)))
        return max(share, least)

    @cached_property
    def _family(self) -> "_Family":
        graphs = [edges for split in self.learned for edges in split]
        return _Family(self.data, self.groups, Edges.shares(graphs))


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
    """Of the splits, as the observed one. A difference of rounding is a tie, which counts."""
    shares: Floats = (values >= values[0] - 1e-9 * np.abs(values[0])).mean(axis=0)
    return shares


class _Family:
    """How far the groups of each split differ in each link that any learned graph has.

    The regressions are of the pooled rows on the parents that most graphs agree on. So they are
    the same for every split, which keeps the test exact, and makes it a sum over each group's rows.
    """

    def __init__(self, data: Bases, groups: Ints, shares: Edges) -> None:
        self._data, self._groups = data, groups
        self._parents: dict[int, set[int]] = defaultdict(set)
        source, target, kind = shares.written()
        is_usual = (kind == marks.FORWARD) & (shares.weight > 0.5)
        for a, b in zip(source[is_usual].tolist(), target[is_usual].tolist(), strict=True):
            self._parents[b].add(a)
        low, high = (end.tolist() for end in pair_nodes(np.unique(shares.pair)))
        links = [(a, b) for a, b in zip(low, high, strict=True) if a != b]
        self._observed: dict[_Link, float] = defaultdict(lambda: 1.0)
        self._extremes = np.ones(len(groups))
        batch: list[tuple[_Link, Floats]] = []
        for link in progress(links, "pairs"):
            batch += [(link, scores) for scores in self._scores(*link) if scores.size]
            if sum(scores.size for _, scores in batch) > _BLOCK:
                self._add(batch)
                batch = []
        self._add(batch)

    def p_value(self, link: _Link) -> float:
        return float(np.mean(self._extremes <= self._observed[link] * (1 + 1e-9)))

    def _scores(self, a: int, b: int) -> Iterator[Floats]:
        """Orthonormal columns that sum to 0: for a slope, and for a curve in each direction."""
        data = self._data
        a, b = (b, a) if b in self._parents[a] else (a, b)
        for x, y, curved in ((a, b, False), (a, b, True), (b, a, True)):
            given = sorted(self._parents[y] - {x})
            rows = data.complete([x, y, *given])
            terms = data.basis(x, curved)[rows]
            own = span(data.bases(given, curved=curved)[rows])
            errors = residuals(data.response(y, curved)[rows], span(np.hstack([own, terms])))
            found = span(len(errors) * row_scores(errors, terms, own))
            scores = np.zeros((len(rows), found.shape[1]))
            scores[rows] = found
            yield scores

    def _add(self, batch: Sequence[tuple[_Link, Floats]]) -> None:
        from scipy.sparse import csc_array
        from scipy.special import chdtrc

        if not batch:
            return
        scores, widths = np.hstack([own for _, own in batch]), [own.shape[1] for _, own in batch]
        rows, squares = np.arange(len(scores) + 1), []
        for groups in self._groups:
            members = csc_array((np.ones(len(scores)), groups.astype(int), rows))
            squares.append(len(scores) * (1 / np.bincount(groups)) @ (members @ scores) ** 2)
        statistics = np.add.reduceat(np.array(squares), np.cumsum([0, *widths[:-1]]), axis=1)
        p_values = chdtrc(np.array(widths) * int(self._groups[0].max()), statistics)
        self._extremes = np.minimum(self._extremes, p_values.min(axis=1))
        for (link, _), p in zip(batch, p_values[0].tolist(), strict=True):
            self._observed[link] = min(self._observed[link], p)
