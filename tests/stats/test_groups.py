"""compare_groups(): its p-values by their definitions, its error rates, and its refusals."""

import base64
import itertools
import json
import pickle
import re
import signal
from collections import Counter
from xml.etree import ElementTree

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import causal_widget as cw
from benchmarks.linear import NAMES, regress, sample
from benchmarks.models import wide
from causal_widget._base.messages import translate

from ..panels import content, sent
from ..support import HOSTILE

pytestmark = pytest.mark.filterwarnings("ignore:With permutations=")


def groups(seed=0, rows=(400, 400), **changed):
    rng = np.random.default_rng(seed)
    return {"control": sample(rng, rows[0]), "treated": sample(rng, rows[1], **changed)}


def frames(columns=NAMES, **changed):
    return {name: pd.DataFrame(rows, columns=columns) for name, rows in groups(**changed).items()}


def learn(data):
    return regress(np.asarray(data))


def beyond_noise(test):
    found = test.edges.query("p_value <= 0.05 or weight_p_value <= 0.05")
    return tuple(zip(found["source"], found["target"], strict=True))


def test_the_simulations_learner_is_least_squares_with_t_tests():
    data = groups(rows=(40, 40))["control"]
    expected = np.zeros((6, 6))
    for j in range(1, 6):
        x, freedom = np.c_[data[:, :j], np.ones(40)], 40 - j - 1
        weights, (residual,), *_ = np.linalg.lstsq(x, data[:, j])
        t = weights / np.sqrt(residual / freedom * np.linalg.inv(x.T @ x).diagonal())
        expected[:j, j] = (weights * (2 * stats.t.sf(np.abs(t), freedom) < 0.05))[:j]
    np.testing.assert_allclose(regress(data), expected)


def test_the_p_values_of_the_whole_are_the_least_of_the_pairs():
    test = cw.compare_groups(groups(bd=0, ab=0.4), regress, permutations=59)
    for name in ("p_value", "weight_p_value"):
        assert test.edges[name].nunique() > 1
        assert 1 / 60 <= getattr(test, name) == test.edges[name].min() < test.edges[name].max() <= 1


def test_each_split_shares_out_all_the_rows_in_the_same_sizes():
    a, b = np.arange(60).reshape(30, 2), np.arange(60, 84).reshape(12, 2)
    seen = []
    cw.compare_groups({"A": a, "B": b}, lambda rows: seen.append(rows) or "x -> y", permutations=9)
    assert np.array_equal(seen[0], a)
    assert [len(rows) for rows in seen] == [30, 12] * 10
    for both in zip(seen[::2], seen[1::2], strict=True):
        assert sorted(np.concatenate(both).tolist()) == np.concatenate([a, b]).tolist()
    assert len({rows.tobytes() for rows in seen}) == 20


@pytest.mark.parametrize("center", [True, False])
def test_only_floats_are_centred_and_columns_are_matched_by_name(center):
    a = pd.DataFrame({"x": np.arange(20) + 0.5, "count": range(20), "kind": list("uv") * 10})
    b = a.assign(x=a["x"] + 100)[["kind", "x", "count"]]
    seen, before = [], b.copy()
    cw.compare_groups(
        {"A": a, "B": b}, lambda rows: seen.append(rows) or [], center=center, permutations=1
    )
    pd.testing.assert_frame_equal(seen[1], a.assign(x=a["x"] + (-10 if center else 100)))
    pd.testing.assert_frame_equal(b, before)


def test_a_missing_edge_is_found_and_named():
    test = cw.compare_groups(frames(bd=0), learn)
    assert max(test.p_value, test.weight_p_value) <= 0.05
    assert ("b", "d") in beyond_noise(test)
    assert test.edges.query("p_value <= 0.05")[["source", "target"]].values.tolist() == [["b", "d"]]
    assert test._inner.findings.verdict.startswith(
        'The graphs of "control" and "treated" differ by more than'
    )
    assert "Jaccard" in repr(test.comparison)
    assert test.comparison.estimate == cw.as_graph(learn(groups(bd=0)["treated"]), nodes=NAMES)


