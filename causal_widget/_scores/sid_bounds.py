"""The least and the greatest SID over the DAGs of the estimate's class.

SID is a sum over causes, and each term depends only on the cause's parents. So undirected
components are oriented one by one: choose a root, follow what it forces, and go on in the smaller
components that remain (He, Jia and Yu 2015, JMLR 16).
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

from .._base.messages import Message
from .._graph import marks
from .._graph.cpdag import compelled_parents, extension
from .._graph.edges import Edges
from .._graph.levels import CPDAG
from .effects import count_wrong, families
from .identification import by_gadjid, fault
from .outcome import Outcome, undefined
from .pair import AlignedPair

# In steps of a search. docs/scores.md states this figure.
BUDGET = 3_000_000

_Nodes = frozenset[int]
# One search finds both bounds.
_FOUND: WeakKeyDictionary[AlignedPair, tuple[Outcome, Outcome]] = WeakKeyDictionary()


class _OverBudgetError(Exception):
    pass


def bound(which: int, pair: AlignedPair) -> Outcome:
    """The lower one for 0, and the upper for 1."""
    if pair not in _FOUND:
        found = _bounds(pair)
        _FOUND[pair] = (found, found) if isinstance(found, Outcome) else found
    return _FOUND[pair][which]


def _bounds(pair: AlignedPair) -> tuple[Outcome, Outcome] | Outcome:
    if not pair.level.directed:
        return undefined("reason.skeleton")
    if pair.size < 2:
        return undefined("reason.one_node")
    # Effects need a DAG, so the reference is not replaced by its class.
    reference = pair.given.reference if pair.level is CPDAG else pair.reference
    if reason := fault(reference, needs_dag=True):
        reason = Message("reason.needs_dag", side=pair.places.reference, reason=reason)
        if pair.level.hides:  # the fault may be the level's doing, and not the graph's
            level = Message(f"level.{pair.level.name}")
            reason = Message("reason.at_level", level=level, reason=reason)
        return Outcome(math.nan, reason)
    estimate = pair.estimate.edges
    if pair.timing and marks.has_circle(estimate.kind):  # PCMCI+ writes --- as o-o
        estimate = pair.at(CPDAG).estimate.edges
    member = extension(estimate, pair.nodes)
    if isinstance(member, Message):
        return undefined("reason.needs_cpdags", side=pair.places.estimate, reason=member)
    search = _Search(estimate, *families(reference))
    try:
        least, most = search.changes(member)
    except (_OverBudgetError, RecursionError):
        return undefined("reason.over_budget", budget=BUDGET)
    arcs = np.array([(a, b) for b, own in member.items() for a in own], dtype=int).reshape(-1, 2)
    sid = by_gadjid("sid", pair.size, reference.edges, Edges.build(*arcs.T))
    lower, upper = Message("formula.sid_lower"), Message("formula.sid_upper")
    detail = Message("working.sid_bounds", count=search.undirected)
    return (
        Outcome(sid + least, detail, (lower, f"{sid:,} − {-least:,}")),
        Outcome(sid + most, detail, (upper, f"{sid:,} + {most:,}")),
    )


class _Search:
    def __init__(self, edges: Edges, parents: list[list[int]], children: list[list[int]]) -> None:
        self._reference, self._spent = (parents, children), 0
        self._near: dict[int, set[int]] = defaultdict(set)
        # The estimate's own arcs, which every DAG has to keep.
        self._fixed: dict[int, set[int]] = defaultdict(set)
        self._loose: dict[int, set[int]] = defaultdict(set)
        for a, b, kind in zip(*(column.tolist() for column in edges.written()), strict=True):
            self._near[a].add(b)
            self._near[b].add(a)
            if kind == marks.FORWARD:
                self._fixed[b].add(a)
            else:
                self._loose[a].add(b)
                self._loose[b].add(a)
        self.undirected = sum(map(len, self._loose.values())) // 2
        self._wrong: dict[tuple[int, _Nodes], float] = {}
        self._ranges: dict[tuple[_Nodes, _Nodes], tuple[float, float]] = {}

    def changes(self, member: dict[int, set[int]]) -> tuple[int, int]:
        """How far SID can fall and rise from that of one member of the class."""
        least = most = 0.0
        compelled = compelled_parents(member) if self._loose else {}
        reversible: dict[int, set[int]] = defaultdict(set)
        for b in compelled:
            for a in member[b] - compelled[b]:
                reversible[a].add(b)
                reversible[b].add(a)
        for part in _components(reversible):
            if any(self._loose.get(node) for node in part):
                own = sum(self._cost(node, frozenset(member[node])) for node in part)
                low, high = self._range(part, frozenset(compelled[min(part)]))
                least, most = least + low - own, most + high - own
        return int(least), int(most)

    def _spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > BUDGET:
            raise _OverBudgetError

    def _cost(self, node: int, parents: _Nodes) -> float:
        """Infinite where these parents go against one of the estimate's arcs."""
        if not self._fixed[node] <= parents:
            return math.inf
        if (node, parents) not in self._wrong:
            self._wrong[node, parents], steps = count_wrong(node, parents, *self._reference)
            self._spend(steps)
        return self._wrong[node, parents]

    def _range(self, part: _Nodes, above: _Nodes) -> tuple[float, float]:
        """Over the orientations of a component, all of whose nodes have the parents `above`."""
        if (part, above) not in self._ranges:
            least, most = math.inf, -math.inf
            for root in part:
                low = high = self._cost(root, above)
                for smaller, parents in self._rooted(part, root) if low < math.inf else ():
                    own = self._range(smaller, above | parents)
                    low, high = low + own[0], high + own[1]
                if low < math.inf:
                    least, most = min(least, low), max(most, high)
            self._ranges[part, above] = least, most
        return self._ranges[part, above]

    def _rooted(self, part: _Nodes, root: int) -> Iterator[tuple[_Nodes, _Nodes]]:
        """The components that stay undirected once `root` comes first, with their new parents."""
        loose = {node: self._near[node] & part for node in part}
        self._spend(sum(map(len, loose.values())))
        parents: dict[int, set[int]] = {node: set() for node in part}
        arcs = [(root, node) for node in loose[root]]
        for a, b in arcs:  # no new collider: Meek's first rule
            if b in loose[a]:
                loose[a].remove(b)
                loose[b].remove(a)
                parents[b].add(a)
                arcs += [(b, c) for c in loose[b] - self._near[a]]
        del loose[root]
        return ((smaller, frozenset(parents[min(smaller)])) for smaller in _components(loose))


def _components(near: dict[int, set[int]]) -> Iterator[_Nodes]:
    seen: set[int] = set()
    for start in near:
        if start not in seen:
            seen.add(start)
            found = [start]
            for node in found:
                found += near[node] - seen
                seen |= near[node]
            yield frozenset(found)
