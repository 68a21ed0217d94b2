"""Each sign, band and weight in a picture can be matched to what it is about."""

from xml.etree import ElementTree

import numpy as np

import causal_widget as cw
from causal_widget._drawing.edge_labels import path_of
from causal_widget._layout.curves import trace

from ..panels import sent

GRAPHS = {"chain": "a -> b -> c; a -> d", "collider": "a -> b <- c; a -> d"}
DATA = cw.simulate([("a", "b", 1), ("b", "c", 1)], 400, seed=0)
DATA["d"] = np.random.default_rng(1).normal(size=400)


def lines_of(panel, side):
    scene = sent(panel, "drawing")["scene"]
    nodes = {node["name"]: node for node in scene["nodes"]}
    return [(edge, trace(*path_of(edge, nodes), 1)) for edge in scene["canvases"][side]]


def gap(edge, line):
    """From the edge's label to a line."""
    way = line - complex(edge["tag"]["x"], edge["tag"]["y"])
    across, down = abs(way.real) - edge["tag"]["w"] / 2, abs(way.imag) - 6.5
    return np.hypot(across.clip(0), down.clip(0)).min()


def sachs_with_data(make):
    graphs = cw.examples.sachs()
    data = cw.simulate(cw.examples.random_dag(nodes=11, edges=20, seed=0), 500, seed=0)
    data = data.set_axis(graphs["truth"].nodes, axis=1)
    return make(graphs, data=data, estimate="DirectLiNGAM")


def test_every_sign_in_a_dense_graph_stands_on_its_own_line(make):
    signed = [each for each in lines_of(sachs_with_data(make), 1) if each[0]["label"]]
    assert len(signed) > 20
    for edge, line in signed:
        assert abs(line - complex(edge["tag"]["x"], edge["tag"]["y"])).min() < 2


def test_a_band_crosses_other_lines_and_does_not_run_along_them(make):
    lines = lines_of(sachs_with_data(make), 0)
    covered = [
        abs(own[:, None] - np.concatenate([o for _, o in lines if o is not own])).min(axis=1) < 4
        for edge, own in lines
        if edge["row"] < 0
    ]
    assert len(covered) == 5
    assert np.concatenate(covered).mean() < 0.15


def test_a_saved_figure_has_each_sign_in_a_badge(make, tmp_path):
    make(GRAPHS, data=DATA).save(tmp_path / "fit.svg")
    labels = ElementTree.parse(tmp_path / "fit.svg").findall(".//{*}g[@class='weight']")
    fills = {each.find("{*}text").text: each.find("{*}rect").get("fill") for each in labels}
    assert fills == {"!": "#b3261e", "?": "#fff"}


def test_the_differences_make_way_only_while_the_fit_is_the_subject(make, tmp_path):
    panel = make(GRAPHS, data=DATA)

    def makes_way(action, **arguments):
        panel._act(action, **arguments)
        drawing = sent(panel, "drawing")
        assert ("not coloured" in drawing["scene"]["plainKey"]) == drawing["isAboutFit"]
        return drawing["isAboutFit"]

    assert makes_way("open_section", section="fit")
    assert not makes_way("open_section", section="files")
    assert not makes_way("open_listing", listing="edges")
    assert makes_way("open_listing", listing="claims")
    panel.save(tmp_path / "both.svg")
    assert "not coloured" not in (tmp_path / "both.svg").read_text("utf-8")
    assert not makes_way("isolate", only="reversed")
    assert panel.highlight


def test_each_weight_is_clearly_nearer_to_its_own_edge_than_to_any_other(make):
    edges = [("price", "sales", -176_453), ("advertising", "sales", 123_587)]
    edges += [("advertising", "visits", 0.61), ("visits", "sales", 119_700), ("visits", "calls", 1)]
    panel = make({"east": edges, "west": edges})
    panel._act("show_weights", shown=True)
    lines = lines_of(panel, 0)
    for edge, own in lines:
        others = np.concatenate([line for other, line in lines if other is not edge])
        assert gap(edge, others) > gap(edge, own) + 5
