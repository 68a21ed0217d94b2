"""The bounds of SID, the confusion tables, the breakdown, and scores that need no true graph."""

import math
from collections import Counter
from itertools import combinations, product

import gadjid
import networkx as nx
import numpy as np
import pytest

import causal_widget as cw
from causal_widget._scores import sid as sid_bounds

from ..support import DATA, assert_scores, entries, random_dag, random_graph, triples, written

BOUNDS = ["sid_lower", "sid_upper"]


@pytest.mark.parametrize("level", ["exact", "cpdag"])
@pytest.mark.parametrize("case", entries(DATA / "sid_bounds.json"))
def test_the_bounds_of_sid_match_gadjid_on_every_member(case, level):
    graphs = ([*map(tuple, case[side])] for side in ("reference", "estimate"))
    assert_scores(cw.compare(*graphs, nodes=case["nodes"], level=level), case["scores"])


def colliders(matrix):
    joined = matrix | matrix.T
    heads = (combinations(np.flatnonzero(column), 2) for column in matrix.T)
    return {(a, b, c) for c, own in enumerate(heads) for a, b in own if not joined[a, b]}


@pytest.mark.parametrize("seed", range(40))
def test_the_bounds_keep_the_arcs_of_a_partly_oriented_estimate(seed):
    rng = np.random.default_rng(seed)
    truth, member = random_dag(rng, 6, 0.4), random_dag(rng, 6, 0.3 + seed % 4 / 5)
    cpdag = cw.as_graph(member).cpdag().to_matrix().values
    loose = [(a, b) for a, b in np.argwhere(member & cpdag.T) if rng.random() < 0.8][:9]
    sids = []
    for flips in product([0, 1], repeat=len(loose)):
        dag = member.copy()
        for (a, b), flip in zip(loose, flips, strict=True):
            dag[a, b], dag[b, a] = 1 - flip, flip
        if colliders(dag) == colliders(member) and nx.is_directed_acyclic_graph(nx.DiGraph(dag)):
            sids.append(gadjid.sid(truth, dag, edge_direction="from row to column")[1])
    estimate = member.copy()
    for a, b in loose:
        estimate[b, a] = 1
    assert list(cw.compare(truth, estimate).scores(BOUNDS).values()) == [min(sids), max(sids)]


def test_a_long_undirected_chain_is_searched_and_a_class_past_the_budget_is_undefined(monkeypatch):
    chain = np.eye(60, k=1)
    assert list(cw.compare(chain, chain + chain.T).scores(BOUNDS).values()) == [0, 60 * 59]
    monkeypatch.setattr(sid_bounds, "BUDGET", 1000)
    comparison = cw.compare(chain, chain + chain.T)
    assert math.isnan(comparison.scores(BOUNDS)["sid_upper"])
    assert "1,000 steps" in comparison.explain("sid_upper")


def test_the_confusion_tables_of_a_pag():
    comparison = cw.compare("a -> b -> c -> d; a -- d", "a o-> b <- c; a <- d; a <-> c")
    edges = comparison.confusion().stack()
    assert edges[edges > 0].to_dict() == {
        ("-->", "<--"): 1,
        ("-->", "o->"): 1,
        ("-->", "no edge"): 1,
        ("---", "-->"): 1,
        ("no edge", "<->"): 1,
        ("no edge", "no edge"): 1,
    }
    marks = comparison.confusion("marks")
    assert list(marks.index) == list(marks.columns) == ["tail", "arrow", "circle", "none"]
    assert marks.values.tolist() == [[1, 2, 1, 1], [1, 1, 0, 1], [0, 0, 0, 0], [0, 2, 0, 2]]


@pytest.mark.parametrize("seed", range(30))
def test_the_tables_add_up_to_the_scores_in_any_order_of_nodes(seed):
    rng, names = np.random.default_rng(seed), list("abcdef")
    a, b = random_graph(rng, names), random_graph(rng, names)
    comparison, other = cw.compare(a, b), cw.compare(a, b, nodes=names[::-1])
    table, edges = comparison.confusion(), comparison.edges
    pairs = 15 + 6 * any(edges["source"] == edges["target"])
    assert table.values.sum() == comparison.confusion("marks").values.sum() / 2 == pairs
    assert pairs - sum(table.loc[mark, mark] for mark in table.index) == comparison.shd
    assert comparison.scores()["shd_normalized"] == comparison.shd / pairs
    assert table.equals(other.confusion())
    assert comparison.confusion("marks").equals(other.confusion("marks"))
    own, theirs = triples(a), triples(b)
    for column, counted in {"tp": own & theirs, "fp": theirs - own, "fn": own - theirs}.items():
        expected = Counter(node for x, _, y in counted for node in {x, y})
        assert comparison.breakdown()[column].to_dict() == {n: expected[n] for n in names}


@pytest.mark.parametrize("seed", range(10))
def test_jaccard_and_the_mean_weight_difference_match_their_matrices(seed):
    from sklearn.metrics import jaccard_score

    rng = np.random.default_rng(seed)
    a, b = (random_dag(rng, 6, 0.5) * rng.normal(size=(6, 6)) for _ in "ab")
    expected = {
        "jaccard": jaccard_score(a.ravel() != 0, b.ravel() != 0),
        "weight_mae": np.abs(a - b)[(a != 0) | (b != 0)].mean(),
    }
    assert_scores(cw.compare(a, b), expected)
    assert_scores(cw.compare(b, a), expected)
    assert "the estimate has an edge without one" in cw.compare(a, b != 0).explain("weight_mae")


def test_a_consensus_by_pair_keeps_a_pair_whose_direction_is_in_doubt():
    graphs = ["a -> b -> c"] * 5 + ["b -> a; c"] * 2 + ["b -> a; c -> b"] * 3
    assert triples(cw.consensus(graphs, threshold=0.5)) == set()
    by_pair = cw.consensus(graphs, threshold=0.5, by="pair")
    assert triples(by_pair) == written("a --- b, b --> c")
    assert by_pair.edges["weight"].tolist() == [1, 0.8]


def test_a_mapping_is_not_taken_for_two_names():
    with pytest.raises(cw.GraphError, match="names takes two different names"):
        cw.compare("a -> b", "b -> a", names={"reference": "expert", "estimate": "PC"})
