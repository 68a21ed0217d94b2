"""Saved panels and autosave: all comes back, and no file is trusted or overwritten."""

import copy
import json
import random

import numpy as np
import pytest

import causal_widget as cw

from ..panels import errors, lasting_screen, notices, sent, upload
from ..support import ROOT, triples, written

FIXTURE = ROOT / "tests" / "saved" / "v1" / "work.cwpanel"
PAIR = {"truth": "a -> b -> c", "mine": "a -> b <- c"}
MATRIX = "a,b,c\n0,0,0\n2,0,0\n0,3,0\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "work.cwpanel"


def test_the_panel_that_format_version_1_saved_still_opens_whole(make):
    panel = make(FIXTURE)
    assert list(panel.graphs) == ["正解", "lingam", "lags", "tiny", "lingam (edited)"]
    chosen = panel.reference, panel.estimate, panel.view, panel.threshold, panel.highlight
    assert chosen == ("正解", "lingam (edited)", "overlay", 0.25, False)
    assert triples(panel.comparison.estimate) == written("=a --> b, b --> c, c o-> =a")
    assert panel.positions["b"] == (-120.5, 64)
    assert sorted(panel.graphs["lingam"].edges["weight"].dropna()) == [-3, 2]
    assert 'row "a", column "b"' in errors(panel)[0]
    panel._act("redo")
    assert triples(panel.comparison.estimate) == written("=a --> b, c o-> =a")
    panel._act("undo")
    panel._act("undo")
    assert panel.comparison.shd == 0
    panel._act("set_convention", name="lingam", convention="row_to_column")
    panel._act("set_shape", name="tiny", shape="matrix")
    panel._act("set_convention", name="tiny", convention="row_to_column")
    panel._act("set_mutual", name="lags", mutual="cycle")
    assert triples(panel.graphs["lingam"]) == written("b --> =a, c --> b")
    assert (len(panel.graphs["tiny"].nodes), len(panel.graphs["lags"].edges)) == (2, 2)


def test_a_version_1_study_opens_with_its_runs_and_roles(make):
    panel = make(FIXTURE.with_name("study.cwpanel"))
    assert (panel.estimate, panel.comparison.shd) == ("bad #1", 4)
    assert set(panel.graphs["Reference #1"].latent) == {"u", "z"}
    assert panel.positions["u"][1] < panel.positions["x"][1] == panel.positions["y"][1]
    panel._act("show_run", run=0)
    assert (panel.estimate, panel.comparison.shd) == ("good #0", 2)
    assert panel.comparison.effect().valid == (False,)
    panel._act("show_run", run=2)
    assert "failed" in sent(panel, "tool")["content"]["failure"]


def test_a_version_1_group_test_and_quiz_open_where_they_were(make):
    panel = make(FIXTURE.with_name("group_test.cwpanel"))
    assert "structure (p = 0.025) and in weights" in notices(panel, "info")[0]["text"]
    found = panel._state.results["test"].found.pairs
    assert [ends for ends, test in found.items() if test.beyond_noise] == [("a", "b"), ("b", "c")]
    state = make(FIXTURE.with_name("quiz.cwpanel"))._state
    assert (state.is_concealed, state.quiz.marked) == (True, (("b", "c"),))


def test_a_saved_panel_is_strict_json_with_a_version(make, file):
    hidden_cause = np.array([[0, np.nan], [np.nan, 0]])
    panel = make({np.str_("A"): hidden_cause, "B": hidden_cause}, convention="lingam")
    panel.estimate, panel.threshold = np.str_("A"), np.float64(0.5)
    panel.save(file)
    saved = json.loads(file.read_text("utf-8"), parse_constant=pytest.fail)
    assert (saved["format"], saved["format_version"]) == ("causal_widget.panel", 4)
    assert lasting_screen(make(str(file))) == lasting_screen(panel)
    assert make(file, level="skeleton", estimate="B").comparison.estimate.edges["mark"][0] == "---"


