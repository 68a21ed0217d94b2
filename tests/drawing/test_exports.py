"""Figures, tables and JSON."""

import csv
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import causal_widget as cw
from causal_widget._drawing import export
from causal_widget._drawing.scene import ViewScene
from causal_widget._layout import curves

from ..support import HOSTILE, random_dag, random_graph

VIEWS = ["side_by_side", "overlay", "matrix"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture
def hostile():
    a, b, c, d = HOSTILE
    return cw.compare([(a, b), (b, c), (c, d)], [(b, a, 0.5), (b, c, -2), (a, d, 1)])


@pytest.mark.parametrize("view", VIEWS)
def test_a_figure_has_names_legend_and_scores_as_real_text(hostile, view):
    found = texts(hostile.to_svg(view=view))
    assert {*HOSTILE, "added 1", "reversed 1"} <= set(found)
    assert "SHD 3 · Precision 0.333 · Recall 0.333 · F1 0.333" in found
    assert "逆向きのエッジ 1" in texts(hostile.to_svg(view=view, lang="ja"))


def test_each_status_has_a_line_style_of_its_own():
    graphs = cw.examples.sachs()
    comparison = cw.compare(graphs["truth"], graphs["PC"])

    def styles(**options):
        edges = ElementTree.fromstring(comparison.to_svg(**options)).findall(".//*[@data-status]")
        return {(e[0].get("stroke"), e[0].get("stroke-dasharray")) for e in edges}

    assert len(styles()) == len({dash for _, dash in styles()}) == 5
    assert len(styles(highlight=False)) == 1


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes_in_any_process():
    script = (
        "import causal_widget as cw; g = cw.examples.sachs();"
        "print(ascii([cw.compare(g['truth'], e).to_svg(view='overlay') for e in g.values()]))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("seed", range(12))
def test_no_box_overlaps_another_and_no_curve_passes_through_one(seed):
    rng = np.random.default_rng(seed)
    names = [f"{'名' * rng.integers(14) * (seed % 2)}n{i}" for i in range(3 + 6 * seed)]
    comparison = cw.compare(random_graph(rng, names), random_graph(rng, names))
    scene = ViewScene.laid_out(export.checked_view(comparison._inner, VIEWS[seed % 3 == 0])).scene
    centres = np.array([complex(n["x"], n["y"]) for n in scene["nodes"]])
    sizes = np.array([complex(n["w"], n["h"]) for n in scene["nodes"]])

    def inside(apart, room):
        return (abs(apart.real) < room.real / 2) & (abs(apart.imag) < room.imag / 2)

    assert inside(centres[:, None] - centres, sizes[:, None] + sizes).sum() == len(names)
    for edge in (edge for canvas in scene["canvases"] for edge in canvas):
        ends = [names.index(edge["source"]), names.index(edge["target"])]
        controls = [complex(*point) for point in edge["controls"]]
        start, end = curves.ends(centres[ends], sizes[ends], controls)
        hit = inside(curves.trace(start, controls, end, 2)[:, None] - centres, sizes).any(axis=0)
        assert set(np.flatnonzero(hit)) <= set(ends)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("graph", [[], [[0]], [[1]], [("a\x01\n" * 99, "b")]])
def test_degenerate_graphs_still_draw(graph, view):
    assert any(
        "SHD 0" in text for text in texts(cw.compare(graph, graph).to_svg(view=view)) if text
    )


def test_a_comparison_and_a_panel_carry_a_static_figure(hostile):
    shown, _ = DisplayFormatter().format(hostile)
    assert set(shown) == {"image/svg+xml", "text/plain"}
    panel = cw.ComparePanel(dict(zip(HOSTILE, [hostile.reference, hostile.estimate], strict=False)))
    shown, _ = DisplayFormatter().format(panel)
    panel.close()
    assert "application/vnd.jupyter.widget-view+json" in shown
    assert f"{HOSTILE[0]} · 4 nodes · 3 edges" in texts(shown["image/svg+xml"])


def test_the_csv_is_the_edge_table_with_formulas_disarmed(hostile, tmp_path):
    hostile.save(tmp_path / "edges.csv")
    header, *rows = csv.reader((tmp_path / "edges.csv").read_text("utf-8-sig").splitlines())
    assert header == list(hostile.edges.columns)
    assert ["</script>", "'=1+1", "-->", "-->", "same", "", "-2.0"] in rows
    assert len(rows) == 4


def test_the_json_is_strict_and_versioned(tmp_path):
    cw.compare("a -> b; c", []).save(tmp_path / "scores.json")
    saved = json.loads((tmp_path / "scores.json").read_text("utf-8"), parse_constant=pytest.fail)
    assert (saved["format_version"], saved["nodes"]) == (1, ["a", "b", "c"])
    assert (saved["scores"]["shd"], saved["scores"]["precision"]) == (1, None)
    assert saved["edges"][0]["status"] == "removed"
    assert "isolated" in saved["notes"][0]


def test_a_report_of_all_sachs_estimates_is_under_300_kb(tmp_path):
    panel = cw.ComparePanel(cw.examples.sachs())
    panel.save(tmp_path / "report.html")
    panel.close()
    assert (tmp_path / "report.html").read_text("utf-8").count("<template") == 5
    assert (tmp_path / "report.html").stat().st_size < 300_000


def test_a_report_of_a_hundred_estimates_costs_little_more_than_their_edges(make, tmp_path):
    rng = np.random.default_rng(0)
    make({f"run {i}": random_dag(rng, 10, 0.3) for i in range(101)}).save(tmp_path / "all.html")
    assert (tmp_path / "all.html").stat().st_size < 500_000


def figure_of(panel, folder):
    panel.save(folder / "a.svg")
    svg = (folder / "a.svg").read_text("utf-8")
    return svg, " ".join(filter(None, texts(svg)))


@pytest.mark.parametrize("count", [1, 2])
def test_a_figure_of_a_traced_effect_says_so_and_has_no_key_to_what_it_lacks(make, tmp_path, count):
    graphs = ["z -> x -> y; w", "z -> x -> y -> w"][:count]
    panel = make(*graphs, data=cw.simulate("z -> x -> y; z -> w", 400, seed=0))
    assert "Band with !" in figure_of(panel, tmp_path)[1]
    panel._act("trace", exposure="x", outcome="y")
    svg, words = figure_of(panel, tmp_path)
    assert "to find the effect of x on y. The rest is faded." in words
    assert "one more unit of x" in words
    assert ("Band with !" in words, 'data-status="contradicted"' in svg) == (False, False)


def test_a_key_has_only_the_lines_that_are_drawn():
    words = " ".join(texts(cw.compare("a -> b; c", "a -> b -> c").to_svg(view="overlay")))
    assert "same 1 added 1 SHD" in words
    assert "faint" not in words
    assert "faint" in cw.compare("a -> b", "b -> a").to_svg(view="overlay")
