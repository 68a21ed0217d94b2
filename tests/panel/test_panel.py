"""The panel as Python sees it. tests/browser has what people see."""

import json

import ipywidgets
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_models
from traitlets import TraitError

import causal_widget as cw

from ..panels import errors, sent
from ..support import large_pair, random_dag, triples, written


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
    [("estimate", "nobody"), ("view", "3d"), ("level", "mag"), ("threshold", -1), ("lang", "xx")],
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
    assert "No node name is shared" in errors(panel)[0]
    panel.estimate = "B"
    assert (panel.comparison.shd, errors(panel)) == (1, [])


def test_an_upload_on_unrelated_nodes_leaves_the_comparison_on_screen(make):
    panel = make(cw.examples.sachs())
    panel._act("upload", key="1", file="other.txt", last=True, data=b"p -> q")
    assert "No node name is shared" in errors(panel)[0]
    assert (panel.estimate, panel.comparison.shd) == ("PC", 25)


@pytest.mark.parametrize(
    ("edit", "edges"),
    [
        (("add", "b", "a"), "a --> b, b --> a, b --- c, c o-> d"),
        (("add", "c", "b"), "a --> b, c --> b, c o-> d"),
        (("reverse", "c", "d"), "a --> b, b --- c, d o-> c"),
        (("delete", "a", "b"), "b --- c, c o-> d"),
        (("reverse", "b", "c"), "a --> b, b --- c, c o-> d"),
    ],
)
def test_edits_change_only_the_copy(make, edit, edges):
    original = cw.as_graph("a -> b --- c o-> d")
    panel = make({"A": original, "B": original})
    panel._act("start_editing")
    panel._act("edit", **dict(zip(("change", "source", "target"), edit, strict=True)))
    assert triples(panel.graphs["B (edited)"]) == written(edges)
    assert panel.graphs["B"] == original
    assert bool(errors(panel)) == (panel.graphs["B (edited)"] == original)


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
    monkeypatch.setattr("causal_widget._panel.stage.COSTLY_SECONDS", 0)
    chain = [(i, i + 1) for i in range(400)]
    panel = make(chain, chain)
    panel._act("compute_costly")
    assert 'scores("sid")' in errors(panel)[0]
    assert sent(panel, "sheet")["scores"]["shd_cpdag"]["value"] == "0"
    assert panel.comparison.scores("sid") == {"sid": 0}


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


def test_level_and_view_can_be_given_and_are_checked(make):
    panel = make(cw.examples.six_nodes(), level="cpdag", view="overlay")
    assert (panel.level, panel.view, panel.comparison.shd) == ("cpdag", "overlay", 7)
    for option in ("level", "view"):
        with pytest.raises(cw.GraphError, match=f"Unknown {option}"):
            make(cw.examples.six_nodes(), **{option: "other"})


def test_remove_refills_the_pickers_and_refuses_an_unknown_name(make):
    panel = make({"A": "a -> b", "B": "b -> a", "C": "a -> b"})
    with pytest.raises(cw.GraphError, match="Unknown graph 'D'"):
        panel.remove("D")
    panel.remove("A")
    assert (panel.reference, panel.estimate, panel.comparison.shd) == ("C", "B", 1)
    panel.remove("C")
    assert (panel.reference, panel.estimate, panel.comparison) == ("B", None, None)
    panel.remove("B")
    assert (dict(panel.graphs), panel.reference, panel.positions) == ({}, None, {})


def test_positions_are_where_the_nodes_are_drawn_in_any_view(make):
    panel = make(cw.examples.six_nodes(), view="matrix")
    hidden = panel.positions
    panel.view = "side_by_side"
    panel._act("move", name="x3", x=-400.04, y=12)
    drawn = {n["name"]: (n["x"], n["y"]) for n in sent(panel, "drawing")["scene"]["nodes"]}
    assert panel.positions == drawn == hidden | {"x3": (-400, 12)}


