"""What only a person at a laptop meets, and the lesson on data as students take it."""

import pytest

from causal_widget._base.messages import say

from ..support import ROOT
from .driver import Panel, eventually
from .test_basics import SACHS, SIX

LATE = """
import threading
send = w.Widget._send
w.Widget._send = lambda *a, **k: threading.Timer(2, send, a, k).start()
panel = cw.ComparePanel("a -> b", "b -> a")
w.Widget._send = send
panel
"""
LAGGED = """
N = [f"x{i}(t-{k})" if k else f"x{i}(t)" for k in range(6) for i in range(5)]
E = [(f"x{i}(t-1)", f"x{i}(t)") for i in range(5)]
E += [(f"x{k - 1}(t-{k})", "x0(t)") for k in (2, 3, 5)]
graphs = {"truth": E, "mine": [*E[1:], ("x2(t-4)", "x3(t)")]}
"""
CROWDED = """
graphs = cw.examples.sachs()
data = cw.simulate(graphs["DirectLiNGAM"], 200, seed=0)
learned = iter([graphs["truth"], graphs["PC"]] * 99)
test = cw.compare_groups(dict(A=data[:100], B=data[100:]), lambda d: next(learned), permutations=19)
stable = cw.bootstrap(data, lambda d: next(learned), resamples=5)
prior = cw.Knowledge(forbidden="pka -> raf")
"""
LONG_NAMES = """
a, b, c = "household_income_before_tax", "spending", "savings"
edges = [(a, b, -176_453), (b, c, -0.5), (a, c, 123_587)]
data = cw.simulate([(*edge[:2], 0.8) for edge in edges], 200, seed=0)
graphs = {"truth": edges, "PC α 0.01 with knowledge (edited)": [(b, a, 1), edges[1]]}
graphs |= {"north": edges, "south": edges}
"""
ARE_WHOLE = """(all) => all.map((part) => {
    const around = part.closest("b") ?? part.closest(".cw-title");
    const [inner, outer] = [part, around].map((each) => each.getBoundingClientRect());
    return inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
})"""


def is_in_one_frame(panel):
    return panel.root.evaluate("(r) => r.scrollHeight <= r.clientHeight && r.clientHeight <= 640")


def test_a_panel_whose_updates_come_late_is_alive(notebook):
    panel = Panel(notebook(LATE))
    panel.wait_for_shd(1)


def test_the_arrow_keys_hide_no_node_until_enter(laptop):
    panel = laptop(SIX)
    panel.open_tool("Adjust").get_by_label("Hide a node…").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        panel.page.keyboard.press(key)
        panel.settle()
    assert panel.session.value("panel.graphs['reference'].latent") == ["x2"]


@pytest.mark.parametrize(("mode", "left"), [("Delete", set()), ("Reverse", {("x4", "x0")})])
@pytest.mark.parametrize("by_name", [False, True])
def test_a_double_click_is_one_edit(laptop, mode, left, by_name):
    panel = laptop(SIX)
    tool = panel.open_tool("Edit")
    panel.copy_button().click()
    panel.choose(mode, "Edit")
    if by_name:
        tool.get_by_label("From").fill("x0")
        tool.get_by_label("To", exact=True).fill("x4")
        panel.button(mode).dblclick(delay=60)
    else:
        panel.page.mouse.dblclick(*panel.edge_point("x0", "x4", 1), delay=60)
    panel.settle()
    assert {arc for arc in panel.arcs(1) if set(arc) == {"x0", "x4"}} == left
    assert panel.notices("error").count() == 0


