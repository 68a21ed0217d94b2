"""Every printed calculation is a real one, and SID's effects are the ones that go wrong."""

import math
import re
import warnings
from itertools import pairwise

import gadjid
import networkx as nx
import numpy as np
import pytest

import causal_widget as cw
from causal_widget._base.messages import catalogue
from causal_widget._scores.registry import SCORES

from ..panels import notices, sent
from ..support import random_dag, random_graph

COUNTED = {"added", "removed", "reversed", "changed", "tp", "fp", "fn"}
LEVELS = ["exact", "cpdag", "skeleton"]


def evaluate(printed):
    """The value of a calculation, read as a person would read it."""
    code = re.sub(r"(?<=\d),(?=\d{3})", "", printed).replace(")(", ")*(")
    code = code.translate(str.maketrans({"·": "*", "×": "*", "−": "-", "√": "sqrt"}))
    code = re.sub(r"Σ\[k=(\d+)…(\d+)\] (.*)", r"sum(\3 for k in range(\1, \2 + 1))", code)
    return eval(code, {"C": math.comb, "sqrt": math.sqrt})


def comparisons():
    rng = np.random.default_rng(0)
    graphs = cw.examples.sachs()
    pairs = [(graphs["truth"], graphs[name]) for name in ("PC", "DirectLiNGAM", "NOTEARS")]
    pairs += [
        (random_dag(rng, n), random_dag(rng, n) * rng.integers(3, 7, (n, n))) for n in (4, 6, 50)
    ]
    pairs += [[random_graph(rng, list("abcd"), weighted=True) for _ in "ab"] for _ in range(8)]
    with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):  # some have no class
        return [cw.compare(*pair, level=level) for pair in pairs for level in LEVELS]


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.filterwarnings("ignore:.*used as given:causal_widget.GraphWarning")
def test_each_printed_calculation_gives_the_printed_value(lang):
    evaluated = set()
    for comparison in comparisons():
        for name, value in comparison.scores(SCORES).items():
            if name in COUNTED or math.isnan(value):
                continue
            steps = comparison.explain(name, lang=lang).split(" ⚠")[0].split(": ")[0].split(" = ")
            *_, calculation, printed = steps
            if len(steps) == 2:  # the count of a search, whose effects are too many or none
                assert SCORES[name].group == "effects"
                calculation = printed
            assert evaluate(calculation) == pytest.approx(value, abs=1e-5), calculation
            assert float(printed.replace(",", "")) == pytest.approx(value, abs=5.1e-4)
            evaluated.add(name)
    assert evaluated == set(SCORES) - COUNTED


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_each_symbol_has_one_value(lang):
    for comparison in comparisons():
        values = {}
        for name in (name for name, score in SCORES.items() if score.formula):
            steps = comparison.explain(name, lang=lang).split(" = ")
            if len(steps) == 4:
                terms = ([t.strip() for t in re.split("[-−+/()·√]", step)] for step in steps[1:3])
                for symbol, number in zip(*terms, strict=True):
                    assert values.setdefault(symbol, number) == number, symbol
        assert values.get("TP", "0") == f"{comparison.scores('tp')['tp']:,}"


def test_a_count_lists_its_pairs_and_the_counts_behind_other_scores_are_defined(make):
    panel = make(cw.examples.six_nodes())
    assert panel.comparison.explain("added").endswith("(x0–x4, x0–x5).")
    counts = {c["label"]: c for group in sent(panel, "sheet")["groups"] for c in group["counts"]}
    assert [count["value"] for count in counts.values()] == ["4", "2", "2", "2", "4", "4"]
    assert "shared adjacencies / (" in panel.comparison.explain("adjacency_precision")
    panel._act("isolate", only=counts["shared adjacencies"]["name"])
    assert [len(canvas) for canvas in sent(panel, "drawing")["scene"]["canvases"]] == [4, 4]


