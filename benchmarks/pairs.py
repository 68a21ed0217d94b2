"""compare() from raw inputs through SHD, precision, recall and F1, with nothing cached."""

from collections.abc import Iterator

import numpy as np

import causal_widget as cw

from .graphs import dags
from .measuring import CAN_MEASURE_MEMORY, medians, peak_memory
from .rows import Row, at_most, faster, figure


def basic_scores(reference: object, estimate: object) -> tuple[float, ...]:
    comparison = cw.compare(reference, estimate)
    return comparison.shd, comparison.precision, comparison.recall, comparison.f1


def rows() -> Iterator[Row]:
    yield from _against_numpy_and_gadjid()
    large, small = dags(100_000, 1_000_000), dags(10_000, 100_000)
    times = medians(lambda: basic_scores(*large), lambda: basic_scores(*small), runs=15)
    yield at_most("100,000 nodes, a million edges", times[0], "a tenth of that", times[1], 15)
    if CAN_MEASURE_MEMORY:
        imports = "from benchmarks.pairs import basic_scores, dags"
        _, peak = peak_memory(imports, "basic_scores(*dags(100_000, 1_000_000))")
        work = "the same: peak memory of the process"
        yield Row(work, f"{figure(peak)} MB", "", "", "", "< 500 MB", peak < 500)


def _against_numpy_and_gadjid() -> Iterator[Row]:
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

    x, y = a.astype(np.float64), b.astype(np.float64)

    def converted() -> int:
        return gadjid.shd(x.astype(np.int8), y.astype(np.int8))[1]

    assert basic_scores(x, y)[0] == converted()
    ours, theirs = medians(lambda: basic_scores(x, y), converted, runs=101)
    yield faster("the same as float64", ours, "gadjid.shd, with its conversion", theirs, 1.5)

    c, d = dags(20_000, 40_000)
    assert basic_scores(c, d)[0] == gadjid.shd(c, d)[1]
    ours, theirs = medians(lambda: basic_scores(c, d), lambda: gadjid.shd(c, d), runs=51)
    yield faster("sparse, 20,000 nodes, 40,000 edges", ours, "gadjid.shd", theirs, 3)
