"""Codes, long tails, zeros, steps and many categories are ordinary columns."""

import causaldata
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import causal_widget as cw

from ..causal_data import UNTIDY, confounded, weak_edge

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*(variance|independent rows):causal_widget.GraphWarning"
)
FORK, ALL = "x <- z -> y", "x <- z -> y; x -> y"


@pytest.mark.slow
@pytest.mark.parametrize("rows", [300, 3000])
@pytest.mark.parametrize("kind", ["curved", *UNTIDY])
def test_a_confounder_is_taken_out(kind, rows):
    checks = [cw.check([FORK, ALL], confounded(kind, rows, seed, effect=0)) for seed in range(20)]
    assert sum(check.table["contradicted"].iloc[0] for check in checks) <= 3
    effects = pd.concat(check.effect("x", "y")[1:] for check in checks)
    assert ((effects["low"] < 0) & (effects["high"] > 0)).sum() >= 17


def test_the_codes_of_states_in_abortion_are_adjusted_for_as_statsmodels_does_with_dummies():
    data = causaldata.abortion.load_pandas().data
    row = cw.check("alcohol <- fip -> lnr; alcohol -> lnr", data).effect("alcohol", "lnr").iloc[0]
    fit = sm.OLS.from_formula("lnr ~ alcohol + C(fip)", data).fit()
    assert row["estimate"] == pytest.approx(fit.params["alcohol"])
    assert row["rows"] == fit.nobs


def test_two_confounders_with_many_categories_are_both_taken_out():
    rng = np.random.default_rng(0)
    home, work = rng.integers(47, size=(2, 1000))
    level = 2 * (rng.normal(size=47)[home] + rng.normal(size=47)[work])
    data = pd.DataFrame({"home": home, "work": work}).astype("category")
    data[["x", "y"]] = level[:, None] + rng.normal(size=(1000, 2))
    claims = cw.check("dag { {home work} -> {x y} }", data).claims
    assert abs(claims.query("source == 'x' and target == 'y'")["strength"].item()) < 0.1


@pytest.mark.parametrize("graph", ["area -> y", "y -> area", "dag { area; y }"])
@pytest.mark.parametrize("kind", ["category", int])
def test_a_cause_with_47_categories_has_the_strength_of_them_all(graph, kind):
    rng = np.random.default_rng(0)
    area = rng.integers(47, size=2000)
    data = pd.DataFrame({"area": area, "y": rng.normal(size=47)[area] + rng.normal(size=2000)})
    claim = cw.check(graph, data.astype({"area": kind})).claims.iloc[0]
    explained = sm.OLS.from_formula("y ~ C(area)", data).fit().rsquared_adj
    assert claim["strength"] == pytest.approx(explained**0.5, abs=0.01)
    assert claim["verdict"] in ("supported", "contradicted")


def test_an_effect_in_the_rare_categories_alone_is_found():
    rng = np.random.default_rng(0)
    area = np.where(rng.random(2000) < 0.9, rng.integers(10, size=2000), rng.integers(10, 47, 2000))
    y = np.where(area < 10, 0, 1.5 * (-1) ** area) + rng.normal(size=2000)
    data = pd.DataFrame({"area": pd.Categorical(area), "y": y})
    assert cw.check("dag { area; y }", data).table["contradicted"].item() == 1


def test_two_categories_have_cramers_v():
    data = causaldata.titanic.load_pandas().data
    expected = stats.contingency.association(pd.crosstab(data["class"], data["sex"]))
    assert cw.check("class -> sex", data).claims["strength"].item() == pytest.approx(expected)


@pytest.mark.parametrize("others", ["", "age educ black hisp marr nodegree re74 re75"])
def test_the_treatment_in_an_experiment_is_supported(others):
    edges = [(cause, "re78") for cause in ["treat", *others.split()]]
    claims = cw.check(edges, causaldata.nsw_mixtape.load_pandas().data).claims
    assert claims.query("source == 'treat' and target == 're78'")["verdict"].item() == "supported"


@pytest.mark.parametrize("rows", [400, 3000])
def test_a_straight_edge_has_nearly_the_p_value_of_least_squares(rows):
    for data in (weak_edge(rows, seed, 1) for seed in range(5)):
        claims = cw.check("x <- z0 -> y; x -> y", data).claims
        p_value = claims.query("source == 'x' and target == 'y'")["p_value"].item()
        fit = sm.OLS.from_formula("y ~ x + z0", data).fit()
        assert stats.norm.isf(p_value / 2) > abs(fit.tvalues["x"]) - 0.35


@pytest.mark.parametrize("rows", [1000, 3000])
def test_a_pure_product_or_curve_is_found_and_never_reads_zero(rows):
    a, b, c, d = np.random.default_rng(0).normal(size=(4, rows))
    data = pd.DataFrame({"a": a, "b": b, "c": c + 0.4 * a * b, "d": d + 0.3 * a**2})
    for graph, pair in (("a; b -> c <- d", {"a", "c"}), ("dag { a; b; d }", {"a", "d"})):
        first = cw.check(graph, data.assign(d=d) if "c" in pair else data).claims.iloc[0]
        assert ({first["source"], first["target"]}, first["curved"]) == (pair, True)
        assert first["strength"] == pytest.approx(0.38, abs=0.06)


def test_an_edge_whose_source_the_other_parents_fix_is_untested():
    data = confounded("age with a step", 500, 0).assign(x=lambda table: 1 * (table.z >= 65))
    found = cw.check(ALL, data)
    assert found.claims.query("source == 'x'")["verdict"].item() == "untested"
    assert found.table["untested"].item() == 0
    assert "determine one of the two" in found.plot("x", "y").axes[0].get_title().replace("\n", " ")
