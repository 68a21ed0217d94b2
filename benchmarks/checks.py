"""Graphs against data: beside pgmpy, and on a large table."""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import causal_widget as cw
from tests.causal_data import random_model

from .measuring import medians, peak_memory
from .rows import Row, at_most, faster, figure

_LARGE = """
import causal_widget as cw
from tests.causal_data import random_model
data = random_model("normal", {rows}, 0, 100, 200).data
graphs = [random_model("normal", 20, seed, 100, 200).graph for seed in range(4)]
"""
_TIMED = """
import pathlib, time
start = time.perf_counter()
cw.check(graphs, data)
pathlib.Path({path!r}).write_text(str(time.perf_counter() - start))
"""


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):
        from pgmpy.base import DAG
        from pgmpy.metrics import ImpliedCIs

        data, graph, _ = random_model("normal", 5000, 0, 25, 40)
        dag = DAG(graph.edges[["source", "target"]].to_numpy().tolist())
        dag.add_nodes_from(graph.nodes)
        ours, theirs = medians(
            lambda: cw.check(graph, data),
            lambda: ImpliedCIs(ci_test="pearsonr", show_progress=False)(data, dag),
            runs=5,
        )
    yield faster("check, 25 nodes, 5,000 rows", ours, "pgmpy's ImpliedCIs", theirs, 5)
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (10_000, 100_000):
            work = _TIMED.format(path=str(file := Path(folder, "seconds")))
            _, peak = peak_memory(_LARGE.format(rows=count), work)
            times.append(float(file.read_text()))
    yield at_most("four graphs of 100 nodes, 100,000 rows", times[1], "10,000 rows", times[0], 12)
    size = f"{figure(peak)} MB"
    yield Row("the same: peak memory of the process", size, "", "", "", "2 GB", peak < 2000)
