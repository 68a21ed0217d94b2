"""What the user chose in a panel holds, and what the user did not choose is checked."""

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

from ..panels import content, errors, notices, press, sent, upload
from ..support import large_pair
from .test_leaks import WORD, leaks, workbook

SACHS = cw.examples.sachs()
ESTIMATES = {"A": "b -> a -> c", "B": "a -> b; c;", "C": "a -> c -> b", "truth": "a -> b -> c"}


def matrix(graph):
    table = pd.DataFrame(0, graph.nodes, graph.nodes)
    for source, target in graph.edges[["source", "target"]].values:
        table.loc[source, target] = 1
    return table


def warnings_in(panel):
    return " ".join(each["text"] for each in notices(panel, "warning"))


def is_unsaved(panel):
    return sent(panel, "status")["unsaved"]


def test_a_spare_column_is_suggested_on_screen_and_is_in_nothing_saved(make, tmp_path):
    data = cw.simulate("a -> b", 50, seed=0).assign(**{WORD: range(50)})
    panel = make({"one": "a -> b", "two": "b -> a"}, data=data)
    upload(panel, "typo.txt", f"a -> b -> {WORD[:-1]}")
    assert f'~ "{WORD}"' in warnings_in(panel)
    assert leaks(panel, tmp_path) == []


def test_a_sheet_that_is_not_the_first_is_named_in_a_warning(make):
    first = [["protein A", "protein B"], ["a", "b"], ["b", "c"]]
    book = workbook(network=first, payments=[["from", "to", "amount"], ["a", "c", 5]])
    with pytest.warns(cw.GraphWarning) as caught:
        cw.as_graph(book)
    assert any('sheet "payments" was read' in str(each.message) for each in caught)
    panel = make({"truth": "a -> b -> c"})
    upload(panel, "book.xlsx", book)
    assert '"payments" was read' in warnings_in(panel)


def test_two_panel_files_in_one_panel_are_unsaved_work(make, tmp_path):
    make({"A": "a -> b", "B": "b -> a"}).save(first := tmp_path / "1.cwpanel")
    make({"C": "a -> b", "D": "a -- b"}).save(second := tmp_path / "2.cwpanel")
    uploaded, opened = make(), make(first)
    for _ in range(2):
        upload(uploaded, first.name, first.read_bytes())
        assert not is_unsaved(uploaded)
    for panel in (uploaded, opened):
        upload(panel, second.name, second.read_bytes())
        assert (sorted(panel.graphs), is_unsaved(panel)) == ([*"ABCD"], True)


def test_renaming_a_graph_of_a_studys_run_is_unsaved_work(make):
    runs = [{"method": m, "reference": "a -> b", "estimate": "b -> a"} for m in "AB"]
    panel = make(cw.study(runs))
    panel._act("rename", name=panel.estimate, to="the best")
    panel._act("show_run", run=1)
    assert (is_unsaved(panel), sent(panel, "status")["work"]) == (True, ["the best"])


def test_a_transposition_that_is_carried_to_a_corrected_file_is_checked(make):
    panel, right = make({"truth": SACHS["truth"]}), matrix(SACHS["truth"])
    upload(panel, "mine.csv", right.T.to_csv())
    panel._act("set_convention", name="mine", convention="column_to_row")
    upload(panel, "mine.csv", right.T.to_csv(), replaces="mine")
    assert (panel.comparison.shd, warnings_in(panel)) == (0, "")
    upload(panel, "mine.csv", right.to_csv(), replaces="mine")
    panel._act("set_mutual", name="mine", mutual="cycle")
    (warning,) = notices(panel, "warning")
    assert "20 of the 20 shared edges are reversed" in warning["text"]
    press(panel, warning, warning["fixes"][0]["label"])
    assert (panel.comparison.shd, warnings_in(panel)) == (0, "")


