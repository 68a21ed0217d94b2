"""A table of data in the panel: findings follow the graphs, and rows go nowhere unasked."""

import json

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._cli import main

from ..drawings import through_nodes
from ..panels import Browser, errors, notices, press, sent, upload

DATA = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 3)).cumsum(axis=1), columns=[*"abc"])
CSV = DATA.assign(chart_no="Sato").to_csv(index=False).encode()
GRAPHS = {"chain": "a -> b -> c", "collider": "a -> b <- c"}


def contradicted(panel):
    return [row["cells"][0] for row in sent(panel, "sheet")["sections"][0]["rows"]]


def marks(panel):
    canvases = sent(panel, "drawing")["scene"]["canvases"]
    return [[(e["source"], e["target"], e["label"]) for e in own if e["label"]] for own in canvases]


def claims(panel):
    panel._act("open_listing", listing="claims")
    return sent(panel, "tool")["content"]


def test_without_data_nothing_is_added(make):
    panel = make(GRAPHS)
    panel._act("open_tool", tool="differences")
    assert "fit" not in sent(panel, "sheet")
    assert "claims" not in sent(panel, "tool")["listings"]


@pytest.mark.parametrize("way", ["check", "data"])
def test_a_panel_has_the_checks_findings_and_no_true_graph(make, way):
    panel = make(cw.check(GRAPHS, DATA)) if way == "check" else make(GRAPHS, data=DATA)
    assert (panel.truth, contradicted(panel)) == (False, ["0 / 1", "1 / 1"])
    assert marks(panel) == [[], [("a", "c", "!")]]
    first = claims(panel)["rows"][0]
    assert first["ends"] == ["a", "c"]
    assert [side["verdict"] for side in first["sides"]] == ["consistent", "contradicted"]
    assert len(sent(panel, "status")["tools"]) == 5
    assert make(GRAPHS, data=DATA, truth=True).truth


@pytest.mark.parametrize("seed", range(6))
def test_no_band_passes_behind_a_node(make, seed):
    graphs = cw.examples.sachs()
    data = cw.simulate(cw.examples.random_dag(nodes=11, edges=20, seed=seed), 500, seed=seed)
    panel = make(graphs, data=data.set_axis(graphs["truth"].nodes, axis=1))
    for level in ("exact", "cpdag"):
        panel.level = level
        assert [label for *_, label in marks(panel)[0]].count("!") == 5
        assert through_nodes(sent(panel, "drawing")["scene"]) == []


def test_findings_follow_edits_thresholds_and_levels(make):
    weighted = [("a", "b", 0.9), ("b", "c", 0.5), ("a", "c", 0.1)]
    panel = make({"chain": GRAPHS["chain"], "weighted": weighted}, data=DATA)
    assert marks(panel)[1] == [("a", "c", "?")]
    panel.threshold = 0.6
    assert contradicted(panel)[1] == "2 / 2"
    panel.threshold = 0.2
    panel._act("start_editing")
    panel._act("edit", change="reverse", source="b", target="c")
    assert contradicted(panel)[1] == "1 / 1"
    panel._act("edit", change="add", source="c", target="a")
    assert contradicted(panel)[1] == "0 / 0"
    panel._act("edit", change="reverse", source="c", target="b")
    assert any("cycle" in notice["text"] for notice in notices(panel, "warning"))
    panel.level = "skeleton"
    press(panel, notices(panel, "warning")[0], "Set Level to exact")
    assert panel.level == "exact"


def test_columns_name_a_matrix_and_other_spellings_meet(make):
    panel = make({"expert": "A -> B -> C", "learned": np.eye(3, k=-1)}, data=DATA)
    assert panel.graphs["learned"].nodes == ("a", "b", "c")
    assert all(None not in row["sides"] for row in claims(panel)["rows"])
    assert not sent(panel, "status")["unsaved"]


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("table", [CSV, DATA.round(2).to_csv(index=False).encode()], ids="12")
def test_a_table_is_uploaded_like_a_graph_in_any_order(make, position, table):
    files = [(f"{name}.txt", text.encode()) for name, text in GRAPHS.items()]
    files.insert(position, ("table.csv", table))
    panel = make()
    for file in files:
        upload(panel, *file)
    assert (list(panel.graphs), errors(panel)) == (list(GRAPHS), [])
    assert (panel.truth, contradicted(panel)) == (False, ["0 / 1", "1 / 1"])


def test_a_table_beside_unnamed_graphs_is_one_click_from_being_data(make):
    panel = make(np.eye(3, k=1), np.eye(3, k=2))
    upload(panel, "table.csv", DATA.to_csv(index=False).encode())
    press(panel, notices(panel, "error")[0], "Use as data")
    assert contradicted(panel) == ["0 / 1", "2 / 2"]


@pytest.mark.parametrize("matrix", ["a,b,c\n0,1,0\n0,0,1\n0,0,0", ",a,b,c\na,0,x,0\nb,0,0,1"])
def test_a_matrix_is_not_taken_for_data(make, matrix):
    panel = make(GRAPHS)
    upload(panel, "matrix.csv", matrix.encode())
    assert "matrix" in panel._state.entries
    assert "fit" not in sent(panel, "sheet")


