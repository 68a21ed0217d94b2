"""Work that could grow faster than its input."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import causal_widget as cw

from .graphs import dags
from .measuring import medians
from .rows import Row, at_most, duration


def rows() -> Iterator[Row]:
    yield _edge_lists()
    for small in (20, 100):
        few, many = (
            cw.compare(*dags(n, 2 * n), convention="row_to_column") for n in (small, 10 * small)
        )
        ours, tenth = medians(many.repairs, few.repairs, runs=7)
        yield at_most(f"repairs, {10 * small:,} nodes", ours, f"ours at {small}", tenth, 15)
    weights = np.random.default_rng(0).normal(size=(100, 100))
    np.fill_diagonal(weights, 0)
    reference = dags(100, 200)[0]
    for kind, estimate in {"a complete DAG": np.triu(weights), "a full matrix": weights}.items():
        options = {"level": "cpdag", "convention": "row_to_column"}
        (ours,) = medians(partial(cw.threshold_curve, reference, estimate, **options), runs=3)
        work = f"threshold_curve at cpdag, {kind} of 100 nodes"
        yield Row(work, duration(ours), "", "", "", "2 s", ours <= 2)


def _edge_lists() -> Row:
    graphs = [cw.examples.random_dag(nodes=50, seed=seed) for seed in range(100)]
    lists = [list(map(tuple, graph.edges[["source", "target"]].to_numpy())) for graph in graphs]
    works = (partial(cw.distances, lists, nodes=nodes) for nodes in (None, graphs[0].nodes))
    ours, named = medians(*works, runs=5)
    return at_most("distances, 100 edge lists of 50 nodes", ours, "the same with nodes=", named, 3)
