"""The p-values of matched runs are right for few runs, with draws and with ties."""

from itertools import permutations, product

import numpy as np
import pytest
from scipy import stats

import causal_widget as cw


def study_of(values):
    return cw.study(
        {"method": method, "seed": seed, "loss": value, "reference": "a -> b", "estimate": []}
        for method, own in enumerate(values)
        for seed, value in enumerate(own)
    )


def paired(*values):
    return study_of(values).paired("loss", by="method", pair="seed").iloc[0]


def friedman_p(*values):
    return study_of(values).ranks("loss", by="method", pair="seed", better="lower").attrs["p_value"]


def test_four_wins_and_a_draw_are_within_noise():
    values = [0, 0, 0, 0, 0], [0, 1, 1, 1, 1]
    assert (paired(*values).p_value, friedman_p(*values)) == (0.125, 0.125)


@pytest.mark.parametrize("seed", range(10))
def test_wilcoxons_p_is_the_share_of_all_signs_that_are_as_extreme(seed):
    a, b = np.random.default_rng(seed).integers(0, 5, (2, 3 + seed))
    differences = (a - b)[a != b]
    ranks = stats.rankdata(abs(differences))
    sums = np.array(list(product([-1, 1], repeat=len(ranks)))) @ ranks
    expected = np.mean(abs(sums) >= abs(np.sign(differences) @ ranks))
    # As floats, equal differences between these tenths are not quite equal.
    assert [paired(a, b).p_value, paired(a * 0.1, b / 10).p_value] == pytest.approx([expected] * 2)


@pytest.mark.parametrize(("count", "exact"), [(40, True), (400, False)])
def test_wilcoxons_p_is_that_of_scipy_without_ties(count, exact):
    a, b = np.random.default_rng(0).normal(size=(2, count))
    expected = stats.wilcoxon(a, b, method="exact" if exact else "auto").pvalue
    assert paired(a, b).p_value == pytest.approx(expected)


def test_wins_by_the_same_amount_give_the_sign_test():
    wins = np.repeat([1, -1, 0], [115, 85, 20])
    assert paired(wins, 0 * wins).p_value == pytest.approx(stats.binomtest(115, 200).pvalue)


@pytest.mark.parametrize("seed", range(4))
def test_friedmans_p_is_the_share_of_all_orders_that_are_as_extreme(seed):
    values = np.random.default_rng(seed).integers(0, 3, (3, 4)) + np.array([[0], [0], [1]])
    ranks = stats.rankdata(values, axis=0)
    sums = np.array(list(product(*map(permutations, ranks.T)))).sum(axis=1)
    expected = np.mean((sums**2).sum(axis=1) >= (ranks.sum(axis=1) ** 2).sum())
    assert friedman_p(*values) == pytest.approx(expected)


def test_two_wins_among_ten_methods_happen_one_time_in_ten():
    assert friedman_p([0, 0], *[[1, 1]] * 9) == pytest.approx(0.1, abs=0.01)


def test_rounding_is_no_difference():
    found = paired([0.1 + 0.2] * 8, [0.3] * 8)
    assert (found.difference, found.low, found.high, found.p_value) == (0, 0, 0, 1)
