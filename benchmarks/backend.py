"""compare() from raw inputs through SHD, precision, recall and F1, with nothing cached."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import numpy as np

import causal_widget as cw

from .graphs import dags
from .rows import at_most, faster, line

_PEAK_MEMORY = """
from benchmarks.backend import basic_scores, dags
basic_scores(*dags(100_000, 1_000_000))
print(next(row.split()[1] for row in open("/proc/self/status") if row.startswith("VmHWM")))
"""


def basic_scores(reference: object, estimate: object) -> tuple[float, ...]:
    comparison = cw.compare(reference, estimate)
    return comparison.shd, comparison.precision, comparison.recall, comparison.f1


def medians(*works: Callable[[], object], runs: int) -> list[float]:
    """The works take turns, so that a change in the machine's load meets them all."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


def rows() -> Iterator[str]:
    yield from _against_numpy_and_gadjid()
    yield _against_causal_learn()
    large, small = dags(100_000, 1_000_000), dags(10_000, 100_000)
    times = medians(lambda: basic_scores(*large), lambda: basic_scores(*small), runs=15)
    yield at_most("100,000 nodes, a million edges", times[0], "a tenth of that", times[1], 15)
    if sys.platform == "linux":
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY])) * 1024 / 1e6
        cells = "the same: peak memory of the process", f"{peak:.0f} MB", "", "", "", "< 500 MB"
        yield line(*cells, met=peak < 500)


def _against_numpy_and_gadjid() -> Iterator[str]:
    import gadjid
    from sklearn.metrics import f1_score, precision_score, recall_score

    a, b = (matrix.toarray() for matrix in dags(1000, 2000))

    def by_hand() -> tuple[float, ...]:
        wrong = a != b
        rates = (score(a.ravel(), b.ravel()) for score in (precision_score, recall_score, f1_score))
        return np.triu(wrong | wrong.T).sum(), *rates

    assert np.allclose(basic_scores(a, b), by_hand())
    work = "dense int8, 1,000 nodes, 2,000 edges"
    ours, theirs = medians(lambda: basic_scores(a, b), by_hand, runs=15)
    yield faster(work, ours, "NumPy and scikit-learn", theirs, 200)
    ours, theirs = medians(lambda: basic_scores(a, b), lambda: gadjid.shd(a, b), runs=101)
    yield faster("the same", ours, "gadjid.shd", theirs, 2)

    c, d = dags(20_000, 40_000)
    assert basic_scores(c, d)[0] == gadjid.shd(c, d)[1]
    ours, theirs = medians(lambda: basic_scores(c, d), lambda: gadjid.shd(c, d), runs=51)
    yield faster("sparse, 20,000 nodes, 40,000 edges", ours, "gadjid.shd", theirs, 3)


def _against_causal_learn() -> str:
    from causallearn.graph.AdjacencyConfusion import AdjacencyConfusion
    from causallearn.graph.ArrowConfusion import ArrowConfusion
    from causallearn.graph.GeneralGraph import GeneralGraph
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.graph.SHD import SHD

    matrices = [matrix.toarray() for matrix in dags(50, 100, estimates=1000)]
    graphs = []
    for matrix in matrices:  # building the peer's objects is not charged to it
        graphs.append(GeneralGraph([GraphNode(f"X{i + 1}") for i in range(50)]))
        graphs[-1].graph = (matrix.T - matrix).astype(int)
    found = {}

    def ours() -> None:
        found["ours"] = cw.leaderboard(matrices[0], matrices[1:])["shd"].tolist()

    def loop() -> None:
        found["theirs"] = []
        for estimate in graphs[1:]:
            found["theirs"].append(SHD(graphs[0], estimate).get_shd())
            AdjacencyConfusion(graphs[0], estimate).get_adj_precision()
            ArrowConfusion(graphs[0], estimate).get_arrows_precision()

    (mine,), (theirs,) = medians(ours, runs=5), medians(loop, runs=1)
    assert found["ours"] == found["theirs"]
    return faster("leaderboard, 1,000 estimates, 50 nodes", mine, "causal-learn", theirs, 20)
