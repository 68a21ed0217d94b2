"""Lagged graphs: their class, baselines and summary."""

import math

import numpy as np
import pytest
from scipy.stats import hypergeom
from sklearn.metrics import roc_auc_score

import causal_widget as cw

from ..support import DATA, entries, triples, written


def random_lagged(rng, size, lags, density=0.2, weighted=False):
    stack = (rng.random((lags + 1, size, size)) < density) * 1.0
    order = rng.permutation(size)
    stack[0] = np.tril(rng.random((size, size)) < density, -1)[np.ix_(order, order)]
    return stack * rng.uniform(0.1, 1, stack.shape) if weighted else stack


def lagged(stack):
    return cw.as_graph(stack, convention="varlingam")


@pytest.mark.parametrize("case", entries(DATA / "lagged.json"))
def test_a_perfect_pcmciplus_result_is_the_class(case):
    truth, result = [*map(tuple, case["dag"])], np.array(case["pcmciplus"])
    comparison = cw.compare(truth, result, nodes=case["variables"], level="cpdag")
    assert triples(comparison.reference) == triples(comparison.estimate) == triples(case["cpdag"])
    assert triples(cw.as_graph(truth).cpdag()) == triples(case["cpdag"])
    assert comparison.scores("sid_lower") == {"sid_lower": 0}


def test_an_arc_into_the_past_is_one_difference():
    comparison = cw.compare("a(t-1) -> b(t) -> c(t)", "a(t-1) <- b(t) -> c(t)", level="cpdag")
    assert comparison.scores(["shd", "reversed"]) == {"shd": 1, "reversed": 1}
    assert comparison.scores("tn") == {"tn": 3 * 3 * 2 - 2}


def test_time_orients_an_open_lagged_edge_and_an_unrolled_graph_repeats_its_class():
    assert triples(cw.as_graph("b(t) o-o a(t-1)").cpdag()) == written("a(t-1) --> b(t)")
    unrolled = cw.as_graph("a(t-1) -> a(t) -> b(t); a(t-1) -> b(t-1)")
    assert unrolled.cpdag() == unrolled


def test_a_lagged_pag_has_no_class():
    with pytest.warns(cw.GraphWarning, match=r'the edge "a\(t-1\) o-> b\(t\)"'):
        comparison = cw.compare("a(t-1) -> b(t)", "a(t-1) o-> b(t) o-o a(t)", level="cpdag")
    assert set(comparison.estimate.edges["mark"]) == {"o->", "---"}


@pytest.mark.parametrize("seed", range(10))
def test_baselines_count_only_pairs_with_an_end_at_t(seed):
    rng = np.random.default_rng(seed)
    a, b = random_lagged(rng, 4, 1, 0.3), random_lagged(rng, 4, 3, weighted=True)
    scores = cw.compare(lagged(a), lagged(b)).scores()  # unequal lags raise no warning
    a = np.concatenate([a, np.zeros((2, 4, 4))])
    assert scores["tn"] == np.count_nonzero((a == 0) & (b == 0))
    off_diagonal = ~np.array([np.eye(4), *np.zeros((3, 4, 4))], dtype=bool)
    assert scores["auroc"] == pytest.approx(roc_auc_score(a[off_diagonal], b[off_diagonal]))
    pairs, true, drawn = 4 * 4 * 3 + 6, np.count_nonzero(a), np.count_nonzero(b)
    shared = true - scores["removed"]
    assert scores["chance_p"] == pytest.approx(hypergeom.sf(shared - 1, pairs, true, drawn))
    assert scores["shd_normalized"] == scores["shd"] / pairs


def test_an_edge_between_past_nodes_makes_every_pair_possible():
    both = "a(t-1) -> b(t-1) -> b(t); a(t)"
    assert cw.compare(both, both).scores("tn") == {"tn": 4 * 4 - 2}


