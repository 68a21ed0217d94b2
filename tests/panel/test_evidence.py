"""What a result says reaches every view and file, and outlasts a pickle and a saved panel."""

import copy
import csv
import io
import json
import math
import pickle
import re

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._panel.result import KINDS, Opening, Result
from causal_widget._panel.tools.table_files import TABLE_FILES
from causal_widget._scores.evidence import Evidence, Mark, OnPair, Words

from ..panels import content, notices, sent
from ..support import ROOT

SAVED = ROOT / "tests" / "saved" / "v3"
GRAPHS = {"chain": "a -> b -> c", "collider": "a -> b <- c", "sparse": "a -> b; c"}


def chain(slope=1.0, seed=0):
    a, b, c = np.random.default_rng(seed).normal(size=(3, 300))
    return pd.DataFrame({"a": a, "b": slope * a + b, "c": slope * a + b + c})


@pytest.fixture(scope="module")
def groups():
    return cw.compare_groups({"east": chain(), "west": chain(2, 1)}, "a -> b -> c")


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def saved(source, path):
    source.save(path)
    return path.read_text("utf-8")


def table_file(panel, name):
    return rows_of(TABLE_FILES[name][1](panel._state, panel._context.cache))


class Hunch:
    """This stands for a public result of a new kind."""


@pytest.fixture
def toy(make):
    class ShownHunch(Result):
        key = "hunch"

        @classmethod
        def of(cls, argument):
            return (cls(), Opening(GRAPHS)) if isinstance(argument, Hunch) else None

        def evidence(self, state, sides, pair):
            key, remark = Words("A star is a hunch.", "星は勘です。"), Words("a hunch", "勘")
            mark = Mark(remark, "estimate", "★", stands_out=True, key=key)
            pairs = (OnPair("a", "b", (mark,), (0.25,)),)
            sentence = Words("One edge is a hunch.", "勘による辺が 1 本あります。")
            return [Evidence("hunch", pairs, ("doubt",), sentence, figures={"hunches": 1})]

    yield make(Hunch())
    del KINDS["hunch"]


@pytest.mark.parametrize("view", ["side_by_side", "overlay", "matrix"])
def test_a_new_kind_of_result_shows_in_every_view(toy, view):
    toy.view = view
    scene, figure = sent(toy, "drawing")["scene"], toy.comparison.to_svg(view=view)
    (edge,) = [edge for edge in scene["canvases"][-1] if edge["source"] == "a"]
    assert (edge["label"], edge["marked"]) == ("★", True)
    assert "A star is a hunch." in scene["key"]
    assert all(part in figure for part in ("★", 'class="halo"', "One edge is a hunch."))


def test_a_new_kind_of_result_shows_in_the_list_the_files_and_a_pickle(toy, tmp_path):
    toy._act("open_listing", listing="edges")
    assert content(toy)["rows"][0]["remarks"] == ["a hunch"]
    assert [row["doubt"] for row in rows_of(saved(toy, tmp_path / "a.csv"))] == ["0.25", ""]
    assert json.loads(saved(toy, tmp_path / "a.json"))["edges"][0]["doubt"] == 0.25
    assert all(text in saved(toy, tmp_path / "a.html") for text in ("a hunch", "One edge is a"))
    assert [row["hunches"] for row in table_file(toy, "leaderboard")] == ["1", "1"]
    assert "星は勘です。" in pickle.loads(pickle.dumps(toy.comparison)).to_svg(lang="ja")


def test_a_group_tests_matrix_has_the_halo_that_its_caption_describes(groups):
    assert groups.comparison.to_svg(view="matrix").count('class="halo"') == 1


def test_a_band_has_one_colour_in_the_panel_and_in_the_report(make, tmp_path):
    panel = make(GRAPHS, data=chain())
    colour = sent(panel, "chrome")["styles"]["contradicted"]["light"]
    band = r'<g class="edge" data-row="-1"[^>]*><path [^>]*stroke="(#\w+)"'
    assert set(re.findall(band, saved(panel, tmp_path / "a.html"))) == {colour}


