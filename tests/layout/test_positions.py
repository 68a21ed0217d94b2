"""Positions from the user, from a file, from a panel and from layout()."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import causal_widget as cw

from ..papers import places_on, read_pdf

# No layout of a -> b -> c would put a at the bottom right.
CORNERS = {"a": (1, 1), "b": (0, 0.5), "c": (0.5, 0)}
FILES = {
    "dagitty": 'dag { a [pos="1,1"] b [pos="0,0.5"] c [pos="0.5,0"] a -> b -> c }',
    # Graphviz counts y upward.
    "dot": 'digraph { a [pos="90,0"]; b [pos="0,45"]; c [pos="45,90"]; a -> b -> c }',
    "graphml": """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="x" for="node" attr.name="x" attr.type="double"/>
        <key id="y" for="node" attr.name="y" attr.type="double"/>
        <graph edgedefault="directed">
        <node id="a"><data key="x">8</data><data key="y">8</data></node>
        <node id="b"><data key="x">0</data><data key="y">4</data></node>
        <node id="c"><data key="x">4</data><data key="y">0</data></node>
        <edge source="a" target="b"/><edge source="b" target="c"/></graph></graphml>""",
}


def boxes_in(svg):
    """Each node's centre and size."""
    boxes = {}
    for title, box, *_ in ElementTree.fromstring(svg).findall(".//*[@class='node']"):
        x, y, width, height = (float(box.get(key)) for key in ("x", "y", "width", "height"))
        boxes[title.text] = complex(x + width / 2, y + height / 2), complex(width, height)
    return boxes


def places_in(svg):
    return {name: centre for name, (centre, _) in boxes_in(svg).items()}


def as_points(positions):
    return {name: complex(*point) for name, point in positions.items()}


def shape(places):
    """The places with each axis scaled from 0 to 1, in the order of their names."""
    points = np.array([places[name] for name in sorted(places)])
    x, y = ((part - part.min()) / np.ptp(part) for part in (points.real, points.imag))
    return x + 1j * y


def has_shape(places, positions):
    return np.allclose(shape(places), shape(as_points(positions)), atol=0.02)


@pytest.mark.parametrize("unit", [1e-6, 1, 300, 1e9])
def test_positions_in_any_unit_keep_their_shape(unit):
    comparison = cw.compare("a -> b -> c", "a -> c; b")
    positions = {name: np.array(point) * unit for name, point in CORNERS.items()}
    ax = comparison.plot(positions=positions, view="overlay").axes[0]
    assert has_shape(places_on(ax, "abc"), CORNERS)
    assert has_shape(places_in(comparison.to_svg(positions=positions)), CORNERS)
    assert has_shape(places_in(comparison.to_svg(positions=positions, font_size=8)), CORNERS)


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_a_files_positions_are_used_everywhere_unless_others_are_given(text, make, tmp_path):
    graph = cw.as_graph(text)
    assert has_shape(places_in(graph._repr_svg_()), CORNERS)
    assert has_shape(places_on(graph.plot().axes[0], "abc"), CORNERS)
    assert has_shape(as_points(cw.layout(["c -> a; b", graph])), CORNERS)
    assert has_shape(as_points(make(graph, "c -> a; b").positions), CORNERS)
    comparison = cw.compare("a -> b -> c", graph)
    assert has_shape(places_in(comparison.to_svg()), CORNERS)
    comparison.save(tmp_path / "report.html")
    drawn = (tmp_path / "report.html").read_text("utf-8").partition("<template")[2]
    assert has_shape(places_in(drawn[drawn.index("<svg") : drawn.index("</svg>") + 6]), CORNERS)

    others = {"a": (0, 0), "b": (1, 0), "c": (0, 1)}
    assert has_shape(places_in(comparison.to_svg(positions=others)), others)
    for size in (None, 8):
        fresh = places_in(comparison.to_svg(positions={}, font_size=size))
        assert fresh["a"].imag < fresh["b"].imag < fresh["c"].imag


