"""Where nodes and edges go: how calm a picture is, how it fits its frame, and what stays put."""

from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._drawing.arrangement import lay_out
from causal_widget._drawing.scene import scene_of
from causal_widget._drawing.view import View, ViewOptions
from causal_widget._layout.layout import Layout

from .. import drawings
from ..support import DATA, random_graph

ESTIMATES = ["PC", "GES", "FCI", "DirectLiNGAM", "NOTEARS"]


def picture(reference, estimate, **view):
    return View(cw.compare(reference, estimate)._inner, ViewOptions(**view))


def known(name, **view):
    if name == "ALARM":
        return picture(DATA / "results/alarm_truth.csv", DATA / "results/alarm_pc.txt", **view)
    graphs = cw.examples.sachs()
    return picture(graphs["truth"], graphs[name], **view)


@cache
def fresh(name):
    return lay_out(known(name), Layout())


def drawn(shown, layout=None):
    return scene_of(shown, lay_out(shown, layout or Layout()))


def near_miss(seed, nodes, edges):
    """A random DAG, against itself with a sixth of its edges replaced."""
    rng = np.random.default_rng(seed)
    names = [f"x{i}" for i in rng.permutation(nodes)]
    pairs = [tuple(pair) for pair in rng.permutation(list(combinations(names, 2))).tolist()]
    return picture(*(cw.as_graph(pairs[i : i + edges], nodes=names) for i in (0, edges // 6)))


def names_in_px(scene, frame=455 + 480j):
    extent = drawings.extent(scene)
    return 15 * min((frame.real - 20) / extent.real, (frame.imag - 20) / extent.imag)


@pytest.mark.parametrize("name", ["ALARM", "PC", "GES", "DirectLiNGAM"])
def test_known_graphs_cross_at_most_half_as_much_again_as_dot(name):
    scene = drawn(known(name), fresh(name))
    edges = drawings.union(scene)
    assert drawings.our_crossings(scene, edges) <= 1.5 * drawings.dots_crossings(scene, edges)


def test_random_graphs_cross_about_as_much_as_dot():
    ours = dots = 0
    for seed, size in enumerate([(8, 12), (12, 30), (16, 22), (22, 26), (30, 36)]):
        scene = drawn(near_miss(seed, *size))
        ours += drawings.our_crossings(scene, drawings.union(scene))
        dots += drawings.dots_crossings(scene, drawings.union(scene))
        assert drawings.through_nodes(scene) == []
    assert ours <= 1.25 * dots


@pytest.mark.parametrize("name", ["ALARM", *ESTIMATES])
def test_no_edge_meets_a_node_or_passes_for_another(name):
    scene = drawn(known(name), fresh(name))
    assert drawings.through_nodes(scene) == []
    assert drawings.read_as_one(scene) == []


def test_alarm_is_readable_and_its_true_edges_never_climb():
    scene = drawn(known("ALARM"), fresh("ALARM"))
    assert names_in_px(scene) >= 8
    for edge in scene["canvases"][0]:
        y = drawings.traced(scene, edge).imag
        assert y[-1] > y[0]
        assert (np.maximum.accumulate(y) - y).max() < 3


@pytest.mark.parametrize("name", ESTIMATES)
@pytest.mark.parametrize("switched", [False, True])
def test_sachs_fits_beside_an_open_tool(name, switched):
    scene = drawn(known(name), fresh("PC" if switched else name))
    assert drawings.extent(scene).real <= 390
    assert drawings.extent(scene).imag <= 620
    assert drawings.through_nodes(scene) == []


GENES = [f"gene_{1000 + 37 * i}" for i in range(30)]
WINDOWS = {
    "isolated": [],
    "pairs": list(zip(GENES[::2], GENES[1::2], strict=True)),
    "one star": [(GENES[0], leaf) for leaf in GENES[1:25]],
    "stars": [(GENES[hub], GENES[hub + i]) for hub in (0, 9, 18) for i in range(1, 9)],
    "chain": list(pairwise(GENES)),
}


@pytest.mark.parametrize("shape", WINDOWS)
def test_thirty_loosely_joined_nodes_have_names_of_ten_pixels(shape):
    graph = cw.as_graph(WINDOWS[shape], nodes=GENES)
    scene = drawn(picture(graph, graph))
    assert names_in_px(scene) >= 10
    assert drawings.through_nodes(scene) == []


def test_a_wide_frame_gets_a_wide_picture_and_knows_its_zoom():
    shown, frame = near_miss(0, 40, 40), 900 + 460j
    layout = lay_out(shown, Layout(frame=frame))
    scene = scene_of(shown, layout)
    assert drawings.extent(scene).real > 1.4 * drawings.extent(scene).imag
    expected = min(1, names_in_px(scene, frame) / 15)
    assert layout.zoom(shown.pair.nodes) == pytest.approx(expected, abs=0.005)


def test_nodes_and_routes_stay_put_through_estimates_filters_and_views():
    layout = first = fresh("PC")
    for shown in [*map(known, ESTIMATES), known("GES", only="fp"), known("GES", view="overlay")]:
        before, layout = layout, lay_out(shown, layout)
        assert layout.centres == first.centres
        assert layout.routes.items() >= before.routes.items()
        assert lay_out(shown, layout) is layout
        assert drawings.extent(scene_of(shown, layout)).real <= 390


def test_a_dragged_node_stays_and_only_the_edges_it_affects_move():
    shown, before = known("ALARM"), fresh("ALARM")
    scene = scene_of(shown, before)
    edge = max(scene["canvases"][0], key=lambda edge: len(drawings.traced(scene, edge)))
    line = drawings.traced(scene, edge)
    spot = complex(line[len(line) // 2]) + 0.25
    after = lay_out(shown, before.with_dragged("PAP", spot))
    assert after.centres == {**before.centres, "PAP": spot}
    moved = {lane[:2] for lane in before.routes if before.routes[lane] != after.routes[lane]}
    assert tuple(sorted((edge["source"], edge["target"]))) in moved
    assert len(moved) < 8


@pytest.mark.parametrize("frame", [0j, 60 + 900j, 440 + 460j, 2000 + 100j])
@pytest.mark.parametrize("seed", range(3))
def test_any_frame_holds_loops_cycles_and_long_names(frame, seed):
    rng = np.random.default_rng(seed)
    names = [f"{'long name ' * rng.integers(8)}{i}" for i in range(2 + 6 * seed)]
    shown = picture(random_graph(rng, names), random_graph(rng, names), view="overlay")
    scene = drawn(shown, Layout(frame=frame))
    assert drawings.through_nodes(scene) == []
    for (a, one), (b, other) in combinations(drawings.boxes(scene).values(), 2):
        apart, touching = a - b, (one + other) / 2
        assert abs(apart.real) > touching.real or abs(apart.imag) > touching.imag
