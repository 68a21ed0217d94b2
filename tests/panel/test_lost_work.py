"""No work is lost: by a rerun, a replacement, another panel, a killed write or a file format."""

import os
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import causal_widget as cw
from causal_widget._panel import recovery as backup

from ..panels import Browser, errors, notices, press, sent, upload
from ..support import ROOT, triples, written
from .test_leaks import MATRIX as SHEET
from .test_leaks import workbook

PAIR = {"truth": "a -> b -> c", "mine": "a -> b <- c"}
THREE = PAIR | {"other": "c -> a"}
MATRIX = "a,b,c\n0,0,0\n2,0,0\n0,3,0\n"
WEIGHTED = [("a", "b", 0.2), ("b", "c", 0.3)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "work.cwpanel"


def is_unsaved(panel):
    return sent(panel, "status")["unsaved"]


def news(panel):
    return [notice["text"] for notice in notices(panel, "info")]


CHANGES = {
    "move": {"name": "a", "x": 9, "y": 9},
    "remove": {"name": "other"},
    "rename": {"name": "other", "to": "third"},
    "set_level": {"level": "cpdag"},
    "set_threshold": {"threshold": 0.5},
    "set_view": {"view": "matrix"},
    "set_truth": {"truth": False},
    "swap": {},
}


@pytest.mark.parametrize("uploaded", [False, True])
@pytest.mark.parametrize("action", CHANGES)
def test_a_change_to_an_opened_panel_is_unsaved_and_looking_is_not(make, file, action, uploaded):
    make(THREE).save(file)
    panel = make() if uploaded else make(file)
    if uploaded:
        upload(panel, file.name, file.read_bytes())
    browser = Browser(panel)
    panel._act("open_tool", tool="differences")
    panel._act("focus", name="b")
    assert (is_unsaved(panel), browser.backup()) == (False, None)
    panel._act(action, **CHANGES[action])
    assert is_unsaved(panel)
    assert browser.backup()


def test_a_graph_is_sent_to_the_browser_once_and_none_past_the_limit(make, monkeypatch):
    panel = make(PAIR)
    browser = Browser(panel)
    upload(panel, "m.csv", MATRIX)
    panel.level = "cpdag"
    assert len(browser.aside["fresh"]) == 1 < len(browser.aside["backup"])
    monkeypatch.setattr(backup, "MOST_IN_BACKUP", 5)
    panel.level = "exact"
    assert (is_unsaved(panel), browser.backup()) == (True, None)


def restored(panel, copy):
    panel._act("recover", key="copy", last=True, data=copy)
    assert (errors(panel), sent(panel, "status")["recovered"]) == ([], ["copy"])
    return panel


def test_a_recovery_copy_brings_back_the_work_beside_what_was_done_since(make):
    first = make(THREE | {"m": MATRIX})
    browser = Browser(first)
    first._act("set_convention", name="m", convention="lingam")
    first._act("rename", name="truth", to="gold")
    first._act("remove", name="other")
    upload(first, "old.txt", "a -> c")
    first.level = "skeleton"
    panel = make(THREE | {"m": MATRIX})
    upload(panel, "old.txt", "b -> c")
    restored(panel, browser.backup())
    assert list(panel.graphs) == ["gold", "mine", "m", "old", "old (2)"]
    assert {name: panel.graphs[name] for name in first.graphs} == dict(first.graphs)
    assert (panel.level, panel.estimate, is_unsaved(panel)) == ("skeleton", "old", True)


def test_a_recovery_copy_never_puts_an_old_graph_under_the_codes_name(make):
    first = make(PAIR)
    browser = Browser(first)
    first._act("start_editing")
    first.estimate, first.level = "mine", "skeleton"
    panel = restored(make(PAIR | {"mine": "c -> b -> a"}), browser.backup())
    assert list(panel.graphs) == ["truth", "mine", "mine (edited)"]
    assert (panel.level, panel.comparison.shd) == ("exact", 2)


@pytest.mark.parametrize("way", ["autosave", "recovery"])
def test_changes_to_an_opened_file_hold_when_the_cell_opens_it_again(make, file, tmp_path, way):
    source = make(THREE)
    upload(source, "gone.txt", "a -> c")
    source._act("start_editing")
    source.save(file)
    options = {"autosave": tmp_path / "auto.cwpanel"} if way == "autosave" else {}
    first = make(file, **options)
    browser = Browser(first)
    first._act("edit", change="add", source="b", target="c")
    for name in ("other", "gone"):
        first._act("remove", name=name)
    again = make(file, **options)
    if way == "recovery":
        restored(again, browser.backup())
    assert dict(again.graphs) == dict(first.graphs)


def test_a_replacement_is_read_as_the_file_before_it_was(make):
    panel = make({"truth": "p -> q -> r"})
    upload(panel, "m.csv", "0,0,0\n2,0,0\n9,0,0\n")
    panel._act("name_nodes", name="m", text="p,q,r")
    panel._act("set_convention", name="m", convention="lingam")
    upload(panel, "corrected.csv", "0,0,0\n2,0,0\n0,3,0\n", replaces="m")
    assert panel.comparison.shd == 0
    upload(panel, "m.csv", "0,0,0\n2,0,0\n0,0,0\n")
    press(panel, notices(panel, "info")[0], 'Replace "m" with it')
    assert (list(panel.graphs), triples(panel.graphs["m"])) == (["truth", "m"], written("p --> q"))


BOOK = workbook(first=[["from", "to"], ["c", "a"]], second=SHEET)
REPLACEMENTS = {
    "mutual": ("a,b\nb,a\nc,b", "from,to\na,b\nb,a\nb,c", "undirected", "a --- b, b --> c"),
    "weight": ("from,to,w,k\na,c,1,1", "from,to,w,k\na,b,1,0\nb,c,0,2", "k", "b --> c"),
    "sheet": (BOOK, BOOK, "second", "b --> a, c --> b"),
    "shape": ("0,1\n1,2", "1,2\n2,0", "edgelist", "1 --> 2, 2 --> 0"),
    "encoding": ("a -> é".encode("cp1252"), "a -> éa".encode("cp1252"), "cp1252", "a --> éa"),
}


@pytest.mark.parametrize("setting", REPLACEMENTS)
def test_every_reading_option_stays(make, setting):
    old, new, value, edges = REPLACEMENTS[setting]
    panel = make()
    upload(panel, "g.csv", old)
    panel._act(f"set_{setting}", name="g", **{setting: value})
    upload(panel, "new.csv", new, replaces="g")
    assert (errors(panel), triples(panel.graphs["g"])) == ([], written(edges))


def test_an_option_that_would_misread_the_replacement_is_not_forced_on_it(make):
    panel = make()
    upload(panel, "g.csv", "from,to,k\n売上,b,1\nb,c,1".encode("cp932"))
    panel._act("set_encoding", name="g", encoding="cp932")
    panel._act("set_weight", name="g", weight="k")
    panel._act("name_nodes", name="g", text="売上,B,C")
    upload(panel, "utf-8.csv", "from,to\nc,b\nb,売上\nd,c", replaces="g")
    assert triples(panel.graphs["g"]) == written("C --> B, B --> 売上, d --> C")
    assert 'There is no column "k"' in errors(panel)[0]


def by_adding(make, graphs, **options):
    panel = make(**options)
    for name, graph in graphs.items():
        panel.add(name, graph)
    return panel


both_ways = pytest.mark.parametrize(
    "run",
    [lambda make, graphs, **options: make(graphs, **options), by_adding],
    ids=["given", "add"],
)


@both_ways
def test_a_rename_or_removal_holds_while_the_code_gives_that_same_graph(make, file, run):
    first = run(make, THREE, autosave=file)
    first._act("rename", name="truth", to="gold")
    first._act("remove", name="other")
    for _ in range(2):
        again = run(make, THREE, autosave=file)
        assert (list(again.graphs), again.reference) == (["gold", "mine"], "gold")
    press(again, notices(again, "info")[0], "Undo")
    assert list(run(make, THREE, autosave=file).graphs) == ["gold", "mine", "other"]


@both_ways
def test_a_graph_that_the_code_has_changed_comes_back_under_its_name(make, file, run):
    first = run(make, THREE, autosave=file)
    first._act("rename", name="truth", to="gold")
    first._act("remove", name="other")
    for graphs in (THREE | {"truth": "b -> c", "other": "a -> c"}, THREE):
        again = run(make, graphs, autosave=file)
        assert all(again.graphs[name] == cw.as_graph(text) for name, text in graphs.items())


def test_names_that_were_exchanged_stay_exchanged(make, file):
    first = make(PAIR, autosave=file)
    for name, to in (("truth", "x"), ("mine", "truth"), ("x", "mine")):
        first._act("rename", name=name, to=to)
    assert dict(make(PAIR, autosave=file).graphs) == dict(first.graphs)


def test_code_that_names_a_renamed_or_removed_graph_still_runs(make, file):
    def cell():
        panel = make(THREE | {"spare": "a -> c"}, autosave=file, reference="truth")
        panel.remove("spare")
        panel.estimate = "other"
        return panel

    first = cell()
    first._act("rename", name="truth", to="gold")
    first._act("remove", name="other")
    again = cell()
    assert (again.reference, again.estimate, news(again)) == ("gold", "other", [])
    assert sorted(again.graphs) == ["gold", "mine", "other"]
    again.add("spare", "a -> c")
    assert "spare" in again.graphs


def test_a_version_1_autosave_knows_the_graphs_of_its_code(make, file):
    file.write_bytes((ROOT / "tests" / "saved" / "v1" / "workbook.cwpanel").read_bytes())
    make(autosave=file)._act("rename", name="truth", to="gold")
    assert list(make({"truth": "a -> b -> c"}, autosave=file).graphs) == ["gold", "remarks", "book"]


@both_ways
@pytest.mark.parametrize(
    "names", [("truth", "mine"), ("truth", "new"), ("A", "B")], ids=lambda names: names[1]
)
def test_settings_belong_to_the_graphs_they_were_made_for(make, file, run, names):
    graphs = {"truth": "a -> b -> c", "mine": [("a", "b", 0.9), ("c", "b", 0.1)]}
    first = run(make, graphs, autosave=file)
    first.threshold, first.level, first.truth = 0.5, "skeleton", False
    again = run(make, graphs, autosave=file)
    assert (again.threshold, again.level, again.truth, news(again)) == (0.5, "skeleton", False, [])
    other = run(make, dict(zip(names, ["a -> b -> c", WEIGHTED], strict=True)), autosave=file)
    if run is by_adding:
        other.reference, other.estimate = names
    assert (other.reference, other.estimate) == names
    assert (other.threshold, other.level, other.truth) == (0, "exact", True)
    assert other.comparison.shd == 0


def test_a_setting_that_the_code_chooses_is_never_reset(make, file):
    first = make(PAIR, autosave=file)
    first.threshold, first.level = 0.25, "skeleton"
    panel = make(autosave=file, level="skeleton")
    panel.threshold = 0.25
    panel.add("mine", WEIGHTED)
    assert (panel.level, panel.threshold) == ("skeleton", 0.25)


def test_a_threshold_does_not_pass_to_another_study(make, file):
    def study(estimate):
        return cw.study([{"reference": "a -> b -> c", "estimate": estimate}])

    make(study([("a", "b", 0.9)]), autosave=file).threshold = 0.5
    assert make(study([("a", "b", 0.9)]), autosave=file).threshold == 0.5
    assert make(study(WEIGHTED), autosave=file).comparison.shd == 0


def test_add_keeps_an_upload_or_a_copy_of_that_name_and_replaces_its_own(make):
    panel = make({"truth": "a -> b -> c"})
    upload(panel, "mine.txt", "c -> a")
    panel._act("start_editing")
    for graph in ("a -> b", "b -> c"):
        panel.add("mine", graph)
        panel.add("mine (edited)", graph)
    assert list(panel.graphs)[1:] == ["mine", "mine (edited)", "mine (2)", "mine (edited) (2)"]
    assert (panel.graphs["mine"], panel.graphs["mine (2)"]) == tuple(
        map(cw.as_graph, ["b -> c", "c -> a"])
    )


@pytest.mark.parametrize("has_autosave", [True, False])
def test_saving_over_another_panels_autosave_keeps_its_work(make, file, has_autosave):
    older = make(PAIR, autosave=file if has_autosave else None)
    newer = make(PAIR, autosave=file)
    upload(newer, "theirs.txt", "c -> a")
    upload(older, "ours.txt", "a -> c")
    with pytest.warns(cw.GraphWarning, match='"theirs".* is kept'):
        older.save(file)
    older.level = "cpdag"
    older.save(file)
    assert list(make(file).graphs) == [*PAIR, "ours", "theirs"]
    with pytest.warns(cw.GraphWarning, match='"ours".* is kept'):
        newer.save(file)
    assert sorted(make(file).graphs) == sorted([*PAIR, "ours", "theirs"])


def test_a_panel_that_opened_an_autosave_can_take_a_graph_out_of_it(make, file):
    upload(make(PAIR, autosave=file), "wrong.txt", "c -> a")
    panel = make(file)
    panel.remove("wrong")
    panel.save(file)
    assert list(make(file).graphs) == list(PAIR)


def test_an_autosave_that_stops_later_warns_the_code_once(make, tmp_path):
    (folder := tmp_path / "drive").mkdir()
    panel = make(PAIR, autosave=folder / "work.cwpanel")
    folder.rename(tmp_path / "unmounted")
    with pytest.warns(cw.GraphWarning, match="could not write"):
        panel.add("new", "c -> a")
    panel.level = "cpdag"


KILLED = """
import os, sys, causal_widget as cw
os.fsync = lambda _: os._exit(9)
cw.ComparePanel("a -> b", "b -> a", autosave=sys.argv[1])
"""


def test_the_next_write_clears_up_after_one_that_was_killed(make, file):
    upload(make(PAIR, autosave=file), "kept.txt", "c -> a")
    assert subprocess.run([sys.executable, "-c", KILLED, file]).returncode == 9
    assert len(os.listdir(file.parent)) == 2
    assert "kept" in make(PAIR, autosave=file).graphs
    assert os.listdir(file.parent) == [file.name]


def test_writes_of_one_file_at_once_all_succeed_and_leave_it_whole(tmp_path):
    graphs = [cw.as_graph([(f"n{i}", f"m{j}") for j in range(50)]) for i in range(200)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda graph: graph.save(tmp_path / "g.csv"), graphs))
    assert cw.as_graph(tmp_path / "g.csv") in graphs
    assert os.listdir(tmp_path) == ["g.csv"]


