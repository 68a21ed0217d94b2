"""The panel says what it shows, and its buttons do what they say."""

import csv
import io
import json
import re
import warnings

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._base.abbreviation import shortened
from causal_widget._base.messages import ASKS_FOR_CODE, LANGUAGES, Message, catalogue, for_reader
from causal_widget._panel import controls

from ..panels import Browser, content, errors, notices, press, sent, upload
from .test_walk import buttons

THREE = {"truth": "a -> b -> c", "A": [("a", "b", 0.9), ("c", "b", 0.2)], "B": "a -> b; a -> c"}
UNMEASURED = cw.as_graph("a -> b <- u -> c <- d", nodes=[*"abcdu"])
FCI = cw.as_graph("a o-> b <-> c <-o d", nodes=[*"abcd"])


@pytest.fixture(autouse=True)
def _quiet():
    warnings.simplefilter("ignore", cw.GraphWarning)


def saved(panel, action, **arguments):
    browser = Browser(panel)
    panel._act(action, **arguments)
    return browser.files[-1].decode("utf-8-sig")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_bridge_is_made_with_its_first_screen(make, monkeypatch):
    opened, original = [], controls.Bridge.open
    monkeypatch.setattr(controls.Bridge, "open", lambda b: opened.append(b.chrome) or original(b))
    make(THREE)
    assert "strings" in json.loads(opened[0])


def test_a_button_hides_the_nodes_that_were_not_measured(make):
    panel = make({"truth": UNMEASURED, "FCI": FCI}, level="pag")
    press(panel, notices(panel, "warning")[0], "Mark them as hidden")
    assert (panel.comparison.shd, notices(panel, "warning")) == (0, [])


def test_a_title_counts_the_graphs_own_nodes(make):
    headings = sent(make({"truth": UNMEASURED, "FCI": FCI}), "drawing")["headings"]
    assert [heading["size"][:7] for heading in headings] == ["5 nodes", "4 nodes"]


AWKWARD = {
    "no class": ("a -> b -> c -> d; a -> d", "a -- b -- c -- d -- a"),
    "class": ("a -> b -> c -> d", "a -- b -- c -- d"),
    "bidirected": ("a <-> b -> c -> d", "a -- b -- c -- d"),
    "circles on the left": (FCI, "a -> b -> c -> d"),
    "cycle on the left": ("a -> b -> c -> a; c -> d", "a -> b -> c -> d"),
    "unmeasured": (UNMEASURED, FCI),
    "hidden": (cw.as_graph(UNMEASURED, latent="u"), FCI),
    "shares on the left": (cw.consensus(["a -> b -> c -> d"] * 2 + ["d -> a"]), "a -> b -> c -> d"),
    "lagged alone": ("a -> b -> c -> d", "a(t-1) -> b(t) -> c(t) -> d(t)"),
}


@pytest.mark.parametrize("with_data", [False, True])
@pytest.mark.parametrize("tool", [None, "effect", "edit"])
@pytest.mark.parametrize("level", ["exact", "cpdag", "pag", "skeleton"])
@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.slow
def test_every_button_does_something_and_none_leads_in_a_circle(make, case, level, tool, with_data):
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 5)), columns=[*"abcdu"])
    panel = make({"one": "a -> b", "two": "a -> b"}, data=data if with_data else None)
    for name, graph in zip(("one", "two"), AWKWARD[case], strict=True):
        panel.add(name, graph)
    panel.level = level
    panel._act("open_tool", tool=tool and "edit")
    if tool == "effect":
        panel._act("open_listing", listing="effect")
        panel._act("trace", exposure="a", outcome="d")
    panel._act("dismiss")

    def place():
        state = panel._state
        graphs = [(name, graph, graph.latent) for name, graph in state.graphs.items()]
        return vars(state.compared), vars(state.tools), vars(state.chosen), graphs

    def walk(trail):
        start = panel._state
        for action in map(dict, list(buttons([sent(panel, "status"), sent(panel, "tool")]))):
            name = action.pop("action")
            panel._act(name, **action)
            assert not panel._state.session.alerts, (name, errors(panel))
            assert place() not in trail, (name, action)
            # These open a control or a tool, in which the user goes on.
            if name not in ("inspect", "open_edit"):
                walk([*trail, place()])
            elif name == "open_edit":
                assert sent(panel, "tool")["editing"]
                edited = getattr(panel, sent(panel, "status")["editedSide"])
                assert edited.startswith(action["name"])
            panel._commit(start)

    walk([place()])


