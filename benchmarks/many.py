"""The tables over many graphs, from raw matrices or edge lists."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

import causal_widget as cw

from .graphs import dags
from .measuring import medians
from .rows import Row, at_most, faster


def rows() -> Iterator[Row]:
    yield _leaderboard()
    yield _distances()
    yield _edge_table()


def _leaderboard() -> Row:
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


def _distances() -> Row:
    import gadjid

    matrices = [matrix.toarray() for matrix in dags(50, 100, estimates=499)]
    found = {}

    def ours() -> None:
        found["ours"] = cw.distances(matrices)

    def loop() -> None:
        found["theirs"] = [gadjid.shd(a, b)[1] for a, b in combinations(matrices, 2)]

    mine, theirs = medians(ours, loop, runs=3)
    assert found["ours"].to_numpy()[np.triu_indices(500, 1)].tolist() == found["theirs"]
    peer = "a loop of gadjid.shd over one triangle"
    return faster("distances, 500 graphs of 50 nodes", mine, peer, theirs, 30)


def _edge_table() -> Row:
    """The table has a cell for each pair and graph, so filling as many is the least it can cost."""
    import pandas as pd

    pairs = np.random.default_rng(0).permutation(np.column_stack(np.triu_indices(250, 1)))
    edge_lists = [list(map(tuple, own.tolist())) for own in pairs[:20_000].reshape(1000, 20, 2)]
    graphs = [cw.as_graph(edges, nodes=range(250)) for edges in edge_lists]
    shape = cw.edge_table(graphs).shape
    assert shape == (20_000, 1000)
    ours, theirs = medians(
        lambda: cw.edge_table(graphs),
        lambda: pd.DataFrame(np.full(shape, "", dtype=object)),
        runs=5,
    )
    work = "edge_table, 1,000 graphs of 20 edges that share none"
    return at_most(work, ours, "a blank DataFrame of its shape", theirs, 2)
