"""learn: a graph from a table of data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from .._base.errors import warn
from .._base.progress import progress
from .._graph.nodes import Nodes
from .._inputs.sources import given_nodes
from .._stats.data_table import DataTable
from .._stats.learning.search import ALPHA, Search, learned
from .._stats.table_options import TableOptions
from .graph import Graph
from .knowledge import rules_in


def learn(
    data: Any,
    method: str = "pc",
    *,
    knowledge: Any = None,
    alpha: float = ALPHA,
    test: str | None = None,
    nodes: Iterable[Any] | None = None,
    categories: Any = None,
    missing: Any = None,
    clusters: str | None = None,
) -> Graph:
    """Learn a graph from a table, with causal-learn or lingam from the `discovery` extra.

    Parameters:
        data: A DataFrame, an array, or a CSV or Excel file.
        method: "pc", "fci" (which allows hidden causes), "ges" or "lingam" (DirectLiNGAM).
        knowledge: A Knowledge, or Tetrad's file of one. The graph obeys it. GES takes none.
        alpha: The level of the tests of PC and FCI. A lower one gives fewer edges.
        test: One of causal-learn's tests, such as "fisherz". By default PC and FCI use the test
            of `check`, which takes curves, categories and blanks.
        nodes: The columns to learn from, or names for an array's columns. By default it is every
            column but those that only name the rows or their clusters.
        categories, missing, clusters: As in `check`.

    Returns:
        A Graph, whose notes have the method, its settings and the library's version.

    >>> import causal_widget as cw
    >>> data = cw.simulate("rain -> wet <- sprinkler", 500, seed=0)
    >>> learn(data) == cw.as_graph("rain -> wet <- sprinkler")
    True
    """
    search, given = Search.checked(method, alpha, test, rules_in(knowledge)), given_nodes(nodes)
    table = DataTable.of(data, given, (), TableOptions.checked(categories, missing, clusters))
    prepared = search.prepare(table, given.names if given else None)
    search.load()  # or the import would count as slow work
    tests = (number for number in progress(count(), "tests"))
    try:
        graph, assumed = learned(search, table, prepared, lambda: next(tests))
    finally:
        tests.close()
    warn(assumed)
    if isinstance(data, np.ndarray) and not given and graph.nodes.count == data.shape[1]:
        graph = replace(graph, nodes=Nodes(data.shape[1]))
    return Graph(graph)
