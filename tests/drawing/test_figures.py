"""Figures for paper: plot, PDF and PNG, and their options."""

import pickle
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib import font_manager
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from PIL import Image

import causal_widget as cw
from causal_widget import _cli
from causal_widget._drawing import export, figure
from causal_widget._drawing.page_fit import FigureOptions, Paper, printed
from causal_widget._drawing.scene import ViewScene
from causal_widget._drawing.view import View, ViewOptions
from causal_widget._layout.labels import measured_box, text_width

from .. import drawings
from ..papers import MM, places_on, read_pdf, texts_on
from ..support import HOSTILE, PUBLISHED, needs_published, random_graph

VIEWS = ["side_by_side", "overlay", "matrix"]
LITERAL = ["$x_1$", "<b>", r"\alpha^{2}", "50%&#"]
JAPANESE = """年齢 -> 収縮期血圧; 年齢 -> 運動習慣 -> 体格指数 -> 収縮期血圧 -> 心血管イベントの発生
食塩摂取量 -> 収縮期血圧; 体格指数 -> LDLコレステロール -> 心血管イベントの発生"""
FONTS = " ".join(font.name for font in font_manager.fontManager.ttflist)
needs_japanese = pytest.mark.skipif(
    not ("IPAexGothic" in FONTS or ("CJK" in FONTS and mpl.__version_info__ >= (3, 11))),
    reason="matplotlib knows no Japanese font that it can embed as text",
)


def with_errors(graph):
    """The graph against itself with one edge reversed and one gone."""
    first, *rest, _ = graph.edges[["source", "target"]].values.tolist()
    return cw.compare(graph, cw.as_graph([first[::-1], *rest], nodes=graph.nodes))


def sachs(estimate="PC", **options):
    graphs = cw.examples.sachs()
    return cw.compare(graphs["truth"], graphs[estimate], **options)


def lagged():
    links = [(f"{name}(t-1)", f"{name}(t)") for name in "xyzw"]
    return with_errors(
        cw.as_graph([("y(t)", "w(t)"), ("x(t-2)", "y(t)"), ("x(t)", "z(t)"), *links])
    )


def shrier():
    return with_errors(cw.as_graph(PUBLISHED / "dagitty" / "shrier_legacy.txt"))


def axes(width, height, count=1):
    """On a figure of that many millimetres."""
    return Figure((width / 25.4, height / 25.4), layout="constrained").subplots(1, count)


def svg_texts(svg):
    return {each.text: each for each in ElementTree.fromstring(svg).findall(".//{*}text")}


def edge_colors(ax):
    return {to_hex(line.get_edgecolor()) for line in ax.artists[0].findobj(PathPatch)}


@pytest.mark.parametrize("width", [90, 180])
@pytest.mark.parametrize(
    "make_pair",
    [
        sachs,
        pytest.param(shrier, marks=needs_published),
        pytest.param(lambda: sachs("FCI", level="pag"), id="pag"),
        lagged,
        pytest.param(lambda: with_errors(cw.as_graph(JAPANESE)), id="ja", marks=needs_japanese),
    ],
)
def test_at_a_journals_widths_every_name_is_whole_selectable_and_7_pt(make_pair, width, tmp_path):
    comparison = make_pair()
    with mpl.rc_context({"figure.figsize": (90 / 25.4, 160 / 25.4)} if width == 90 else {}):
        comparison.save(tmp_path / "figure.pdf")
    paper = read_pdf(tmp_path / "figure.pdf")
    assert paper.millimetres[0] == width
    assert min(paper.font_sizes) >= 7
    assert not paper.is_clipped
    assert [name for name in comparison.reference.nodes if paper.text.count(name) < 2] == []


@pytest.mark.parametrize("view", VIEWS)
def test_names_are_drawn_as_written_even_where_tex_is_on(view, tmp_path):
    a, b, c, d = LITERAL
    comparison = cw.compare([(a, b), (c, d)], [(b, a), (c, d)], names=["$a$", "<i>"])
    with mpl.rc_context({"text.usetex": True}):
        comparison.save(tmp_path / "figure.pdf", view=view)
    text = read_pdf(tmp_path / "figure.pdf").text
    assert [name for name in [*LITERAL, "$a$", "<i>"] if name not in text] == []
    assert set(LITERAL) <= svg_texts(comparison.to_svg(view=view, font_size=9)).keys()