def test_an_uploaded_panel_brings_all_back_and_keeps_what_was_there(make, file):
    first = make(PAIR, level="cpdag")
    first.save(file)
    second = make({"truth": "a -> b -> c", "mine": "c -> a", "third": "b -> a"})
    upload(second, "renamed.json", b"\xef\xbb\xbf" + file.read_bytes())
    assert (second.level, second.comparison.shd) == ("cpdag", first.comparison.shd)
    assert list(second.graphs) == ["truth", "mine", "mine (2)", "third"]
    assert second.graphs["mine (2)"] == cw.as_graph("c -> a")


def test_uploads_and_edits_count_as_unsaved_until_they_are_saved(make, file):
    panel = make(PAIR)
    panel.level = "exact"
    panel._act("move", name="a", x=0, y=0)
    assert not sent(panel, "status")["unsaved"]
    for work in (lambda: upload(panel, "m.csv", MATRIX), lambda: panel._act("start_editing")):
        work()
        panel.save(file.with_suffix(".html"))
        assert sent(panel, "status")["unsaved"]
        panel.save(file)
        assert not sent(panel, "status")["unsaved"]


def test_autosave_restores_and_what_the_code_gives_wins(make, file):
    graphs = PAIR | {"matrix": MATRIX}
    first = make(graphs, autosave=file)
    upload(first, "new.txt", "c -> a")
    first._act("set_convention", name="matrix", convention="lingam")
    first.level, first.view = "skeleton", "overlay"
    assert not sent(first, "status")["unsaved"]
    again = make(graphs, autosave=file)
    assert lasting_screen(again) == lasting_screen(first)
    assert triples(again.graphs["matrix"]) == written("a --> b, b --> c")

    changed = graphs | {"truth": "b -> a", "new": "a -> c"}
    third = make(
        changed, autosave=file, level="exact", reference="mine", convention="row_to_column"
    )
    assert (third.level, third.view, third.reference) == ("exact", "overlay", "mine")
    assert (third.graphs["truth"], third.graphs["new"]) == (
        cw.as_graph("b -> a"),
        cw.as_graph("a -> c"),
    )
    assert triples(third.graphs["matrix"]) == written("b --> a, c --> b")
    assert third.graphs["new (2)"] == cw.as_graph("c -> a")  # the upload is not lost
    assert "truth (2)" not in third.graphs


def test_a_cell_that_is_now_about_other_graphs_shows_them(make, file):
    make(PAIR, autosave=file)
    panel = make(cw.examples.six_nodes(), autosave=file)
    assert (panel.comparison.shd, len(panel.graphs)) == (6, 4)


def test_of_two_live_panels_only_the_newer_writes(make, file):
    older, newer = make(PAIR, autosave=file), make(PAIR, autosave=file)
    upload(older, "lost.txt", "c -> a")
    assert "no longer saves" in notices(older, "warning")[0]["text"]
    assert sent(older, "status")["unsaved"]
    newer.level = "cpdag"
    older.view = "matrix"
    reopened = make(file)
    assert (reopened.level, reopened.view, list(reopened.graphs)) == (
        "cpdag",
        "side_by_side",
        list(PAIR),
    )
    newer.save(file)  # its own save is no stranger's
    newer.level = "skeleton"
    assert make(file).level == "skeleton"


def test_nothing_is_written_unless_asked_or_by_a_refused_panel(make, file, monkeypatch):
    monkeypatch.chdir(file.parent)
    upload(make(), "a.txt", "a -> b")
    with pytest.raises(cw.GraphError, match="No node name is shared"):
        make("a -> b", "c -> d", autosave=file)
    with pytest.raises(cw.GraphError, match=r"\.cwpanel"):
        make(PAIR, autosave="data.csv")
    assert list(file.parent.iterdir()) == []


def test_an_autosave_that_cannot_be_written_says_so_and_recovers(make, tmp_path):
    with pytest.warns(cw.GraphWarning, match='could not write "work.cwpanel"'):
        panel = make(PAIR, autosave=tmp_path / "later" / "work.cwpanel")
    upload(panel, "new.txt", "c -> a")
    assert "could not write" in notices(panel, "warning")[0]["text"]
    assert sent(panel, "status")["unsaved"]
    (tmp_path / "later").mkdir()
    panel.level = "cpdag"
    assert (notices(panel, "warning"), sent(panel, "status")["unsaved"]) == ([], False)


def changed(**changes):
    return json.dumps(json.loads(FIXTURE.read_bytes()) | changes).encode()