def test_five_lags_are_readable_beside_a_tool_and_their_matrix_fits(laptop):
    panel = laptop("graphs, nodes=N", setup=LAGGED)
    panel.open_tool("Differences")
    eventually(lambda: panel.name_height() >= 10, True)
    assert (len(panel.arcs(0)), len(panel.in_sight())) == (8, 14)
    assert "past ones without edges" in panel.caption()
    panel.choose("matrix")
    assert panel.root.locator(".cw-matrix").evaluate("(m) => m.scrollHeight <= m.clientHeight")


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    "arguments",
    ["test", "{**graphs, 'stable': stable}, estimate='stable', data=data, knowledge=prior"],
)
def test_sachs_keeps_to_one_frame_with_every_result_and_tool(laptop, arguments, lang):
    panel = laptop(f"{arguments}, lang={lang!r}", setup=CROWDED)
    assert panel.root.get_by_role("tab").count() == 5
    for tool in ("differences", "adjust", "edit", "graphs", "save"):
        panel.open_tool(say(f"ui.tool_{tool}", lang))
        eventually(lambda: (panel.name_height() >= 10, is_in_one_frame(panel)), (True, True))
    panel.open_tool(say("ui.tool_graphs", lang))
    fits = "(all) => all.every((label) => label.scrollWidth <= label.clientWidth)"
    assert panel.root.locator(".cw-sections label").evaluate_all(fits)
    rows = "(all) => new Set(all.map((label) => label.offsetTop)).size"
    assert panel.root.locator(".cw-sections label").evaluate_all(rows) <= 1


def test_long_names_and_wide_tables_are_whole_beside_the_pictures(laptop):
    panel = laptop("graphs, data=data, truth=True", setup=LONG_NAMES)
    panel.open_tool("Graphs", say("ui.section_fit", "en"))
    eventually(lambda: set(panel.colours(1).values()), {"rgb(85,85,85)", "rgb(247,182,178)"})
    assert not panel.root.get_by_text("Highlight differences").is_visible()
    for part in ("b > span", "> :first-child > span:not(.cw-size)"):
        assert panel.root.locator(f".cw-title {part}").evaluate_all(ARE_WHOLE) == [True, True]

    tool = panel.open_tool("Graphs", "Compare")
    eventually(lambda: "rgb(0,114,178)" in panel.colours(1).values(), True)
    is_whole = "(table) => table.scrollWidth <= table.clientWidth"
    assert tool.locator("thead th").count() > 8
    assert tool.locator(".cw-table").evaluate(is_whole)
    panel.choose("Edges by graph", "Graphs")
    for _ in ("marks", "weights"):
        assert tool.locator(".cw-table").evaluate(is_whole)
        assert tool.locator(".cw-word").evaluate_all(
            "(all) => all.every((w) => w.offsetHeight < 24)"
        )
        tool.get_by_label("Show weights").click()
        panel.settle()


def test_sachs_is_readable_beside_a_tool_in_a_small_voila_window(notebook):
    cell = f"{CROWDED}\ncw.ComparePanel(graphs, data=data, knowledge=prior)"
    panel = Panel(notebook(cell, kind="voila", width=960, height=680))
    panel.open_tool("Differences")
    eventually(lambda: panel.name_height() >= 10, True)
    assert panel.root.bounding_box()["height"] <= 680


def test_the_list_breaks_no_name_and_no_arrow(laptop):
    names = "PULMEMBOLUS", "INSUFFANESTH", "ERRLOWOUTPUT"
    panel = laptop(f"'{' -> '.join(names)}', '{' <- '.join(names)}'")
    words = panel.open_tool("Differences").locator(".cw-word")
    assert {*names, "-->"} <= set(words.all_inner_texts())
    assert words.evaluate_all("(all) => all.every((word) => word.offsetHeight < 24)")
    assert panel.root.locator(".cw-differences").evaluate("(t) => t.scrollWidth <= t.clientWidth")


def test_a_focused_node_is_marked_and_a_split_cell_has_both_marks(laptop):
    panel = laptop(f"{SACHS}, estimate='FCI'")
    panel.click_node("pka")
    eventually(lambda: panel.cy("cy.$id('pka').style('underlay-opacity')") != "0", True)
    panel.choose("matrix")
    panel.root.get_by_label("Highlight differences").click()
    cells = panel.root.locator(".cw-cell.split > span")
    eventually(lambda: [text.split()[0] for text in cells.all_inner_texts()], ["-->"] * 5)


