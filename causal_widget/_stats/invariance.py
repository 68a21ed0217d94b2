"""Whether a node depends on a neighbour in the same way in every group.

Only the true regression, of an effect on all its causes, is left alone by unequal noise. Learned
graphs do not settle which that is, so a p-value is the largest over all those that they allow.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from .._base.types import Flags, Floats, Ints
from .._graph import marks
from .._graph.edges import Edges, pair_nodes
from .._graph.structure import Variable
from .design import LEAST_SPARE, Design, Flexibility
from .lack_of_fit import fitted_design
from .sampling import Sampling
from .score_test import ScoreTest
from .terms import Terms

# Past this many doubtful parents, not every subset of them is tried.
_MOST_DOUBTFUL = 5
# With a larger p-value than this, the mean of one node shows no dependence on the other.
_FLAT = 0.01
# Groups hardly overlap when their means are so many of their own standard deviations apart.
_APART = 2.5


@dataclass(frozen=True, eq=False)
class GroupedData:
    """`groups` has each row's group, and `graphs` each group's edges between the columns.

    A group's mean may have moved it along a curve that all share, or have moved the curve with it.
    So `readings` has the columns both as they are and centred, and either may explain a difference.
    """

    readings: Sequence[Terms]
    sampling: Sampling
    groups: Ints
    graphs: Sequence[Edges]

    def weight_p(self, a: int, b: int, enough: float) -> float:
        """Test for equal slopes, in each direction that a graph allows. It stops at `enough`."""
        allowed = [(x, y) for x, y in ((a, b), (b, a)) if x in set().union(*self._causes(y)[1])]
        found = (
            self._p_value(terms, [x], y, given)
            for x, y in allowed
            for terms in self._readings_of(x)
            for given in self._givens(x, y)
        )
        return _largest(found, enough)

    def structure_p(self, a: int, b: int, enough: float) -> float:
        """Test for equal slopes and curves. The graphs disagree, so both directions are tried."""
        ways = [(x, y, self._givens(x, y)) for x, y in ((a, b), (b, a))]
        # The mean of a cause may not move with its effect, as x does not with x². That direction
        # is left out, but only if the other shows an edge that no parents of either explain.
        of_both = [ways[0][2][i] | ways[1][2][i] for i in (0, -1)]
        for (x, y, givens), other in (ways, ways[::-1]):
            is_flat = not any(self._depends(x, y, givens[i]) for i in (0, -1))
            if is_flat and all(self._depends(y, x, given) for given in of_both):
                ways = [other]
        found = (
            self._p_value(terms, [x], y, given, curved=True)
            for x, y, givens in ways
            for terms in self._readings_of(x)
            for given in givens
        )
        return _largest(found, enough)

    def any_p(self) -> float:
        """Test whether the columns have an order in which each has equal slopes on those before it.

        It needs no graph. The column that could best be the last is taken away in turn.
        """
        table = self.readings[0].table
        left = [i for i, name in enumerate(table.nodes.names) if name in table.columns]
        bonferroni, least = len(left) - 1, 1.0
        while len(left) > 1:
            p_values = [
                max(self._p_value(terms, set(left) - {y}, y, ()) for terms in self.readings)
                for y in left
            ]
            least = min(least, max(p_values))
            del left[int(np.argmax(p_values))]
        return bonferroni * least

    def _readings_of(self, cause: int) -> Sequence[Terms]:
        """Where groups hardly overlap in a cause, one curve would explain any difference away."""
        return self.readings[-1:] if self._lies_apart(cause) else self.readings

    def _lies_apart(self, column: int) -> bool:
        terms = self.readings[0]
        own = terms[Variable(terms.table.nodes.names[column])]
        if own.is_discrete:
            return False
        is_known = ~np.isnan(own.values)
        groups = np.unique(self.groups[is_known], return_inverse=True)[1]
        means = np.bincount(groups, own.values[is_known]) / np.bincount(groups)
        spread = np.std(own.values[is_known] - means[groups])
        return bool(np.diff(np.sort(means)).max(initial=0) > _APART * spread)

    def _causes(self, node: int) -> tuple[list[set[int]], list[set[int]]]:
        """List the node's parents in each graph, and the neighbours that may be its parents."""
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
        """List the sets that may be the other parents of y, from the largest to the smallest."""
        parents, possible = ([own - {x} for own in each] for each in self._causes(y))
        sure = set.intersection(*parents)
        doubtful = sorted(set.union(*possible) - sure)
        if len(doubtful) > _MOST_DOUBTFUL:
            return [set.union(*possible), set.union(*parents), *parents, *possible, sure]
        return [sure | set(more) for more in _subsets(doubtful)]

    def _depends(self, x: int, y: int, given: Iterable[int]) -> bool:
        return self._p_value(self.readings[0], [x], y, given, curved=True, shared=False) <= _FLAT

    def _p_value(
        self,
        terms: Terms,
        sources: Iterable[int],
        target: int,
        given: Iterable[int],
        *,
        curved: bool = False,
        shared: bool = True,
    ) -> float:
        """Test whether each group needs slopes of its own for the sources, or also curves.

        Under the null hypothesis the groups share a curve for the sources, or without `shared`
        have none. Each group has its own mean, and its own slopes for the given nodes.
        """
        names = terms.table.nodes.names
        tested, others, (y,) = (
            terms.ordered(Variable(names[i]) for i in each) for each in (sources, given, [target])
        )
        common = [*tested, *others] if shared else others

        def design_on(rows: Flags, flexibility: Flexibility) -> Design:
            design = Design.of_cells(rows, self.groups, self.sampling.changes_in)
            design = design.with_slopes(line for each in others for line in terms[each].plain)
            return design.with_variables(terms, common, flexibility)

        design = fitted_design(terms, self.sampling, common, [y, *tested], design_on)
        members = np.unique(self.groups)[1 if shared else 0 :, None] == self.groups
        tests = [([terms[each].plain for each in tested], terms[y].plain)]
        if curved:
            # A few whole numbers may be codes, so a change in the share of any of them counts.
            responses = terms[y].short if terms[y].is_discrete else terms[y].plain
            tests.append(([terms[each].short for each in tested], responses))
        if design is None:
            return 1.0
        p_values = [
            self._by_group(design, members, np.vstack(own), responses) for own, responses in tests
        ]
        return len(p_values) * min(p_values)

    def _by_group(self, design: Design, members: Flags, tested: Floats, responses: Floats) -> float:
        """Test each of the terms within each group's `members`."""
        test, width = ScoreTest(design, responses, self.sampling), len(tested) * len(members)
        if not width or not len(test.errors) or design.spare < width + LEAST_SPARE:
            return 1.0
        added = np.concatenate([design.residuals(term * members) for term in tested])
        return test.scores(added[None], [width])[0][0].p_value


def _subsets(items: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(items, size) for size in range(len(items), -1, -1))


def _largest(p_values: Iterable[float], enough: float) -> float:
    largest = 0.0
    for p in p_values:
        if (largest := max(largest, p)) >= enough:
            break
    return largest