@pytest.mark.parametrize("size", [6, 9, 12])
def test_font_size_is_in_points_at_the_size_saved(size, tmp_path):
    comparison = cw.compare(*cw.examples.six_nodes().values())
    comparison.save(tmp_path / "figure.pdf", font_size=size)
    assert read_pdf(tmp_path / "figure.pdf").font_sizes == {size}
    assert read_pdf(comparison.plot(ax=axes(150, 120, 2), font_size=size)).font_sizes == {size}

    root = ElementTree.fromstring(comparison.to_svg(font_size=size))

    def sizes(element, scale):
        scale *= float(element.get("transform", "").partition("scale(")[2].rstrip(")") or 1)
        own = [scale * float(element.get("font-size"))] if element.get("font-size") else []
        return own + [each for child in element for each in sizes(child, scale)]

    assert root.get("width") == root.get("viewBox").split()[2] + "pt"
    assert {round(each, 2) for each in sizes(root, 1)} == {size}


def test_names_keep_their_size_when_the_figure_is_resized_after_plotting():
    whole = sachs().plot(ax=axes(180, 150), view="overlay", font_size=8)
    assert read_pdf(whole).font_sizes == {8}
    whole.set_size_inches(4, 5)
    paper = read_pdf(whole)
    assert (paper.font_sizes, paper.is_clipped) == ({8}, False)


def test_on_too_little_paper_names_shrink_and_the_warning_gives_a_size_that_will_do():
    graph = cw.examples.sachs()["truth"]
    with pytest.warns(cw.GraphWarning, match="does not fit at 9 pt") as caught:
        paper = read_pdf(graph.plot(ax=axes(30, 30), font_size=9))
    assert max(paper.font_sizes) < 9
    assert not paper.is_clipped
    width, _, height = str(caught[-1].message).partition("about ")[2].split()[:3]
    ax = Figure((int(width) / 25.4, int(height) / 25.4)).add_axes((0, 0, 1, 1))
    assert read_pdf(graph.plot(ax=ax, font_size=9)).font_sizes == {9}


@pytest.mark.parametrize("seed", range(8))
def test_on_any_paper_nothing_is_cut_off_and_no_edge_runs_through_a_node(seed):
    rng = np.random.default_rng(seed)
    names = [*HOSTILE[:3], "ConnectiveTissueDisorder", *"abcdef"][: rng.integers(2, 11)]
    comparison = cw.compare(*(random_graph(rng, names, weighted=True) for _ in "ab"))
    options = {"view": VIEWS[seed % 3], "weights": seed % 2 == 0}
    size = rng.integers(70, 200, 2)
    with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):
        assert not read_pdf(comparison.plot(ax=axes(*size), **options)).is_clipped
        job = FigureOptions(export.checked_view(comparison._inner, VIEWS[seed % 2]))
        scene = printed(job, Paper(complex(*size) * MM)).page.scene
    scene["canvases"] = [[e for e in c if e["source"] != e["target"]] for c in scene["canvases"]]
    assert drawings.through_nodes(scene) == []


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("ConnectiveTissueDisorder", ("Connective", "Tissue", "Disorder")),
        ("WarmUpExercises", ("WarmUp", "Exercises")),
        ("systolic_blood_pressure", ("systolic_", "blood_", "pressure")),
        ("mRNA expression", ("mRNA", "expression")),
        ("temperature(t-1)", ("temperature", "(t-1)")),
        ("electroencephalogram", ("electroencephalogram",)),
        ("心血管イベントの発生", ("心血管", "イベントの", "発生")),
    ],
)
def test_names_break_between_words(name, lines):
    assert measured_box(name, 60, text_width).lines == lines


def test_two_axes_each_get_one_graph_on_the_same_positions():
    left, right = pair = axes(180, 120, 2)
    comparison = sachs(names=["Truth", "PC"])
    assert comparison.plot(ax=pair) is left.figure
    assert "Truth · 11 nodes · 20 edges" in texts_on(left)
    assert "PC · 11 nodes · 18 edges" in texts_on(right)
    nodes = comparison.reference.nodes
    assert places_on(left, nodes) == pytest.approx(places_on(right, nodes), abs=0.01)


def test_a_subfigures_axes_give_back_the_whole_figure():
    whole = Figure()
    assert cw.as_graph("a -> b").plot(ax=whole.subfigures(1, 2)[1].subplots()) is whole


def test_rcparams_give_the_font_its_size_the_colours_and_the_paper():
    style = {"font.family": "DejaVu Serif", "font.size": 13, "figure.figsize": (5, 4)}
    with mpl.rc_context(style | {"text.color": "white", "figure.facecolor": "black"}):
        whole = cw.as_graph("a -> b").plot()
    name = texts_on(whole.axes[0])["a"]
    assert (name.get_fontname(), name.get_color()) == ("DejaVu Serif", "white")
    assert name.get_fontsize() == pytest.approx(13)
    assert whole.get_size_inches().tolist() == [5, 4]
    assert edge_colors(whole.axes[0]) == {"#bbbbbb"}


