"""as_graph() on a CSV file, against pandas.read_csv, which only has to read its cells."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import causal_widget as cw

from .graphs import dags
from .measuring import CAN_MEASURE_MEMORY, medians, peak_memory
from .rows import Row, at_most, memory

_PEER = "pandas.read_csv"


def write_edge_list(path: Path, nodes: int = 20_000, edges: int = 1_000_000) -> None:
    """Named nodes in random order, and weights with all their digits."""
    rng = np.random.default_rng(0)
    source, target = rng.permutation(np.column_stack(dags(nodes, edges)[0].nonzero())).T
    names = np.array([f"g{i}" for i in range(nodes)], dtype=object)
    columns = {"source": names[source], "target": names[target], "weight": rng.normal(size=edges)}
    pd.DataFrame(columns).to_csv(path, index=False)


def write_matrix(path: Path, nodes: int = 2000, edges: int = 4000) -> None:
    """Labels on both sides, weights with all their digits, and 0.0 elsewhere."""
    matrix = dags(nodes, edges)[0].toarray() * np.random.default_rng(0).normal(size=(nodes, nodes))
    names = [f"g{i}" for i in range(nodes)]
    pd.DataFrame(matrix + 0.0, names, names).to_csv(path)  # adding 0.0 turns -0.0 into 0.0


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        write_edge_list(path := Path(folder, "edges.csv"))
        assert len(cw.as_graph(path).edges) == len(pd.read_csv(path))
        ours, theirs = medians(lambda: cw.as_graph(path), lambda: pd.read_csv(path), runs=7)
        yield at_most("read a CSV of a million weighted edges", ours, _PEER, theirs, 5)
        if CAN_MEASURE_MEMORY:
            ours = _added_memory("import pandas; from causal_widget import as_graph as read", path)
            theirs = _added_memory("from pandas import read_csv as read", path)
            yield memory("the same: peak memory, beyond the imports", ours, _PEER, theirs, 3)

        write_matrix(path := Path(folder, "matrix.csv"))
        assert len(cw.as_graph(path).edges) == np.count_nonzero(pd.read_csv(path, index_col=0))
        ours, theirs = medians(
            lambda: cw.as_graph(path), lambda: pd.read_csv(path, index_col=0), runs=7
        )
        yield at_most("read a 2,000² matrix from CSV", ours, _PEER, theirs, 10)


def _added_memory(imports: str, path: Path) -> float:
    before, after = peak_memory(imports, f"read({str(path)!r})")
    return after - before
