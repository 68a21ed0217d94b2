"""check(): its claims against networkx, its BIC against pgmpy, its numbers against statsmodels."""

import math
import pickle
import warnings
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.multitest import multipletests

import causal_widget as cw

from ..causal_data import KINDS, confounded, random_model
from ..support import DATA, entries, random_dag


def noise(names, rows=200, seed=0):
    return pd.DataFrame(
        np.random.default_rng(seed).normal(size=(rows, len(names))), columns=[*names]
    )


def chain(names="abc", rows=500):
    return noise(names, rows).cumsum(axis=1)


def digraph(graph):
    dag = nx.DiGraph(graph.edges[["source", "target"]].to_numpy().tolist())
    dag.add_nodes_from(graph.nodes)
    return dag


def assert_claims_hold_in(dag, claims, selected=frozenset()):
    measured = {*claims["source"], *claims["target"]}
    assert len(claims) == math.comb(len(measured), 2)
    for claim in claims[claims["mark"].isna()].itertuples():
        ends = {claim.source}, {claim.target}
        if claim.verdict == "untested":
            others = measured - {claim.source, claim.target}
            sets = (set(s) for size in range(len(others) + 1) for s in combinations(others, size))
            assert not any(nx.is_d_separator(dag, *ends, each | selected) for each in sets)
        else:
            assert set(claim.given) <= measured
            assert nx.is_d_separator(dag, *ends, set(claim.given) | selected)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("form", ["dag", "cpdag", "hidden", "mag", "pag"])
def test_every_independence_is_a_separation_in_the_true_dag(form, seed):
    names = list("abcdefgh")
    truth = cw.as_graph(random_dag(np.random.default_rng(seed), 8, 0.35), nodes=names)
    hidden = [] if form in ("dag", "cpdag") else names[seed % 5 :][:2]
    graph = cw.as_graph(truth, latent=hidden or None)
    graph = graph if form in ("dag", "hidden") else getattr(graph, form)()
    claims = cw.check(graph, noise([name for name in names if name not in hidden])).claims
    assert_claims_hold_in(digraph(truth), claims)
    assert form == "hidden" or claims["mark"].notna().sum() == len(graph.edges)


@pytest.mark.filterwarnings("ignore:.*selection variable:causal_widget.GraphWarning")
def test_a_selection_variable_is_conditioned_on_and_needs_no_column():
    claims = cw.check("dag { s [selected]; a -> s <- b; b -> c; d }", noise("abcd")).claims
    dag = nx.DiGraph(["as", "bs", "bc"])
    dag.add_node("d")
    assert_claims_hold_in(dag, claims, {"s"})
    assert claims.query("verdict == 'untested'")[["source", "target"]].values.tolist() == [[*"ab"]]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*independent rows:causal_widget.GraphWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_true_graph_is_seldom_contradicted_and_a_missing_edge_is_found(kind):
    models = (random_model(kind, 2000, seed, size=6, edges=7) for seed in range(8))
    checks = [cw.check({"true": true, "less": less}, data) for data, true, less in models]
    true, spoiled = sum(check.table["contradicted"] > 0 for check in checks)
    assert sum("true fits better than less" in check._repr_html_() for check in checks) >= 6
    assert not any("less fits better" in check._repr_html_() for check in checks)
    assert true <= 2
    assert spoiled >= 6


def test_strength_is_the_partial_correlation_and_holm_adjusts_the_independences():
    data = chain("abcde", 3000)
    claims = cw.check("a -> b -> c -> d; e", data).claims
    for claim in claims.itertuples():
        design = sm.add_constant(data[list(claim.given)].assign(one=1), has_constant="skip")
        x, y = (sm.OLS(data[end], design).fit().resid for end in (claim.source, claim.target))
        assert claim.strength == pytest.approx(np.corrcoef(x, y)[0, 1], abs=0.01)
    absent = claims[claims["mark"].isna()]
    expected = multipletests(absent["p_value"], method="holm")[1]
    np.testing.assert_allclose(absent["p_adjusted"], expected)
    assert claims["p_adjusted"][claims["mark"].notna()].isna().all()
    assert claims.iloc[0][["source", "target", "verdict"]].tolist() == ["d", "e", "contradicted"]