def test_a_changed_weight_is_found_in_any_units():
    data = frames(ab=0.3)
    test = cw.compare_groups(data, learn, permutations=99)
    assert test.p_value > 0.05 >= test.weight_p_value
    assert beyond_noise(test) == (("a", "b"),)
    rescaled = {name: rows * [1, 1, 1000, 1, 0.01, 1] for name, rows in data.items()}
    other = cw.compare_groups(rescaled, learn, permutations=99)
    assert other.edges["weight_p_value"].tolist() == test.edges["weight_p_value"].tolist()


@pytest.mark.parametrize("listed", [False, True])
def test_an_arrays_weights_are_standardised_too(listed):
    def weighted(data):
        weights = regress(data)
        edges = [(NAMES[i], NAMES[j], weights[i, j]) for i, j in np.argwhere(weights)[::-1]]
        return edges if listed else weights

    data = {name: rows * [1, 1, 1000, 1, 0.01, 1] for name, rows in groups(ab=0.3).items()}
    test = cw.compare_groups(data, weighted, permutations=99, nodes=NAMES if listed else None)
    assert beyond_noise(test) == ((("a", "b") if listed else ("x0", "x1")),)


def test_lags_that_are_columns_can_be_tested_at_level_summary():
    columns = [f"{name}({time})" for time in ("t-1", "t") for name in "xyz"]
    test = cw.compare_groups(frames(columns, bd=0), learn, permutations=99, level="summary")
    assert test.comparison.reference.nodes == ("x", "y", "z")
    assert ("y", "x") in beyond_noise(test) or ("x", "y") in beyond_noise(test)


def test_without_weights_they_are_fitted():
    data = frames(ab=0.3)
    test = cw.compare_groups(data, lambda rows: learn(rows) != 0, permutations=39)
    assert beyond_noise(test) == (("a", "b"),)
    assert test.p_value > 0.05 >= test.weight_p_value
    weights = test.graphs["treated"].edges.set_index(["source", "target"])["weight"]
    assert weights["a", "b"] == pytest.approx(
        np.polyfit(*data["treated"][["a", "b"]].T.values, 1)[0]
    )


@pytest.mark.parametrize(
    ("options", "rejections"),
    [
        # At a true rate of 5%, more than 4 of 25 happens less than once in a hundred.
        ({"shift": 2}, range(5)),
        ({"rows": (400, 80)}, range(5)),
        ({"rows": (400, 80), "noise": 3}, range(5)),
        ({"rows": (80, 400), "noise": 3}, range(5)),
        ({"shift": 2, "bd": 0}, range(20, 26)),
    ],
    ids=["shifted means", "unequal sizes", "noisy and small", "noisy and large", "a missing edge"],
)
@pytest.mark.slow
def test_true_nulls_are_seldom_rejected_and_a_missing_edge_is_mostly_found(options, rejections):
    tests = [
        cw.compare_groups(groups(seed, **options), regress, permutations=99, seed=seed)
        for seed in range(25)
    ]
    assert sum(bool(beyond_noise(test)) for test in tests) in rejections


@pytest.mark.slow
def test_one_edge_among_thirty_variables_is_found_without_weights():
    rng = np.random.default_rng(0)
    data = {"A": wide(rng, 400, bd=2), "B": wide(rng, 400, bd=0)}
    assert beyond_noise(cw.compare_groups(data, lambda rows: regress(rows) != 0)) == (("x1", "x3"),)


def test_every_export_carries_the_finding(make, tmp_path):
    test = cw.compare_groups(frames(ab=0.3), learn, permutations=99)
    panel = make(test)
    for source in (test.comparison, panel):
        for suffix in ("csv", "json", "svg"):
            source.save(tmp_path / f"test.{suffix}")
        document = json.loads((tmp_path / "test.json").read_text("utf-8"))
        assert document["test"]["groups"] == ["control", "treated"]
        assert document["test"]["weight_p_value"] == test.weight_p_value
        for table in (pd.read_csv(tmp_path / "test.csv"), pd.DataFrame(document["edges"])):
            assert table["weight_p_value"].tolist() == test.edges["weight_p_value"].tolist()
            assert (
                table.query("source == 'a' and target == 'b'")["status"].item() == "weight differs"
            )
        assert "control,treated" in (tmp_path / "test.csv").read_text("utf-8")
        assert "differ by more than noise" in (tmp_path / "test.svg").read_text("utf-8")
    assert make(tmp_path / "test.csv").comparison.shd == test.comparison.shd
    panel._act("isolate", only="shd")
    drawn = sent(panel, "drawing")["scene"]["canvases"][0]
    assert ("a", "b") in {(edge["source"], edge["target"]) for edge in drawn}
    panel._act("open_listing", listing="edges")
    assert content(panel)["rows"][0]["ends"] == ["a", "b"]