def test_a_cell_that_both_graphs_fill_has_both_marks(make):
    panel = make(cw.examples.sachs(), estimate="FCI", view="matrix")
    panel.highlight = False
    figure = saved(panel, "download", suffix=".svg")
    assert figure.count(">--&gt;</text>") >= 5
    assert "Two marks: truth above," in figure


def test_a_hub_shows_its_true_edges_first_and_says_how_many_are_drawn(make):
    nodes = [f"n{i}" for i in range(500)]
    chain = [(f"n{i}", f"n{i + 1}") for i in range(100, 499)]
    true, false = ([("n0", f"n{i}") for i in own] for own in (range(25, 30), range(1, 25)))
    hubs = [(f"n{hub}", f"n{i}") for hub in range(100, 110) for i in range(200, 260)]
    panel = make(chain + true, chain + true + false + hubs, nodes=nodes)
    panel._act("find", query="n0", choose=True)
    drawing = sent(panel, "drawing")
    assert {(e["source"], e["target"]) for e in drawing["scene"]["canvases"][0]} >= set(true)
    assert "24 of 29" in drawing["focused"]


def test_a_chosen_node_has_all_its_pairs_listed(make):
    panel = make("a -> b -> c -> d", "a -> b <- c -> d")
    panel._act("focus", name="b")
    panel._act("open_tool", tool="differences")
    assert [row["status"] for row in content(panel)["rows"]] == ["reversed", "same"]


@pytest.mark.parametrize("change", ["delete", "reverse"])
def test_an_edge_that_is_named_backwards_is_left_alone(make, change):
    panel = make(cw.examples.six_nodes())
    panel._act("start_editing")
    panel._act("edit", change=change, source="x4", target="x0")
    assert 'only one from "x0" to "x4"' in errors(panel)[0]
    assert panel.comparison.estimate == panel.graphs["estimate"]


def test_long_names_keep_each_part_that_differs():
    settings = [(0.01, 5000, "A"), (0.01, 5000, "B"), (0.05, 5000, "A"), (0.01, 1000, "A")]
    names = [f"pc_alpha{alpha}_fisherz_n{n}_cohort{c}" for alpha, n, c in settings]
    for text, parts in zip(shortened(names, 21).values(), settings, strict=True):
        assert re.fullmatch("pc.*{}.*{}.*{}".format(*parts), text)


@pytest.mark.parametrize("suffix", [".svg", ".html", ".csv", ".json"])
def test_a_file_tells_its_reader_what_the_panel_warns_of(make, suffix):
    chain = np.eye(9, k=1)
    panel = make({"truth": cw.as_graph(chain, convention="row_to_column"), "mine": chain.T})
    upload(panel, "broken.csv", ",a,b\na,0,oops\nb,0,0\n")
    text = saved(panel, "download", suffix=suffix)
    text = re.sub("<[^>]*>", " ", text) if suffix == ".svg" else text
    assert "may be transposed" in " ".join(text.split())
    assert "could not be read" in " ".join(text.split())
    assert ("convention=" in text, "oops" in text) == (False, False)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_note_in_a_saved_file_asks_for_an_argument(lang):
    from string import Formatter

    for key, texts in catalogue().items():
        if key.startswith(("note.", "warning.")):
            blanks = {name: 1 for _, name, _, _ in Formatter().parse(texts[lang]) if name}
            assert not ASKS_FOR_CODE.search(for_reader(Message(key, **blanks), lang)), key


