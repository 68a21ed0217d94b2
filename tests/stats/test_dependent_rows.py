"""Rows that depend on each other count for less with no option set. Others are left alone."""

import io
import pickle
import warnings

import causaldata
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import datasets

import causal_widget as cw
from benchmarks.linear import regress
from benchmarks.models import people

from ..causal_data import DEPENDENT, confounded, sorted_table

FORK, ALL = "x <- z -> y", "x <- z -> y; x -> y"
quiet = pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")


@quiet
@pytest.mark.slow
@pytest.mark.parametrize("kind", DEPENDENT)
def test_a_true_graph_is_seldom_contradicted_and_a_null_effect_is_covered(kind):
    checks = [cw.check([FORK, ALL], confounded(kind, 1000, seed, effect=0)) for seed in range(60)]
    assert sum(check.table["contradicted"].iloc[0] for check in checks) <= 8
    effects = pd.concat(check.effect("x", "y")[1:] for check in checks)
    assert ((effects["low"] < 0) & (effects["high"] > 0)).sum() >= 51
    assert effects["note"].str.contains("independent rows").all()


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("named people", 'same "id" are alike, and make 30 clusters'),
        ("tripled", "400 rows repeat other rows.* as few as 200 independent rows"),
        ("autocorrelated", "Neighbouring rows are alike"),
        ("random walks", "use the changes from each row to the next"),
    ],
)
def test_a_warning_says_what_was_found_and_a_pickle_keeps_it(kind, said):
    with pytest.warns(cw.GraphWarning, match=said):
        found = cw.check(ALL, confounded(kind, 600, 0))
    assert "assumes independent rows" in found._repr_html_()
    stored = pickle.dumps(found)
    assert b'"id"' not in stored
    again, figures = pickle.loads(stored), ["estimate", "low", "high"]
    pd.testing.assert_frame_equal(again.effect("x", "y")[figures], found.effect("x", "y")[figures])


@pytest.mark.parametrize("place", ["index", "file", "odd name"])
def test_units_are_found_in_an_index_in_a_file_and_under_any_name(place):
    data = confounded("named people", 600, 0)
    table = {
        "index": data.set_index("id").rename_axis(None),
        "file": io.BytesIO(
            data.assign(id="p" + data["id"].astype(str)).to_csv(index=False).encode()
        ),
        "odd name": data.rename(columns={"id": "who"}),
    }[place]
    with pytest.warns(cw.GraphWarning, match="30 clusters"):
        found = cw.check(FORK, table)
    pd.testing.assert_frame_equal(found.claims, cw.check(FORK, data, clusters="id").claims)


@quiet
def test_tripled_rows_give_about_the_interval_of_the_rows_themselves():
    data = confounded("linear", 300, 0)
    once, thrice = (
        cw.check(ALL, each).effect("x", "y").iloc[0] for each in (data, pd.concat([data] * 3))
    )
    assert thrice["high"] - thrice["low"] == pytest.approx(once["high"] - once["low"], rel=0.1)


@quiet
@pytest.mark.parametrize("columns", [["x", "y", "z"], ["x", "y", "z", "id"]])
def test_an_exposure_and_a_confounder_that_are_fixed_for_each_person_still_give_an_effect(columns):
    data = confounded("linear", 60, 0).assign(id=range(60)).loc[np.arange(60).repeat(10)]
    data["y"] += np.random.default_rng(1).normal(size=600)
    row = cw.check(ALL, data[columns].reset_index(drop=True)).effect("x", "y").iloc[0]
    assert 0 < row["low"] < 0.5 < row["high"] < 1.2


@quiet
def test_time_is_still_seen_to_drive_a_series_that_wanders():
    walks = (0.5 + np.random.default_rng(0).normal(size=(300, 2))).cumsum(axis=0)
    data = pd.DataFrame(walks, columns=["x", "y"]).assign(t=range(300))
    assert cw.check("x <- t -> y", data).claims["verdict"].tolist() == ["supported"] * 2 + [
        "consistent"
    ]


def test_gapminders_interval_is_that_of_statsmodels_with_countries_as_clusters():
    data = causaldata.gapminder.load_pandas().data.assign(income=lambda t: np.log(t.gdpPercap))
    with pytest.warns(cw.GraphWarning, match='"country".* 142 clusters'):
        row = cw.check("income -> lifeExp", data).effect("income", "lifeExp").iloc[0]
    model, groups = sm.OLS.from_formula("lifeExp ~ income", data), data["country"].factorize()[0]
    low, high = model.fit(cov_type="cluster", cov_kwds={"groups": groups}).conf_int().loc["income"]
    assert row["high"] - row["low"] == pytest.approx(high - low, rel=0.1)