@pytest.mark.parametrize(("level", "differs"), [("exact", True), ("cpdag", False), ("pag", False)])
def test_the_level_decides_what_differs(level, differs):
    def oriented(data):
        return "b -> d" if learn(data)[1, 3] else "d -> b"

    test = cw.compare_groups(frames(bd=0), oriented, permutations=39, level=level)
    assert (test.p_value <= 0.05, test.comparison.shd) == (differs, differs)


def test_a_hidden_column_is_left_out_at_level_pag():
    test = cw.compare_groups(frames(bd=0), learn, permutations=19, level="pag", latent="a")
    assert test.comparison.reference.nodes == tuple("bcdef")
    with pytest.raises(cw.GraphError, match='"z"'):
        cw.compare_groups(frames(), learn, latent="z")


def test_edge_lists_may_name_different_nodes_in_each_split():
    def listed(data):
        return [(NAMES[i], NAMES[j]) for i, j in np.argwhere(np.abs(regress(data)) > 0.48)]

    found, named = (cw.compare_groups(groups(bd=0), listed, nodes=nodes) for nodes in (None, NAMES))
    assert beyond_noise(found) == beyond_noise(named) == (("b", "d"),)
    assert ["not columns" in test._repr_html_() for test in (found, named)] == [True, False]


def answer(**options):
    def noisy(rows):
        """Its weights hang on the first row, so the splits decide how far they differ."""
        return learn(rows) + np.sign(learn(rows)) * rows.iloc[0, 0]

    test = cw.compare_groups(frames(rows=(80, 60), bd=-0.2), noisy, permutations=39, **options)
    return test.p_value, test.weight_p_value, test.edges.iloc[:, -2:].values.tolist()


def test_the_seed_decides_the_answer_and_the_workers_do_not():
    alone = answer()
    assert answer(n_jobs=2) == alone != answer(seed=1)
    with joblib.parallel_config("threading", n_jobs=3):
        assert answer() == alone


def test_a_dask_cluster_gives_the_same_answer():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "processes": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(protocol="tcp", host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster),
    ):
        with joblib.parallel_config("dask"):
            found = answer(n_jobs=-1)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 1
    assert found == answer()


