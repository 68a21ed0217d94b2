"""The bootstrap, against counts by hand and against lingam's own."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

ROWS = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=[*"abc"])


def in_turn(*graphs):
    waiting = iter(graphs)
    return lambda rows: next(waiting)


def test_adjacency_and_direction_are_counted_apart():
    graphs = [[("a", "b", w)] for w in (2, 3, 4)] + [[("b", "a", 9), ("b", "c", 5)], []]
    stable = cw.bootstrap(ROWS, in_turn(*graphs), resamples=5)
    assert stable.edges.round(6).values.tolist() == [
        ["a", "-->", "b", 0.8, 0.6, 3, 2.05, 3.95],
        ["b", "-->", "c", 0.2, 0.2, 5, 5, 5],
    ]
    assert stable.graph().edges.values.tolist() == [["a", "-->", "b", 0.8]]
    assert [len(stable.graph(t).edges) for t in (0, 0.2, 0.8)] == [2, 1, 0]
    assert cw.as_graph(stable) == stable.graph()
    assert cw.leaderboard("a -> b; c", {"s": stable})["shd"].tolist() == [0]
    assert len(cw.check(stable, ROWS).claims) == 3
    assert "1 pairs are joined, and 0 of them" in stable._repr_html_()
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(stable)).edges, stable.edges)


def test_the_seed_decides_whatever_the_workers():
    def learn(rows):
        return [("a", "b", rows["a"].mean())]

    one, two, other = (
        cw.bootstrap(ROWS, learn, resamples=8, **options).edges
        for options in ({}, {"n_jobs": 2}, {"seed": 1})
    )
    assert one.equals(two)
    assert not one.equals(other)


@pytest.mark.slow
def test_it_agrees_with_lingams_bootstrap():
    import lingam

    a, b, c = np.random.default_rng(1).uniform(-1, 1, (3, 120))
    data = np.c_[a, b + 0.3 * a, c + 0.25 * b]
    np.random.seed(0)
    theirs = lingam.DirectLiNGAM().bootstrap(data, 200).get_probabilities()
    ours = cw.bootstrap(data, lambda rows: lingam.DirectLiNGAM().fit(rows)).edges
    assert ours["share"].between(0.2, 0.9).any()
    for row in ours.itertuples():
        i, j = int(row.target[1]), int(row.source[1])
        # Three standard errors of the difference of two shares of 200.
        assert (row.share, row.adjacency) == pytest.approx(
            (theirs[i, j], theirs[i, j] + theirs[j, i]), abs=0.15
        )


def test_no_resample_is_kept():
    data = np.random.default_rng(0).normal(size=(50_000, 3))
    cw.bootstrap(data[:20], lambda rows: "x0 -> x1", resamples=2)
    tracemalloc.start()
    stable = cw.bootstrap(data, lambda rows: "x0 -> x1", resamples=100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * data.nbytes
    assert len(pickle.dumps(stable)) < 30_000


def test_a_learner_that_fails_once_is_named_with_its_resample():
    calls = iter(range(99))

    def learn(rows):
        return [("a", "b", 1 / (next(calls) - 6))]

    with pytest.raises(cw.GraphError, match=r"resample 7: learn failed.*ZeroDivisionError"):
        cw.bootstrap(ROWS, learn, resamples=20)


@pytest.mark.parametrize(
    ("data", "options", "named"),
    [
        (ROWS.head(5), {}, r"The table has 5 rows"),
        (ROWS.assign(c=1.0), {}, '"c" has the same value'),
        (ROWS.assign(c=ROWS["a"]), {}, '"c" repeats column "a"'),
        (ROWS, {"resamples": 0}, "resamples must be"),
        ("data.csv", {}, "no such file"),
    ],
)
def test_bad_input_is_refused_by_name(data, options, named):
    with pytest.raises(cw.GraphError, match=named):
        cw.bootstrap(data, lambda rows: np.eye(3, k=1), **options)


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        (["-->", "<--"], "---"),
        (["o->", "<-o"], "o-o"),
        (["-->", "<-o"], "o-o"),
        (["-->", "o->"], "o->"),
        (["-->", "---"], "---"),
        (["-->", "<--", "-->"], "-->"),
    ],
)
@pytest.mark.parametrize("names", [("rain", "wet"), ("wet", "rain")])
def test_a_tie_leaves_the_direction_open_whatever_the_names_are(marks, expected, names):
    turns = iter(marks * 5)
    data = np.random.default_rng(0).normal(size=(30, 2))
    stable = cw.bootstrap(
        data, lambda _: [(names[0], next(turns), names[1])], resamples=5 * len(marks), nodes=names
    )
    assert stable.edges.iloc[0, :4].tolist() == [names[0], expected, names[1], 1]


def test_resamples_without_edges_give_a_graph_without_edges():
    data = np.random.default_rng(0).normal(size=(30, 2))
    assert cw.bootstrap(data, lambda _: np.zeros((2, 2)), resamples=3).edges.empty
