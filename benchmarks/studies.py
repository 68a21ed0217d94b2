"""study() from raw matrices, and what compare_groups() and bootstrap() add to their learner."""

import time
from collections.abc import Iterator

import numpy as np

import causal_widget as cw

from .graphs import dags
from .measuring import medians
from .rows import Row, at_most, faster


def rows() -> Iterator[Row]:
    yield _study()
    yield from _groups()


def runs(count: int) -> list[dict[str, object]]:
    """Each has a reference of its own: the same DAG, with its nodes in another order."""
    rng = np.random.default_rng(0)
    reference, *estimates = (matrix.toarray() for matrix in dags(50, 100, estimates=count))
    orders = (np.ix_(*[rng.permutation(50)] * 2) for _ in estimates)
    return [
        {"seed": seed, "reference": reference[order], "estimate": estimate[order]}
        for seed, (estimate, order) in enumerate(zip(estimates, orders, strict=True))
    ]


def _study() -> Row:
    from causallearn.graph.AdjacencyConfusion import AdjacencyConfusion
    from causallearn.graph.ArrowConfusion import ArrowConfusion
    from causallearn.graph.GeneralGraph import GeneralGraph
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.graph.SHD import SHD

    def built(matrix: np.ndarray) -> GeneralGraph:
        graph = GeneralGraph([GraphNode(f"X{i + 1}") for i in range(50)])
        graph.graph = (matrix.T - matrix).astype(int)
        return graph

    each = runs(1000)
    # Building the peer's objects is not charged to it.
    pairs = [(built(run["reference"]), built(run["estimate"])) for run in each]
    found = {}

    def ours() -> None:
        found["ours"] = cw.study(each).table["shd"].tolist()

    def loop() -> None:
        found["theirs"] = []
        for pair in pairs:
            found["theirs"].append(SHD(*pair).get_shd())
            AdjacencyConfusion(*pair).get_adj_precision()
            ArrowConfusion(*pair).get_arrows_precision()

    (mine,), (theirs,) = medians(ours, runs=5), medians(loop, runs=1)
    assert found["ours"] == found["theirs"]
    return faster("study, 1,000 runs, 50 nodes", mine, "causal-learn", theirs, 100)


def _pc(data: np.ndarray) -> object:
    from causallearn.search.ConstraintBased.PC import pc

    return pc(data, show_progress=False)


def _groups() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    weights = dags(10, 15, estimates=0)[0].toarray() * rng.uniform(0.4, 0.9, (10, 10))
    data = rng.normal(size=(2, 400, 10)) @ np.linalg.inv(np.eye(10) - weights)
    groups = dict(zip("AB", data, strict=True))
    learning = []

    def timed(rows: np.ndarray) -> object:
        start = time.perf_counter()
        result = _pc(rows)
        learning.append(time.perf_counter() - start)
        return result

    for n_jobs in (1, 2):  # imports, here and in the workers
        cw.compare_groups(groups, _pc, permutations=19, n_jobs=n_jobs)
    one, two = medians(
        lambda: cw.compare_groups(groups, timed),
        lambda: cw.compare_groups(groups, _pc, n_jobs=2),
        runs=1,
    )
    work = "compare_groups, PC on 10 variables, 199 permutations"
    yield at_most(work, one, "its calls of learn", sum(learning), 1.1)
    yield faster("the same, with n_jobs=2", two, "one core", one, 1.6)
    learning.clear()
    (whole,) = medians(lambda: cw.bootstrap(data[0], timed).edges, runs=1)
    work = "bootstrap, PC on 10 variables, 200 resamples"
    yield at_most(work, whole, "its calls of learn", sum(learning), 1.05)
