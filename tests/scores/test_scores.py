"""Scores on pairs whose answers are known from elsewhere."""

import math
import warnings
from functools import partial

import gadjid
import numpy as np
import pytest
from scipy.stats import hypergeom
from sklearn import metrics

import causal_widget as cw
from causal_widget._graph.levels import LEVELS
from causal_widget._scores.registry import SCORES

from ..support import assert_scores, random_dag, random_graph


@pytest.fixture
def worked():
    return cw.compare(*cw.examples.six_nodes().values())


def test_the_worked_example_has_its_known_scores(worked):
    thirds = dict.fromkeys(("precision", "recall", "f1"), 1 / 3)
    counts = {"shd": 6, "tp": 2, "fp": 4, "fn": 4, "tn": 26, "shd_double": 8, "shd_cpdag": 7}
    assert_scores(worked, counts | thirds)
    assert (worked.shd, worked.precision, worked.recall, worked.f1) == (6, 1 / 3, 1 / 3, 1 / 3)
    assert {type(value) for value in worked.scores().values()} == {int, float}


def test_the_worked_example_has_the_right_edges_in_the_right_direction():
    reference, estimate = np.zeros((2, 6, 6), dtype=int)
    reference[[1, 1, 1, 3, 4, 5], [3, 4, 5, 2, 2, 2]] = 1
    estimate[[0, 1, 2, 5, 5, 5], [4, 4, 4, 0, 1, 2]] = 1
    assert sorted(map(tuple, cw.compare(reference, estimate).edges.iloc[:, :5].values)) == [
        ("x0", "x4", "", "-->", "added"),
        ("x1", "x3", "-->", "", "removed"),
        ("x1", "x4", "-->", "-->", "same"),
        ("x1", "x5", "-->", "<--", "reversed"),
        ("x3", "x2", "-->", "", "removed"),
        ("x4", "x2", "-->", "<--", "reversed"),
        ("x5", "x0", "", "-->", "added"),
        ("x5", "x2", "-->", "-->", "same"),
    ]
    assert list(cw.examples.six_nodes().values()) == [cw.as_graph(reference), cw.as_graph(estimate)]


def test_the_sachs_example_has_its_published_distances():
    graphs = cw.examples.sachs()
    shd = cw.leaderboard(graphs["truth"], graphs)["shd"].to_dict()
    assert shd == {"truth": 0, "PC": 25, "GES": 37, "FCI": 28, "DirectLiNGAM": 36, "NOTEARS": 18}
    assert cw.compare(graphs["truth"], graphs["truth"].cpdag()).shd == 17
    assert cw.compare(graphs["truth"], graphs["truth"].cpdag(), level="cpdag").shd == 0
    assert not any("transposed" in n for n in cw.compare(graphs["truth"], graphs["GES"]).notes)


