"""The panel as Python sees it. tests/browser has what people see."""

import json

import ipywidgets
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_models
from traitlets import TraitError

import causal_widget as cw

from .support import random_dag, triples, written


@pytest.fixture
def make():
    panels = []

    def panel(*graphs, **options):
        panels.append(cw.ComparePanel(*graphs, **options))
        return panels[-1]

    yield panel
    for each in panels:
        each.close()


def sent(panel, part):
    return json.loads(getattr(panel._controls.bridge, part))


def test_traits_set_the_comparison_and_can_be_observed(make):
    graphs, seen = cw.examples.sachs(), []
    panel = make(graphs, estimate="GES")
    assert (panel.reference, panel.comparison.shd, panel.highlight) == ("truth", 37, True)
    panel.observe(lambda change: seen.append(panel.comparison.shd), ["estimate", "comparison"])
    panel.estimate = "DirectLiNGAM"
    assert seen == [36, 36]
    panel.threshold, panel.level = 0.2, "skeleton"
    kept = cw.as_graph(graphs["DirectLiNGAM"], threshold=0.2)
    assert panel.comparison.shd == cw.compare(graphs["truth"], kept, level="skeleton").shd


@pytest.mark.parametrize(
    ("trait", "value"),
    [("estimate", "nobody"), ("view", "3d"), ("level", "pag"), ("threshold", -1), ("lang", "xx")],
)
def test_a_bad_trait_value_is_refused_and_changes_nothing(make, trait, value):
    panel = make(cw.examples.six_nodes())
    before = getattr(panel, trait)
    with pytest.raises(cw.GraphError, match=trait):
        setattr(panel, trait, value)
    assert (getattr(panel, trait), panel.comparison.shd) == (before, 6)


def test_the_comparison_is_read_only(make):
    with pytest.raises(TraitError, match="read-only"):
        make().comparison = None


def test_a_refused_panel_leaves_no_widgets_behind():
    before = len(live_models)
    with pytest.raises(cw.GraphError, match="No node name is shared"):
        cw.ComparePanel("a -> b", "c -> d")
    with pytest.raises(cw.GraphError, match="Unknown reference"):
        cw.ComparePanel("a -> b", "b -> a", reference="truth")
    with pytest.raises(TypeError, match="colour"):
        cw.ComparePanel(colour="red")
    assert len(live_models) == before


def test_positional_graphs_are_named_after_their_files_or_their_roles(make, tmp_path):
    (tmp_path / "pc.txt").write_text("a -> b")
    assert list(make("a -> b", "b -> a", tmp_path / "pc.txt").graphs) == [
        "reference",
        "estimate",
        "pc",
    ]
    m = np.array([[0, 1], [0, 0]])
    assert make([m, m.T]).comparison.shd == 1
    assert make({"L": m.T, "T": m}, reference="T", convention=(None, "lingam")).comparison.shd == 0


def test_add_fills_replaces_and_survives_bad_graphs(make):
    panel = make()
    assert panel.comparison is None
    panel.add("truth", "a -> b")
    panel.add("mine", "b -> a")
    assert panel.comparison.shd == 1
    panel.add("mine", [("a", "b", 0.5)])
    assert panel.comparison.shd == 0
    with pytest.raises(cw.GraphError, match="not square"):
        panel.add("mine", [[0, 1]])
    assert panel.comparison.estimate.edges["weight"].tolist() == [0.5]


def test_graphs_that_cannot_be_compared_show_an_error_and_no_stale_picture(make):
    panel = make({"A": "a -> b", "B": "b -> a", "C": "x -> y"})
    panel.estimate = "C"
    assert (panel.comparison, sent(panel, "drawing")) == (None, None)
    assert "No node name is shared" in sent(panel, "status")["errors"][0]
    panel.estimate = "B"
    assert (panel.comparison.shd, sent(panel, "status")["errors"]) == (1, [])


def test_an_upload_on_unrelated_nodes_leaves_the_comparison_on_screen(make):
    panel = make(cw.examples.sachs())
    panel._act("upload", key="1", file="other.txt", last=True, data=b"p -> q")
    assert "No node name is shared" in sent(panel, "status")["errors"][0]
    assert (panel.estimate, panel.comparison.shd) == ("PC", 25)