@pytest.mark.parametrize("seed", range(16))
def test_sorting_independent_rows_changes_no_finding(seed):
    data = sorted_table(600, seed)
    graph = FORK if seed % 3 else "dag { {z age sex} -> {x y} }"
    pd.testing.assert_frame_equal(
        cw.check(graph, data).claims, cw.check(graph, data.sort_values("id")).claims
    )


@pytest.mark.parametrize(
    ("load", "columns"),
    [
        (causaldata.nhefs.load_pandas, "age education qsmk wt71 wt82_71"),
        (causaldata.nsw_mixtape.load_pandas, "treat age educ marr re74 re75 re78"),
        (causaldata.titanic.load_pandas, "class sex survived"),
        (sm.datasets.anes96.load_pandas, "age PID vote selfLR"),
        (lambda: datasets.load_iris(as_frame=True), ""),
    ],
    ids=["nhefs", "nsw_mixtape", "titanic", "anes96", "iris"],
)
def test_a_published_table_of_independent_rows_is_left_alone(load, columns):
    table = getattr(found := load(), "frame", found.data)
    nodes = columns.split() or list(table)
    with warnings.catch_warnings(action="error"):
        assert not cw.check(cw.as_graph([], nodes=nodes), table).table.attrs["notes"]


def test_the_factors_of_a_planned_experiment_are_no_series():
    dose, batch = (np.resize(each, 400) for each in np.meshgrid(range(10), range(4)))
    noise = np.random.default_rng(0).normal(size=400)
    data = pd.DataFrame({"dose": dose, "batch": batch, "y": dose + batch + noise})
    assert not cw.check("dose -> y <- batch", data).table.attrs["notes"]


def samples_of(data, **options):
    seen = []
    cw.bootstrap(data, lambda rows: seen.append(rows) or "x -> y", resamples=5, **options)
    return seen


def test_a_bootstrap_draws_whole_clusters_and_leaves_their_column_in():
    with pytest.warns(cw.GraphWarning, match="whole clusters were drawn"):
        samples = samples_of(confounded("named people", 600, 0))
    for rows in samples:
        assert (rows["id"].value_counts() % 20 == 0).all()
        assert rows["id"].nunique() < 30


def test_a_bootstrap_of_a_series_draws_blocks():
    data = confounded("autocorrelated", 600, 0)
    with pytest.warns(cw.GraphWarning, match=r"blocks of \d\d neighbouring rows"):
        samples = samples_of(data)
    for rows in samples:
        positions = pd.Index(data["x"]).get_indexer(rows["x"])
        assert 0.9 < np.mean(np.diff(positions) == 1) < 1


def with_floods(*counts):
    data = confounded("linear", 120, 0)
    return data.assign(
        **{
            f"flood{i}": 1.0 * (data.index % 120 - 3 * i).isin(range(n))
            for i, n in enumerate(counts)
        }
    )


def test_a_resample_in_which_a_column_is_constant_is_drawn_again():
    with pytest.warns(cw.GraphWarning, match='"flood0" had only one value'):
        samples = samples_of(with_floods(1))
    assert all(rows["flood0"].nunique() == 2 for rows in samples)


@quiet
def test_columns_that_nearly_no_resample_keeps_are_refused_by_name():
    with pytest.raises(cw.GraphError, match='"flood0", "flood1"'):
        samples_of(with_floods(*[1] * 35))


@quiet
@pytest.mark.slow
def test_groups_of_clustered_rows_seldom_differ():
    rng = np.random.default_rng(0)
    tables = ({"A": people(rng, 600), "B": people(rng, 600)} for _ in range(30))
    tests = [cw.compare_groups(groups, regress, permutations=19) for groups in tables]
    assert sum(test.weight_p_value <= 0.05 for test in tests) <= 3
    assert "independent rows" in tests[0]._repr_html_()


@pytest.mark.parametrize("kept", [["x", "y", "total"], ["x", "y"], ["x", "y", "z"]])
def test_sorting_by_a_total_changes_no_effect(kept):
    data = (10 * confounded("linear", 300, 0)).round().assign(total=lambda table: table.x + table.y)
    graph = ALL if "z" in kept else "x -> y"
    listed, ranked = (cw.check(graph, each[kept]) for each in (data, data.sort_values("total")))
    pd.testing.assert_frame_equal(ranked.effect("x", "y"), listed.effect("x", "y"))


def test_chains_of_very_unequal_sizes_are_clusters():
    data = causaldata.restaurant_inspections.load_pandas().data.sample(5000, random_state=0)
    with pytest.warns(cw.GraphWarning, match='"business_name" are alike'):
        cw.check("NumberofLocations -> inspection_score", data)


def test_a_measure_that_is_called_like_an_id_makes_no_clusters():
    data = sm.datasets.anes96.load_pandas().data  # PID is party identification, from 0 to 6
    assert not cw.check("selfLR -> vote", data).table.attrs["notes"]
