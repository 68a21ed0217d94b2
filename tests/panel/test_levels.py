"""Fair levels, hidden nodes, time and the tables of counts, as the panel has them."""

import warnings

import numpy as np
import pytest

import causal_widget as cw

from ..panels import content, errors, lasting_screen, lit, press, sent, upload

TRUTH = "a -> b <- u -> c <- d"
FCI = "a o-> b <-> c <-o d"
LAGGED = "x(t-1) -> x(t) -> y(t); y(t-2) -> z(t)"


@pytest.fixture(autouse=True)
def quiet():
    warnings.simplefilter("ignore", cw.GraphWarning)


def offered(panel):
    panel._act("open_tool", tool="adjust")
    return [level["value"] for level in sent(panel, "tool")["levels"]]


def hidden(panel):
    return {node["name"] for node in sent(panel, "drawing")["scene"]["nodes"] if node["hidden"]}


@pytest.mark.parametrize(
    ("reference", "estimate", "more", "fair"),
    [
        ("a -> b -> c", "a -> b <- c", [], None),
        ("a -> b -> c", "a -- b -- c", [], "cpdag"),
        ("a -- b -> c", "a -- b -- c", [], None),
        ("a -> b -> c -> a", "a -- b -- c", [], None),
        ("a -> b -> c", "a o-o b o-o c", ["pag"], "pag"),
        (FCI, FCI, ["pag"], None),
        ("dag { u [latent] u -> a u -> b }", "a -> b", ["pag"], "pag"),
        (LAGGED, LAGGED, ["summary"], None),
        (LAGGED, "x(t-1) -> x(t) o-o y(t)", ["summary"], "cpdag"),
        ("x -> y -> z", LAGGED, ["summary"], "summary"),
    ],
)
def test_only_levels_that_apply_are_offered_and_the_fair_one_is_a_click_away(
    make, reference, estimate, more, fair
):
    panel = make()
    upload(panel, "one.txt", reference)
    upload(panel, "two.txt", estimate)
    assert offered(panel) == ["exact", "cpdag", "skeleton", *more]
    advice = sent(panel, "status")["advice"]
    assert bool(advice) == bool(fair)
    if advice:
        press(panel, advice, advice["fixes"][0]["label"])
        assert panel.level == fair
        assert panel.comparison
        assert sent(panel, "status")["advice"] is None


def test_a_quiz_gives_no_advice(make):
    assert sent(make("a -> b", "a -- b", quiz=True), "status")["advice"] is None


def test_a_level_that_fails_says_so_beside_the_number_and_on_the_graphs_row(make):
    panel = make(
        {"truth": "a -> b -> c", "loop": "a -> b -> c -> a", "ok": "a -> b; c"}, level="cpdag"
    )
    assert sent(panel, "drawing")["legend"]["basis"] == "CPDAG · loop partly as given"
    assert "cycle" in sent(panel, "sheet")["caveats"][0]
    panel._act("open_section", section="leaderboard")
    flags = {row["graph"]["name"]: len(row["graph"]["notices"]) for row in content(panel)["rows"]}
    assert flags == {"loop": 1, "ok": 0}
    panel.level = "exact"
    panel._act("compute_costly")
    assert "cycle" in sent(panel, "sheet")["scores"]["shd_cpdag"]["caveats"][0]


def test_hiding_by_hand_is_latent_and_outlives_edits_rereading_and_saving(make, tmp_path):
    panel = make({"truth": TRUTH, "FCI": FCI})
    panel._act("hide_node", name="u", hidden=True)
    assert panel.graphs["truth"].latent == ("u",)
    panel._act("start_editing")
    panel._act("edit", change="add", source="a", target="d")
    panel._act("hide_node", name="d", hidden=True)
    panel._act("undo")
    panel._act("set_mutual", name="truth", mutual="cycle")
    assert hidden(panel) == set(panel.graphs["FCI (edited)"].latent) == {"u", "d"}
    panel._act("hide_node", name="d", hidden=False)
    panel.level = "pag"
    assert panel.comparison.shd == 0
    assert panel.comparison.reference == cw.as_graph(TRUTH, latent="u").pag()
    panel.save(tmp_path / "work.cwpanel")
    reopened = make(tmp_path / "work.cwpanel")
    assert lasting_screen(reopened) == lasting_screen(panel)
    reopened._act("set_mutual", name="truth", mutual="undirected")
    assert reopened.graphs["truth"].latent == ("u",)


