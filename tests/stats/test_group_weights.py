"""Whether the sizes of effects differ between groups, with one graph for all or a learner."""

import itertools
import pickle

import causaldata
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import causal_widget as cw
from benchmarks.linear import NAMES, regress, sample
from benchmarks.models import one_curve, one_line

from ..panels import sent

TITANIC = causaldata.titanic.load_pandas().data.assign(male=lambda table: table.sex == "man")


def frames(**changed):
    rng = np.random.default_rng(0)
    tables = sample(rng, 300), sample(rng, 300, **changed)
    return {name: pd.DataFrame(own, columns=NAMES) for name, own in zip("AB", tables, strict=True)}


def test_being_male_mattered_differently_in_each_class_of_the_titanic(make, tmp_path):
    test = cw.compare_groups(TITANIC.groupby("class"), "male -> survived")
    assert np.isnan(test.p_value)
    assert test.weight_p_value < 1e-12
    assert repr(test).startswith("<GroupTest: 4 groups, p for weights")
    make(test).save(tmp_path / "test.cwpanel")
    for shown in (test._repr_html_(), str(sent(make(tmp_path / "test.cwpanel"), "status"))):
        assert "differ by more than noise" in shown
        assert "nan" not in shown.replace("base64", "").split("<img")[0]
    learned = cw.compare_groups(
        TITANIC.groupby("class"), lambda _: "male -> survived", permutations=19
    )
    assert (learned.p_value, learned.weight_p_value) == (1, 0.05)


def test_coefficients_are_each_groups_least_squares_with_hc3():
    data = frames(bd=0.2)
    test = cw.compare_groups(data, "b -> d <- c")
    found = pickle.loads(pickle.dumps(test)).coefficients
    assert list(found) == ["source", "target", "group", "weight", "low", "high"]
    assert len(found) == 4
    for row in found.itertuples():
        fit = sm.OLS.from_formula("d ~ b + c", data[row.group]).fit(cov_type="HC3", use_t=True)
        assert row[4:] == pytest.approx((fit.params[row.source], *fit.conf_int().loc[row.source]))
    assert test.edges.query("weight_p_value <= 0.05")["source"].tolist() == ["b"]


def test_the_test_is_near_that_of_an_interaction_in_statsmodels():
    data = frames(ab=0.6)
    fit = sm.OLS.from_formula("b ~ a * g", pd.concat(data, names=["g"]).reset_index()).fit(
        cov_type="HC3"
    )
    z_score = stats.norm.isf(cw.compare_groups(data, "a -> b").weight_p_value / 2)
    assert z_score == pytest.approx(abs(fit.tvalues["a:g[T.B]"]), rel=0.12)


@pytest.mark.parametrize(
    ("second", "differing"),
    [
        (lambda rng: (one_curve(rng, 400), one_curve(rng, 400, shift=1)), range(3)),
        (lambda rng: (one_curve(rng, 400), one_curve(rng, 400) + 1), range(3)),
        (lambda rng: (one_line(rng, 400), one_line(rng, 400, shift=1, ab=0.6)), range(13, 16)),
    ],
    ids=["moved along a curve", "moved with the curve", "another slope"],
)
def test_groups_share_a_curve(second, differing):
    tables = (dict(enumerate(second(np.random.default_rng(seed)))) for seed in range(15))
    tests = (cw.compare_groups(groups, regress, permutations=19) for groups in tables)
    assert sum(test.weight_p_value <= 0.05 for test in tests) in differing


def test_with_one_graph_spare_columns_do_not_matter():
    data = frames()
    untidy = {"A": data["A"].assign(e=np.nan, f=1.0), "B": data["B"].assign(f=2.0)}
    assert (
        cw.compare_groups(untidy, "a -> b").weight_p_value
        == cw.compare_groups(data, "a -> b").weight_p_value
    )


def test_one_graph_names_the_columns_of_arrays_by_nodes():
    arrays = {name: table.to_numpy() for name, table in frames(ab=0.3).items()}
    found = cw.compare_groups(arrays, "a -> b", nodes=NAMES).weight_p_value
    assert found == cw.compare_groups(frames(ab=0.3), "a -> b").weight_p_value < 0.001


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ("a -> z", 'no column for "z"'),
        ("dag { a; b }", "no edges"),
        ("a(t-1) -> a(t)", "time-lagged"),
    ],
)
def test_a_graph_that_cannot_serve_is_refused(graph, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.compare_groups(frames(), graph)


def test_a_column_that_is_constant_in_one_group_is_refused_if_the_learner_joins_it():
    data = frames()
    data["B"]["a"] = 0.5
    with pytest.raises(cw.GraphError, match='group "B": column "a" has one value'):
        cw.compare_groups(data, lambda _: "a -> b", permutations=19)
    assert cw.compare_groups(data, "a -> b").coefficients["weight"].isna().tolist() == [False, True]


def test_a_node_that_is_blank_in_one_group_is_refused():
    data = frames()
    data["B"]["b"] = np.nan
    with pytest.raises(cw.GraphError, match=r'group "B": column "b" .* only missing values'):
        cw.compare_groups(data, "a -> b")


def test_a_spare_column_of_lists_does_no_harm():
    data = {name: table.assign(tags=[[i] for i in table.index]) for name, table in frames().items()}
    assert cw.compare_groups(data, lambda _: "a -> b", permutations=19).p_value == 1
    assert len(cw.bootstrap(data["A"], lambda _: "a -> b", resamples=2).graphs) == 2
    with pytest.raises(cw.GraphError, match="values of type list"):
        cw.check("a -> tags", data["A"])


def test_unequal_noise_does_not_pass_for_a_weight_where_the_direction_is_unsure():
    data = frames(noise=3)
    assert cw.compare_groups(data, "d -> b").weight_p_value < 0.01
    pair = {name: rows.assign(d=rows.d + 0.7 * rows.c) for name, rows in data.items()}
    turns = itertools.cycle(["d -> b", "d -> b", "b -> d"])
    assert cw.compare_groups(pair, lambda _: next(turns), permutations=19).weight_p_value > 0.05