def test_dark_hosts_have_no_dim_edges_and_no_white_bars(laptop):
    panel = laptop(SIX)
    panel.page.add_style_tag(content=".cell-output-ipywidget-background{background:#fff!important}")
    around = panel.root.locator("..")
    around.evaluate("(e) => e.classList.add('cell-output-ipywidget-background')")
    colours = "--vscode-editor-foreground:#ccc;--vscode-editor-background:#1f1f1f"
    panel.page.evaluate("(style) => document.documentElement.style = style", colours)
    panel.choose("overlay")
    eventually(lambda: min(edge["opacity"] for edge in panel.edges(0)) >= 0.7, True)
    assert around.evaluate("(e) => getComputedStyle(e).backgroundColor") == "rgba(0, 0, 0, 0)"


def test_correcting_an_answer_moves_nothing(laptop):
    panel = laptop(f"{SIX}, quiz=True")
    fields = [panel.root.get_by_label(name, exact=True) for name in ("SHD", "Precision", "Recall")]
    for field in fields:
        field.fill("9")
    panel.button("Check").click()
    panel.settle()
    places = "(all) => all.map((each) => each.offsetTop)"
    controls = panel.root.locator(".cw-quiz :is(input, button)")
    before = controls.evaluate_all(places)
    fields[0].fill("6")
    panel.page.keyboard.press("Tab")
    panel.settle()
    assert panel.root.locator(":focus").inner_text() == "Show the edges"
    assert controls.evaluate_all(places) == before


@pytest.mark.parametrize(
    ("ending", "lang", "words"),
    [("", "en", ("Exercise", "Right. ")), ("_ja", "ja", ("演習", "正解です。"))],
)
def test_the_lesson_on_data_teaches_what_it_says_in_voila(browser, host, ending, lang, words):
    path = ROOT / "notebooks" / f"10_lesson_data{ending}.ipynb"
    with host("voila").open(browser, path, width=1366, height=768) as session:
        panel, page = Panel(session), session.page
        exercise, learner = (page.locator(".widget-dropdown select").nth(i) for i in (0, 1))
        places = panel.positions()

        def slide(number, key, times=1):
            for _ in range(times):
                page.locator(".noUi-handle").nth(number).press(key)

        def counts(*names):
            return lambda: [panel.legend()[name] for name in names]

        assert panel.legend()["removed"] > 2
        slide(0, "ArrowRight", 4)
        eventually(counts("shd"), [0])
        exercise.select_option(label=f"{words[0]} 2")
        eventually(counts("added", "removed"), [0, 2])
        slide(1, "ArrowRight", 3)
        eventually(lambda: (panel.legend()["added"] > 2, panel.legend()["removed"]), (True, 0))
        exercise.select_option(label=f"{words[0]} 3")
        eventually(counts("shd", "changed"), [2, 2])
        panel.button(say("fix.level", lang, level="CPDAG")).click()
        eventually(counts("shd"), [0])
        exercise.select_option(label=f"{words[0]} 4")
        eventually(lambda: (learner.input_value(), panel.legend()["shd"]), ("DirectLiNGAM", 0))
        slide(2, "ArrowLeft")
        eventually(lambda: panel.legend()["shd"] > 2, True)
        exercise.select_option(label=f"{words[0]} 5")
        eventually(lambda: (learner.input_value(), panel.legend()["added"]), ("PC", 1))
        assert panel.positions() == places
        top, frame = exercise.bounding_box()["y"], panel.root.bounding_box()
        assert frame["y"] + frame["height"] - top <= 640

        guess, verdicts = page.locator(".widget-dropdown:not(.cw-picker) select").last, []
        for name in "ABC":
            guess.select_option(label=name)
            page.wait_for_timeout(700)
            verdicts.append(page.get_by_text(words[1]).count())
        assert sorted(verdicts) == [0, 0, 1]
        assert session.our_errors() == []