def test_plotting_and_saving_change_no_global_state(tmp_path):
    script = """
import sys, warnings, matplotlib as mpl, causal_widget as cw
from matplotlib.font_manager import fontManager
warnings.simplefilter("ignore", cw.GraphWarning)
state = lambda: (dict(dict.items(mpl.rcParams)), list(fontManager.ttflist))
before, c = state(), cw.compare("売上 -> b", "b -> 売上")
c.plot(), c.reference.plot(), c.save("a.pdf"), c.save("a.png")
print(state() == before, "matplotlib.pyplot" in sys.modules)
"""
    done = run_python(script.replace('"a.p', f'"{tmp_path}/a.p'))
    assert (done.stdout, done.stderr) == ("True False\n", "")


def run_python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")


def test_a_character_that_no_font_has_is_warned_of(monkeypatch):
    own = [font for font in font_manager.fontManager.ttflist if "DejaVu" in font.name]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    with warnings.catch_warnings(record=True, action="always") as caught:
        cw.as_graph("売上 -> b").plot()
    ours = [str(each.message) for each in caught if each.category is cw.GraphWarning]
    assert len(ours) == 1
    assert "売" in ours[0]
    assert "Noto Sans CJK JP" in ours[0]


def test_svg_needs_no_matplotlib_and_the_rest_names_the_extra(tmp_path):
    script = f"""
import sys; sys.modules["matplotlib"] = None
import causal_widget as cw
c = cw.compare("a -> b", "b -> a")
print(c.to_svg(font_size=8, colors={{"a": "#fc0"}})[:4], c.reference._repr_svg_()[:4])
for draw in (c.plot, c.reference.plot, lambda: c.save({str(tmp_path / "a.pdf")!r})):
    try:
        draw()
    except cw.GraphError as error:
        print("causal-widget[plot]" in str(error))
"""
    assert run_python(script).stdout.split() == ["<svg", "<svg", "True", "True", "True"]
    assert list(tmp_path.iterdir()) == []


def test_a_pdf_embeds_truetype_and_is_the_same_each_time(tmp_path):
    comparison = cw.compare("a -> b", "b -> a")
    for name in ("a.pdf", "b.PDF"):
        comparison.save(tmp_path / name)
    content = (tmp_path / "a.pdf").read_bytes()
    assert content == (tmp_path / "b.PDF").read_bytes()
    assert (b"/FontFile2" in content, b"/Type3" in content) == (True, False)
    assert b"/Subtype /Image" not in content


def test_the_command_writes_pdf_and_a_300_dpi_png(tmp_path):
    for name in ("figure.pdf", "figure.png"):
        assert _cli.main(["a -> b", "b -> a", "--out", str(tmp_path / name)]) == 0
    assert "reversed1" in read_pdf(tmp_path / "figure.pdf").text
    with Image.open(tmp_path / "figure.png") as image:
        assert image.width == pytest.approx(180 / 25.4 * 300, abs=1)


def test_colors_go_to_statuses_and_nodes():
    comparison = cw.compare("a -> b -> c", "a -> b <- c")
    colors = {"reversed": "red", "same": (0, 0, 1), "node": "#ffc", "c": "#000"}
    assert {"#ff0000", "#0000ff"} <= edge_colors(comparison.plot(colors=colors).axes[0])
    svg = comparison.to_svg(colors=colors, view="overlay")
    root = ElementTree.fromstring(svg)
    assert root.find(".//*[@data-status='reversed']")[0].get("stroke") == "#ff0000"
    fills = {node[0].text: node[1].get("fill") for node in root.findall(".//*[@class='node']")}
    assert fills == {"a": "#ffc", "b": "#ffc", "c": "#000"}
    assert svg_texts(svg)["c"].get("fill") == "#fff"
    assert edge_colors(comparison.reference.plot(colors={"edge": "teal"}).axes[0]) == {"#008080"}


def test_weights_are_written_on_request_and_set_the_width_of_lines():
    graph = cw.as_graph([("a", "b", 0.25), ("b", "c", -2)])
    assert "0.25" not in texts_on(graph.plot().axes[0])
    ax = graph.plot(weights=True).axes[0]
    assert {"0.25", "−2.00"} <= texts_on(ax).keys()
    thin, thick = (line.get_linewidth() for line in ax.artists[0].findobj(PathPatch))
    assert thick > 3 * thin
    svg = cw.compare(graph, [("a", "b", 0.5), ("b", "c", -1)]).to_svg(view="overlay", weights=True)
    assert {"0.25 / 0.50", "−2.00 / −1.00"} <= svg_texts(svg).keys()