@pytest.mark.parametrize("seed", range(60))
def test_the_wrong_effects_are_as_many_as_gadjid_counts_and_each_has_its_evidence(seed):
    rng = np.random.default_rng(seed)
    a, b = (random_dag(rng, 3 + seed % 9, 0.2 + seed % 4 / 8) for _ in "ab")
    card = cw.compare(a, b, convention=("row_to_column",) * 2)._inner
    card.outcome("sid")
    wrong = card.wrong_effects()
    assert len(wrong) == gadjid.sid(a, b, edge_direction="from row to column")[1]

    # With random weights, adjusting gives the true total effect just where it is valid.
    total = np.linalg.inv(np.eye(len(a)) - a * rng.uniform(0.5, 1.5, a.shape))
    covariance, misses = total.T @ total, set()
    for cause, effect in zip(*np.nonzero(1 - np.eye(len(a))), strict=True):
        given = [cause, *np.flatnonzero(b[:, cause])]
        slope = np.linalg.solve(covariance[np.ix_(given, given)], covariance[given, effect])[0]
        if abs(slope - total[cause, effect]) > 1e-9:
            misses.add((cause, effect))
    assert {(w.cause, w.effect) for w in wrong} == misses
    for w in wrong:
        steps = zip(pairwise(w.walk), w.forward, strict=True)
        assert all(a[x, y] if ahead else a[y, x] for (x, y), ahead in steps)
        assert all(w.forward) == (w.fault != "open")
        for node, (into, onward) in zip(w.walk[1:-1], pairwise(w.forward), strict=True):
            assert w.fault != "open" or (node in w.adjusted) == (into and not onward)


def test_an_effect_is_shown_with_its_reason_until_the_graphs_change(make):
    panel = make({"truth": "z -> x -> y; z -> y", "mine": "x -> y; z -> y", "other": "x -> y; z"})
    panel._act("compute_costly")
    effects = sent(panel, "sheet")["scores"]["sid"]["effects"]
    assert [(each["cause"], each["effect"]) for each in effects] == [("x", "z"), ("x", "y")]
    panel._act("show_effect", cause="x", effect="y")
    assert "adjusts for nothing, and then x ← z → y is open" in notices(panel, "info")[0]["text"]
    left, right = sent(panel, "drawing")["scene"]["canvases"]
    assert {e["source"] + e["target"] for e in left + right if not e["dim"]} == {"zx", "zy"}
    panel.estimate = "other"
    assert (notices(panel, "info"), sent(panel, "status")["spotlit"]) == ([], False)


def test_the_curves_enclose_their_scores(make):
    panel = make(cw.examples.sachs(), estimate="DirectLiNGAM")
    for name, value in panel.comparison.scores(["auprc", "auroc"]).items():
        x, y = np.array(sent(panel, "sheet")["scores"][name]["plot"]["points"]).T
        assert (x[0], x[-1], np.trapezoid(y, x)) == (0, 1, pytest.approx(value, abs=0.002))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.filterwarnings("ignore:.*used as given:causal_widget.GraphWarning")
def test_reasons_are_true_at_every_level_and_threshold(make, level):
    panel = make("a -> b -> c", [("a", "b", 0.5), ("b", "c", 0.2)], level=level)
    assert ("node pairs are ranked" in panel.comparison.explain("auroc")) == (level == "skeleton")
    assert ("at level CPDAG" in panel.comparison.explain("sid")) == (level == "cpdag")
    panel.threshold = 1
    for name in ("auprc", "auroc"):
        assert panel.comparison.explain(name).endswith("has no edges to rank.")
    cyclic = cw.compare("a -> b -> c", "a -> b -> c -> a", level=level)
    assert "the estimate: the edges in the way are used as given" in cyclic.explain("shd_cpdag")


@pytest.mark.parametrize(("nodes", "errors"), [(2, 0), (2, 1), (3, 3), (6, 3), (6, 15), (30, 40)])
def test_a_random_pair_is_two_dags_at_the_distance_asked_for(nodes, errors):
    pairs = [cw.examples.random_pair(nodes=nodes, errors=errors, seed=seed) for seed in range(30)]
    for pair in pairs:
        assert cw.compare(*pair.values()).shd == errors
        for graph in pair.values():
            assert (len(graph.nodes), set(graph.edges["mark"]) <= {"-->"}) == (nodes, True)
            assert nx.is_directed_acyclic_graph(graph.to_networkx())
    assert pairs[7] == cw.examples.random_pair(nodes=nodes, errors=errors, seed=7)
    assert nodes < 6 or len({tuple(pair.values()) for pair in pairs}) == 30


@pytest.mark.parametrize("options", [{"nodes": 1}, {"errors": 16}, {"errors": -1}, {"nodes": 2.5}])
def test_an_impossible_random_pair_is_refused(options):
    with pytest.raises(cw.GraphError, match="must be a whole number from"):
        cw.examples.random_pair(**options)


def test_the_japanese_has_one_word_for_each_thing():
    japanese = "".join(entry["ja"] for entry in catalogue().values())
    japanese = japanese.replace("SID の下限", "")  # which can be reached, unlike a threshold
    assert [
        word for word in ("欠けている", "偶然の p", "下限", "「そのまま」") if word in japanese
    ] == []
