"""Results in the panel: bootstraps, several groups, weights and prior knowledge."""

import pickle

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._base.numerals import readable

from ..panels import Browser, content, errors, lasting_screen, notices, press, sent, upload
from ..regions import regions, slopes
from ..stats.test_bootstrap import ROWS, in_turn
from ..support import ROOT

SAVED = ROOT / "tests" / "saved" / "v2"


@pytest.fixture(scope="module")
def groups():
    return cw.compare_groups(regions().groupby("地域", sort=False), slopes, permutations=39)


@pytest.fixture(scope="module")
def stable():
    graphs = ["a -> b -> c"] * 6 + ["b -> a; a -> c"] * 3 + ["a -> b"]
    return cw.bootstrap(ROWS, in_turn(*graphs), resamples=10)


def drawn(panel, side):
    edges = sent(panel, "drawing")["scene"]["canvases"][side]
    return {edge["source"] + edge["target"]: edge for edge in edges}


def reopened(make, panel, tmp_path):
    panel.save(tmp_path / "week.cwpanel")
    again = make(tmp_path / "week.cwpanel")
    assert lasting_screen(again) == lasting_screen(panel)
    return again


@pytest.mark.parametrize(
    ("value", "text"),
    [(290.4, "290"), (-2.2e5, "−220,000"), (0.0034, "0.0034"), (0.516, "0.52"), (12.34, "12.3")],
)
def test_numbers_are_written_as_people_do(value, text):
    assert readable(value) == text


def test_a_bootstrap_shows_which_pairs_and_directions_are_stable(make, stable, tmp_path):
    panel = make({"mine": "a -> b; a -> c", "stable": stable})
    assert (panel.threshold, panel.comparison.estimate) == (0.5, stable.graph())
    assert panel.graphs["stable"] == stable.graph()
    assert [(e["label"], e["open"]) for e in drawn(panel, 1).values()] == [
        ("", True),
        ("60%", True),
    ]
    rows = sent(panel, "drawing")["scene"]["pairs"].values()
    assert {"".join(row["ends"]): row["remarks"] for row in rows} == {
        "ab": ["joined 100%; a --> b 70%"],
        "ac": ["joined 30%; a --> c 30%"],
        "bc": ["joined 60%; b --> c 60%"],
    }
    panel.threshold = 0.2
    assert panel.comparison.estimate == stable.graph(0.2)
    assert "share > 0.2" in sent(panel, "drawing")["legend"]["basis"]
    panel._act("swap")
    panel._act("open_tool", tool="adjust")
    panel._act("set_threshold", threshold=0.7)
    assert sent(panel, "tool")["thresholds"]["value"] == panel.threshold == 0.7
    assert reopened(make, panel, tmp_path).comparison.reference == stable.graph(0.7)


def test_a_bootstrap_keeps_its_threshold_apart_and_speaks_of_other_graphs(make, stable):
    panel = make({"mine": "a -> b -> c", "fit": [("a", "c", 0.3)], "stable": stable})
    assert (panel.threshold, len(panel.comparison.estimate.edges)) == (0, 1)
    assert "joined 30%" in str(sent(panel, "drawing")["scene"]["pairs"])
    panel.estimate = "stable"
    panel.threshold = 0.9
    panel.estimate = "fit"
    assert (panel.threshold, len(panel.comparison.estimate.edges)) == (0, 1)


def test_a_bootstrap_of_an_array_follows_the_names_that_it_is_given(make):
    stable = cw.bootstrap(ROWS.values, lambda rows: np.diag([1, 0], 1), resamples=3)
    panel = make("p -> q -> r", stable, nodes=[*"rqp"])
    remarks = [row["remarks"] for row in sent(panel, "drawing")["scene"]["pairs"].values()]
    assert sorted(remarks) == [["joined 0%"], ["joined 100%; r --> q 100%"]]
    assert make(stable).comparison.shd == 0


def test_each_edge_of_a_consensus_has_its_own_share(make):
    with pytest.warns(cw.GraphWarning):
        panel = make("a -> b", cw.consensus(["a -> b"] * 3 + ["b -> a"]))
    (row,) = sent(panel, "drawing")["scene"]["pairs"].values()
    assert row["sides"][1] == "a --> b (75%), a <-- b (25%)"


def test_it_opens_on_the_groups_that_differ_most_and_shows_any_pair(make, groups, tmp_path):
    panel = make(groups)
    assert (panel.reference, panel.estimate) == ("南", "北")
    assert [drawn(panel, side)["広告売上"]["label"][:3] for side in (0, 1)] == ["⇅ +", "⇅ −"]
    panel.reference = "東"
    press(panel, notices(panel, "info")[0], "All groups…")
    price, ads = content(panel)["rows"]
    assert price["beyondNoise"]
    assert [round(shade * 2) for _, shade in price["weights"]] == [-2, -2, -1, -2]
    assert [round(shade) for _, shade in ads["weights"]] == [1, 1, 1, -1]
    panel._act("show_weights", shown=True, standardised=True)
    data = regions()
    within = (data.iloc[:, :3] - data.groupby("地域").transform("mean")).std()
    slope = groups.graphs["東"].edges.set_index("source")["weight"]["価格"]
    expected = readable(slope * within["価格"] / within["売上"])
    assert content(panel)["rows"][0]["weights"][0][0] == expected
    assert drawn(panel, 0)["価格売上"]["label"] == expected
    reopened(make, panel, tmp_path)
    assert (tmp_path / "week.cwpanel").stat().st_size < 10_000


