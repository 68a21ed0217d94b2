"""Each row of `repairs` is what editing that pair and comparing again gives."""

import math

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._base import progress
from causal_widget._base.numerals import is_nan
from causal_widget._graph.levels import LEVELS
from causal_widget._scores.registry import SCORES
from causal_widget._scores.sid import time_limit

from ..graph.test_time_lags import lagged, random_lagged
from ..support import DATA, large_pair, random_dag, random_graph

NAMES = list("abcdef")
# Random graphs are often ones that a level cannot take.
lenient = pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")


def edited(estimate, reference, ends):
    own, right = (
        [edge for edge in graph.edges.values.tolist() if ({edge[0], edge[2]} == ends) == inside]
        for graph, inside in ((estimate, False), (reference, True))
    )
    edges = [tuple(edge if edge[3] == edge[3] else edge[:3]) for edge in own + right]
    return cw.as_graph(edges, nodes=estimate.nodes)


def assert_as_by_hand(comparison, reference, estimate, level, scores):
    differing = comparison.edges.query("status != 'same'")
    expected = {}
    for a, b in zip(differing["source"], differing["target"], strict=True):
        fixed = edited(estimate, reference, {a, b})
        expected[a, b] = cw.compare(reference, fixed, level=level).scores(scores)
    for name in scores:
        table = comparison.repairs(name)
        assert list(table) == [*differing, name]
        rows = table.drop(columns=name).sort_values(["source", "target"], ignore_index=True)
        assert rows.equals(differing.sort_values(["source", "target"], ignore_index=True))
        by_hand = [expected[e][name] for e in zip(table["source"], table["target"], strict=True)]
        assert table[name].tolist() == pytest.approx(by_hand, nan_ok=True), name
        sign = -1 if SCORES[name].better == "higher" else 1
        ranks = [math.inf if is_nan(value) else sign * value for value in table[name]]
        assert ranks == sorted(ranks)


def dags(rng):
    return [cw.as_graph(random_dag(rng, 6, 0.4), nodes=NAMES) for _ in range(2)]


@lenient
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(6))
def test_on_dags_every_score_equals_editing_the_pair(seed, level):
    reference, estimate = dags(np.random.default_rng(seed))
    comparison = cw.compare(reference, estimate, level=level)
    assert_as_by_hand(comparison, reference, estimate, level, list(SCORES))


@lenient
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(6))
def test_loops_several_edges_on_a_pair_and_weights_are_mended_too(seed, level):
    rng, marks = np.random.default_rng(seed), ["-->", "---", "<->"][: 1 + seed % 3]
    tables = (random_graph(rng, NAMES, marks, weighted=True).edges for _ in range(2))
    # An edge list whose weights are all 1 reads as unweighted.
    reference, estimate = (
        cw.as_graph(t.assign(weight=t["weight"] * 3), nodes=NAMES) for t in tables
    )
    comparison = cw.compare(reference, estimate, level=level)
    scores = ["shd", "f1", "mcc", "arrowhead_recall", "shd_double", "auprc", "shd_cpdag"]
    scores += ["weight_mae", "shd_normalized", "jaccard"]
    assert_as_by_hand(comparison, reference, estimate, level, scores)


@lenient
@pytest.mark.parametrize("seed", range(6))
def test_a_pag_takes_the_marks_of_the_references_pag(seed):
    reference, other = dags(np.random.default_rng(seed))
    estimate = cw.as_graph(other, latent=["a"]).pag()
    comparison = cw.compare(reference, estimate, level="pag", latent=["a"])
    right = comparison.reference
    assert_as_by_hand(comparison, right, estimate, "pag", ["shd", "f1"])


@lenient
@pytest.mark.parametrize("seed", range(6))
def test_with_a_hidden_node_the_pair_is_mended_over_the_observed_ones(seed):
    reference, estimate = (
        cw.as_graph(g, latent=["a"]).mag() for g in dags(np.random.default_rng(seed))
    )
    hiding = cw.as_graph(dags(np.random.default_rng(seed))[0], latent=["a"])
    comparison = cw.compare(hiding, estimate, level="pag")
    assert_as_by_hand(comparison, reference, estimate, "pag", ["shd", "arrowhead_f1"])


@lenient
@pytest.mark.parametrize("level", [level for level in LEVELS if level != "pag"])
@pytest.mark.parametrize("seed", range(4))
def test_on_lagged_graphs_it_equals_editing_the_pair(seed, level):
    rng = np.random.default_rng(seed)
    reference, estimate = (lagged(random_lagged(rng, 4, 2, 0.3)) for _ in range(2))
    comparison = cw.compare(reference, estimate, level=level)
    if level == "summary":
        reference, estimate = comparison.reference, comparison.estimate
    scores = ["shd", "f1", "tn", "chance_p", "shd_normalized", "sid_lower"]
    assert_as_by_hand(comparison, reference, estimate, level, scores)


def test_a_summary_is_mended_by_variable():
    reference = [("a(t-1)", "a(t)"), ("a(t-1)", "b(t)"), ("b(t-1)", "b(t)")]
    estimate = [("a(t-1)", "a(t)"), ("b(t-1)", "a(t)"), ("a(t)", "b(t)")]
    table = cw.compare(reference, estimate, level="summary").repairs("f1")
    assert table[["source", "target", "f1"]].values.tolist() == [
        ["b", "b", pytest.approx(6 / 7)],
        ["a", "b", pytest.approx(4 / 5)],
    ]


def test_a_repair_that_closes_a_cycle_comes_last_with_its_reason():
    table = cw.compare("c -> a; b", "a -> b -> c").repairs()
    assert table["status"].tolist() == ["added", "added", "removed"]
    assert table["sid"].isna().tolist() == [False, False, True]
    (note,) = table.attrs["notes"]
    assert '"c–a"' in note
    assert "it has the cycle" in note


@pytest.mark.parametrize(("level", "score"), [("cpdag", "shd"), ("exact", "shd_cpdag")])
def test_a_repair_that_leaves_no_class_still_mends_its_pair(level, score):
    table = cw.compare("c -> a; b", "a -> b -> c", level=level).repairs(score)
    assert table[score].tolist() == [2, 2, 2]


def test_equal_graphs_need_no_repair():
    table = cw.compare("a -> b", "a -> b").repairs()
    assert (len(table), table.columns[-1]) == (0, "sid")


def test_an_unknown_score_is_refused():
    with pytest.raises(cw.GraphError, match="Unknown score 'SID'"):
        cw.compare("a -> b", "b -> a").repairs("SID")


def test_the_time_limit_ends_it():
    with time_limit(-1), pytest.raises(cw.GraphError, match=r'repairs\("sid"\) in a cell'):
        cw.compare("a -> b", "b -> a").repairs()


def test_slow_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    cw.compare("a -> b", "b -> a").repairs()
    assert "repairs" in capsys.readouterr().err


def test_alarm_has_a_sid_for_each_repair_and_a_large_graph_a_count():
    alarm = cw.as_graph(DATA / "results" / "alarm_truth.csv")
    half = cw.as_graph(alarm.edges.iloc[::2], nodes=alarm.nodes)
    large = cw.compare(*large_pair(20_000)[:2])
    assert len(cw.compare(alarm, half).repairs().dropna(subset="sid")) == 23
    assert set(large.repairs("shd")["shd"]) == {large.shd - 1}
