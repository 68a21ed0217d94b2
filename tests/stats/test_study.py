"""study(): its table, and its summaries and tests against pandas and SciPy."""

import pickle
from itertools import combinations

import gadjid
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import causal_widget as cw
from causal_widget._panel.results.study import ShownStudy

from ..support import HOSTILE, random_dag


def simulated(seeds=25):
    """Scores are small counts, so they tie. "timid" often draws nothing, and has no precision."""
    rng, runs = np.random.default_rng(0), []
    for rows in (100, 1000):
        for seed in range(seeds):
            truth = random_dag(rng, 6, 0.4)
            for method, kept in {"good": 0.9, "fair": 0.7, "timid": 0.2}.items():
                estimate = truth * (rng.random(truth.shape) < kept)
                keys = {"method": method, "rows": rows, "seed": seed, "seconds": rng.random()}
                if seed % 3 == 0:
                    estimate[[0, 1], [1, 0]] = estimate[[1, 0], [0, 1]]
                runs.append({**keys, "reference": truth, "estimate": estimate})
    return [runs[i] for i in rng.permutation(len(runs))]


def by_hand(runs):
    frame = pd.DataFrame(runs)
    pairs = list(zip(frame.pop("reference"), frame.pop("estimate"), strict=True))
    frame["shd"] = [gadjid.shd(a, b)[1] for a, b in pairs]
    frame["precision"] = [(a & b).sum() / b.sum() if b.any() else np.nan for a, b in pairs]
    return frame


def run(estimate="a -> b", **keys):
    return {**keys, "reference": "a -> b", "estimate": estimate}


RUNS = simulated()
EXPECTED = by_hand(RUNS)


@pytest.fixture(scope="module")
def result():
    return cw.study(RUNS, scores=["shd", "precision"])


@pytest.mark.parametrize("form", [list, iter, pd.DataFrame])
def test_each_run_is_scored_against_its_own_reference(form):
    table = cw.study(form(RUNS), scores=["shd", "precision"]).table
    assert table.pop("error").isna().all()
    pd.testing.assert_frame_equal(table, EXPECTED, check_dtype=False)


def test_a_generator_may_reuse_its_arrays():
    def runs():
        truth = np.zeros((3, 3), dtype=int)
        for target in (1, 2):
            truth[0, target] = 1
            yield {"reference": truth, "estimate": np.zeros((3, 3))}

    assert cw.study(runs()).table["shd"].tolist() == [1, 2]


@pytest.mark.parametrize("by", ["method", ["rows", "method"]])
def test_the_summary_is_that_of_pandas_and_counts_the_defined_scores(result, by):
    expected = EXPECTED.groupby(by)[["shd", "precision"]].agg(["mean", "std", "count"])
    assert (expected["precision", "count"] < expected["shd", "count"]).any()
    pd.testing.assert_frame_equal(result.summary(by), expected)


def test_a_run_without_a_key_stays_in_the_summary():
    summary = cw.study([run(method="A"), run()]).summary("method")
    assert summary["shd", "count"].tolist() == [1, 1]


@pytest.mark.parametrize("score", ["shd", "precision", "seconds"])
def test_paired_tests_are_those_of_scipy(result, score):
    found = result.paired(score, by="method", pair=["rows", "seed"])
    wide = EXPECTED.pivot(index=["rows", "seed"], columns="method", values=score)
    assert list(zip(found["first"], found["second"], strict=True)) == list(combinations(wide, 2))
    for row in found.itertuples():
        a, b = wide[[row.first, row.second]].dropna().to_numpy().T
        expected = len(a), np.mean(a - b), *stats.ttest_rel(a, b).confidence_interval()
        assert (row.n, row.difference, row.low, row.high) == pytest.approx(expected)
        differences = (a - b)[a != b].round(12)
        signed = np.sign(differences) * stats.rankdata(abs(differences))
        flipped = stats.permutation_test(
            [signed], np.sum, permutation_type="samples", random_state=0
        )
        assert row.p_value == pytest.approx(flipped.pvalue, abs=0.02)
    least, middle, most = sorted(found["p_value"])
    holm = np.minimum(1, np.maximum.accumulate([3 * least, 2 * middle, most]))
    assert found.sort_values("p_value")["p_adjusted"].tolist() == pytest.approx(holm)