def test_a_multi_group_models_graphs_can_be_named(make):
    import lingam

    parts = [rows.iloc[:, :3] for _, rows in regions(40).groupby("地域")]
    model = lingam.MultiGroupDirectLiNGAM().fit(parts)
    assert list(make(model, names=[*"北南東西"]).graphs) == [*"北南東西"]
    with pytest.raises(cw.GraphError, match="4 different names"):
        make(model, names=["a", "b"])


@pytest.mark.parametrize("view", ["side_by_side", "overlay"])
def test_no_label_covers_its_edge(make, view):
    from causal_widget._drawing.edge_labels import path_of
    from causal_widget._layout.curves import trace

    panel = make(cw.examples.sachs(), estimate="DirectLiNGAM", view=view)
    panel._act("show_weights", shown=True)
    scene = sent(panel, "drawing")["scene"]
    labelled = [edge for edge in scene["canvases"][-1] if edge["label"]]
    assert len(labelled) > 20
    for edge in labelled:
        line = trace(*path_of(edge, {node["name"]: node for node in scene["nodes"]}), 1)
        way = line - complex(edge["tag"]["x"], edge["tag"]["y"])
        assert not ((abs(way.real) < edge["tag"]["w"] / 2 - 1) & (abs(way.imag) < 5)).any()


def test_edits_become_knowledge_and_a_file_for_tetrad(make):
    panel = make("a -> b; c -> d -> e", "a -> b -> c -> d; d -- e")
    browser = Browser(panel)
    assert panel.knowledge == cw.Knowledge()
    panel._act("start_editing")
    for change, ends in (("reverse", "ab"), ("delete", "bc"), ("add", "ac"), ("add", "de")):
        panel._act("edit", change=change, source=ends[0], target=ends[1])
    panel._act("edit", change="delete", source="c", target="d")
    panel._act("undo")
    expected = cw.Knowledge(required="b -> a -> c; d -> e", forbidden="b -- c")
    panel._act("download_knowledge")
    assert panel.knowledge == cw.Knowledge.read(browser.files[-1]) == expected
    panel._act("swap")
    assert panel.knowledge == expected


def test_edits_win_over_the_knowledge_that_was_given(make):
    given = cw.Knowledge(required="a -> b", forbidden="c -> a", tiers=[["b"], ["c"]])
    panel = make("a -> b -> c", "a -> b -> c", knowledge=given)
    assert panel.knowledge == given
    panel._act("start_editing")
    panel._act("edit", change="reverse", source="b", target="c")
    assert panel.knowledge == cw.Knowledge(required="a -> b; c -> b", forbidden="c -> a")


def test_an_uploaded_knowledge_file_marks_violations_and_is_kept(make, tmp_path):
    panel = make({"good": "a -> b; a -> c", "bad": "b -> a; c"})
    upload(panel, "k.txt", "/knowledge\nforbiddirect\nb a\nrequiredirect\na c\n".encode("utf-16"))
    assert list(panel.graphs) == ["good", "bad"]
    assert sent(panel, "status")["unsaved"]
    assert not any(edge["label"] for edge in drawn(panel, 0).values())
    assert {key: edge["label"] for key, edge in drawn(panel, 1).items()} == {"ba": "✗", "ac": "✗"}
    assert reopened(make, panel, tmp_path).knowledge == panel.knowledge
    notice = notices(panel, "warning")[-1]
    assert notice["text"] == (
        "good obeys the knowledge. bad breaks the knowledge (2): a → c is required, "
        "b → a is forbidden."
    )
    upload(panel, "other.txt", "/knowledge\nforbiddirect\np q\n")
    assert 'names "p", "q"' in errors(panel)[0]
    press(panel, notice, "Remove the knowledge")
    assert panel.knowledge == cw.Knowledge()


def test_what_version_2_stored_of_these_results_opens(make):
    stable, test, knowledge = pickle.loads((SAVED / "week.pickle").read_bytes())
    assert stable.edges["adjacency"].tolist() == [1]
    assert (list(test.graphs), test.weight_p_value) == ([*"東西南北"], 0.025)
    panel = make(SAVED / "week.cwpanel")
    assert panel.knowledge == knowledge == cw.Knowledge(forbidden="広告 -> 売上")
    assert "joined 100%" in str(sent(panel, "drawing"))
    assert "among the 4 groups" in sent(panel, "drawing")["scene"]["key"]
