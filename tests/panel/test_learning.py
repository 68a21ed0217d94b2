"""Learn in the panel: runs, their names, decisions as knowledge, stopping and failing."""

import sys
import threading
import time

import pandas as pd
import pytest

import causal_widget as cw

from ..causal_data import random_model
from ..panels import content, errors, notices, press, sent, upload

DATA = cw.simulate("age -> rank -> pay; age -> town", 600, seed=2).round(3)
MIXED = DATA.assign(town=pd.qcut(DATA.town, 3, labels=["north", "mid", "south"]))
CSV = MIXED.assign(PLANTED_id=range(600), PLANTED_same=1).to_csv(index=False)


def run(panel):
    panel._act("start_learning")
    while sent(panel, "status")["isLearning"]:
        time.sleep(0.02)
        panel._act("follow_learning")


@pytest.fixture
def panel(make):
    panel = make()
    upload(panel, "survey.csv", CSV)
    return panel


def test_a_table_alone_opens_on_learn_with_its_measurements_chosen(panel):
    chosen = {each["name"]: each["isChosen"] for each in content(panel)["columns"]}
    assert chosen == dict.fromkeys(DATA, True) | {"PLANTED_id": False}
    assert '"PLANTED_same" has the same value' in content(panel)["refusals"][0]


def test_each_run_is_named_by_its_settings_and_opens_beside_the_last(panel):
    run(panel)
    assert (panel.reference, panel.estimate) == ("PC α 0.05", None)
    for typed, pair in [("0,01", ("0.05", "0.01")), ("０.００１", ("0.01", "0.001"))]:
        panel._act("set_alpha", text=typed)
        run(panel)
        assert (panel.reference, panel.estimate) == tuple(f"PC α {alpha}" for alpha in pair)
    run(panel)  # the same run again adds nothing
    assert panel.graphs == {f"PC α {a}": cw.learn(MIXED, alpha=a) for a in (0.05, 0.01, 0.001)}
    assert (panel.truth, errors(panel)) == (False, [])


def test_a_fixed_arrow_reaches_the_next_run_unless_the_box_is_unticked(panel):
    run(panel)
    assert content(panel)["rules"] is None
    panel._act("start_editing")
    panel._act("edit", change="add", source="age", target="rank")
    run(panel)
    found = panel.graphs[panel.estimate]
    assert (panel.reference, panel.estimate) == ("PC α 0.05", "PC α 0.05 with knowledge")
    assert found == cw.learn(MIXED, knowledge=cw.Knowledge(required="age -> rank"))
    assert ["rank", "-->", "pay"] in found.edges.iloc[:, :3].values.tolist()
    panel._act("set_learn_options", uses_rules=False, with_stability=False)
    run(panel)
    assert panel.estimate == "PC α 0.05"


def test_a_run_beside_a_graph_takes_its_columns(make):
    panel = make({"expert": "age -> rank -> pay"}, data=MIXED)
    run(panel)
    assert (panel.reference, panel.graphs[panel.estimate].nodes) == (
        "expert",
        ("age", "rank", "pay"),
    )


def test_a_run_on_other_columns_says_so_and_is_shown_alone(panel):
    run(panel)
    panel._act("choose_columns", names=["town"], is_chosen=False)
    panel._act("set_method", method="ges")
    run(panel)
    assert (panel.reference, panel.estimate, errors(panel)) == ("GES, 3 columns", None, [])
    assert "other columns" in notices(panel, "info")[0]["text"]


def test_an_arrow_that_is_drawn_against_a_learned_one_is_the_rule(make):
    panel = make({"mine": "rank -> age; rank -> pay"}, data=DATA)
    panel._act("start_editing")
    panel._act("edit", change="add", source="age", target="rank")
    assert panel.knowledge.required == (("age", "rank"),)


def test_edits_that_contradict_each_other_leave_learn_within_reach(make):
    panel = make({"mine": "age -- town; rank; pay"}, data=DATA)
    panel._act("start_editing")
    for source, target in [("age", "rank"), ("rank", "pay"), ("pay", "age")]:
        panel._act("edit", change="add", source=source, target=target)
    panel._act("open_section", section="learn")
    assert errors(panel) == []
    run(panel)
    assert "cycle" in errors(panel)[0]
    panel._act("set_learn_options", uses_rules=False, with_stability=False)
    run(panel)
    assert panel.estimate == "PC α 0.05"


def test_stability_is_that_of_the_bootstrap_and_is_saved_without_the_table(panel, make, tmp_path):
    panel._act("choose_columns", names=["town", "pay"], is_chosen=False)
    panel._act("set_learn_options", uses_rules=True, with_stability=True)
    run(panel)
    assert (panel.reference, panel.estimate) == ("PC α 0.05", "PC α 0.05, stability")
    expected = cw.bootstrap(DATA[["age", "rank"]], "pc", resamples=100).graph().edges
    panel.save(tmp_path / "work.cwpanel")
    again = make(tmp_path / "work.cwpanel")
    assert again.graphs["PC α 0.05, stability"].edges.equals(expected)
    assert again.graphs["PC α 0.05"].notes == panel.graphs["PC α 0.05"].notes
    by_code = cw.bootstrap(DATA[["age", "rank"]], "pc", resamples=100).graph().notes
    assert panel.graphs["PC α 0.05, stability"].notes == by_code  # the seed and the method
    state = str(panel._controls.bridge.get_state())
    assert "PLANTED" not in (tmp_path / "work.cwpanel").read_text() + state


@pytest.mark.parametrize(
    ("action", "arguments", "said"),
    [
        ("set_method", {"method": "lingam"}, 'categories in "town"'),
        ("set_alpha", {"text": "small"}, "between 0 and 1"),
        ("set_alpha", {"text": ""}, "and not ''"),
        ("choose_columns", {"names": ["age", "pay", "rank"], "is_chosen": False}, "2 to 100"),
    ],
)
def test_a_refusal_leaves_the_panel_as_it_was(panel, action, arguments, said):
    run(panel)
    before = panel._state.work
    panel._act(action, **arguments)
    run(panel)
    assert said in errors(panel)[0]
    assert panel._state.work == before


def test_a_failure_within_the_library_leaves_the_panel_as_it_was(panel, monkeypatch):
    monkeypatch.setattr("causallearn.utils.PCUtils.Meek.meek", lambda *a, **k: 1 / 0)
    run(panel)
    assert "ZeroDivisionError" in errors(panel)[0]
    assert panel.graphs == {}


@pytest.mark.parametrize("method", ["pc", "ges", "lingam"])
def test_a_long_run_shows_progress_and_stop_ends_its_thread(make, method):
    panel, before = (
        make(data=random_model("skewed", 2000, 0, 25, 50).data),
        set(threading.enumerate()),
    )
    panel._act("set_method", method=method)
    panel._act("set_learn_options", uses_rules=True, with_stability=True)
    panel._act("start_learning")
    thread = panel._context.job._thread
    assert thread not in before
    (progress,) = notices(panel, "info")
    assert "of 100" in progress["text"]
    press(panel, progress, "Stop")
    thread.join(30)
    panel._act("follow_learning")
    assert (thread.is_alive(), panel.graphs, notices(panel, "info")) == (False, {}, [])


def test_without_the_library_the_section_says_how_to_install_it(panel, monkeypatch):
    monkeypatch.setitem(sys.modules, "lingam", None)
    panel._act("set_method", method="lingam")
    assert "pip install" in content(panel)["lacking"]