def test_a_carried_transposition_can_be_confirmed(make):
    panel, right = make({"truth": SACHS["truth"]}), matrix(SACHS["truth"])
    upload(panel, "mine.csv", right.T.to_csv())
    panel._act("set_convention", name="mine", convention="column_to_row")
    upload(panel, "mine.csv", right.to_csv(), replaces="mine")
    (warning,) = notices(panel, "warning")
    press(panel, warning, warning["fixes"][1]["label"])
    assert (panel.comparison.shd, warnings_in(panel)) == (20, "")


def test_an_encoding_that_is_carried_to_other_names_is_asked_about(make):
    panel = make()
    upload(panel, "mine.txt", "дождь -> лужа".encode("cp1251"))
    panel._act("set_encoding", name="mine", encoding="cp1251")
    upload(panel, "other.txt", "дождь -> лужа")
    upload(panel, "mine.txt", "лужа -> дождь".encode("cp1251"), replaces="mine")
    assert warnings_in(panel) == ""
    panel._act("remove", name="other")
    upload(panel, "mine.txt", "雨 -> 傘".encode("cp932"), replaces="mine")
    assert "Windows-1251" in str(content(panel)["rows"][0]["graph"]["notices"])
    panel._act("set_encoding", name="mine", encoding="cp932")
    assert panel.graphs["mine"].nodes == ("雨", "傘")


@pytest.mark.parametrize("how", ["picker", "swap", "trait"])
def test_the_reference_is_the_graph_that_the_user_chose(make, tmp_path, how):
    panel = make()
    for name, text in ESTIMATES.items():
        upload(panel, f"{name}.txt", text)
    if how == "picker":
        panel._act("pick", side="reference", name="B")
        panel._act("pick", side="reference", name="truth")
    elif how == "swap":
        panel._act("swap")
    else:
        panel.reference = "truth"
    panel._act("open_section", section="leaderboard")
    assert (panel.reference, content(panel)["notice"]) == ("truth", None)
    panel._act("show_pair", reference="A", estimate="B")
    panel.save(tmp_path / "a.cwpanel")
    for each in (panel, make(tmp_path / "a.cwpanel")):
        press(each, content(each)["notice"], 'Score against "truth"')
        assert (each.reference, content(each)["notice"]) == ("truth", None)


@pytest.mark.filterwarnings("ignore::causal_widget.GraphWarning")
def test_a_column_repeats_only_those_of_the_graphs_that_are_there_now(make):
    data = cw.simulate("a -> b -> c -> d", 100, seed=0)
    data["f"] = 1.8 * data["a"] + 32
    panel = make({"plain": "b -> c; c -> d", "celsius": "a -> b -> c"}, data=data)
    panel.add("fahrenheit", "f -> b -> c")
    panel.estimate = "fahrenheit"
    assert 'Column "f" repeats column "a"' in warnings_in(panel)
    panel.remove("celsius")
    fresh = make({"plain": "b -> c; c -> d", "fahrenheit": "f -> b -> c"}, data=data)
    assert "repeats" not in warnings_in(panel)
    assert sent(panel, "sheet") == sent(fresh, "sheet")


def test_one_graph_on_both_sides_keeps_its_comparison_and_gets_its_sid(make):
    edges = [("a", "b", 0.9), ("b", "c", 0.3)]
    panel = make({"truth": edges, "other": "a -> c; b;"}, data=cw.simulate(edges, 100, seed=0))
    panel.estimate, panel.threshold = "truth", 0.5
    before = panel.comparison
    panel._act("compute_costly")
    panel._act("ping")
    assert (errors(panel), panel.comparison is before) == ([], True)
    assert sent(panel, "sheet")["scores"]["sid"]["value"] is not None


@pytest.mark.parametrize("only", ["added", "removed", "same"])
def test_a_drag_in_a_large_graph_outlasts_a_filter(make, only):
    _, first, second = large_pair(500)
    panel = make(first, second)
    name, (x, y) = next(iter(panel.positions.items()))
    panel._act("move", name=name, x=x + 300, y=y - 200)
    panel._act("isolate", only=only)
    panel._act("isolate", only=None)
    assert errors(panel) == []
    assert np.allclose(panel.positions[name], (x + 300, y - 200))
