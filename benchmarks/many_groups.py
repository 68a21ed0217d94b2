"""How the test of groups grows with their number, and how soon too wide a table is refused."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import causal_widget as cw

from .measuring import medians, peak_memory
from .rows import Row, at_most, figure

_GROUPS = """
import numpy as np, pandas, scipy.sparse, scipy.special, causal_widget as cw
random = np.random.default_rng(0)
groups = {{i: random.normal(size=(8000, 10)).cumsum(axis=1) for i in range({count})}}
groups[0][:, 9] += 0.5 * groups[0][:, 8]
def learn(rows):
    covariance = np.cov(rows.T)
    return np.diag(np.diag(covariance, 1) / np.diag(covariance)[:-1], 1)
"""
_TIMED = """
import pathlib, time
start = time.perf_counter()
cw.compare_groups(groups, learn)
pathlib.Path({path!r}).write_text(str(time.perf_counter() - start))
"""


def rows() -> Iterator[Row]:
    times, sizes = [], []
    with tempfile.TemporaryDirectory() as folder:
        for count in (2, 20):
            work = _TIMED.format(path=str(file := Path(folder, "seconds")))
            before, after = peak_memory(_GROUPS.format(count=count), work)
            times.append(float(file.read_text()))
            sizes.append(after - before)
    yield at_most("compare_groups, 20 groups of 8,000 rows", times[1], "two groups", times[0], 12)
    two, twenty = (f"{figure(size)} MB" for size in sizes)
    ratio = sizes[1] / sizes[0]
    yield Row(
        "the same: added memory", twenty, "two groups", two, f"{figure(ratio)}×", "12×", ratio <= 12
    )
    counts = np.random.default_rng(0).poisson(0.3, size=(5000, 501))
    (taken,) = medians(lambda: cw.check(np.eye(501, k=1), counts), runs=3)
    yield Row(
        "check refuses 501 columns of 5,000 counts",
        f"{figure(taken)} s",
        "",
        "",
        "",
        "5 s",
        taken < 5,
    )