def test_the_csv_has_what_is_on_screen_and_names_it(make):
    panel = make(THREE, level="skeleton")
    panel.threshold = 0.5
    panel._act("isolate", only="removed")
    text = saved(panel, "download", suffix=".csv")
    (row,) = rows(text)
    assert [row[name] for name in ("source", "estimate_graph", "level", "only")] == [
        *("b", "A (|weight| > 0.5)", "skeleton", "removed")
    ]
    upload(panel, "part.csv", text)
    assert "saved under a filter" in errors(panel)[0]


def test_the_tables_and_the_plot_of_runs_can_be_saved(make):
    panel = make(THREE)
    panel.threshold = 0.5
    ranked = rows(saved(panel, "download_table", name="leaderboard"))
    assert [(r["graph"], r["shd"], r["reference_graph"], r["level"]) for r in ranked] == [
        ("A (|weight| > 0.5)", "1", "truth", "exact"),
        ("B", "2", "truth", "exact"),
    ]
    head, first, *_ = saved(panel, "download_table", name="distances").splitlines()
    assert ("Level: exact" in head, first) == (True, "truth,0,1,2")
    runs = [{"method": f"={m}", "reference": "a -> b", "estimate": "b -> a"} for m in "AB"]
    panel = make(cw.study(runs))
    assert "Level: exact" in saved(panel, "download_table", name="runs_plot")
    assert [r["method"] for r in rows(saved(panel, "download_table", name="runs"))] == [
        "'=A",
        "'=B",
    ]


def test_the_leaderboard_says_when_an_estimate_has_become_the_reference(make):
    panel = make(THREE)
    panel._act("show_pair", reference="A", estimate="B")
    panel._act("open_section", section="leaderboard")
    press(panel, content(panel)["notice"], 'Score against "truth"')
    assert (panel.reference, content(panel)["notice"]) == ("truth", None)


@pytest.mark.parametrize("name", ["new", "A"])
def test_a_fixed_file_takes_away_the_errors_of_its_earlier_versions(make, name):
    panel = make(THREE)
    for text in [",a,b\na,0,oops\nb,0,0\n"] * 2:
        upload(panel, f"{name}.csv", text)
        assert len(errors(panel)) == 1
    upload(panel, f"{name}.csv", "from,to\na,b\nb,c\n")
    assert (errors(panel), len(panel._state.entries)) == ([], 4)


def test_no_effect_in_either_graph_is_one_verdict(make):
    panel = make("x <- z -> y", "z -> y", nodes=[*"xyz"])
    panel._act("open_listing", listing="effect")
    panel._act("trace", exposure="x", outcome="y")
    assert (content(panel)["isSound"], content(panel)["sets"]) == (True, [])


def test_calculations_have_true_captions_and_directions():
    found = cw.compare(*cw.examples.six_nodes().values())
    assert "both bounds are its own SID" in found.explain("sid_lower")
    assert "x5 → x1" in found.explain("fp")
    assert "x1 → x5" in found.explain("fn")


def test_the_best_threshold_is_never_worse_than_the_one_on_screen(make):
    rng, truth = np.random.default_rng(0), cw.examples.random_dag(nodes=60, edges=200, seed=0)
    weights = np.abs(truth.to_matrix().to_numpy()) + rng.uniform(0, 0.6, (60, 60))
    panel = make(truth, weights, nodes=truth.nodes, level="cpdag")
    curve = cw.threshold_curve(truth, weights, nodes=truth.nodes, level="cpdag")
    panel.threshold = curve["threshold"][curve["shd"].idxmin()]
    panel._act("open_tool", tool="adjust")
    shown = sent(panel, "tool")["thresholds"]
    assert shown["points"][shown["bestShd"]]["shd"] == panel.comparison.shd


def test_shares_have_no_sign_to_flip(make):
    panel = make([("a", "b", -2.0)], cw.consensus(["a -> b"] * 2 + ["b -> a"], threshold=0.5))
    assert "⇅" not in json.dumps(sent(panel, "drawing"), ensure_ascii=False)