def test_the_order_of_the_runs_changes_no_paired_test(result):
    options = {"by": "method", "pair": ["seed", "rows"]}
    backwards = cw.study(RUNS[::-1]).paired("precision", **options)
    pd.testing.assert_frame_equal(
        backwards, result.paired("precision", **options), check_exact=True
    )


def test_draws_give_p_1_and_undefined_scores_give_no_test():
    estimates = {"A": "a -> b", "B": "a -> b", "C": []}
    runs = [run(e, method=m, seed=seed) for m, e in estimates.items() for seed in range(3)]
    found = cw.study(runs).paired("precision", by="method", pair="seed")
    assert found.iloc[0, 2:].tolist() == [3, 0, 0, 0, 1, 1]
    assert found["n"].tolist() == [3, 0, 0]
    assert found.iloc[1:, 3:].isna().all(axis=None)


def test_an_infinity_is_refused_in_a_paired_test():
    found = cw.study([run(method=method, seed=0, seconds=np.inf) for method in "AB"])
    with pytest.raises(cw.GraphError, match='"seconds" holds an infinity'):
        found.paired("seconds", by="method", pair="seed")


def test_the_tables_go_to_latex(result):
    latex = result.summary("method").to_latex(float_format="%.2f")
    assert f"good & {EXPECTED[EXPECTED['method'] == 'good']['shd'].mean():.2f} & " in latex
    paired = result.paired("shd", by="method", pair=["rows", "seed"])
    assert r"p\_adjusted \\" in paired.to_latex(escape=True, index=False)


def test_runs_that_fail_are_kept_with_their_reasons_and_one_warning():
    runs = [run(), run([[0, 1, 0], [0, 0, 1]]), run(None), run("x -> y")]
    with pytest.warns(cw.GraphWarning, match="3 of 4 runs .* run 1: .*not square") as caught:
        found = cw.study(runs)
    assert len(caught) == 1
    assert found.table["shd"].isna().tolist() == [False, True, True, True]
    assert found.table["error"].notna().tolist() == [False, True, True, True]
    assert repr(found) == "<Study: 4 runs, 3 failed>"
    with pytest.raises(cw.GraphError, match="no graph"):
        found.comparison(2)


@pytest.mark.parametrize("options", [{"level": "cpdag"}, {"scores": "shd_cpdag"}])
def test_a_level_that_cannot_be_applied_is_one_counted_warning(options):
    cyclic = {"reference": "a -> b -> c", "estimate": "a -> b -> c -> a"}
    with pytest.warns(cw.GraphWarning, match="In 2 of 3 runs; this is run 1") as caught:
        cw.study([run(), cyclic, cyclic], **options)
    assert len(caught) == 1


def test_matrices_that_look_transposed_are_one_counted_warning():
    chain = np.eye(10, k=1)
    with pytest.warns(cw.GraphWarning, match="may be transposed.*In 2 of 3 runs") as caught:
        cw.study([{"reference": chain, "estimate": e} for e in (chain, chain.T, chain.T)])
    assert len(caught) == 1


def test_hidden_nodes_are_left_out_at_level_pag():
    runs = [{"reference": "a <- u -> b", "estimate": [("a", "o-o", "b")]}]
    found = cw.study(runs, level="pag", latent="u")
    assert found.table["shd"].tolist() == [0]
    assert set(found.comparison(0).reference.nodes) == {"a", "b"}
    with pytest.raises(cw.GraphError, match='"uu"'):
        cw.study(runs, level="pag", latent="uu")


