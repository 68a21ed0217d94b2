"""From two graphs to one: the card of a pair, decisions, the question, and a graph alone."""

import json
import re

import pandas as pd
import pytest

import causal_widget as cw

from ..panels import Browser, content, errors, lasting_screen, notices, sent, upload
from ..support import ROOT

SAVED = ROOT / "tests" / "saved" / "v3"
TRUE = "z -> x -> y; z -> y; y -> w"
GRAPHS = {"expert": TRUE, "mine": "z -> x -> y; w -> y; z -> w"}


@pytest.fixture(scope="module")
def data():
    return cw.simulate([("z", "x", 1), ("x", "y", 2), ("z", "y", 1), ("y", "w", 1)], 1000, seed=0)


def card(panel, *ends):
    if ends:
        panel._act("select", ends=ends)
    assert sent(panel, "tool")["tool"] == "card"
    return sent(panel, "tool")


def choice(panel, role):
    return next(each for each in card(panel)["choices"] if each["role"] == role)


def press(panel, role, reason=""):
    marks = choice(panel, role)["marks"]
    panel._act("settle", ends=card(panel)["ends"], marks=marks, reason=reason, onward=True)
    assert not errors(panel)


def decisions(panel):
    return sorted(panel.decisions.values.tolist())


@pytest.mark.parametrize("tool", [None, "differences", "adjust", "edit", "graphs", "save"])
def test_a_click_opens_the_card_over_any_tool_and_closing_it_goes_back(make, tool):
    panel = make(GRAPHS)
    panel._act("open_tool", tool=tool)
    panel._act("tap_edge", source="z", target="y", mark="-->", editable=False)
    assert [side["edge"] for side in card(panel)["sides"]] == ["z → y", "no edge"]
    panel._act("select", ends=None)
    assert (sent(panel, "tool") or {}).get("tool") == tool


def test_each_of_sachss_differences_takes_one_press(make):
    graphs = cw.examples.sachs()
    panel = make(graphs)
    count, first = panel.comparison.shd, panel.comparison.edges.query("status != 'same'").iloc[3]
    card(panel, first["source"], first["target"])
    for done in range(count):
        assert card(panel)["progress"] == f"{done} of {count} settled"
        press(panel, "take")
    assert (panel.comparison.shd, len(panel.decisions)) == (0, count)
    assert len(panel.graphs) == len(graphs) + 1


def test_a_choice_says_beforehand_what_a_check_of_its_graph_says_afterwards(make, data):
    panel = make(GRAPHS, data=data)
    panel._act("trace", exposure="x", outcome="y")
    card(panel, "z", "y")
    mine = cw.as_graph(GRAPHS["mine"])
    found = cw.check([mine, mine.edit(add="z -> y")], data)
    (before, after), effects = found.table["misfit"], found.effect("x", "y")["estimate"]
    said = choice(panel, "take")["consequence"]
    assert said.startswith(f"misfit {before:.2f} → {after:.2f} · effect of x on y")
    assert list(map(float, said.split()[-3::2])) == pytest.approx(effects.tolist(), abs=0.01)
    press(panel, "take")
    panel._act("open_tool", tool="edit")
    assert sent(panel, "tool")["headline"][0] == f"Misfit {after:.2f}"


def test_the_card_names_a_cycle_and_a_broken_rule_and_can_set_any_mark(make):
    panel = make(GRAPHS, knowledge=cw.Knowledge(forbidden="y -> z"))
    card(panel, "y", "z")
    panel._act("try_marks", ends=("y", "z"), marks="-->")
    cycle, rule = choice(panel, "other")["warnings"]
    assert "y → z → x → y" in cycle or "y → z → w → y" in cycle
    assert "y → z is forbidden" in rule
    assert choice(panel, "take")["warnings"] == []
    panel._act("try_marks", ends=("y", "z"), marks="<-o")
    press(panel, "other")
    assert decisions(panel) == [["z", "y", "", "o->", ""]]


