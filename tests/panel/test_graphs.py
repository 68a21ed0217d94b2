"""The list of graphs: nothing is lost, and every message leads to a control that fixes it."""

import io
import re
import warnings

import numpy as np
import openpyxl
import pytest

import causal_widget as cw
from causal_widget._base.abbreviation import columns, shortened
from causal_widget._base.messages import catalogue

from ..panels import errors, notices, press, sent, upload

PAIR = {"truth": "a -> b -> c", "mine": "a -> b <- c"}
# Messages about arguments that only code can give, which a panel never shows.
ONLY_FOR_CODE = (
    "option_names option_pair nodes_type no_cpdag unsupported_result groups format_needs_file "
    "cannot_hold dict_of_lists groups.nodes_order groups.learn_type figures.not_axes "
    "figures.positions_mapping studies.not_scored check.needs_nodes check.nodes_length "
    "knowledge.needs_nodes knowledge.not_for_lingam editing.no_member editing.no_dag "
    "knowledge.required_for_camuv"
)


def test_no_message_in_the_panel_asks_for_an_argument_or_a_function():
    asks = re.compile(
        r"\b(nodes|convention|mutual|format|encoding|weight|sheet)=|Graph\.rename|\w\(\)|as_graph"
    )
    texts = {key: entry for key, entry in catalogue().items() if not key.startswith("in_panel.")}
    shown = {key: catalogue().get(f"in_panel.{key}", entry) for key, entry in texts.items()}
    asking = {key for key, entry in shown.items() if any(map(asks.search, entry.values()))}
    assert asking <= {name if "." in name else f"error.{name}" for name in ONLY_FOR_CODE.split()}
    assert sum(bool(asks.search(entry["en"])) for entry in texts.values()) > len(asking) + 15


def test_the_panels_wording_has_no_blank_that_the_librarys_lacks():
    for key, entry in catalogue().items():
        if key.startswith("in_panel."):
            original = catalogue()[key.removeprefix("in_panel.")]["en"]
            assert set(re.findall("{.*?}", entry["en"])) <= set(re.findall("{.*?}", original)), key


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "severity", "label", "edges"),
    [
        ("0,1\n1,2\n", "error", "Read as an edge list", 2),
        ("from,to\na,b\nb,a\n", "warning", "Read as one undirected edge", 1),
        ("from,to\na,b\nb,a\n", "warning", "Read as a two-cycle", 2),
        ("a,b,c\n0,2,0\n0,0,1\n0,0,0\n", "warning", "Read as gadjid", 2),
        (npy(np.array([np.zeros((2, 2)), np.eye(2)])), "error", "Read as varlingam", 2),
    ],
)
def test_one_click_settles_an_ambiguous_file(make, content, severity, label, edges):
    panel = make()
    upload(panel, "g.csv", content)
    (notice,) = sent(panel, "tool")["content"]["rows"][0]["graph"]["notices"]
    assert notice["severity"] == severity
    press(panel, notice, label)
    assert len(panel.graphs["g"].edges) == edges
    assert sent(panel, "tool")["content"]["rows"][0]["graph"]["notices"] != [notice]
    assert errors(panel) == []


def test_nodes_can_be_renamed_and_a_wrong_count_changes_nothing(make):
    panel = make(PAIR)
    upload(panel, "other.txt", "p -> q -> r")
    panel._act("name_nodes", name="other", text="a, b")
    assert "2 names were given, but the graph has 3" in errors(panel)[0]
    assert panel.graphs["other"].nodes == ("p", "q", "r")
    panel._act("name_nodes", name="other", text="c、b、a")
    assert (panel.graphs["other"], errors(panel)) == (cw.as_graph("c -> b -> a"), [])


def test_an_upload_that_the_panels_nodes_do_not_fit_can_be_named_instead(make):
    panel = make(PAIR, nodes=["a", "b", "c"])
    upload(panel, "big.csv", "0,1,0,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n")
    assert "under Node names" in errors(panel)[0]
    panel._act("name_nodes", name="big", text="a\nb\nc\nd")
    assert (panel.estimate, panel.comparison.shd) == ("big", 1)


def test_removing_and_replacing_can_be_undone(make):
    panel = make(PAIR | {"third": "c -> b"})
    original = dict(panel.graphs)
    panel._act("remove", name="truth")
    press(panel, notices(panel, "info")[0], "Undo")
    assert list(panel.graphs.items()) == list(original.items())
    assert (panel.reference, panel.estimate) == ("truth", "mine")
    upload(panel, "new.txt", "c -> b -> a", replaces="mine")
    assert (list(panel.graphs), panel.comparison.shd) == (list(original), 2)
    press(panel, notices(panel, "info")[0], "Undo")
    assert dict(panel.graphs) == original | {"mine (2)": cw.as_graph("c -> b -> a")}


def test_a_broken_replacement_leaves_the_graph_and_a_mended_file_replaces_its_error(make):
    panel = make(PAIR)
    upload(panel, "new.csv", ",a,b\na,0,oops\nb,0,0\n", replaces="mine")
    assert (panel.comparison.shd, len(errors(panel))) == (1, 1)
    assert notices(panel, "error")[0]["fixes"][0]["action"]["name"] == "mine"
    upload(panel, "new.csv", "from,to\na,b\nb,c\n", replaces="mine")
    assert (panel.comparison.shd, errors(panel)) == (0, [])
    upload(panel, "new.csv", ",a,b\na,0,oops\nb,0,0\n")
    upload(panel, "new.csv", "from,to\na,b\n")
    assert (list(panel._state.entries), errors(panel)) == (["truth", "mine", "new"], [])


