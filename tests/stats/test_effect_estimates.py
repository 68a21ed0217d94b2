"""An effect says what was estimated, on which rows, and when to doubt it."""

import causaldata
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import causal_widget as cw

from ..causal_data import confounded

ALL = "x <- z -> y; x -> y"


def effect(data, graph=ALL):
    return cw.check(graph, data).effect("x", "y")


def trial(arms, rows=600):
    """Each arm adds its position in the list to y."""
    data, arm = (
        confounded("linear", rows, 0),
        np.random.default_rng(1).integers(len(arms), size=rows),
    )
    return data.assign(x=np.array(arms)[arm], y=data["y"] + arm)


def test_the_textbook_effect_in_nhefs_is_near_that_of_statsmodels():
    causes = "sex race age education smokeintensity smokeyrs exercise active wt71"
    graph = f"dag {{ {{{causes}}} -> {{qsmk wt82_71}}; qsmk -> wt82_71 }}"
    row = cw.check(graph, causaldata.nhefs.load_pandas().data).effect("qsmk", "wt82_71").iloc[0]
    assert row["estimate"] == pytest.approx(3.46, abs=0.2)
    assert row[["contrast", "rows", "note"]].tolist() == ["+1", 1566, ""]


@pytest.mark.parametrize(
    "arms",
    [
        ("placebo", "drug"),
        ("Control", "A"),
        ("none", "low"),
        ("なし", "あり"),
        ("対照群", "介入群"),
    ],
)
def test_a_word_such_as_placebo_is_the_baseline(arms):
    row = effect(trial(arms)).iloc[0]
    assert row["contrast"] == f"{arms[1]} − {arms[0]}"
    assert row["low"] < 1 < row["high"]


def test_the_first_category_of_a_type_is_the_baseline():
    data = trial(["placebo", "drug"]).astype({"x": pd.CategoricalDtype(["drug", "placebo"])})
    row = effect(data).iloc[0]
    assert (row["contrast"], round(row["estimate"])) == ("placebo − drug", -1)


def test_several_categories_have_a_row_each_as_in_statsmodels():
    data = trial(["placebo", "high", "low"]).assign(z=lambda table: table.z > 0)
    found = effect(data)
    fit = sm.OLS.from_formula("y ~ C(x, Treatment('placebo')) + z", data).fit(
        cov_type="HC3", use_t=True
    )
    expected = np.c_[fit.params, fit.conf_int()][1:3]
    assert found["contrast"].tolist() == ["high − placebo", "low − placebo"]
    np.testing.assert_allclose(found[["estimate", "low", "high"]], expected)


def test_over_a_hundred_categories_are_refused():
    with pytest.raises(cw.GraphError, match='"x" has more than 100 categories'):
        effect(trial([f"arm {i}" for i in range(150)], 900), "x -> y")


def test_no_causal_path_is_an_assumption_without_an_interval():
    row = effect(confounded("linear", 100, 0), "x <- z -> y").iloc[0]
    assert (row["estimate"], row["rows"]) == (0, 0)
    assert row[["low", "high"]].isna().all()
    assert "assumption" in row["note"]


def test_dropped_rows_are_counted_and_their_column_is_named():
    data = confounded("linear", 1000, 0)
    data.loc[:299, "z"] = np.nan
    row = effect(data).iloc[0]
    assert row["rows"] == 700
    assert row["note"].startswith("Only 700 of the 1,000 rows were used")
    assert row["note"].endswith('in "z".')


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda t: t.assign(y=t.y + t.x**2), "far from straight"),
        (
            lambda t: t.assign(x=t.index * 7 % 20, y=t.y + 3 * np.sin(t.index * 7 % 20 * 5.0)),
            "like codes",
        ),
        (lambda t: t.assign(x=1 * (6 * t.z + t.x - t.z > 0)), "hardly overlap"),
    ],
)
def test_a_note_says_why_one_slope_may_mislead(change, said):
    row = effect(change(confounded("linear", 1000, 0))).iloc[0]
    assert said in row["note"]
    assert not np.isnan(row["estimate"])


@pytest.mark.parametrize("kind", ["linear", "curved", "uneven", "two-valued", "codes"])
def test_an_ordinary_effect_has_no_note(kind):
    assert effect(confounded(kind, 1000, 0))["note"].item() == ""


@pytest.mark.parametrize(
    "rule", [lambda t: t.z > 0.3, lambda t: t.z + t.w > 0, lambda t: t.w.abs() > 1]
)
def test_without_overlap_there_is_no_estimate(rule):
    data = confounded("linear", 1000, 0).assign(w=np.random.default_rng(1).normal(size=1000))
    row = effect(data.assign(x=rule(data)), "dag { {z w} -> {x y}; x -> y }").iloc[0]
    assert np.isnan(row["estimate"])
    assert "no like rows" in row["note"]


def test_one_exposed_row_has_the_interval_of_one_row():
    data = pd.DataFrame({"x": np.arange(200) == 7, "y": np.random.default_rng(0).normal(size=200)})
    row = effect(data, "x -> y").iloc[0]
    expected = sm.OLS.from_formula("y ~ x", data).fit().conf_int().iloc[1]
    assert [row["low"], row["high"]] == pytest.approx(expected.tolist())
    assert "very few rows (about 1)" in row["note"]


def test_an_effect_on_a_category_is_on_its_probability():
    data = confounded("linear", 300, 0).assign(y=lambda table: np.where(table.y > 0, "yes", "no"))
    assert effect(data)["note"].item() == 'The effect is on the probability that "y" is "yes".'


def test_more_noise_among_the_heaviest_in_nhefs_gives_no_weight_a_mean_of_its_own():
    causes = ["sex", "age", "wt71", "smokeyrs"]
    graph = [(c, end) for c in causes for end in ("qsmk", "wt82_71")] + [("qsmk", "wt82_71")]
    row = cw.check(graph, causaldata.nhefs.load_pandas().data).effect("qsmk", "wt82_71").iloc[0]
    # These are statsmodels' figures, with a spline for each number.
    assert row.estimate == pytest.approx(3.31, abs=0.15)
    assert row.high - row.low == pytest.approx(4.15 - 2.46, rel=0.15)