def test_at_another_level_the_card_leads_to_one_that_can_be_edited(make):
    panel = make(GRAPHS, level="cpdag")
    assert card(panel, "z", "y")["choices"] == []
    action = card(panel)["refusal"]["fixes"][0]["action"]
    panel._act(action.pop("action"), **action)
    assert choice(panel, "take")["marks"] == "-->"


@pytest.fixture
def settled(make):
    panel = make(GRAPHS)
    card(panel, "z", "y")
    press(panel, "take", "=年齢 <b>matters</b>")
    card(panel, "z", "w")
    press(panel, "keep", "seen before")
    return panel


DECIDED = [["z", "w", "-->", "-->", "seen before"], ["z", "y", "", "-->", "=年齢 <b>matters</b>"]]


def test_decisions_are_undone_and_redone_with_their_reasons(settled):
    settled._act("undo")
    assert (decisions(settled), set(card(settled)["ends"])) == (DECIDED[1:], {"z", "w"})
    settled._act("undo")
    assert decisions(settled) == []
    settled._act("redo")
    settled._act("redo")
    assert decisions(settled) == DECIDED


def test_decisions_are_knowledge_whichever_graph_is_on_screen(settled):
    expected = cw.Knowledge(required="z -> y; z -> w")
    settled._act("swap")
    assert (settled.knowledge, decisions(settled)) == (expected, DECIDED)
    card(settled, "w", "y")
    press(settled, "take")
    assert settled.graphs[settled.reference] == cw.as_graph(f"{TRUE}; z -> w")
    settled._act("undo")
    settled.reference = "mine"
    assert (settled.knowledge, decisions(settled)) == (expected, DECIDED)


def test_decisions_are_in_a_saved_panel_and_in_the_recovery_copy(make, settled, tmp_path):
    browser = Browser(settled)
    settled._act("resend")
    fresh = make(GRAPHS)
    fresh._act("recover", key="k", last=True, data=browser.backup())
    settled.save(tmp_path / "a.cwpanel")
    assert lasting_screen(make(tmp_path / "a.cwpanel")) == lasting_screen(settled)
    for panel in (fresh, make(tmp_path / "a.cwpanel"), make(SAVED / "decisions.cwpanel")):
        assert decisions(panel) == DECIDED
        panel._act("undo")
        assert decisions(panel) == DECIDED[1:]


def test_decisions_follow_a_node_that_is_renamed(settled):
    names = [name.upper() + "1" for name in settled.graphs[settled.estimate].nodes]
    settled._act("name_nodes", name=settled.estimate, text=",".join(names))
    assert decisions(settled) == [["Z1", row[1].upper() + "1", *row[2:]] for row in DECIDED]


def test_a_plain_edit_is_a_decision_and_drops_the_reason_that_it_outdates(settled):
    settled._act("edit", change="delete", source="z", target="w")
    assert decisions(settled) == [["z", "w", "-->", "", ""], DECIDED[1]]
    assert ("w", "z") in settled.knowledge.forbidden


def test_either_side_is_edited_in_its_place_and_a_double_click_makes_one_copy(make):
    panel = make(GRAPHS)
    for _ in range(2):
        panel._act("start_editing", side="reference")
    panel._act("edit", change="delete", source="z", target="y")
    assert list(panel.graphs) == ["expert", "mine", "expert (edited)"]
    assert (panel.reference, panel.estimate, panel.comparison.shd) == ("expert (edited)", "mine", 2)


def test_an_unused_column_can_become_a_node_and_is_never_in_the_widget_state(make, data):
    panel = make(GRAPHS, data=data.assign(secret=data["z"].to_numpy()[::-1]))
    panel._act("start_editing")
    assert sent(panel, "tool")["columns"] == ["secret"]
    assert "secret" not in json.dumps(panel._controls.bridge.get_state())
    panel._act("add_node", name="secret")
    assert "secret" in panel.graphs[panel.estimate].nodes
    panel._act("add_node", name="SECRET")
    assert errors(panel) == ['The graph already has the node "secret".']
    panel._act("undo")
    assert "secret" not in panel.graphs[panel.estimate].nodes