def test_an_edge_has_one_status_on_screen_and_in_its_csv(make, groups, tmp_path):
    panel = make(groups)
    panel._act("open_listing", listing="edges")
    assert [row["label"] for row in content(panel)["rows"]] == ["weight differs"]
    assert rows_of(saved(panel, tmp_path / "a.csv"))[0]["status"] == "weight differs"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_panels_comparison_keeps_the_checks_findings(make, duplicate):
    comparison = make(GRAPHS, data=chain()).comparison
    assert "fits" in comparison.to_svg()
    assert duplicate(comparison).to_svg() == comparison.to_svg()


def test_a_panel_of_a_tests_comparison_has_the_verdict_until_a_graph_changes(make, groups):
    panel, verdict = make(groups.comparison), notices(make(groups), "info")[0]["text"]
    assert notices(panel, "info")[0]["text"] == verdict
    panel._act("start_editing")
    assert verdict not in str(sent(panel, "status")["notices"])


def test_the_leaderboards_csv_has_each_graphs_findings(make):
    rows = table_file(make(GRAPHS, data=chain()), "leaderboard")
    expected = cw.check(GRAPHS, chain()).table["contradicted"].drop("chain")
    assert {row["graph"]: int(row["contradicted"]) for row in rows} == expected.to_dict()
    assert all(row["finding"].startswith("chain fits") for row in rows)


def test_the_table_of_edges_by_graph_can_be_saved(make):
    rows = table_file(make(GRAPHS), "edges_by_graph")
    assert [[row[name] for name in GRAPHS] for row in rows] == [["-->"] * 3, ["-->", "<--", ""]]


@pytest.mark.parametrize("suffix", [".dot", ".graphml"])
def test_a_saved_consensus_is_still_shares(tmp_path, suffix):
    cw.consensus(GRAPHS, threshold=0.5).save(tmp_path / f"a{suffix}")
    comparison = cw.compare(
        [("a", "b", 2.0)], cw.as_graph(tmp_path / f"a{suffix}").subgraph(["a", "b"])
    )
    assert "100%" in comparison.to_svg(weights=True)
    assert math.isnan(comparison.scores("weight_mae")["weight_mae"])
    assert "shares" in comparison.explain("weight_mae")


def test_stored_evidence_opens(make):
    comparison = pickle.loads((SAVED / "evidence.pickle").read_bytes())
    for each in (comparison, make(SAVED / "evidence.cwpanel").comparison):
        assert "chain fits" in each.to_svg()
        assert each.to_svg().count('data-status="contradicted"') == 2


def test_carried_findings_are_withdrawn_where_they_would_be_untrue(make):
    comparison = make(GRAPHS, data=chain()).comparison
    renamed, swapped, hidden = (
        make(comparison, names=["collider", "chain"]),
        make(comparison),
        make(comparison),
    )
    swapped._act("swap")
    hidden._act("hide_node", name="b", hidden=True)
    for panel in (renamed, swapped, hidden):
        assert "fits" not in panel.comparison.to_svg()
        assert "show only for those two as they were" in notices(panel, "info")[0]["text"]


def test_a_bootstrap_that_is_not_on_screen_is_named_and_overwrites_no_other(make, tmp_path):
    first, second = (
        cw.bootstrap(chain(), lambda _, g=g: g, resamples=3) for g in ("a -> b; c", "b -> c; a")
    )
    panel = make(make({"chain": GRAPHS["chain"], "first": first}).comparison)
    panel.add("second", second)
    assert "adjacency" not in (row := rows_of(saved(panel, tmp_path / "a.csv"))[0])
    assert float(row["second_adjacency"]) == 0


@pytest.mark.parametrize("view", ["side_by_side", "overlay", "matrix"])
def test_a_missing_edge_is_marked_in_every_view(make, view, tmp_path):
    panel = make("a -> b; c", "b -> a; c", knowledge=cw.Knowledge(required="b -> c"), view=view)
    assert "✗" in panel.comparison.to_svg(view=view)
    broken = json.loads(saved(panel, tmp_path / "a.json"))["knowledge"]["estimate"]
    assert broken == [{"source": "b", "target": "c", "rule": "required"}]
    assert "b → c is required" in saved(panel, tmp_path / "a.html")