@pytest.fixture
def interruptible():
    """A shell starts background jobs with SIGINT ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_an_interrupt_stops_the_work_and_the_next_test_runs(n_jobs):
    calls = itertools.count()

    def interrupted(data):
        if next(calls) == 10:
            signal.raise_signal(signal.SIGINT)
        return learn(data)

    with joblib.parallel_config("threading"), pytest.raises(KeyboardInterrupt):
        cw.compare_groups(frames(), interrupted, permutations=100_000, n_jobs=n_jobs)
    assert next(calls) < 10_000
    assert answer(n_jobs=n_jobs) == answer()


def test_slow_work_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr("causal_widget._base.progress.DELAY_SECONDS", 0)
    answer()
    assert re.search(r"splits: .*/39", capsys.readouterr().err)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_failed_split_is_an_error(n_jobs):
    def fragile(data):
        if data["b"].nunique() > 1:
            raise np.linalg.LinAlgError("Singular matrix")
        return "a -> b"

    data = {name: pd.DataFrame({"a": range(20), "b": i}) for i, name in enumerate("AB")}
    with (
        pytest.warns(cw.GraphWarning, match='"b": the column has one value in each group'),
        pytest.raises(cw.GraphError, match=r"random split \d+: .*LinAlgError: Singular matrix"),
    ):
        cw.compare_groups(data, fragile, n_jobs=n_jobs)


A, B = frames().values()


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"groups": [A, B]}, "must map names"),
        ({"groups": {"A": A}}, "groups has 1"),
        ({"groups": {"A": A, "B": B[:4]}}, r'group "B": The table has 4 rows'),
        ({"groups": {"A": A, "B": B.drop(columns="c")}}, 'group "B": it lacks .* "c"'),
        ({"groups": {"A": A, "B": B.to_numpy()}}, "two of a kind"),
        ({"groups": {"A": A.values, "B": B.values[:, 1:]}}, '"A" has 6 columns and "B" has 5'),
        ({"groups": {"A": A, "B": B.assign(c="high")}}, 'Column "c" is float64 in "A"'),
        ({"groups": {"A": A, "B": B.assign(c=np.inf)}}, 'group "B": column "c" holds an infinity'),
        ({"groups": {"A": A, "B": "b.csv"}}, 'group "B": .*b.csv'),
        ({"learn": 3}, "must be a function"),
        ({"learn": lambda data: 1 / 0}, 'group "control": learn failed .* ZeroDivisionError'),
        ({"learn": lambda data: None}, "returned None"),
        ({"learn": lambda data: np.ones((2, 3))}, "what learn returned for .*not square"),
        ({"learn": lambda data: [("a(t-1)", "a(t)")]}, "destroys a time series"),
        ({"nodes": NAMES[::-1]}, "another order"),
        ({"permutations": 0}, "permutations must be a whole number of at least 1"),
        ({"seed": -1}, "seed must be"),
        ({"center": "no"}, "center must be True or False"),
        ({"n_jobs": 0}, "n_jobs must be"),
    ],
)
def test_bad_input_is_refused_with_its_place(changed, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.compare_groups(**{"groups": frames(), "learn": learn, **changed})


def test_codes_held_as_floats_are_not_centred():
    data, seen = {n: rows.assign(a=(rows["a"] > 0) * 1.0) for n, rows in frames().items()}, set()
    cw.compare_groups(data, lambda rows: seen.update(rows["a"]) or [], permutations=1)
    assert seen == {0, 1}


def test_a_warning_about_every_learned_graph_is_given_once():
    with pytest.warns(cw.GraphWarning, match="In 40 of the 40 learned graphs") as caught:
        cw.compare_groups(frames(), lambda d: "a -> b -> c -> a", permutations=19, level="cpdag")
    assert Counter(each.category for each in caught) == {cw.GraphWarning: 1}


def test_the_display_has_the_verdict_in_both_languages_and_keeps_text_as_text():
    data = frames([HOSTILE[3], HOSTILE[0], "c", HOSTILE[1], "e", "f"], bd=0)
    test = cw.compare_groups(dict(zip(["<i>", "source"], data.values(), strict=True)), learn)
    html = test._repr_html_()
    page = ElementTree.fromstring(html)
    text = "".join(page.itertext())
    for message in (test._inner.findings.verdict, test._inner.findings.assumptions):
        assert message in text
        assert translate(message, "ja") in text
    assert [cell.text for cell in page.iter("td")][:2] == HOSTILE[:2]
    assert not {"b", "i", "script"} & {element.tag for element in page.iter()}
    svg = base64.b64decode(page.find("img").get("src").partition(",")[2])
    assert HOSTILE[0] in "".join(ElementTree.fromstring(svg).itertext())


def test_a_test_pickles():
    test = cw.compare_groups(frames(bd=0), lambda data: learn(data), permutations=19)
    copy = pickle.loads(pickle.dumps(test))
    assert (copy._inner.findings.verdict, copy._inner.findings.assumptions) == (
        test._inner.findings.verdict,
        test._inner.findings.assumptions,
    )
    pd.testing.assert_frame_equal(copy.edges, test.edges)


def test_too_few_permutations_to_find_anything_are_warned_of():
    groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2)), strict=True))
    with pytest.warns(cw.GraphWarning, match="at least 19"):
        cw.compare_groups(groups, lambda data: "a -> b", permutations=18)
    assert cw.compare_groups(groups, lambda data: "a -> b", permutations=19).p_value == 1


def test_slopes_differ_between_groups_that_hardly_overlap():
    x, noise = np.random.default_rng(0).normal(size=(2, 2, 300))
    groups = {
        "low": pd.DataFrame({"x": x[0], "y": -0.5 * x[0] + noise[0]}),
        "high": pd.DataFrame({"x": x[1] + 6, "y": 0.5 * x[1] + noise[1]}),
    }
    assert cw.compare_groups(groups, "x -> y").weight_p_value < 1e-6
