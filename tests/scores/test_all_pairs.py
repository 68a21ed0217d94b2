"""Tables that are made for all graphs at once agree with looking at each graph or pair alone."""

import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._base.numerals import is_nan
from causal_widget._graph import marks
from causal_widget._graph.edges import Edges, pair_nodes
from causal_widget._scores import all_pairs
from causal_widget._scores import tables as many
from causal_widget._scores.registry import SCORES

from ..support import random_dag, random_graph, triples

FROM_COUNTS = [name for name in SCORES if all_pairs.is_from_counts(name)]


@pytest.mark.parametrize("level", ["exact", "skeleton", "cpdag", "pag"])
@pytest.mark.parametrize("seed", [0, 3, 100])
@pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")
def test_each_distance_is_what_compare_gives(level, seed, monkeypatch):
    monkeypatch.setattr(all_pairs, "_MOST_ENTRIES", 16 + 10 * seed)
    monkeypatch.setattr(all_pairs, "_STEP", 2)
    monkeypatch.delattr(many, "score_all")
    rng, names = np.random.default_rng(seed), list("abcdef")
    graphs = [random_graph(rng, rng.permutation(names).tolist()) for _ in range(5)]
    if level in ("cpdag", "pag"):  # a graph without a class is scored pair by pair
        graphs = [cw.as_graph(random_dag(rng, 6), nodes=graph.nodes) for graph in graphs]
    graphs += [cw.as_graph(random_dag(rng, 6, density), nodes=names) for density in (0, 0.4, 0.6)]
    scores = [
        cw.compare(*pair, level=level).scores(FROM_COUNTS) for pair in product(graphs, graphs)
    ]
    assert {"shd", "f1", "jaccard", "arrowhead_recall", "shd_double"} < set(FROM_COUNTS)
    for name in FROM_COUNTS:
        expected = np.reshape([each[name] for each in scores], (8, 8))
        found = cw.distances(graphs, score=name, level=level).to_numpy()
        np.testing.assert_array_equal(found, expected, name, strict=True)


def outcome(graphs, level, package=cw):
    with warnings.catch_warnings(record=True, action="always") as raised:
        try:
            table = package.distances(graphs, level=level)
        except package.GraphError as error:
            return str(error)
    return table.values.tolist(), table.attrs, [str(warning.message) for warning in raised]


def named_somehow(rng):
    """A few graphs whose nodes are bare, numbered, lagged, hidden, reordered or partly missing."""
    families = ["x0 x1 x2", "X1 X2 X3", "0 1 2", "1 2 3", "x1 x2 x5", "a b c", "a(t) b(t) a(t-1)"]
    usual, sources = rng.choice(families), []
    for _ in range(3):
        names = (usual if rng.random() < 0.9 else rng.choice(families)).split()
        a, b, c = names = rng.permutation(names).tolist() if rng.random() < 0.6 else names
        matrix = random_dag(rng, 3, 0.7)
        forms = [
            matrix,
            pd.DataFrame(matrix, names, names),
            [(a, b), (b, c)],
            [(a, b), (b, c), (c, a)],
            [(a, b)],
            f'dag {{ "{a}" [latent]; "{a}" -> "{b}"; "{a}" -> "{c}" }}',
        ]
        sources.append(forms[rng.choice(6, p=[0.15, 0.3, 0.2, 0.2, 0.05, 0.1])])
    return sources


@pytest.mark.parametrize("level", ["exact", "cpdag", "pag", "summary"])
def test_the_notes_and_refusals_are_those_of_matching_each_pair(level, monkeypatch):
    rng = np.random.default_rng(0)
    cases = [named_somehow(rng) for _ in range(120)]
    found = [outcome(graphs, level) for graphs in cases]
    monkeypatch.setattr(many, "on_same_nodes", lambda graphs, level: None)
    assert found == [outcome(graphs, level) for graphs in cases]


def test_each_column_of_the_edge_table_spells_its_graph():
    rng = np.random.default_rng(0)
    graphs = [random_graph(rng, list("abcdefgh")) for _ in range(120)]
    table = cw.edge_table(graphs)
    for i, graph in enumerate(graphs):
        listed = {(a, mark, b) for (a, b), cell in table[i].items() for mark in cell.split()}
        assert cw.as_graph(list(listed), nodes=graph.nodes) == graph
        assert len(listed) == len(triples(graph))
    assert (table != "").sum(axis=1).is_monotonic_decreasing
    assert set(table.dtypes) == set(pd.DataFrame([["-->"]]).dtypes)
    table["added"] = 1  # which warns if the frame is in fragments


@pytest.mark.parametrize("nodes", [40, 3000, 2**24])
def test_of_repeated_edges_the_first_of_the_strongest_stays(nodes):
    rng = np.random.default_rng(0)
    source, target = np.sort(rng.integers(nodes, size=(2, 3000)), axis=0)[
        :, rng.integers(3000, size=5000)
    ]
    weights = rng.choice([-2, -1, 1, 2, np.nan], 5000)
    expected = {}
    for a, b, weight in zip(source.tolist(), target.tolist(), weights.tolist(), strict=True):
        known = expected.get((a, b), np.nan)
        expected[a, b] = weight if is_nan(known) or abs(weight) > abs(known) else known
    edges = Edges.build(source, target, marks.FORWARD, weights)
    assert list(zip(*pair_nodes(edges.pair), strict=True)) == sorted(expected)
    np.testing.assert_array_equal(edges.weights, [expected[pair] for pair in sorted(expected)])


@pytest.mark.parametrize("size", [90, 2**15, 2**15 + 1, 2**20])
@pytest.mark.parametrize("order", ["rows", "columns", "none"])
def test_the_cells_of_a_large_matrix_give_the_same_edges_in_any_order(size, order):
    rng = np.random.default_rng(0)
    cells = np.unique([*rng.integers(size**2, size=6000), size**2 - 1, size**2 - 2, size - 1])
    ends = np.divmod(rng.permutation(cells) if order == "none" else cells, size)
    ends = ends[::-1] if order == "columns" else ends
    np.testing.assert_array_equal(Edges.from_cells(*ends).keys, Edges.build(*ends).keys)