def test_latent_holds_for_uploads_and_a_wrong_name_is_refused(make):
    panel = make(latent="u", level="pag")
    upload(panel, "truth.txt", TRUTH)
    upload(panel, "fci.txt", FCI)
    assert panel.comparison.shd == 0
    with pytest.raises(cw.GraphError, match="latent"):
        cw.ComparePanel(TRUTH, FCI, latent="v")


def test_a_default_name_is_hidden_only_in_graphs_of_the_truths_size(make):
    truth = np.array([[0, 1, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]])
    observed = np.array([[0, 1, 1], [0, 0, 0], [0, 0, 0]])
    panel = make({"truth": truth, "all": truth, "observed": observed}, level="pag")
    panel._act("hide_node", name="x0", hidden=True)
    panel.estimate = "observed"
    assert [graph.latent for graph in panel.graphs.values()] == [("x0",), ("x0",), ()]
    assert panel.comparison.edges.equals(
        cw.compare(truth, observed, level="pag", latent="x0").edges
    )


def test_an_autosave_keeps_what_was_set_by_hand_and_nothing_that_the_code_dropped(make, tmp_path):
    truth, file = np.array([[0, 1, 1], [0, 0, 0], [0, 0, 0]]), tmp_path / "work.cwpanel"
    options = {"nodes": list("abc"), "autosave": file}
    panel = make(truth, truth, convention=(None, "column_to_row"), **options)
    panel._act("hide_node", name="c", hidden=True)
    assert panel.comparison.shd == 2
    for _ in range(2):
        again = make(truth, truth, **options)
        assert (again.comparison.shd, again.graphs["estimate"].latent) == (0, ("c",))


def test_roles_and_places_from_a_file_survive_a_saved_panel(make, tmp_path):
    text = 'dag { x [exposure,pos="0,0"] y [outcome,pos="2,0"] u [latent,pos="1,-1"] u -> x -> y }'
    panel = make(text, "x -> y; u")
    x, y, u = map(panel.positions.get, "xyu")
    assert (x[0] < u[0] < y[0], u[1] < x[1] == y[1]) == (True, True)
    panel.save(tmp_path / "work.cwpanel")
    roles = make(tmp_path / "work.cwpanel").graphs["reference"]._inner.roles
    assert roles == cw.as_graph(text)._inner.roles


def test_the_time_axis_goes_once_the_columns_have_been_dragged_apart(make):
    panel = make(LAGGED, LAGGED)

    def axis():
        return {label["text"]: label["x"] for label in sent(panel, "drawing")["scene"]["axis"]}

    places = panel.positions
    assert axis() == {
        "t": places["z(t)"][0],
        "t − 1": places["x(t-1)"][0],
        "t − 2": places["y(t-2)"][0],
    }
    panel._act("move", name="x(t)", x=90, y=0)
    assert panel.positions == places | {"x(t)": (90, 0)}
    assert axis()["t"] == places["z(t)"][0]
    panel._act("move", name="y(t)", x=190, y=0)
    assert axis() == {}


@pytest.mark.parametrize("of", ["edges", "marks"])
def test_every_cell_of_the_confusion_table_lights_as_many_pairs_as_it_counts(make, of):
    panel = make(cw.examples.sachs(), estimate="FCI")
    panel._act("open_listing", listing="confusion")
    panel._act("count_by", of=of)
    table, seen = panel.comparison.confusion(of), set()
    for (row, column), count in table.stack().iloc[:-1].items():
        panel._act("show_cell", cell=[of, row, column])
        counted = content(panel)["counted"]
        pairs = {frozenset(each["ends"]) for each in counted["rows"]} if counted else set()
        assert count / (2 if of == "marks" else 1) <= len(pairs) <= count
        assert not count or lit(panel, 0) | lit(panel, 1) == pairs
        seen |= pairs
    assert len(seen) == len(panel.comparison.edges)


def test_a_count_on_a_large_graph_opens_a_small_window_on_its_edges(make):
    chain = [(f"n{i}", f"n{i + 1}") for i in range(900)]
    panel = make(chain, chain[:450] + [(b, a) for a, b in chain[450:]])
    panel._act("show_cell", cell=["edges", "-->", "-->"])
    assert len(sent(panel, "drawing")["scene"]["nodes"]) < 40
    assert lit(panel, 0)
    assert all(int(name[1:]) <= 450 for pair in lit(panel, 0) for name in pair)
    assert not errors(panel)