ROLES = 'dag { u [latent] x [exposure, pos="1,2"] y [outcome] u -> x u -> y x -> y }'


def test_a_comparison_saved_as_json_keeps_its_roles(make, tmp_path):
    comparison = cw.compare(ROLES, "u -> x -> y")
    comparison.save(tmp_path / "c.json")
    again = make(tmp_path / "c.json").comparison
    assert again.effect().reference_sets == comparison.effect().reference_sets == ()
    assert (again.reference.latent, again.estimate.latent) == (("u",), ())
    assert again.reference.to_networkx().nodes["x"] == {"exposure": True, "x": 1, "y": 2}
    with pytest.warns(cw.GraphWarning, match=r"hidden.*save as \.json"):
        comparison.save(tmp_path / "c.csv")


def whole(graph):
    network = graph.to_networkx()
    return dict(network.nodes(data=True)), {e[:2]: e[2] for e in network.edges(data=True)}


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".dot", ".graphml"])
@pytest.mark.parametrize(
    ("source", "word"),
    [
        (WEIGHTED, "weights"),
        ("dag { u [latent] u -> x }", "hidden"),
        ("dag { x [exposure] x -> y }", "exposure"),
        ('dag { x [pos="1,2"] x -> y }', "positions"),
    ],
)
def test_a_format_keeps_all_of_a_graph_or_names_one_that_does(make, tmp_path, source, word, suffix):
    graph, file = cw.as_graph(source), tmp_path / f"g{suffix}"
    with warnings.catch_warnings(record=True, action="always") as caught:
        graph.save(file)
    said = [str(each.message) for each in caught]
    assert len(said) == (whole(cw.as_graph(file)) != whole(graph))
    assert all(word in text and ".graphml" in text for text in said)
    panel = make({"g": graph})
    panel._act("download_graph", name="g", suffix=suffix)
    assert news(panel) == said
