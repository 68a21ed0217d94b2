"""The quick ways to many scores give what scoring each case afresh does."""

import warnings

import numpy as np
import pytest

import causal_widget as cw

from ..support import random_dag

ROWS = {"convention": "row_to_column", "mutual": "cycle"}


@pytest.fixture(autouse=True)
def _quiet():
    warnings.simplefilter("ignore", cw.GraphWarning)


@pytest.mark.parametrize("seed", range(40))
def test_the_curve_of_classes_is_that_of_each_threshold(seed):
    rng, size = np.random.default_rng(seed), 3 + seed % 6
    reference = random_dag(rng, size) if seed % 5 else rng.random((size, size)) < 0.25
    weights = rng.uniform(0.1, 1, (size, size)).round(2) * (rng.random((size, size)) < 0.7)
    weights = (np.triu(weights, 1) if seed % 3 == 0 else weights) + 0.5 * reference
    curve = cw.threshold_curve(reference, weights, level="cpdag", **ROWS).set_index("threshold")
    names = ["shd", "added", "removed", "reversed", "changed", "tp", "fp", "fn"]
    for threshold, row in curve[names].iterrows():
        kept = np.abs(weights) > threshold
        assert row.to_dict() == cw.compare(reference, kept, level="cpdag", **ROWS).scores(names)


@pytest.mark.parametrize("seed", range(30))
def test_each_repair_has_the_sid_that_gadjid_gives_the_repaired_graph(seed):
    rng, size = np.random.default_rng(seed), 4 + seed % 9
    reference, estimate = random_dag(rng, size), random_dag(rng, size)
    for row in cw.compare(reference, estimate, **ROWS).repairs().itertuples():
        a, b, fixed = int(row.source[1:]), int(row.target[1:]), estimate.copy()
        fixed[a, b], fixed[b, a] = reference[a, b], reference[b, a]
        expected = cw.compare(reference, fixed, **ROWS).scores("sid")["sid"]
        assert row.sid == pytest.approx(expected, nan_ok=True)


def test_many_edge_lists_have_one_note_and_the_distances_of_their_whole_graphs():
    graphs = [cw.examples.random_dag(nodes=12, edges=8, seed=seed) for seed in range(30)]
    lists = [list(map(tuple, graph.edges[["source", "target"]].values)) for graph in graphs]
    found = cw.distances(lists)
    assert found.equals(cw.distances(graphs))
    assert len(found.attrs["notes"]) == 1
    with pytest.warns(cw.GraphWarning, match='Only one graph has "presure"'):
        cw.distances(["rain -> pressure", "pressure -> rain", "rain -> presure"])