def test_renaming_keeps_the_place_the_side_and_the_history(make):
    panel = make(PAIR)
    panel._act("start_editing")
    panel._act("edit", change="reverse", source="c", target="b")
    panel._act("rename", name="mine (edited)", to="truth")
    assert "not used twice" in errors(panel)[0]
    panel._act("rename", name="mine (edited)", to=" 修正版 ")
    panel._act("undo")
    assert list(panel.graphs) == ["truth", "mine", "修正版"]
    assert (panel.estimate, panel.comparison.shd) == ("修正版", 1)


def test_shortened_names_keep_what_differs():
    start = "sachs_causal_learn_pc_fisherz_stable_"
    alphas = shortened([f"{start}alpha={alpha}" for alpha in ("0.01", "0.05", "0.001")], 24)
    assert [text.rpartition("…")[2] for text in alphas.values()] == [
        "alpha=0.01",
        "alpha=0.05",
        "alpha=0.001",
    ]
    middle = shortened([f"{start}n={n}_with_background_knowledge" for n in (100, 500)], 24)
    assert ["n=100" in text for text in middle.values()] == [True, False]


@pytest.mark.parametrize("seed", range(20))
def test_shortened_names_are_short_and_distinct(seed):
    rng, words = (
        np.random.default_rng(seed),
        ["experiment_", "alpha=0.0", "1", "5", "売上高", "…", " "],
    )
    names = {
        "long_shared_start_" * (seed % 3) + "".join(rng.choice(words, 1 + i % 9)) for i in range(40)
    }
    short = shortened(sorted(names), 24)
    assert len(set(short.values())) == len(names)
    assert max(map(columns, short.values())) <= 28
    assert all(text == name for name, text in short.items() if columns(name) <= 24)


def only_notice(panel):
    (notice,) = sent(panel, "tool")["content"]["rows"][0]["graph"]["notices"]
    return notice


def test_the_encoding_can_be_confirmed_or_chosen_and_is_saved(make, tmp_path):
    panel = make()
    upload(panel, "g.csv", "原因,結果\n広告費,売上高\n売上高,利益\n".encode("cp932"))
    press(panel, only_notice(panel), "The names look right")
    assert (panel.graphs["g"].nodes[0], notices(panel, "warning")) == ("広告費", [])
    upload(panel, "r.csv", "from,to\nдождь,лужа\n".encode("cp1251"))
    panel._act("set_encoding", name="r", encoding="cp1251")
    assert panel.graphs["r"].nodes == ("дождь", "лужа")
    panel._act("set_encoding", name="r", encoding="utf-8")
    assert (panel.graphs["r"].nodes[0], "Encoding" in errors(panel)[-1]) == ("дождь", True)
    upload(panel, "s.csv", "原因,結果\n広告費,売上高\n売上高,利益\n".encode("cp932"))
    panel.save(tmp_path / "a.cwpanel")
    again = make(tmp_path / "a.cwpanel")
    assert again.graphs["r"].nodes == ("дождь", "лужа")
    press(again, notices(again, "warning")[0], "The names look right")  # which needs no file
    assert (notices(again, "warning"), errors(again)) == ([], [])


def test_the_weight_column_can_be_named_or_dropped_also_for_a_file_that_code_gave(make, tmp_path):
    (tmp_path / "g.csv").write_text("from,to,spare,size\na,b,0,0.5\nb,c,3,0.25\n")
    options = {"autosave": tmp_path / "a.cwpanel"}
    with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):
        panel = make(tmp_path / "g.csv", "a -> b -> c", **options)
        panel._act("set_weight", name="g", weight=False)
        assert (panel.comparison.shd, panel.graphs["g"].edges["weight"].count()) == (0, 0)
        panel._act("set_weight", name="g", weight="size")
        again = make(tmp_path / "g.csv", "a -> b -> c", **options)
    assert again.graphs["g"].edges["weight"].tolist() == [0.5, 0.25]
    assert notices(again, "warning") == []


def test_a_sheet_can_be_chosen(make):
    book = openpyxl.Workbook()
    for title, edge in (("before", "ab"), ("後", "ba")):
        sheet = book.create_sheet(title)
        for row in (["from", "to"], list(edge)):
            sheet.append(row)
    book.save(file := io.BytesIO())
    panel = make()
    upload(panel, "book.xlsx", file.getvalue())
    press(panel, only_notice(panel), "Sheet…")
    details = sent(panel, "tool")["content"]["rows"][0]["details"]
    assert [option["value"] for option in details["sheet"]["options"]][-2:] == ["before", "後"]
    panel._act("set_sheet", name="book", sheet="後")
    assert (panel.graphs["book"], notices(panel, "warning")) == (cw.as_graph("b -> a"), [])


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_a_saved_comparison_opens_as_its_two_graphs(make, tmp_path, suffix):
    cw.compare(*cw.examples.six_nodes().values()).save(file := tmp_path / f"c{suffix}")
    uploaded = make(PAIR)
    upload(uploaded, file.name, file.read_bytes())
    assert (make(file).comparison.shd, uploaded.comparison.shd, len(uploaded.graphs)) == (6, 6, 4)