def test_an_edge_that_the_data_lack_is_unsupported_and_a_pure_product_is_not():
    data = noise("abcd", 1000).assign(c=lambda table: table.c + table.a * table.b)
    claims = cw.check("a -> c <- b; c -> d", data).claims.dropna(subset="mark")
    verdicts = dict(zip(claims["source"], claims["verdict"], strict=True))
    assert verdicts == {"a": "supported", "b": "supported", "c": "unsupported"}


def test_a_strong_u_comes_before_a_weak_line_and_is_called_curved():
    data = noise("abcd", 2000).assign(b=lambda t: t.b + t.a**2, d=lambda t: t.d + 0.15 * t.c)
    found = cw.check(np.zeros((4, 4)), data)
    assert found.claims[["source", "target"]][:2].values.tolist() == [["a", "b"], ["c", "d"]]
    assert found.claims["curved"].tolist() == [True] + [False] * 5
    explained = sm.OLS.from_formula("b ~ a + I(a**2)", data).fit().rsquared
    assert found.claims["strength"][0] == pytest.approx(explained**0.5, abs=0.01)
    assert f"a – b ({found.claims['strength'][0]:.2f}, non-linear)" in found._repr_html_()


def test_a_parent_with_many_categories_is_fully_taken_out():
    rng = np.random.default_rng(0)
    region = rng.integers(47, size=3000)
    level = 3 * rng.normal(size=47)[region]
    data = noise("ab", 3000).add(level, axis=0).assign(region=[f"r{i}" for i in region])
    claim = cw.check("a <- region -> b", data).claims.query("mark != '-->'").iloc[0]
    within = data[["a", "b"]] - data.groupby("region").transform("mean")
    assert claim["strength"] == pytest.approx(within["a"].corr(within["b"]))


@pytest.mark.parametrize(("kind", "score"), [("normal", "BICGauss"), ("categories", "BIC")])
@pytest.mark.parametrize("seed", range(3))
def test_bic_is_pgmpys(kind, score, seed):
    data, graph, _ = random_model(kind, 3000, seed, size=6, edges=6)
    with warnings.catch_warnings(action="ignore"):
        from pgmpy import estimators

        scorer, dag = getattr(estimators, score)(data), digraph(graph)
        theirs = sum(scorer.local_score(node, list(dag.predecessors(node))) for node in dag)
    assert cw.check([graph, graph.cpdag()], data).table["bic"].tolist() == pytest.approx(
        [-2 * theirs] * 2
    )


def test_bic_of_mixed_columns_goes_through_dummies_and_is_the_same_for_a_class():
    mixed = chain().assign(a=lambda table: pd.cut(table.a, [-9, -1, 1, 9], labels=[*"uvw"]))
    bic = cw.check(["a -> b -> c", "c -> b -> a", "a; b -> c"], mixed).table["bic"].tolist()
    assert bic[0] == pytest.approx(bic[1])
    with_edge, without = (sm.OLS.from_formula(f, mixed).fit().bic for f in ("b ~ a", "b ~ 1"))
    assert bic[0] - bic[2] == pytest.approx(with_edge - without)


def test_bic_is_undefined_with_hidden_causes():
    graphs = ["a <-> b -> c", "a o-> b -> c", "a -> b -> c"]
    assert cw.check(graphs, chain()).table["bic"].isna().tolist() == [True, True, False]


def test_each_test_has_its_own_complete_rows_and_bic_has_common_ones():
    data = chain("abcd")
    data.loc[:49, "a"], data.loc[40:99, "d"] = np.nan, np.nan
    found = cw.check("a -> b -> c -> d", data)
    for claim in found.claims.itertuples():
        assert claim.rows == len(data[[claim.source, claim.target, *claim.given]].dropna())
    complete = cw.check("a -> b -> c -> d", data.dropna())
    assert found.table["bic"].item() == pytest.approx(complete.table["bic"].item())


