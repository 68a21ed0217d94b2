"""The single edits that a check offers."""

import math

import causaldata
import pytest

import causal_widget as cw

from ..causal_data import random_model

TRUE = "z -> x -> y; z -> y; y -> w; v"
MINE = "z -> x -> y -> w; v -> w"


@pytest.fixture(scope="module")
def data():
    return cw.simulate(TRUE, 2000, seed=1)


def edited(graph, row):
    ends = (row.source, row.target)
    return graph.edit(add=ends) if row.mark == "-->" else graph.edit(remove=ends)


@pytest.mark.parametrize("kind", ["normal", "curved", "codes", "class"])
def test_each_row_has_the_figures_of_a_check_of_the_edited_graph(kind):
    data, truth, _ = random_model(kind, 400, 3, 5, 6)
    graph = truth.edit(remove=truth.edges[["source", "target"]][:2].values.tolist())
    ends = (truth.edges["source"][2], truth.edges["target"][2])
    rows = cw.check(graph, data).repairs(*ends)
    assert len(rows)
    for row in rows.itertuples():
        expected = cw.check(edited(graph, row), data)
        estimates = set(expected.effect(*ends)["estimate"])
        assert row.misfit == pytest.approx(expected.table["misfit"].item())
        figure = estimates.pop() if len(estimates) == 1 else math.nan
        assert row.estimate == pytest.approx(figure, nan_ok=True)


def test_the_best_fit_comes_first_and_no_edit_makes_a_cycle(data):
    rows = cw.check(MINE, data).repairs()
    listed = rows[["source", "mark", "target"]].fillna("").values.tolist()
    assert listed == [["z", "-->", "y"], ["v", "", "w"]]
    assert rows["misfit"][0] == 0
    assert rows["estimate"].isna().all()
    assert "seldom choose" in rows.attrs["notes"][0]


def test_what_moves_the_estimate_comes_first_and_marked_roles_ask_the_question(data):
    graph = "dag { x [exposure] y [outcome] z -> x -> y; w; v }"
    rows = cw.check(graph, data).repairs()
    assert rows.equals(cw.check(graph, data).repairs("x", "y"))
    before = cw.check(graph, data).effect("x", "y")["estimate"].item()
    assert (rows["estimate"] - before).abs().round(6).is_monotonic_decreasing
    assert abs(rows["estimate"][0] - before) > 0.2
    assert len(rows.attrs["notes"]) == 1


def test_no_repair_breaks_the_knowledge(data):
    knowledge = cw.Knowledge(required="v -> w", tiers=[["y"], ["z"]])
    assert cw.check(MINE, data).repairs(knowledge=knowledge).empty


def test_in_nhefs_it_says_at_once_that_no_repair_moves_the_estimate():
    confounders = ["sex", "race", "age", "wt71"]
    graph = [(c, end) for c in confounders for end in ("qsmk", "wt82_71")] + [("qsmk", "wt82_71")]
    found = cw.check({"textbook": graph}, causaldata.nhefs_complete.load_pandas().data)
    rows = found.repairs("qsmk", "wt82_71").query("mark == '-->'")
    assert len(rows) > 3
    assert {*rows["estimate"]} == {*found.effect("qsmk", "wt82_71")["estimate"]}
    kept = found.repairs("qsmk", "wt82_71", knowledge=cw.Knowledge(required=graph))
    assert 'No single repair of "textbook" moves its estimate.' in kept.attrs["notes"]


@pytest.mark.parametrize(
    ("ends", "message"), [(("x", "nope"), 'no node "nope"'), (("x", None), "both the exposure")]
)
def test_a_bad_question_is_refused(data, ends, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.check(MINE, data).repairs(*ends)