@pytest.mark.parametrize(
    ("edit", "edges"),
    [
        (("add", "b", "a"), "a --> b, b --> a, b --- c, c o-> d"),
        (("add", "c", "b"), "a --> b, c --> b, c o-> d"),
        (("reverse", "c", "d"), "a --> b, b --- c, d o-> c"),
        (("delete", "b", "a"), "b --- c, c o-> d"),
        (("reverse", "b", "c"), "a --> b, b --- c, c o-> d"),
    ],
)
def test_edits_change_only_the_copy(make, edit, edges):
    original = cw.as_graph("a -> b --- c o-> d")
    panel = make({"A": original, "B": original})
    panel._act("start_editing")
    panel._act("edit", **dict(zip(("tool", "source", "target"), edit, strict=True)))
    assert triples(panel.graphs["B (edited)"]) == written(edges)
    assert panel.graphs["B"] == original
    assert bool(sent(panel, "status")["errors"]) == (panel.graphs["B (edited)"] == original)


def test_switching_makes_no_models_and_close_frees_them_all():
    before = set(live_models)
    panel = cw.ComparePanel(cw.examples.sachs())
    opened = set(live_models)
    for i in range(50):
        panel.estimate = list(panel.graphs)[1 + i % 5]
    assert set(live_models) == opened > before
    panel.close()
    panel.close()
    assert set(live_models) == before


def test_a_costly_score_that_runs_too_long_is_given_up(make, monkeypatch):
    monkeypatch.setattr("causal_widget._panel.actions.COSTLY_SECONDS", 0)
    chain = [(i, i + 1) for i in range(400)]
    panel = make(chain, chain)
    panel._act("compute_costly")
    assert 'scores("sid")' in sent(panel, "status")["errors"][0]
    assert sent(panel, "sheet")["scores"]["shd_cpdag"]["value"] == "0"
    assert panel.comparison.scores("sid") == {"sid": 0}


def large_pair(size):
    rng = np.random.default_rng(0)
    ends = np.unique(np.sort(rng.integers(size, size=(2 * size, 2))), axis=0)
    edges = [(a, b) for a, b in ends.tolist() if a != b]
    return [cw.as_graph(part, nodes=range(size)) for part in (edges, edges[::2], edges[1::3])]


def test_messages_per_update_do_not_grow_with_the_graph(make, monkeypatch):
    messages = []
    monkeypatch.setattr(
        ipywidgets.Widget, "_send", lambda _, msg, buffers=None: messages.append(msg)
    )
    counts, sizes = [], []
    for size in (10, 100, 2000, 20_000):
        panel = make(dict(zip("ABC", large_pair(size), strict=True)))
        messages.clear()
        panel.estimate = "C"
        counts.append(len(messages))
        sizes.append(len(json.dumps(messages)))
    assert counts == [counts[0]] * 4
    assert 0 < counts[0] <= 3
    assert sizes[3] < 2 * sizes[2]


def test_clicks_reach_every_neighbour_of_a_hub_within_a_bounded_window(make):
    star = [("hub", f"n{i}") for i in range(400)]
    panel = make(star, star[:200])
    panel.view, seen = "matrix", set()
    for _ in range(18):
        panel._act("focus", name="hub")
        nodes = sent(panel, "drawing")["scene"]["nodes"]
        assert len(nodes) <= 300
        seen |= {node["name"] for node in nodes}
    assert len(seen) == 401


def test_a_dense_graph_is_cut_to_a_bounded_picture_that_says_so(make):
    rng = np.random.default_rng(0)
    a, b = random_dag(rng, 150, 0.6), random_dag(rng, 150, 0.6)
    panel = make(a, b)
    scene = sent(panel, "drawing")["scene"]
    assert 0 < len(scene["pairs"]) <= 900
    assert "of 150 nodes" in scene["captions"][0]
    assert panel.comparison.shd == cw.compare(a, b).shd