def test_a_hidden_node_has_a_dotted_empty_box_and_an_italic_name():
    graph = cw.as_graph("a <- u -> b", latent="u")
    styles = {name: text.get_style() for name, text in texts_on(graph.plot().axes[0]).items()}
    assert styles == {"u": "italic"} | dict.fromkeys(
        [*"ab", "Italics in an open box: a hidden node."], "normal"
    )
    nodes = ElementTree.fromstring(graph._repr_svg_()).findall(".//*[@class='node']")
    boxes = {n[0].text[0]: (n[1].get("fill"), bool(n[1].get("stroke-dasharray"))) for n in nodes}
    assert boxes == {"u": ("none", True), "a": ("#f5f5f5", False), "b": ("#f5f5f5", False)}


def test_a_marked_edge_has_a_halo_that_follows_it():
    picture = View(
        cw.compare("a -> b -> c", "a -> b; c")._inner, ViewOptions(marked=frozenset([1]))
    )
    root = ElementTree.fromstring(figure.to_svg(ViewScene.laid_out(picture)))
    (halo,) = root.findall(".//*[@class='halo']")
    assert halo[0].get("d") == root.find(".//*[@data-status='removed']")[0].get("d")


@pytest.mark.parametrize("size", [(60, 80), (180, 60)])
def test_a_lagged_graph_keeps_its_columns_and_rows_at_any_width(size):
    graph, ax = lagged().reference, axes(*size)
    graph.plot(ax=ax)
    at = places_on(ax, [*graph.nodes, "t", "t − 1", "t − 2"])
    assert at["t − 2"].real == pytest.approx(at["x(t-2)"].real)
    assert at["t − 2"].real < at["t − 1"].real < at["t"].real
    for name in "xyzw":
        past, now = at[f"{name}(t-1)"], at[f"{name}(t)"]
        assert (past.real, now.real) == pytest.approx((at["t − 1"].real, at["t"].real))
        assert past.imag == pytest.approx(now.imag)


def test_a_graph_and_a_plot_show_themselves_in_a_notebook():
    graph = cw.as_graph("a o-> b; c")
    shown, _ = DisplayFormatter().format(graph)
    assert svg_texts(shown["image/svg+xml"]).keys() == {"a", "b", "c"}
    assert shown["text/plain"] == repr(graph)
    assert DisplayFormatter().format(graph.plot())[0]["image/png"]


def test_a_large_graph_shows_a_part_and_says_so():
    graph = cw.as_graph([(i, i // 3) for i in range(1, 5000)])
    assert "of 5,000 nodes" in " ".join(svg_texts(graph._repr_svg_()))


@pytest.mark.parametrize("nodes", [[], ["a"], ["a", "b"]])
def test_a_graph_without_edges_can_be_drawn(nodes):
    graph = cw.as_graph(np.zeros((len(nodes),) * 2), nodes=nodes)
    assert read_pdf(graph.plot()).text == "".join(nodes)
    assert list(svg_texts(graph._repr_svg_())) == nodes
    assert "SHD0" in read_pdf(cw.compare(graph, graph).plot()).text


def test_a_plot_can_be_pickled():
    whole = cw.compare("a -> b", "b -> a").plot()
    assert read_pdf(pickle.loads(pickle.dumps(whole))) == read_pdf(whole)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"font_size": 0}, "font_size: expected points from 1 to 200"),
        ({"font_size": "large"}, "font_size: .* found .large"),
        ({"font_size": float("nan")}, "font_size: expected"),
        ({"colors": "red"}, "colors: expected a mapping"),
        ({"colors": {"addded": "red"}}, 'colors: nothing is called "addded".*"added"'),
        ({"colors": {"added": "reed"}}, 'colors, "added": expected an opaque colour'),
        ({"colors": {"a": '"/><script>'}}, 'colors, "a": expected an opaque colour'),
        ({"positions": [(0, 0), (1, 1)]}, "positions: expected a mapping"),
        ({"positions": {"a": (0, 1, 2)}}, 'positions, node "a": expected two finite numbers'),
        ({"positions": {"a": (0, np.inf)}}, 'positions, node "a"'),
        ({"positions": {"x": (0, 0)}}, 'positions: none of its names .*The nodes are "a", "b"'),
        ({"ax": Figure()}, "ax: expected a matplotlib Axes, found Figure"),
        ({"ax": axes(90, 90, 3)}, "ax: give one Axes, or two"),
        ({"ax": axes(90, 90, 2), "view": "overlay"}, "it takes one Axes, not 2"),
        ({"view": "grid"}, "side_by_side"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.compare("a -> b", "b -> a").plot(**options)
