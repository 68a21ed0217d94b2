"""Tables over many graphs agree with comparing them one pair at a time."""

import io
import signal
import subprocess
import sys

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._scores.registry import SCORES

from ..panels import notices, press
from ..support import DATA, random_dag, random_graph

LEVELS = ["exact", "cpdag", "skeleton"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.filterwarnings("ignore:.*used as given:causal_widget.GraphWarning")
def test_leaderboard_and_distances_agree_with_compare(level):
    graphs = cw.examples.sachs()
    board = cw.leaderboard(graphs["truth"], graphs, scores=["f1", "shd"], level=level)
    recall = cw.distances(graphs, score="recall", level=level)
    assert list(board.index) == list(recall.index) == list(recall.columns) == list(graphs)
    for name, graph in graphs.items():
        comparison = cw.compare(graphs["truth"], graph, level=level)
        assert board.loc[name].tolist() == [comparison.f1, comparison.shd]
        assert recall.loc["truth", name] == comparison.recall
        assert recall.loc[name, "truth"] == comparison.precision


def test_a_sweep_of_alpha_shows_that_equal_scores_hide_different_graphs():
    alphas = ["1e-06", "0.001", "0.01", "0.05", "0.2"]
    files = [DATA / f"results/sachs_pc_alpha{alpha}.txt" for alpha in alphas]
    board = cw.leaderboard(cw.examples.sachs()["truth"], files)
    assert board["shd"].tolist() == [22, 25, 25, 25, 24]
    assert board.index[0] == "sachs_pc_alpha1e-06"
    assert np.diag(cw.distances(files), 1).tolist() == [10, 0, 3, 6]


def test_each_graph_is_read_once():
    files = {
        "A": io.StringIO("a -> b -> c"),
        "B": io.StringIO("a -> b; c"),
        "C": io.StringIO("b -> c; a"),
    }
    assert cw.distances(files).values.tolist() == [[0, 1, 1], [1, 0, 2], [1, 2, 0]]


def test_options_go_to_each_graph_by_name_or_by_side():
    m = np.array([[0, 1], [0, 0]])
    by_name = cw.leaderboard(m, {"A": m, "B": m.T}, convention={"B": "lingam"})
    assert by_name["shd"].tolist() == [0, 0]
    assert any('"B"' in note and "lingam" in note for note in by_name.attrs["notes"])
    assert cw.leaderboard(m, [m, m.T], convention=(None, "lingam"))["shd"].tolist() == [1, 0]
    with pytest.raises(cw.GraphError, match='mentions "C"'):
        cw.leaderboard(m, {"A": m}, convention={"C": "lingam"})
    with pytest.raises(cw.GraphError, match=r'"B".*not square'):
        cw.leaderboard(m, {"A": m, "B": [[0, 1]]})
    with pytest.raises(cw.GraphError, match="several graphs"):
        cw.leaderboard(m, m)


def test_the_edge_table_puts_stable_edges_first_and_matches_names_across_graphs():
    table = cw.edge_table({"1": "c -> b; a -> b", "2": "A -> b -> c", "3": "a -> b; a <-> c"})
    assert table.reset_index().values.tolist() == [
        ["a", "b", "-->", "-->", "-->"],
        ["c", "b", "-->", "<--", ""],
        ["c", "a", "", "", "<->"],
    ]


def test_the_order_of_the_graphs_does_not_decide_whether_they_match():
    assert cw.consensus(["a -> b", "c -> d", "a -> b -> c -> d"]) == cw.as_graph("a -> b -> c -> d")
    with pytest.raises(cw.GraphError, match="No node name is shared"):
        cw.consensus(["a -> b", "x -> y", "b -> a"])


def test_consensus_keeps_opposite_directions_apart():
    graphs = ["a -> b -> c", "b -> a; b -> c", "a -> b; b --- c", "b -> a; b -> c"]
    assert sorted(cw.consensus(graphs).edges.values.tolist()) == [
        ["a", "-->", "b", 0.5],
        ["b", "---", "c", 0.25],
        ["b", "-->", "a", 0.5],
        ["b", "-->", "c", 0.75],
    ]
    assert cw.consensus(graphs, threshold=0.5) == cw.as_graph("b -> c; a")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.filterwarnings("ignore:.*used as given:causal_widget.GraphWarning")
def test_each_row_of_the_curve_is_the_comparison_at_that_threshold(seed, level):
    rng, names = np.random.default_rng(seed), list("abcd")
    reference, estimate = random_graph(rng, names), random_graph(rng, names, weighted=True)
    if seed % 3 == 0:
        reference, estimate = (cw.as_graph(random_dag(rng, 7) * rng.random((7, 7))) for _ in "ab")
    if seed % 3 == 1:  # an edge without a weight is never dropped
        rows = [*map(tuple, estimate.edges.values), ("a", "<->", "b", None), ("c", "-->", "d", 0.3)]
        estimate = cw.as_graph(list({row[:3]: row for row in rows}.values()), nodes=names)
    curve = cw.threshold_curve(reference, estimate, level=level)
    assert curve["threshold"].tolist() == sorted({0, *estimate.edges["weight"].abs().dropna()})
    for row in curve.to_dict("records"):
        kept = cw.as_graph(estimate, threshold=row.pop("threshold"))
        comparison = cw.compare(reference, kept, level=level)
        assert row.pop("edges") == len(comparison.estimate.edges)
        assert row == pytest.approx(comparison.scores(row), nan_ok=True)


def test_a_curve_needs_weights():
    with pytest.raises(cw.GraphError, match="no weights"):
        cw.threshold_curve("a -> b", "a -> b")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(
    ("work", "label"),
    [("cw.distances([chain] * 3000)", "distances"), ("c.scores('oset_aid')", "oset_aid")],
)
@pytest.mark.slow
def test_long_work_shows_progress_and_can_be_interrupted(work, label):
    script = f"""
import signal, causal_widget as cw
signal.signal(signal.SIGINT, signal.default_int_handler)
chain = cw.as_graph([(i, i + 1) for i in range(30_000)])
c = cw.compare(chain, chain)
try:
    {work}
except KeyboardInterrupt:
    print("interrupted")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        try:
            assert label.encode() in child.stderr.read(20)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0].strip() == b"interrupted"
        finally:
            child.kill()


def test_a_note_that_repeats_is_given_once_with_the_graphs_that_it_is_about():
    m = np.array([[0, 1], [0, 0]])
    reference, runs = cw.leaderboard(m, [m] * 1000).attrs["notes"]
    assert reference.startswith("the reference: read as row_to_column")
    assert runs.startswith('"0", "1", "2", ')
    assert '"9", … (1,000): read as row_to_column' in runs
    graphs = {"A": "a -> b; z", "B": "a -> b", "C": "a -> b; y", "D": "b -> a; z"}
    with pytest.warns(cw.GraphWarning) as caught:
        cw.leaderboard(cw.as_graph(m, nodes=["a", "b"]), graphs)
    assert [str(warning.message).partition(", so")[0] for warning in caught] == [
        'Only "A", "D" has the nodes "z"',
        'Only "C" has the nodes "y"',
    ]


@pytest.mark.parametrize("score", [name for name, score in SCORES.items() if score.symmetric])
@pytest.mark.filterwarnings("ignore:.*used as given:causal_widget.GraphWarning")
def test_a_score_that_says_it_is_symmetric_is(score):
    rng = np.random.default_rng(0)
    for _ in range(30):
        a, b = (random_graph(rng, list("abcd")) for _ in "ab")
        assert cw.compare(a, b).scores(score) == cw.compare(b, a).scores(score)


def test_scoring_a_consensus_with_its_rare_edges_warns_until_it_has_a_threshold(make):
    samples = ["a -> b; c"] * 29 + ["a -> b -> c"]
    truth, shares = "a -> b; c", cw.consensus(samples)
    for work in (cw.compare, lambda a, b: cw.leaderboard(a, [b]), make):
        with pytest.warns(cw.GraphWarning, match="seen in 1 of 30"):
            result = work(truth, shares)
    press(result, notices(result, "warning")[0], "Keep those above 0.5")
    assert (result.comparison.shd, notices(result, "warning")) == (0, [])
    assert cw.compare(truth, cw.consensus(samples, threshold=0.01)).shd == 1
    assert cw.threshold_curve(truth, shares)["shd"].tolist() == [1, 0, 1]
