"""A matrix that was read the wrong way round."""

import warnings

import numpy as np
import pytest

import causal_widget as cw

from ..panels import press, sent
from ..support import random_dag


def stars(reversed, kept, extra=1):
    """A truth, and an estimate that reverses some of its arrows and adds others."""
    truth = np.zeros((reversed + kept + extra + 1,) * 2, dtype=int)
    truth[0, 1 : reversed + kept + 1] = 1
    estimate = truth.copy()
    estimate[0, 1 : reversed + 1], estimate[1 : reversed + 1, 0] = 0, 1
    estimate[reversed + kept + 1 :, 1] = 1
    return cw.as_graph(truth, convention="row_to_column"), estimate


def transposing(panel):
    each = sent(panel, "status")["notices"]
    return [(n, fix["label"]) for n in each for fix in n["fixes"] if "Transpose" in fix["label"]]


@pytest.mark.parametrize(("reversed", "kept"), [(6, 0), (8, 1), (15, 0), (13, 5)])
def test_every_way_of_scoring_warns_when_most_arrows_are_reversed(reversed, kept):
    truth, estimate = stars(reversed, kept)
    for score in (
        lambda: cw.compare(truth, estimate),
        lambda: cw.leaderboard(truth, [estimate]),
        lambda: cw.study([{"reference": truth, "estimate": estimate}]),
    ):
        with pytest.warns(cw.GraphWarning, match="may be transposed"):
            score()
    assert cw.compare(truth, estimate, convention=(None, "row_to_column")).shd == reversed + 1


@pytest.mark.filterwarnings("ignore:.*may be transposed")
@pytest.mark.parametrize(("reversed", "kept"), [(6, 0), (8, 1), (15, 0), (3, 2)])
def test_the_panel_offers_the_transpose_with_the_shd_that_it_gives(make, reversed, kept):
    panel = make(*stars(reversed, kept))
    ((notice, label),) = transposing(panel)
    assert label.endswith(f"(SHD {kept + 1})")
    press(panel, notice, label)
    assert (panel.comparison.shd, transposing(panel)) == (kept + 1, [])


def test_nothing_is_offered_when_no_more_than_half_are_reversed(make):
    assert transposing(make(*stars(3, 3))) == []


def test_lingams_matrix_for_sachs_is_suspected_until_its_convention_is_given():
    graphs = cw.examples.sachs()
    matrix = graphs["DirectLiNGAM"].to_matrix(convention="lingam")
    with pytest.warns(cw.GraphWarning, match="may be transposed"):
        cw.compare(graphs["truth"], matrix)
    right = cw.compare(graphs["truth"], matrix, convention="lingam")
    assert right.estimate == graphs["DirectLiNGAM"]


@pytest.mark.parametrize("size", [4, 6, 10, 20])
def test_arrows_directed_at_random_are_seldom_suspected(size):
    rng = np.random.default_rng(size)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(400):
            cw.compare(random_dag(rng, size, 0.4), random_dag(rng, size, 0.4))
    assert len(caught) <= 20