def test_too_few_rows_leave_a_claim_untested():
    data = chain()
    data.loc[8:, "a"] = np.nan
    with pytest.warns(cw.GraphWarning, match="only 8 of the 500 rows"):
        claims = cw.check("a -> b -> c", data).claims
    assert (claims["verdict"] == "untested").tolist() == (claims["rows"] == 8).tolist()


def test_a_cycle_has_a_reason_and_spoils_no_other_graph():
    found = cw.check({"ring": "a -> b -> c -> a", "chain": "a -> b -> c"}, chain())
    assert "a → b → c → a" in found.table.loc["ring", "error"]
    assert found.table.iloc[0, :5].isna().all()
    assert set(found.claims["graph"]) == {"chain"}
    assert found.effect("a", "c")["estimate"].isna().tolist() == [True, False]
    assert found.chance_p(permutations=5).isna().tolist() == [True, False]


def test_a_graph_without_a_member_is_oriented_with_a_warning():
    with pytest.warns(cw.GraphWarning, match="one acyclic orientation"):
        assert cw.check("a -- b -- c -- d -- a", noise("abcd")).table["independences"].item() == 2


def test_a_lagged_graph_has_claims_only_about_the_present():
    data, graph, _ = random_model("lagged", 500, 0, size=4)
    found = cw.check([graph, graph.cpdag()], data)
    assert found.claims["target"].str.endswith("(t)").all()
    assert len(found.claims) == 2 * (4 * 4 + 6)
    assert set(found.claims["rows"]) <= {499, 500}


def test_a_lagged_effect_adjusts_for_the_step_before_the_exposure():
    values = noise("xy", 4000).to_numpy().copy()
    for t in range(1, len(values)):
        values[t] += values[t - 1] @ [[0.7, 0.5], [0, 0.6]]
    graph = "x(t-1) -> x(t); x(t-1) -> y(t); y(t-1) -> y(t)"
    row = cw.check(graph, values, nodes=["x", "y"]).effect("x(t-1)", "y(t)").iloc[0]
    assert row["given"] == ("x(t-2)",)
    assert row["low"] < 0.5 < row["high"] < 0.6


def test_an_effect_without_covariates_or_with_a_category_is_statsmodels_hc3():
    data = confounded("uneven", 400, 0).assign(z=lambda table: np.where(table.z > 0, "hi", "lo"))
    found = cw.check(["z -> y <- x", "x <- z -> y; x -> y"], data).effect("x", "y")
    for row, formula in zip(found.itertuples(), ["y ~ x", "y ~ x + z"], strict=True):
        fit = sm.OLS.from_formula(formula, data).fit(cov_type="HC3", use_t=True)
        assert row[3:6] == pytest.approx((fit.params["x"], *fit.conf_int().loc["x"]))


def test_an_effect_survives_a_curved_confounder():
    row = cw.check("x <- z -> y; x -> y", confounded("curved", 3000, 1)).effect("x", "y").iloc[0]
    assert 0.4 < row["low"] < 0.5 < row["high"] < 0.6


@pytest.mark.parametrize("seed", range(20))
def test_a_class_gives_the_parent_sets_of_its_members(seed):
    names = list("abcde")
    graph = cw.as_graph(random_dag(np.random.default_rng(seed), 5, 0.5), nodes=names).cpdag()
    pairs, expected = graph.edges[["source", "target"]].to_numpy().tolist(), set()
    for flips in np.ndindex(*[2] * len(pairs)):
        dag = nx.DiGraph([pair[:: 1 - 2 * flip] for pair, flip in zip(pairs, flips, strict=True)])
        dag.add_nodes_from(names)
        if nx.is_directed_acyclic_graph(dag) and cw.as_graph(dag).cpdag() == graph:
            expected.add(tuple(sorted(dag.predecessors("c"))))
    found = cw.check(graph, noise(names)).effect("c", "e")
    assert sorted(found["given"]) == sorted(expected)
    assert all(row.estimate == 0 for row in found.itertuples() if "e" in row.given)