def test_a_panels_positions_carry_into_a_figure_exactly(make, tmp_path):
    panel = make(cw.examples.six_nodes())
    moved = panel.positions | {"x0": (-200, 35)}
    assert places_in(panel.comparison.to_svg(positions=moved)) == pytest.approx(
        as_points(moved), abs=0.1
    )
    panel.save(tmp_path / "panel.pdf")
    panel.comparison.save(tmp_path / "figure.pdf", positions=panel.positions)
    assert "SHD6" in read_pdf(tmp_path / "panel.pdf").text
    assert (tmp_path / "panel.pdf").read_bytes() == (tmp_path / "figure.pdf").read_bytes()


@pytest.mark.parametrize("font_size", [None, 8])
@pytest.mark.parametrize(
    "positions",
    [
        {"a": (0, 0)},
        {"a": (0, 0), "b": (1, 0)},
        dict.fromkeys("abcde", (3, 3)),
        {"a": (0, 0), "b": (0, 1e-9), "c": (1, 1), "d": (2, 0), "e": (1, 2)},
    ],
)
def test_nodes_without_a_position_or_on_top_of_another_get_room(positions, font_size):
    comparison = cw.compare("a -> b -> c -> d -> e", "a -> b -> c -> d; e")
    boxes = boxes_in(comparison.to_svg(positions=positions, font_size=font_size))
    assert len(boxes) == 5
    for (p, size), (q, other) in combinations(boxes.values(), 2):
        way, reach = p - q, (size + other) / 2
        assert abs(way.real) > reach.real or abs(way.imag) > reach.imag
        assert abs(way) < 1000


def test_a_misspelt_name_in_positions_is_warned_of_and_a_spare_one_is_not():
    graph = cw.as_graph("a -> b -> c")
    assert has_shape(
        places_on(graph.plot(positions=CORNERS | {"d": (9, 9)}).axes[0], "abc"), CORNERS
    )
    with pytest.warns(cw.GraphWarning, match='no node is called "C", and "c" had no position'):
        graph.plot(positions={"a": (0, 0), "b": (1, 0), "C": (0, 1)})


@pytest.mark.parametrize("tiers", [None, [["plc", "pip3"], ["pkc", "pka"], ["raf", "jnk", "p38"]]])
def test_a_row_of_graphs_on_one_layout_lines_up(tiers):
    graphs = {name: cw.examples.sachs()[name] for name in ("truth", "PC", "NOTEARS")}
    positions = cw.layout(graphs, tiers=tiers)
    row = Figure((7.1, 4), layout="constrained").subplots(1, 3)
    for ax, graph in zip(row, graphs.values(), strict=True):
        graph.plot(ax=ax, positions=positions)
    first, *others = (places_on(ax, positions) for ax in row)
    assert sorted(first, key=lambda n: round(first[n].imag)) == sorted(
        positions, key=lambda n: positions[n][1]
    )
    assert others == [pytest.approx(first, abs=0.5)] * 2


def test_tiers_are_rows_in_order_even_against_the_edges():
    at = cw.layout(["d -> a -> b -> c -> e; f -> c"], tiers=[["a", "b"], ["c", "d"], ["f"]])
    y = {name: point[1] for name, point in at.items()}
    assert y["a"] == y["b"] < y["c"] == y["d"] < y["f"]
    assert y["e"] > y["c"]
    assert len(set(at.values())) == 6


def test_layout_covers_the_nodes_of_every_graph_at_the_level():
    assert cw.layout(["a -> b", "a -> b -> c"]).keys() == {"a", "b", "c"}
    assert cw.layout(["a <- u -> b"], latent="u", level="pag").keys() == {"a", "b"}
    at = cw.layout(cw.as_graph([("x(t-1)", "x(t)"), ("x(t-1)", "y(t)")]))
    assert at["x(t-1)"][0] < at["x(t)"][0] == at["y(t)"][0]
    assert at["x(t-1)"][1] == at["x(t)"][1]


@pytest.mark.parametrize(
    ("tiers", "message"),
    [
        (["a", "b"], "tiers: expected a list of rows"),
        ({"a": 0}, "tiers: expected a list of rows"),
        ([["a"], ["z"]], 'tiers: there is no node "z"'),
        ([["a"], ["b", "a"]], 'only once, but "a"'),
    ],
)
def test_bad_tiers_are_named(tiers, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.layout(["a -> b"], tiers=tiers)