CHAIN = "a -> b -> c"
FAULTS = {
    "an undirected edge passes for free": (
        ("a -> d; b -> d; d -> c", "a --- d; b --- d; c -> d"),
        {},
        {"shd": 3, "adjacency_f1": 1, "f1": 0},
    ),
    "an undirected edge counted twice": (
        (CHAIN, [[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
        {"nodes": list("abc")},
        {"fp": 2, "tp": 0, "shd": 2, "fdr": 1, "adjacency_precision": 1},
    ),
    "a reversal charged twice": (
        ("a -> b -> c; a -> d", "a -> b <- c; a -> d"),
        {},
        {"shd": 1, "shd_double": 2},
    ),
    "equivalent graphs penalised": (
        ("a -> b -> c -> d", "a <- b <- c -> d"),
        {},
        {"shd": 2, "shd_cpdag": 0},
    ),
    "default names against real ones": (
        ("rain -> wet -> slip", [("X1", "X2"), ("X3", "X2")]),
        {"nodes": ["rain", "wet", "slip"]},
        {"shd": 1, "reversed": 1},
    ),
    "an isolated node lost": (("a -> b -> c -> d", "a -> b -> c; d"), {}, {"shd": 1, "tn": 13}),
    "LiNGAM's direction and signs": (
        (CHAIN, [[0, 0, 0], [1.5, 0, 0], [0, -0.7, 0]]),
        {"nodes": list("abc"), "convention": "lingam"},
        {"shd": 0},
    ),
    "a partly directed 0/1 matrix": (
        (CHAIN, [[0, 1, 0], [0, 0, 1], [0, 1, 0]]),
        {"nodes": list("abc")},
        {"shd": 1, "changed": 1, "tp": 1},
    ),
    "two libraries' codes mixed": (
        ([[0, 0, 1], [0, 0, 1], [0, 0, 0]], [[0, 0, -1], [0, 0, -1], [1, 1, 0]]),
        {},
        {"shd": 0},
    ),
    "arrowhead scores on a PAG": (
        ("a o-> b; c o-> b", "a o-> b; b o-o c"),
        {},
        {"shd": 1, "arrowhead_precision": 1, "arrowhead_recall": 0.5},
    ),
    "a cyclic reference": (
        ("a -> b -> c -> a", "a -> b -> c; a -> c"),
        {},
        {"shd": 1, "sid": None},
    ),
    "0/0": ((CHAIN, []), {}, {"shd": 2, "precision": None, "recall": 0, "f1": 0}),
}


@pytest.mark.parametrize(("graphs", "options", "expected"), FAULTS.values(), ids=FAULTS)
def test_faults_of_other_tools_do_not_occur(graphs, options, expected):
    assert_scores(cw.compare(*graphs, **options), expected)


def test_what_was_assumed_or_went_wrong_in_those_faults_is_said():
    mixed = cw.compare(*FAULTS["two libraries' codes mixed"][0])
    assert any("causal-learn" in note for note in mixed.notes)
    assert "a → b → c → a" in cw.compare(*FAULTS["a cyclic reference"][0]).explain("sid")
    lost = cw.compare(*FAULTS["an isolated node lost"][0])
    assert lost.reference.nodes == lost.estimate.nodes == tuple("abcd")


def test_several_edges_on_a_pair_are_joined_and_keep_the_largest_weight():
    reference = [("b", "-->", "a", 0.2), ("a", "-->", "b", -0.9), ("c", "o->", "a", 1.5)]
    estimate = [("a", "-->", "b"), ("a", "<->", "b"), ("a", "o->", "c"), ("c", "-->", "c")]
    comparison = cw.compare(reference, estimate)
    assert comparison.edges.fillna(0).values.tolist() == [
        ["b", "a", "--> <--", "<-- <->", "changed", -0.9, 0],
        ["c", "a", "o->", "<-o", "changed", 1.5, 0],
        ["c", "c", "", "-->", "added", 0, 0],
    ]
    assert_scores(comparison, {"tp": 1, "fp": 3, "fn": 2, "tn": None, "mcc": None})


@pytest.mark.parametrize("seed", range(15))
def test_confusion_scores_match_scikit_learn_on_flattened_matrices(seed):
    a, b = np.random.default_rng(seed).random((2, 7, 7)) < 0.3
    x, y = a.ravel(), b.ravel()
    tn, fp, fn, tp = metrics.confusion_matrix(x, y).ravel()
    expected = {
        "precision": metrics.precision_score(x, y),
        "recall": metrics.recall_score(x, y),
        "f1": metrics.f1_score(x, y),
        "accuracy": metrics.accuracy_score(x, y),
        "mcc": metrics.matthews_corrcoef(x, y),
        "specificity": metrics.recall_score(~x, ~y),
        "fdr": 1 - metrics.precision_score(x, y),
    }
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    assert_scores(cw.compare(a, b, mutual="cycle"), expected | counts)


@pytest.mark.parametrize("seed", range(15))
def test_ranking_scores_match_scikit_learn_with_ties(seed):
    rng = np.random.default_rng(seed)
    truth = random_dag(rng, 9, 0.4)
    weights = rng.integers(-3, 4, (9, 9)) * (rng.random((9, 9)) < 0.6) / 4
    off, upper = ~np.eye(9, dtype=bool), np.triu_indices(9, 1)
    for level, x, y in (
        ("exact", truth[off], abs(weights)[off]),
        ("skeleton", (truth + truth.T)[upper], np.maximum(abs(weights), abs(weights.T))[upper]),
    ):
        auprc, auroc = metrics.average_precision_score(x, y), metrics.roc_auc_score(x, y)
        assert_scores(cw.compare(truth, weights, level=level), {"auprc": auprc, "auroc": auroc})


def chance(size, true, drawn, shared):
    pairs = np.column_stack(np.triu_indices(size, 1)).tolist()
    start = true - shared
    graphs = (list(map(tuple, part)) for part in (pairs[:true], pairs[start : start + drawn]))
    return cw.compare(*graphs, nodes=range(size)).scores()["chance_p"]


def test_chance_p_has_its_published_value():
    assert chance(22, 30, 30, 10) == pytest.approx(0.00156324, abs=5e-9)


@pytest.mark.parametrize("case", [(5, 9, 8, 7), (5, 10, 4, 4), (9, 5, 5, 0), (300, 900, 700, 60)])
def test_chance_p_matches_scipy(case):
    size, true, drawn, shared = case
    expected = hypergeom.sf(shared - 1, size * (size - 1) // 2, true, drawn)
    assert chance(*case) == pytest.approx(expected, rel=1e-8)


def test_the_skeleton_level_counts_pairs():
    comparison = cw.compare("a -> b -> c; d", "a <- b; c o-o d", level="skeleton")
    assert_scores(comparison, {"shd": 2, "tp": 1, "fp": 1, "fn": 1, "tn": 3, "sid": None})
    assert set(comparison.estimate.edges["mark"]) == {"---"}


def test_a_graph_without_a_cpdag_keeps_the_edge_in_the_way_with_a_warning():
    with pytest.warns(cw.GraphWarning, match="used as given"):
        comparison = cw.compare("a -> b -> c", "a o-> b -> c", level="cpdag")
    assert list(comparison.reference.edges["mark"]) == ["---", "---"]
    assert list(comparison.estimate.edges["mark"]) == ["o->", "---"]
    assert any("used as given" in note and "a o-> b" in note for note in comparison.notes)


@pytest.mark.parametrize("size", [8, 320], ids=["in this process", "in a child process"])
def test_identification_distances_match_gadjid_on_dags_and_cpdags(size):
    rng = np.random.default_rng(size)
    a, b = (random_dag(rng, size, 2 / size) for _ in range(2))
    direction = {"edge_direction": "from row to column"}
    assert_scores(cw.compare(a, b), {"sid": gadjid.sid(a, b, **direction)[1]})
    cpdag = cw.as_graph(b).cpdag()
    coded = np.ascontiguousarray(cpdag.to_matrix(convention="gadjid"))
    assert (coded == 2).any()
    expected = {"sid": None, "oset_aid": gadjid.oset_aid(a, coded, **direction)[1]}
    assert_scores(cw.compare(a, cpdag), expected)


def test_a_partially_directed_graph_that_is_no_cpdag_has_no_aid():
    comparison = cw.compare(CHAIN, "a -> b --- c")
    assert math.isnan(comparison.scores("parent_aid")["parent_aid"])
    assert "not a CPDAG" in comparison.explain("parent_aid")


def test_explain_fills_in_the_numbers(worked):
    assert worked.explain("precision") == "Precision = TP / (TP + FP) = 2 / (2 + 4) = 0.333"
    assert worked.explain("recall", lang="ja") == "再現率 = TP / (TP + FN) = 2 / (2 + 4) = 0.333"
    assert "2 + 2 + 2 + 0 = 6" in worked.explain("shd")
    assert "diagonal included" in worked.explain("tn")


def test_costly_scores_come_only_when_named(worked):
    costly = {
        "shd_cpdag",
        "shd_pag",
        "sid",
        "sid_lower",
        "sid_upper",
        "parent_aid",
        "ancestor_aid",
        "oset_aid",
    }
    assert set(SCORES) - set(worked.scores()) == costly
    with pytest.raises(cw.GraphError, match=r"Unknown score 'SHD'.*'shd'"):
        worked.scores(["SHD"])


def random_pair_for(level, rng, names, *options):
    """Two graphs that this level applies to. Only lagged ones have a summary."""
    if level == "summary":
        names = [f"{name}(t{lag})" for name in names[:3] for lag in ("-1", "")]
    return [random_graph(rng, names, *options) if names else [] for _ in range(2)]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")
def test_every_score_is_a_number_or_has_a_reason(seed, level, capfd):
    rng = np.random.default_rng(seed)
    names = list("abcde")[: seed % 6]
    marks = [["-->"], ["-->", "---"], ["-->", "<->", "o->", "o-o", "o--"]][seed % 5 % 3]
    comparison = cw.compare(*random_pair_for(level, rng, names, marks, seed % 4 == 0), level=level)
    for name, value in comparison.scores(SCORES).items():
        assert ("is undefined: " in comparison.explain(name)) == math.isnan(value)
        assert ("未定義" in comparison.explain(name, lang="ja")) == math.isnan(value)
    assert "panic" not in capfd.readouterr().err


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")
def test_shd_is_a_symmetric_sum_of_its_parts_that_ignores_node_order(seed, level):
    rng = np.random.default_rng(seed)
    a, b = random_pair_for(level, rng, list("abcdefg"))
    compare = partial(cw.compare, level=level)
    forward, backward = compare(a, b).scores(), compare(b, a).scores()
    assert forward["shd"] == backward["shd"]
    assert (forward["added"], forward["fp"]) == (backward["removed"], backward["fn"])
    assert compare(a, a).shd == 0
    assert forward["shd"] == sum(forward[k] for k in ("added", "removed", "reversed", "changed"))
    assert forward["shd"] == (compare(a, b).edges["status"] != "same").sum()
    assert forward["shd_empty"] == compare(a, []).shd
    with warnings.catch_warnings(action="error"):
        shuffled = cw.as_graph(b.edges, nodes=rng.permutation(b.nodes))
    assert compare(a, shuffled).scores() == pytest.approx(forward, nan_ok=True)