def test_traits_keep_their_meaning_beside_the_pickers(make):
    panel = make(cw.examples.sachs())
    panel.estimate = "truth"  # only a picker swaps
    assert (panel.reference, panel.comparison.shd) == ("truth", 0)
    panel.observe(lambda change: setattr(panel, "threshold", 0.3), "estimate")
    panel._act("pick", side="estimate", name="DirectLiNGAM")
    assert (panel.threshold, panel.comparison.shd) == (0.3, 16)
    panel._controls.swap.click()
    assert (panel.reference, panel.threshold, panel.comparison.shd) == ("DirectLiNGAM", 0.3, 16)
    panel.reference = "NOTEARS"  # the trait thins the estimate, and never the reference
    assert panel.comparison.reference == panel.graphs["NOTEARS"]
    with panel.hold_trait_notifications():
        panel.level = "skeleton"
        panel.add("mine", "raf -> mek")
    assert set(panel.comparison.reference.edges["mark"]) == {"---"}


def test_a_swap_of_two_weighted_graphs_changes_no_edge(make):
    panel = make(cw.examples.sachs(), reference="NOTEARS", estimate="DirectLiNGAM")
    panel.threshold = 0.6
    before = panel.comparison
    for expected in ((before.estimate, before.reference), (before.reference, before.estimate)):
        panel._act("swap")
        assert (panel.comparison.reference, panel.comparison.estimate) == expected
    assert panel.threshold == 0.6


def test_a_message_of_the_wrong_shape_is_an_error_and_changes_nothing(make):
    panel = make(cw.examples.six_nodes())
    before = sent(panel, "drawing")
    for action, arguments in (("isolate", {"only": "all"}), ("move", {"name": 1}), ("quit", {})):
        panel._act("dismiss")
        panel._act(action, request="7", **arguments)
        assert len(errors(panel)) == 1
        assert (sent(panel, "drawing"), panel._controls.bridge.answered) == (before, "7")


@pytest.mark.parametrize("size", [50, 120, 300])
def test_a_crowded_graph_opens_on_differences_whose_names_can_be_read(make, size):
    panel = make(*large_pair(size)[:2])
    scene = sent(panel, "drawing")["scene"]
    xs, ys = np.array([(n["x"], n["y"]) for n in scene["nodes"]]).T
    assert 15 * min(440 / (np.ptp(xs) + 45), 470 / (np.ptp(ys) + 28)) >= 10
    assert sum(pair["status"] != "same" for pair in scene["pairs"].values()) >= 6
    part = panel.positions
    panel._act("show_whole", whole=True)
    assert len(panel.positions) == size
    panel._act("show_whole", whole=False)
    assert panel.positions == part


def test_the_best_thresholds_are_those_of_the_whole_curve(make):
    rng = np.random.default_rng(0)
    truth = random_dag(rng, 40, 0.1)
    estimate = truth * rng.random((40, 40)) + np.triu(rng.random((40, 40)), 1) * (truth == 0) / 3
    panel = make(truth, estimate)
    panel._act("open_tool", tool="adjust")
    plot, curve = sent(panel, "tool")["thresholds"], cw.threshold_curve(truth, estimate)
    assert len(plot["points"]) < 160 < len(curve)
    assert plot["points"][plot["bestShd"]]["shd"] == curve["shd"].min()
    assert plot["points"][plot["bestF1"]]["f1"] == curve["f1"].max()
    for point in plot["points"]:  # each is rounded, and must still keep the same edges
        kept = cw.as_graph(estimate, threshold=point["threshold"])
        assert (len(kept.edges), cw.compare(truth, kept).shd) == (point["edges"], point["shd"])


def dense_estimate(size=60):
    rng = np.random.default_rng(0)
    truth = random_dag(rng, size, 0.05)
    return truth, np.triu(0.8 * (truth + truth.T) + rng.normal(0, 0.1, truth.shape), 1)


@pytest.mark.parametrize("level", ["exact", "cpdag"])
def test_the_plot_follows_the_curve_where_weights_are_few(make, level):
    panel = make(*dense_estimate(), level=level)
    panel._act("open_tool", tool="adjust")
    plot = sent(panel, "tool")["thresholds"]
    strong = [point["threshold"] for point in plot["points"] if point["threshold"] > 0.65]
    assert len(strong) > 12


def test_a_window_whose_differences_have_gone_opens_anew(make):
    panel = make(*dense_estimate())
    panel.threshold = 5
    assert sum(map(len, sent(panel, "drawing")["scene"]["canvases"])) >= 6
    before = panel.positions
    panel.threshold = 6
    assert panel.positions == before
