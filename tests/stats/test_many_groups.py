"""More than two groups in one test, and their weights in a table."""

import pickle

import numpy as np
import pytest

import causal_widget as cw

from ..regions import regions, slopes


def test_a_groupby_is_one_test_that_finds_a_halved_and_a_flipped_weight():
    calls = []
    test = cw.compare_groups(
        regions().groupby("地域", sort=False),
        lambda rows: calls.append(len(rows)) or slopes(rows),
        permutations=39,
    )
    assert calls == [150] * 4 * 40
    assert list(test.graphs) == [*"東西南北"]
    edges = pickle.loads(pickle.dumps(test)).edges.set_index("source")
    assert (edges["weight_p_value"] <= 0.05).all()
    assert test.p_value == 1
    assert edges.loc["広告", "北_weight"] == pytest.approx(-220, rel=0.1)
    assert test.comparison.estimate == test.graphs["西"]
    assert f"--&gt; −{-edges.loc['広告', '北_weight']:.0f}" in test._repr_html_()


@pytest.mark.parametrize(
    ("groups", "named"),
    [
        (lambda data: data[data["地域"] == "東"].groupby("地域"), "2 to 20 groups.* has 1"),
        (lambda data: data.groupby(data.index // 20), "2 to 20 groups.* has 30"),
        (lambda data: data.head(455).groupby("地域"), r'group "北": The table has 5 rows'),
    ],
)
def test_too_few_or_too_many_groups_or_rows_are_named(groups, named):
    with pytest.raises(cw.GraphError, match=named):
        cw.compare_groups(groups(regions()), slopes)


def test_a_table_of_weights_has_zero_where_an_edge_is_lacking():
    graphs = {"A": [("a", "b", 2.0), ("b", "c", -1.0)], "B": [("b", "a", 3.0), ("b", "c", np.nan)]}
    table = cw.edge_table(graphs, values="weight").fillna(9)
    assert table.T.to_dict("list") == {("b", "c"): [-1, 9], ("a", "b"): [2, 0], ("b", "a"): [0, 3]}