@pytest.mark.parametrize("case", entries(DATA / "effects.json")[:25])
def test_an_effect_is_zero_exactly_without_a_causal_path(case):
    graph = cw.as_graph(case["reference"], nodes=case["nodes"])
    ends = case["exposure"], case["outcome"]
    row = cw.check(graph, noise(graph.nodes)).effect(*ends).iloc[0]
    assert (row["estimate"] != 0) == nx.has_path(digraph(graph), *ends)


@pytest.mark.parametrize(
    ("graph", "given"),
    [
        ("x <-> y; x -> y; z", None),
        ("x <-> z -> y; x -> y", ("z",)),
        ("dag { u [latent]; x <- u -> z -> y; x -> y }", ("z",)),
        ("x o-o y; z", None),
        ("x o-> y <-o z", None),
        ("z o-> x -> y", ("z",)),
    ],
)
def test_an_effect_with_hidden_causes_has_a_measured_set_or_a_reason(graph, given):
    found = cw.check(graph, noise("xyz")).effect("x", "y")
    assert found["estimate"].isna().item() == (given is None) == bool(found.attrs["notes"])
    assert found["given"].item() == (given or ())


def test_a_two_valued_exposure_says_what_its_unit_is():
    data = confounded("two-valued", 500, 0)
    words = cw.check("x -> y", data.assign(x=data.x.map({0: "no", 1: "yes"}))).effect("x", "y")
    numbers = cw.check("x -> y", data).effect("x", "y")
    pd.testing.assert_frame_equal(words, numbers.assign(contrast="yes − no"))
    assert words.attrs["notes"] == ('One unit of "x" is the step from "no" to "yes".',)
    with pytest.raises(cw.GraphError, match="more than two categories"):
        cw.check("x -> y", data.assign(y=list("abcde") * 100)).effect("x", "y")


def test_chance_p_counts_the_shufflings_that_fare_no_worse():
    found = cw.check({"chain": "a -> b -> c", "full": "a -> b -> c <- a"}, chain())
    p = found.chance_p(permutations=299)
    assert p["full"] == 1
    assert p["chain"] == pytest.approx(2 / 6, abs=0.08)  # two of six namings keep b in the middle
    pd.testing.assert_series_equal(p, found.chance_p(permutations=299, n_jobs=2))


def test_a_plot_has_the_residuals_for_each_graph_and_bars_for_categories():
    data = chain()
    chained, apart = cw.check(["a -> b -> c", "a -> b; c"], data).plot("a", "c").axes
    np.testing.assert_allclose(np.sort(apart.collections[0].get_offsets()[:, 0]), np.sort(data.a))
    assert abs(np.corrcoef(chained.collections[0].get_offsets().T)[0, 1]) < 0.1
    assert "with b held fixed" in chained.get_title()
    data["a"] = np.where(data.a > 0, "$hi$", "低")
    (bars,) = cw.check("a -> c", data).plot("c", "a").axes
    expected = data.groupby("a").c.mean() - data.c.mean()
    assert [bar.get_height() for bar in bars.patches] == pytest.approx(expected.tolist())


def test_a_pickle_has_the_results_and_only_the_columns_that_are_used():
    found = cw.check("a -> b -> c", chain().assign(patient="Sato"))
    stored = pickle.dumps(found)
    assert b"Sato" not in stored
    assert b"patient" not in stored
    again = pickle.loads(stored)
    pd.testing.assert_frame_equal(again.claims, found.claims)
    pd.testing.assert_frame_equal(again.effect("b", "c"), found.effect("b", "c"))


def test_its_display_escapes_names_and_has_the_three_cautions_in_both_languages():
    html = cw.check({"<i>": "a -> b; c"}, chain())._repr_html_()
    assert "<i>" not in html
    assert all(
        word in html
        for word in ("than it would fit new ones", "same independences", "Many rows", "同じ独立性")
    )
