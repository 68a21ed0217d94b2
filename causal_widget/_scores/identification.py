"""SID and the adjustment identification distances, from gadjid (Henckel et al. 2024)."""

import io
import math
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from typing import Any

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message
from .._base.progress import progress
from .._graph import marks
from .._graph.cpdag import equivalence_class
from .._graph.edges import Edges
from .._graph.levels import CPDAG, is_lagged
from .._graph.model import MarkedGraph
from .outcome import Outcome, undefined
from .pair import AlignedPair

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


def _after_fork() -> None:
    global _pool_is_lost
    _pool_is_lost = "gadjid" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)

_deadline = ContextVar("deadline", default=math.inf)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Give up, with a GraphError, on a distance that is not ready after this long."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def distance(name: str, pair: AlignedPair) -> Outcome:
    """`name` is gadjid's function. It panics on some invalid graphs, so they never reach it."""
    if not pair.level.directed:
        return undefined("reason.skeleton")
    if pair.size < 2:
        return undefined("reason.one_node")
    graphs = list(map(_completed, pair.graphs)) if pair.level is CPDAG else pair.graphs
    for side, graph in zip(pair.places, graphs, strict=True):
        if reason := fault(graph, needs_dag=name == "sid"):
            key = "reason.needs_dags" if name == "sid" else "reason.needs_cpdags"
            return undefined(key, side=side, reason=reason)
    wrong = by_gadjid(name, pair.size, *(graph.edges for graph in graphs))
    effects = pair.size * (pair.size - 1)
    return Outcome(wrong, Message("working.effects", wrong=wrong, effects=effects))


def _completed(graph: MarkedGraph) -> MarkedGraph:
    """The level adds no arrowhead, but gadjid needs all that the class has."""
    return graph.as_class()[0]


def by_gadjid(name: str, size: int, *graphs: Edges) -> int:
    """For a reference and an estimate that have no `fault`."""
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