def test_a_bad_table_leaves_the_panel_as_it_was(make):
    panel = make(GRAPHS, data=DATA)
    upload(panel, "bad.csv", DATA.assign(b=1).to_csv().encode())
    assert '"b" has the same value' in errors(panel)[0]
    assert (list(panel._state.entries), contradicted(panel)) == (list(GRAPHS), ["0 / 1", "1 / 1"])
    with pytest.raises(cw.GraphError, match='no column for "c"'):
        make(GRAPHS, data=DATA[["a", "b"]])


def test_rows_leave_only_in_the_plot_that_is_asked_for(make, tmp_path):
    panel = make(GRAPHS, autosave=tmp_path / "auto.cwpanel")
    browser = Browser(panel)
    upload(panel, "table.csv", CSV)
    panel._act("open_tool", tool=None)
    panel._act("select", ends=("a", "c"))
    assert [each["verdict"] for each in sent(panel, "tool")["claims"]["sides"]] == [
        "consistent",
        "contradicted",
    ]
    backup = browser.backup()
    panel._act("pair_plots", request="1", ends=("a", "c"))
    assert [len(plot["points"]) for plot in json.loads(browser.files[0])] == [400, 400]
    for suffix in (".cwpanel", ".html", ".json", ".csv", ".svg"):
        panel.save(tmp_path / f"saved{suffix}")
    shared = [file.read_text("utf-8") for file in tmp_path.iterdir()]
    assert all("contradict" in text for text in shared)
    shared += [json.dumps(panel._controls.bridge.get_state(), default=str), str(backup)]
    secrets = ["Sato", "chart_no", *(repr(value)[:9] for value in DATA["a"][:50])]
    assert secrets[2] in browser.files[0].decode()
    assert [secret for secret in secrets for text in shared if secret in text] == []


def test_a_reopened_panel_shows_its_findings_and_asks_for_the_data(make, tmp_path):
    first = make(GRAPHS, data=DATA)
    first._act("open_listing", listing="effect")
    first._act("trace", exposure="b", outcome="c")
    estimates = sent(first, "tool")["content"]["estimates"]
    assert [row["basis"] for row in estimates] == ["adjusted for a, on 400 rows", ""]
    assert "no causal path" in estimates[1]["notes"][0]
    first.save(tmp_path / "saved.cwpanel")
    panel = make(tmp_path / "saved.cwpanel")
    assert sent(panel, "tool")["content"]["estimates"] == estimates
    assert claims(panel)["rows"] == claims(first)["rows"]
    panel._act("select", ends=("a", "c"))
    assert "Add the table again" in sent(panel, "tool")["claims"]["noData"]
    panel._act("select", ends=None)
    panel.add("collider", "a -> b; c")
    assert contradicted(panel) == ["0 / 1", "–"]
    assert "Add the table" in notices(panel, "warning")[0]["text"]
    upload(panel, "table.csv", CSV)
    assert contradicted(panel) == ["0 / 1", "2 / 2"]
    upload(panel, "saved.cwpanel", (tmp_path / "saved.cwpanel").read_bytes())
    assert not notices(panel, "warning")
    claims(panel)
    panel._act("remove_data")
    assert sent(panel, "tool")["content"]["listing"] == "edges"


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_an_export_with_findings_opens_as_the_same_comparison(make, tmp_path, suffix):
    panel = make(GRAPHS, data=DATA)
    panel.save(tmp_path / f"saved{suffix}")
    opened = make(tmp_path / f"saved{suffix}")
    assert list(opened.graphs.values()) == list(panel.graphs.values())


def test_a_quiz_hides_the_findings(make):
    assert marks(make(GRAPHS, data=DATA, quiz=True)) == [[], []]


def test_the_command_checks_one_graph_or_several(tmp_path, capsys):
    (tmp_path / "table.csv").write_bytes(CSV)
    data = ["--data", str(tmp_path / "table.csv")]
    assert main([GRAPHS["collider"], *data]) == 0
    assert "Strongest contradictions: a – c" in capsys.readouterr().out
    assert main([*GRAPHS.values(), *data, "--json", "--out", str(tmp_path / "f.svg")]) == 0
    assert [row["contradicted"] for row in json.loads(capsys.readouterr().out)] == [0, 1]
    assert "contradict 1 of 1" in (tmp_path / "f.svg").read_text("utf-8")
    assert main([*GRAPHS.values(), *data, "--out", data[1]]) == 2
    assert main(["a -> z", *data]) == 2


@pytest.mark.parametrize(("name", "other"), [("level", "cpdag"), ("threshold", 0.6)])
def test_saved_findings_outlast_a_save_at_other_settings_but_not_their_graph(
    make, tmp_path, name, other
):
    file, weighted = tmp_path / "saved.cwpanel", [("a", "b", 0.9), ("c", "b", 0.5)]
    make({"chain": GRAPHS["chain"], "weighted": weighted}, data=DATA).save(file)
    panel = make(file)
    first = getattr(panel, name)
    setattr(panel, name, other)
    panel.save(file)
    panel = make(file)
    setattr(panel, name, first)
    assert contradicted(panel) == ["0 / 1", "1 / 1"]
    panel.remove("weighted")
    panel.save(file)
    assert len(json.loads(file.read_bytes())["check"]["fits"]) == 1
