"""Whether a node depends on a neighbour in the same way in every group.

Only the true regression, of an effect on all its causes, is left alone by unequal noise. Learned
graphs do not settle which that is, so a p-value is the largest over all those that they allow.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from .._base.types import Ints
from .._graph import marks
from .._graph.edges import Edges, pair_nodes
from .regression import Bases, score_test

# Past this many doubtful parents, not every subset of them is tried.
_MOST_DOUBTFUL = 5
# With a larger p-value than this, the mean of one node shows no dependence on the other.
_FLAT = 0.01


@dataclass(frozen=True, eq=False)
class GroupedData:
    """`groups` has each row's group, and `graphs` each group's edges between the columns."""

    data: Bases
    groups: Ints
    graphs: Sequence[Edges]

    def weight_p(self, a: int, b: int, enough: float) -> float:
        """Of equal slopes, in each direction that a graph allows. It stops at `enough`."""
        allowed = [(x, y) for x, y in ((a, b), (b, a)) if x in set().union(*self._causes(y)[1])]
        found = (self._p(x, y, given) for x, y in allowed for given in self._givens(x, y))
        return _largest(found, enough)

    def structure_p(self, a: int, b: int, enough: float) -> float:
        """Of equal slopes and curves. The graphs disagree, so both directions are tried."""
        ways = [(x, y, self._givens(x, y)) for x, y in ((a, b), (b, a))]
        # The mean of a cause may not move with its effect, as x does not with x². That direction
        # is left out, but only if the other shows an edge that no parents of either explain.
        of_both = [ways[0][2][i] | ways[1][2][i] for i in (0, -1)]
        for (x, y, givens), other in (ways, ways[::-1]):
            is_flat = not any(self._depends(x, y, givens[i]) for i in (0, -1))
            if is_flat and all(self._depends(y, x, given) for given in of_both):
                ways = [other]
        found = (
            2 * min(self._p(x, y, given), self._p(x, y, given, curved=True))
            for x, y, givens in ways
            for given in givens
        )
        return _largest(found, enough)

    def any_p(self) -> float:
        """Of some order of the columns in which each has equal slopes on those before it.

        It needs no graph. The column that could best be the last is taken away in turn.
        """
        left, least = list(self.data.positions), 1.0
        while len(left) > 1:
            p_values = [self._slopes_p(y, [x for x in left if x != y]) for y in left]
            least = min(least, max(p_values))
            del left[int(np.argmax(p_values))]
        return least * (len(self.data.positions) - 1)

    def _causes(self, node: int) -> tuple[list[set[int]], list[set[int]]]:
        """In each graph, the node's parents, and the neighbours that may be."""
        parents, possible = [], []
        for edges in self.graphs:
            low, high = pair_nodes(edges.pair)
            own = (low == node) ^ (high == node)
            other = (low + high - node)[own]
            kind = np.where(high == node, edges.kind, marks.MIRROR[edges.kind])[own]
            parents.append(set(other[kind == marks.FORWARD].tolist()))
            is_child = (kind // 3 == marks.ARROW) & (kind != marks.BIDIRECTED)
            possible.append(set(other[~is_child].tolist()))
        return parents, possible

    def _givens(self, x: int, y: int) -> list[set[int]]:
        """The sets that may be the other parents of y, from the largest to the smallest."""
        parents, possible = ([own - {x} for own in each] for each in self._causes(y))
        sure = set.intersection(*parents)
        doubtful = sorted(set.union(*possible) - sure)
        if len(doubtful) > _MOST_DOUBTFUL:
            return [set.union(*possible), set.union(*parents), *parents, *possible, sure]
        return [sure | set(more) for more in _subsets(doubtful)]

    def _p(
        self, x: int, y: int, given: Iterable[int], *, curved: bool = False, at_all: bool = False
    ) -> float:
        return self._test(y, [x], sorted(given), curved=curved, at_all=at_all)

    def _depends(self, x: int, y: int, given: Iterable[int]) -> bool:
        return self._p(x, y, given, curved=True, at_all=True) <= _FLAT

    def _slopes_p(self, y: int, causes: list[int]) -> float:
        return self._test(y, causes, [], curved=False, at_all=False)

    def _test(
        self, y: int, tested: list[int], given: list[int], *, curved: bool, at_all: bool
    ) -> float:
        """Each group has its own coefficients for `given`. `at_all` tests against no dependence."""
        data, rows = self.data, self.data.complete([y, *tested, *given])
        groups = self.groups[rows]
        members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
        own, terms = (data.bases(columns, curved=curved)[rows] for columns in (given, tested))
        return score_test(data.response(y, curved)[rows], terms, own, members, shared=not at_all)


def _subsets(items: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(items, size) for size in range(len(items), -1, -1))


def _largest(p_values: Iterable[float], enough: float) -> float:
    largest = 0.0
    for p in p_values:
        if (largest := max(largest, p)) >= enough:
            break
    return largest
