"""SID, its bounds over a class, and the adjustment distances of gadjid.

SID is a sum over causes, and each term depends only on the cause's parents. So undirected
components are oriented one by one: choose a root, follow what it forces, and go on in the smaller
components that remain (He, Jia and Yu 2015, JMLR 16).

"""

import io
import math
import multiprocessing
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message
from .._base.progress import progress
from .._graph import marks
from .._graph.cpdag import compelled_parents, equivalence_class, extension
from .._graph.edges import Edges
from .._graph.levels import CPDAG, is_lagged
from .._graph.model import MarkedGraph
from .pair import AlignedPair
from .results import ScoreResult, undefined
from .wrong_effects import count_wrong, families

# Rust does not hear Ctrl-C, so work past these sizes runs in a process that can be ended.
_MOST_NODES_IN_PROCESS = 300
_MOST_EDGES_IN_PROCESS = 1500
_CHILD = """
import io, sys, gadjid, numpy, scipy.sparse
size, a, b = numpy.load(io.BytesIO(sys.stdin.buffer.read())).values()
def matrix(m):
    return scipy.sparse.csr_matrix((m[2].astype("int8"), (m[0], m[1])), shape=(int(size),) * 2)
print(getattr(gadjid, sys.argv[1])(matrix(a), matrix(b), edge_direction="from row to column")[1])
"""


# gadjid's pool of threads does not survive a fork, and a call that waits for it never returns.
_pool_is_lost = "gadjid" in sys.modules and multiprocessing.parent_process() is not None

_deadline = ContextVar("deadline", default=math.inf)

# In steps of a search. docs/scores.md states this figure.
BUDGET = 3_000_000

_Nodes = frozenset[int]
# One search finds both bounds.
_FOUND: WeakKeyDictionary[AlignedPair, tuple[ScoreResult, ScoreResult]] = WeakKeyDictionary()


def _after_fork() -> None:
    global _pool_is_lost
    _pool_is_lost = "gadjid" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Give up, with a GraphError, on a distance that is not ready after this long."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def distance(name: str, pair: AlignedPair) -> ScoreResult:
    """`name` is gadjid's function. It panics on some invalid graphs, so they never reach it."""
    if not pair.level.directed:
        return undefined("reason.skeleton")
    if pair.size < 2:
        return undefined("reason.one_node")
    graphs = as_scored(pair)
    for side, graph in zip(pair.places, graphs, strict=True):
        if reason := fault(graph, needs_dag=name == "sid"):
            key = "reason.needs_dags" if name == "sid" else "reason.needs_cpdags"
            return undefined(key, side=side, reason=reason)
    wrong = by_gadjid(name, pair.size, *(graph.edges for graph in graphs))
    return ScoreResult(wrong)


def as_scored(pair: AlignedPair) -> list[MarkedGraph]:
    """Return the two graphs between which a distance is taken."""
    return list(map(_completed, pair.graphs) if pair.level is CPDAG else pair.graphs)


def _completed(graph: MarkedGraph) -> MarkedGraph:
    """The level adds no arrowhead, but gadjid needs all that the class has."""
    return graph.as_class()[0]


def by_gadjid(name: str, size: int, *graphs: Edges) -> int:
    """Neither graph may have a `fault`."""
    small = size <= _MOST_NODES_IN_PROCESS and max(map(len, graphs)) <= _MOST_EDGES_IN_PROCESS
    run = _in_process if small and not _pool_is_lost else _in_child
    return run(name, size, list(map(_cells, graphs)))


def fault(graph: MarkedGraph, *, needs_dag: bool) -> Message | None:
    edges = graph.edges
    completed = equivalence_class(edges, graph.names)
    if isinstance(completed, Message):
        return completed
    if (edges.kind != marks.UNDIRECTED).all():
        return None
    if needs_dag:
        return Message("reason.undirected")
    if np.array_equal(completed.keys, edges.keys):
        return None
    return Message("reason.time_oriented" if is_lagged(graph) else "reason.not_cpdag")


def _cells(edges: Edges) -> Any:
    source, target, kind = edges.written()
    return np.array([source, target, 1 + (kind == marks.UNDIRECTED)], dtype=np.int32)


def _in_process(name: str, size: int, cells: list[Any]) -> int:
    import gadjid

    matrices = np.zeros((2, size, size), dtype=np.int8)
    for matrix, (rows, columns, codes) in zip(matrices, cells, strict=True):
        matrix[rows, columns] = codes
    return int(getattr(gadjid, name)(*matrices, edge_direction="from row to column")[1])


def _in_child(name: str, size: int, cells: list[Any]) -> int:
    from concurrent.futures import ThreadPoolExecutor

    payload = io.BytesIO()
    np.savez(payload, size, *cells)
    command, pipe = [sys.executable, "-P", "-c", _CHILD, name], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        try:
            answer = pool.submit(child.communicate, payload.getvalue())
            for _ in progress(count(), f"{name} (seconds)"):
                if time.monotonic() > _deadline.get():
                    raise graph_error("error.too_slow", name=name)
                with suppress(TimeoutError):
                    out, error = answer.result(timeout=1)
                    break
        finally:
            child.kill()
    if child.returncode:
        raise RuntimeError(f"gadjid.{name} failed: {error.decode(errors='replace')[-500:]}")
    return int(out)


class _OverBudgetError(Exception):
    pass


def bound(which: int, pair: AlignedPair) -> ScoreResult:
    """The lower one for 0, and the upper for 1."""
    if pair not in _FOUND:
        found = _bounds(pair)
        _FOUND[pair] = (found, found) if isinstance(found, ScoreResult) else found
    return _FOUND[pair][which]


def _bounds(pair: AlignedPair) -> tuple[ScoreResult, ScoreResult] | ScoreResult:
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
        return ScoreResult(math.nan, reason)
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
    key = "working.sid_bounds" if search.undirected else "working.sid_bounds_of_dag"
    detail = Message(key, count=search.undirected)
    return ScoreResult(sid + least, detail), ScoreResult(sid + most, detail)


class _Search:
    def __init__(self, edges: Edges, parents: list[list[int]], children: list[list[int]]) -> None:
        self._reference, self._spent = (parents, children), 0
        self._near: dict[int, set[int]] = defaultdict(set)
        # The estimate's own arcs, which every DAG has to keep.
        self._fixed: dict[int, set[int]] = defaultdict(set)
        self._loose: dict[int, set[int]] = defaultdict(set)
        for a, b, kind, _ in edges.listed():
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
        """Go through the orientations of a component whose nodes all have the parents `above`."""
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