def test_a_row_leads_to_its_comparison_by_its_label():
    frame = pd.DataFrame([run(), run("b -> a")], index=["right", "wrong"])
    assert cw.study(frame).comparison("wrong").edges["status"].tolist() == ["reversed"]


def test_named_levels_of_the_index_are_keys():
    frame = pd.DataFrame([run(method="A", seed=1), run("b -> a", method="B", seed=1)])
    summary = cw.study(frame.set_index(["method", "seed"])).summary("method")
    assert summary["shd", "mean"].to_dict() == {"A": 0, "B": 1}


def test_a_study_pickles_and_its_table_is_a_copy(result):
    table = result.table
    table["shd"] = -1
    copy = pickle.loads(pickle.dumps(result))
    pd.testing.assert_frame_equal(copy.table, result.table)
    assert copy.comparison(7).shd == copy.table["shd"][7] == EXPECTED["shd"][7]


def test_the_panel_gets_plain_columns_and_each_runs_graphs(result):
    shown, _ = ShownStudy.of(result)
    written = EXPECTED.iloc[:, :4].map(lambda v: f"{v:g}" if isinstance(v, float) else str(v))
    assert shown.keys == written.to_dict("list")
    np.testing.assert_array_equal(shown.measures["precision"], EXPECTED["precision"])
    sides = (cw.as_graph(RUNS[3][side])._inner for side in ("reference", "estimate"))
    assert shown.graphs[3] == tuple(sides)


@pytest.mark.parametrize(
    ("runs", "message"),
    [
        (run(), "not a dict"),
        ([], "no runs"),
        ([run(), ("a -> b", "a -> b")], "run 1: expected a dict"),
        ([{"truth": "a -> b", "estimate": "a -> b"}], 'run 0: "reference" is missing.*"truth"'),
        ([run(shd=3)], 'own column called "shd"'),
        (pd.DataFrame([run(error="")]), 'own column called "error"'),
    ],
)
def test_what_is_not_runs_is_refused(runs, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.study(runs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.summary("algorithm"), 'by= names no column: "algorithm".*"method"'),
        (lambda s: s.summary("method", scores="sid"), "Add it to scores="),
        (lambda s: s.paired("method", by="rows", pair="seed"), "column of numbers"),
        (lambda s: s.paired("shd", by="method", pair="seed"), '"fair" has 2 runs with seed=0'),
        (lambda s: s.paired("shd", by="method", pair="seconds"), "has no run with seconds="),
        (lambda s: s.paired("shd", by="method", pair="method"), "both by= and pair="),
        (lambda s: s.comparison(150), "from 0 to 149"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(result, call, message):
    with pytest.raises(cw.GraphError, match=message):
        call(result)


def test_the_plot_has_a_dot_for_each_defined_score_and_counts_the_rest(result):
    (ax,) = result.plot("precision", by="rows", hue="method").axes
    boxes = EXPECTED.groupby(["method", "rows"])["precision"]
    dots = [sorted(each.get_offsets()[:, 1]) for each in ax.collections]
    assert dots == [sorted(values.dropna()) for _, values in boxes]
    undefined = [count for count in boxes.size() - boxes.count() if count]
    assert [text.get_text() for text in ax.texts] == [f"{n} undefined" for n in undefined]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["fair", "good", "timid"]


def test_the_display_shows_a_few_of_many_runs_and_does_not_round_their_settings():
    html = cw.study([run(alpha=0.0025, seed=seed) for seed in range(500)])._repr_html_()
    assert "runs: 500" in html
    assert html.count("<td>0.0025</td>") == 10


def test_users_text_stays_text():
    names = [*HOSTILE[:3], r"$\nothing$", "_private"]
    found = cw.study([run(method=name) for name in names])
    assert "<b>" not in found._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt; &amp; y" in found._repr_html_()
    figure = found.plot("shd", by="method", hue="method")
    figure.draw_without_rendering()
    assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == sorted(names)