def test_marked_roles_ask_the_question_and_what_moves_it_is_listed_first(make, data):
    graphs = {"expert": f"dag {{ x [exposure] y [outcome] {TRUE} }}", "mine": "w <- x -> y; z -> y"}
    panel = make(graphs, data=data)
    panel._act("open_listing", listing="edges")
    assert sent(panel, "tool")["listings"] == [
        "claims",
        "edges",
        "effect",
        "confusion",
        "breakdown",
    ]
    moving = [
        set(r["ends"]) for r in content(panel)["rows"] if "moves the estimate" in r["remarks"]
    ]
    assert moving == [set(content(panel)["rows"][0]["ends"])] == [{"z", "x"}]
    panel._act("open_listing", listing="claims")
    assert content(panel)["rows"][0]["remark"] == "moves the estimate"


def test_effect_opens_with_a_sentence_and_the_list_says_when_nothing_moves_it(make, data):
    panel = make({"expert": TRUE, "mine": "z -> x -> y; z -> y; w"}, data=data)
    panel._act("trace", exposure="x", outcome="y")
    panel._act("open_listing", listing="effect")
    row = cw.check(TRUE, data).effect("x", "y").iloc[0]
    figure = f"{row.estimate:.2f} ({row.low:.2f} to {row.high:.2f})"
    assert content(panel)["answer"] == f"In both graphs, one more unit of x raises y by {figure}."
    panel._act("open_listing", listing="edges")
    assert content(panel)["about"].startswith("No single difference moves")
    assert sent(panel, "sheet")["sections"][0]["large"][0] == ["Misfit of expert", "0.00"]


@pytest.mark.parametrize("has_data", [False, True])
def test_a_lone_graph_is_drawn_edited_and_saved(make, data, tmp_path, has_data):
    graph = {"mine": "z -> x -> y -> w"}
    panel = make(cw.check(graph, data) if has_data else graph)
    drawing = sent(panel, "drawing")
    assert (len(drawing["scene"]["canvases"]), drawing["legend"]["shd"]) == (1, "")
    assert (panel.comparison, bool(sent(panel, "sheet"))) == (None, has_data)
    assert set(panel.positions) == set("zxyw")
    for suffix in (".svg", ".html", ".csv", ".pdf", ".cwpanel"):
        panel.save(tmp_path / f"a{suffix}")
    assert "SHD" not in (tmp_path / "a.svg").read_text("utf-8")
    assert ("contradict" in (tmp_path / "a.svg").read_text("utf-8")) == has_data
    assert lasting_screen(make(tmp_path / "a.cwpanel")) == lasting_screen(panel)
    assert [each["marks"] for each in card(panel, "z", "y")["choices"]] == ["", "-->", "<--"]
    press(panel, "other")
    assert (panel.reference, panel.estimate) == ("mine", "mine (edited)")
    assert panel.graphs[panel.estimate] == cw.as_graph(TRUE)


def test_one_upload_and_a_table_are_checked(make, data):
    panel = make()
    upload(panel, "mine.txt", "z -> x -> y -> w")
    upload(panel, "table.csv", data.to_csv(index=False))
    assert sent(panel, "drawing")["headings"][0]["details"] == ["1 contradicted"]
    assert not notices(panel, "warning")


def test_the_sentence_names_each_contrast_of_a_category(make, data):
    table = data.assign(x=pd.qcut(data["x"], 3, labels=["low", "mid", "high"]))
    panel = make({"mine": TRUE}, data=table)
    panel._act("trace", exposure="x", outcome="y")
    panel._act("open_listing", listing="effect")
    figure = r"[\d.]+ \([\d.]+ to [\d.]+\)"
    opening = "In mine, the differences in y between the categories of x are"
    assert re.fullmatch(
        rf"{opening} {figure} for mid − low; {figure} for high − low\.", content(panel)["answer"]
    )


def test_edit_shows_no_scores_for_a_graph_alone(make):
    panel = make({"mine": TRUE})
    panel._act("open_tool", tool="edit")
    assert sent(panel, "tool")["headline"] == []
    panel._act("start_editing")
    assert sent(panel, "tool")["headline"][0] == "SHD 0"
    panel._act("edit", change="delete", source="y", target="w")
    assert sent(panel, "tool")["headline"][0] == "SHD 1"
