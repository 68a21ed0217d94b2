"""Simulated data, against the closed forms of their covariances."""

import numpy as np
import pytest
from scipy import stats

import causal_widget as cw

ROWS = 200_000


@pytest.mark.parametrize(
    ("noise", "kurtosis"), [("normal", 0), ("uniform", -1.2), ("exponential", 6)]
)
def test_the_covariance_is_that_of_the_linear_model(noise, kurtosis):
    graph = cw.examples.random_dag(nodes=6, edges=8, seed=noise)
    mixing = np.linalg.inv(np.eye(6) - graph.to_matrix().to_numpy())
    data = cw.simulate(graph, ROWS, noise=noise, seed=0)
    assert tuple(data) == graph.nodes
    errors = data.to_numpy() @ np.linalg.inv(mixing)
    assert np.cov(errors.T) == pytest.approx(np.eye(6), abs=0.02)
    assert errors.mean(axis=0) == pytest.approx(0, abs=0.01)
    assert stats.kurtosis(errors).mean() == pytest.approx(kurtosis, abs=0.2)


def test_drawn_weights_follow_the_seed_alone_and_written_ones_are_kept():
    slopes = [np.polyfit(*cw.simulate("a -> b", 5000, seed=s).values.T, 1)[0] for s in range(30)]
    assert 0.45 < min(np.abs(slopes)) < max(np.abs(slopes)) < 1.05
    assert min(slopes) < 0 < max(slopes)
    few, many = (cw.simulate("a -> b", rows, seed=1) for rows in (10, 99))
    assert few.values == pytest.approx(many.values[:10])
    assert cw.simulate([("a", "b", 1)], ROWS, seed=0).cov().iloc[0, 1] == pytest.approx(1, abs=0.02)


def test_hidden_causes_act_and_are_left_out():
    data = cw.simulate([("u", "a", 2.0), ("u", "b", -0.5)], ROWS, latent="u", seed=0)
    assert data.cov().to_numpy() == pytest.approx(np.array([[5, -1], [-1, 1.25]]), abs=0.05)
    data = cw.simulate("source,mark,target,weight\na,<->,b,-0.8\n", ROWS, seed=0)
    assert data.cov().to_numpy() == pytest.approx(np.array([[1.8, -0.8], [-0.8, 1.8]]), abs=0.03)


def test_a_lagged_graph_gives_a_stationary_series():
    graph = [("x(t-1)", "x(t)", 0.8), ("x(t-2)", "y(t)", 0.5), ("y(t)", "z(t)", -2.0)]
    x, y, z = cw.simulate(graph, 50_000, seed=0)[[*"xyz"]].to_numpy().T
    assert x.var() == pytest.approx(1 / (1 - 0.8**2), rel=0.05)
    found = np.linalg.lstsq(np.c_[x[:-2], x[1:-1], x[2:]], y[2:], rcond=None)[0]
    assert (*found, np.polyfit(y, z, 1)[0]) == pytest.approx((0.5, 0, 0, -2), abs=0.03)
    firsts = [cw.simulate(graph, 1, seed=seed)["x"][0] for seed in range(300)]
    assert np.var(firsts) == pytest.approx(x.var(), rel=0.25)


@pytest.mark.parametrize(
    ("graph", "options", "named"),
    [
        ("a -> b -> c -> a", {}, "cycle a → b → c → a"),
        ("a -> b -- c", {}, "b --- c"),
        ("a o-> b", {}, "a o-> b"),
        ([("x(t-1)", "x(t)", 1.1)], {}, "explode.*1.1"),
        ([("x(t-1)", "x(t)", 1)], {}, "never settle"),
        ("x(t) -> y(t-1)", {}, "into the past"),
        ("a -> b", {"rows": 0}, "rows must be"),
        ("a -> b", {"rows": 10**10}, "fewer rows"),
        ("a -> b", {"noise": "pink"}, "uniform"),
        ("a -> b", {"seed": -1}, "seed must be"),
        ("a -> b", {"latent": "u"}, '"u"'),
    ],
)
def test_what_has_no_linear_model_is_refused_by_name(graph, options, named):
    with pytest.raises(cw.GraphError, match=named):
        cw.simulate(graph, **{"rows": 10} | options)


@pytest.mark.parametrize(
    ("nodes", "edges", "expected"),
    [(8, 10, 10), (5, 10, 10), (2, None, 1), (9, None, 9), (3, 0, 0)],
)
def test_a_random_dag_has_its_edges_and_no_causal_order(nodes, edges, expected):
    import networkx as nx

    for seed in range(20):
        graph = cw.examples.random_dag(nodes=nodes, edges=edges, seed=seed)
        assert (len(graph.nodes), len(graph.edges)) == (nodes, expected)
        assert nx.is_directed_acyclic_graph(graph.to_networkx())
        assert graph.edges["weight"].abs().between(0.5, 1).all()
        assert np.tril(graph.to_matrix().to_numpy()).any() == bool(expected)


@pytest.mark.parametrize("seed", range(6))
def test_a_curved_relation_is_found_and_is_no_line(seed):
    data = cw.simulate([("a", "b", 1.0)], 5000, relation="curved", seed=seed)
    line, curve = (
        np.var(data.b - np.polyval(np.polyfit(data.a, data.b, degree), data.a)) for degree in (1, 9)
    )
    assert curve == pytest.approx(1, abs=0.08)  # the noise
    assert line > curve + 0.08
    assert data.b.var() == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize(
    "graph", ["a -> b -> c <-> d", "a(t-1) -> a(t); a(t-2) -> b(t); b(t) -> c(t)"]
)
def test_curved_data_contradict_nothing_in_their_graph(graph):
    data = cw.simulate(graph, 1500, relation="curved", seed=3)
    assert cw.check(graph, data).table[["contradicted", "unsupported"]].values.tolist() == [[0, 0]]
    assert cw.simulate(graph, 100, relation="curved", seed=3).equals(data[:100])


@pytest.mark.parametrize("relation", ["linear", "curved"])
def test_standardizing_changes_only_the_scales(relation):
    raw, scaled = (
        cw.simulate("a -> b -> c", 300, relation=relation, standardize=on, seed=0)
        for on in (False, True)
    )
    assert np.allclose(scaled, (raw - raw.mean()) / raw.std())


@pytest.mark.parametrize("option", [{"relation": "square"}, {"standardize": "yes"}])
def test_an_unknown_relation_is_refused(option):
    with pytest.raises(cw.GraphError, match=next(iter(option))):
        cw.simulate("a -> b", 10, **option)
