"""From a DAG with hidden nodes to its PAG."""

import io
import statistics
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial

import numpy as np

import causal_widget as cw

from .graphs import dags
from .measuring import medians
from .rows import Row, at_most, faster


def confounded(observed: int, seed: int) -> tuple[np.ndarray, list[int]]:
    """A DAG of mean degree 3, and the hidden causes in it: one for seven observed nodes."""
    size = observed + observed // 7
    matrix = dags(size, size * 3 // 2, seed=seed)[0].toarray()
    forks = np.random.default_rng(seed).permutation(np.flatnonzero(matrix.sum(axis=1) > 1))
    assert len(forks) >= size - observed
    return matrix, forks[: size - observed].tolist()


def pag(matrix: np.ndarray, hidden: list[int]) -> cw.Graph:
    return cw.as_graph(matrix, latent=hidden).pag()


def rows() -> Iterator[Row]:
    yield _against_causal_learn()
    large, small = ([confounded(size, seed) for seed in range(10)] for size in (500, 50))
    times = medians(*(partial(pag, *case) for case in large + small), runs=5)
    means = statistics.mean(times[:10]), statistics.mean(times[10:])
    yield at_most("the same, 500 observed nodes", means[0], "ours at 50", means[1], 150)


def _against_causal_learn() -> Row:
    from causallearn.graph.Dag import Dag
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.utils.DAG2PAG import dag2pag

    ours, theirs = [], []
    for matrix, hidden in (confounded(14, seed) for seed in range(3)):
        nodes = [GraphNode(f"x{i}") for i in range(len(matrix))]
        dag = Dag(nodes)
        for a, b in np.argwhere(matrix):
            dag.add_directed_edge(nodes[a], nodes[b])
        ours += medians(partial(pag, matrix, hidden), runs=21)
        with redirect_stdout(io.StringIO()):  # it prints blank lines
            theirs += medians(partial(dag2pag, dag, [nodes[i] for i in hidden]), runs=1)
    work, peer = "DAG to PAG, 14 observed nodes", "causal-learn's dag2pag"
    return faster(work, statistics.mean(ours), peer, statistics.mean(theirs), 200)