BAD = {
    "empty": (lambda: b"", "not a saved panel"),
    "cut short": (lambda: FIXTURE.read_bytes()[:900], "damaged"),
    "newer": (lambda: changed(format_version=5, graphs="anything"), "version 5"),
    "a comparison": (lambda: changed(format="causal_widget.comparison"), "not a saved panel"),
    "a table": (lambda: b"from,to\na,b\n", "not a saved panel"),
    "an unknown field": (lambda: changed(roles=[]), "damaged"),
    "deeply nested": (lambda: changed()[:-1] + b',"x":' + b"[" * 100_000, "damaged"),
}


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_file_that_is_damaged_newer_or_not_ours_is_reported_and_kept(make, file, content, cause):
    file.write_bytes(content())
    with pytest.raises(cw.GraphError, match=f"work.cwpanel.*{cause}"):
        make(file)
    with pytest.warns(cw.GraphWarning, match=cause):
        panel = make(PAIR, autosave=file)
    upload(panel, "new.txt", "c -> a")
    assert cause in notices(panel, "warning")[0]["text"]
    assert sent(panel, "status")["unsaved"]
    upload(panel, file.name, content())
    assert (cause in errors(panel)[0], len(panel.graphs)) == (True, 3)
    assert file.read_bytes() == content()


@pytest.mark.parametrize(
    "source",
    [
        {"type": "stack", "depth": 10**6, "size": 10**6, "cells": [], "values": []},
        {
            "type": "matrix",
            "nodes": {"count": 10**9, "labels": None, "naming": "bare", "complete": True},
            **{column: [] for column in ("rows", "columns", "values")},
        },
    ],
)
def test_sizes_that_a_file_claims_are_refused_before_anything_is_built(make, file, source):
    graphs = json.loads(FIXTURE.read_bytes())["graphs"]
    file.write_bytes(changed(graphs=[graphs[0] | {"source": source}, *graphs[1:]]))
    with pytest.raises(cw.GraphError, match="limit"):
        make(file)


def places(data):
    for key in range(len(data)) if isinstance(data, list) else list(data):
        yield data, key
        if isinstance(data[key], list | dict):
            yield from places(data[key])


@pytest.mark.parametrize("seed", range(4))
def test_a_file_with_any_value_changed_is_refused_or_opens_and_works(file, seed):
    rng, original, refused = random.Random(seed), json.loads(FIXTURE.read_bytes()), 0
    for _ in range(100):
        data = copy.deepcopy(original)
        holder, key = rng.choice(list(places(data)))
        holder[key] = rng.choice(
            [None, -1, 0, 1, 7, 10**12, 1e300, "", "b", "{x}", [], [0], {}, True]
        )
        file.write_text(json.dumps(data), "utf-8")
        try:
            panel = cw.ComparePanel(file, lang="ja")
        except cw.GraphError:
            refused += 1
            continue
        for name in list(panel._state.entries):
            panel._act("inspect", name=name)
            assert not [text for text in errors(panel) if "Error" in text], (holder, key)
        panel.close()
    assert 20 < refused < 100


def test_a_graph_that_the_code_gives_is_never_added_in_silence(make, file):
    make(PAIR, autosave=file)._act("rename", name="truth", to="gold")
    panel = make(PAIR | {"truth": "c -> a"}, autosave=file)
    assert 'did not have "truth"' in notices(panel, "info")[0]["text"]


def test_a_version_2_autosave_opens_and_still_knows_the_graphs_of_its_code(make, file):
    file.write_bytes((ROOT / "tests" / "saved" / "v2" / "work.cwpanel").read_bytes())
    hidden = cw.as_graph("dag { u [latent] u -> a u -> c }")
    given = {"truth": "a -> b -> c", "matrix": MATRIX, "hidden": hidden, "old": "c -> a"}
    panel = make(given, autosave=file)
    assert list(panel.graphs) == ["正解", "matrix", "u", "remarks"]
    assert (panel.estimate, panel.threshold, panel.comparison.shd) == ("matrix", 2.5, 1)
    assert "these columns were not used: [omitted]." in panel.graphs["remarks"].notes
    assert (panel.highlight, panel.positions["b"]) == (False, (-120.5, 64))