@pytest.mark.parametrize("lags", [2, 5])
def test_unrelated_lagged_graphs_rarely_beat_chance(lags):
    rng = np.random.default_rng(lags)
    graphs = [lagged(random_lagged(rng, 5, lags)) for _ in range(800)]
    p = [
        cw.compare(a, b).scores("chance_p")["chance_p"]
        for a, b in zip(graphs[::2], graphs[1::2], strict=True)
    ]
    assert 0 < np.mean(np.array(p) < 0.05) <= 0.05


def test_lagged_graphs_match_by_their_variables():
    comparison = cw.compare("a(t-1) -> b(t)", "B(t-2) -> A(t)")
    assert set(comparison.reference.nodes) == {"a(t-1)", "b(t)", "b(t-2)", "a(t)"}
    with pytest.warns(cw.GraphWarning, match='Only the estimate has the nodes "c"'):
        cw.compare(cw.as_graph("dag { a(t-1); b(t); a(t-1) -> b(t) }"), "a(t-1) -> c(t); b(t)")
    isolated = cw.compare("a(t-1) -> b(t)", "a(t-1) -> b(t)", nodes=["a", "b", "c"])
    assert isolated.scores("tn") == {"tn": 3 * 3 * 2 - 1}


def test_the_summary_has_a_node_for_each_variable():
    series = [
        ("a(t-1)", "a(t)", 0.5),
        ("a(t-1)", "b(t)", 0.2),
        ("a(t-2)", "b(t)", -0.7),
        ("b(t)", "a(t)", 2),
    ]
    comparison = cw.compare("a -> b", series, level="summary")
    assert triples(comparison.estimate) == written("a --> a, a --> b, b --> a")
    assert sorted(comparison.estimate.edges["weight"]) == [-0.7, 0.5, 2]
    assert comparison.scores(["tp", "fp", "shd_normalized"]) == {
        "tp": 1,
        "fp": 2,
        "shd_normalized": 2 / 3,
    }
    bare = lagged(np.array([[[0, 0], [0, 0]], [[0, 0], [1, 0]]]))
    assert cw.compare([[0, 1], [0, 0]], bare, level="summary").shd == 0


def test_a_breakdown_goes_by_lag_and_by_kind_of_link():
    comparison = cw.compare(
        "a(t-1) -> a(t) -> b(t); b(t-2) -> a(t)", "a(t-1) -> a(t) <- b(t); b(t-1) -> a(t)"
    )
    counts = ["shd", "tp", "fp", "fn"]
    assert comparison.breakdown("lag")[counts].T.to_dict("list") == {
        0: [1, 0, 1, 1],
        1: [1, 1, 1, 0],
        2: [1, 0, 0, 1],
    }
    links = comparison.breakdown("link")
    assert links["shd"].to_dict() == {"instant": 1, "lagged": 2, "self": 0}
    assert math.isnan(comparison.breakdown("lag").loc[2, "precision"])
    with pytest.raises(cw.GraphError, match="needs lagged graphs"):
        cw.compare("a -> b", "a -> b").breakdown("lag")


@pytest.mark.parametrize("plain", ["a -> a -> b", [[1, 1], [0, 0]]])
def test_a_lagged_graph_against_its_variables_names_the_level_that_compares_them(plain):
    series = cw.as_graph(np.array([np.zeros((2, 2)), [[1, 0], [1, 0]]]), convention="varlingam")
    for graphs in ((plain, series), (series, plain)):
        with pytest.raises(cw.GraphError, match='level="summary"'):
            cw.compare(*graphs, nodes=["a", "b"])
        assert cw.compare(*graphs, nodes=["a", "b"], level="summary").shd == 0


@pytest.mark.parametrize("level", ["exact", "cpdag"])
def test_the_bounds_of_sid_take_the_open_edges_of_pcmciplus(level):
    past = [("z(t-1)", "z(t)")]
    truth, result = [*past, ("a(t)", "b(t)")], [*past, ("a(t)", "o-o", "b(t)")]
    worst = cw.compare(truth, [*past, ("b(t)", "a(t)")]).scores("sid")["sid"]
    bounds = cw.compare(truth, result, level=level).scores(["sid_lower", "sid_upper"])
    assert list(bounds.values()) == [0, worst] == [0, 2]
