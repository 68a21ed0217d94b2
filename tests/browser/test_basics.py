"""The first screen: pickers, colours, the switch, linked views and the dialog."""

import psutil
import pytest

from ..support import DATA, HOSTILE
from .driver import Panel, eventually

SIX, SACHS = "cw.examples.six_nodes()", "cw.examples.sachs()"
GREY, GREEN, RED, BLUE = "rgb(119,119,119)", "rgb(0,158,115)", "rgb(213,94,0)", "rgb(0,114,178)"


def test_the_worked_example_is_drawn_in_the_right_colours_and_directions(show):
    panel = show(SIX)
    same = {("x1", "x4"): GREY, ("x5", "x2"): GREY}
    removed, added = [("x1", "x3"), ("x3", "x2")], [("x0", "x4"), ("x5", "x0")]
    left = same | dict.fromkeys(removed, RED) | {("x1", "x5"): BLUE, ("x4", "x2"): BLUE}
    right = same | dict.fromkeys(added, GREEN) | {("x5", "x1"): BLUE, ("x2", "x4"): BLUE}
    assert (panel.colours(0), panel.colours(1)) == (left, right)
    assert {tuple(edge["ends"]) for edge in panel.edges(1)} == {("none", "triangle")}
    assert len({edge["dash"] for side in (0, 1) for edge in panel.edges(side)}) == 4
    assert panel.crossings(0) == panel.crossings(1) == []
    assert list(panel.legend().values()) == [2, 2, 2, 2, 0, 6]

    panel.page.mouse.move(*panel.edge_point("x1", "x5", 0), steps=3)
    lines = panel.root.get_by_role("tooltip").locator("*")
    eventually(lines.all_text_contents, ["reversed", "reference: x1 --> x5", "estimate: x1 <-- x5"])

    panel.button("Swap the reference and the estimate").click()
    eventually(lambda: panel.colours(0).get(("x0", "x4")), RED)
    assert panel.session.value("panel.reference") == "estimate"


def test_switch_drag_pan_zoom_and_dialog_work_while_the_kernel_is_stopped(show, request):
    panel = show(SIX)
    page, kernel = panel.page, psutil.Process(panel.session.value("__import__('os').getpid()"))
    kernel.suspend()
    request.addfinalizer(kernel.resume)
    panel.root.get_by_role("checkbox", name="Highlight differences").click()
    eventually(lambda: len({*panel.colours(0).values(), *panel.colours(1).values()}), 1)

    before = panel.positions()["x3"]
    panel.drag(panel.node_point("x3"), (-50, 30))
    assert panel.positions(1)["x3"] == panel.positions(0)["x3"] != before

    def viewports():
        left, right = (panel.cy("[cy.zoom(), cy.pan()]", side) for side in (0, 1))
        assert left == right
        return left

    fitted, box = viewports(), panel.view(1).bounding_box()
    panel.drag((box["x"] + 8, box["y"] + 8), (40, 25))
    assert viewports()[1] != fitted[1]
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    eventually(lambda: viewports()[0] > fitted[0], True)
    panel.button("Fit").click()
    assert viewports()[0] == pytest.approx(fitted[0])

    panel.button("Score").click()
    assert (panel.dialog_scores()["shd"], panel.dialog_scores()["sid"]) == ("6", "computing…")
    kernel.resume()
    eventually(lambda: panel.dialog_scores()["sid"], "16")
    assert panel.session.value("panel.highlight") is False


def test_the_dialog_is_modal_keeps_keys_and_returns_focus(show):
    panel = show(SIX)
    page = panel.page
    panel.button("Score").click()
    assert panel.dialog.evaluate("(dialog) => dialog.matches(':modal')")
    expected = {"shd": "6", "tp": "2", "fp": "4", "fn": "4", "tn": "26", "reversed": "2"}
    expected |= dict.fromkeys(("precision", "recall", "f1"), "0.333")
    assert panel.dialog_scores().items() >= expected.items()
    assert "treat reference (left) as true" in panel.dialog.inner_text()
    assert "no better than an empty graph" in panel.dialog.inner_text()
    assert "Adjacency F1" not in panel.dialog.inner_text()
    panel.dialog.get_by_text("Adjacencies", exact=True).click()
    assert "F1 when marks are ignored (higher is better)" in panel.dialog.inner_text()
    panel.dialog.get_by_label("Show the calculation").check()
    assert "Precision = TP / (TP + FP) = 2 / (2 + 4) = 0.333" in panel.dialog.inner_text()
    page.keyboard.type("badd")
    page.keyboard.press("Escape")
    eventually(panel.dialog.is_visible, False)
    assert page.evaluate("document.activeElement.textContent") == "Score"
    assert page.locator(".jp-Cell").count() == 1
    page.keyboard.press("Enter")
    eventually(panel.dialog.is_visible, True)


def test_the_wheel_scrolls_the_notebook_past_the_panel(notebook):
    session = notebook(f"cw.ComparePanel({SIX})", "print('\\n' * 200)", height=700, run=False)
    session.run_cell(1)
    session.run_cell(0)
    panel = Panel(session)
    session.page.mouse.move(*panel.node_point("x4"))
    zoom, top = panel.cy("cy.zoom()"), panel.root.bounding_box()["y"]
    session.page.mouse.wheel(0, 120)
    eventually(lambda: panel.root.bounding_box()["y"] < top - 50, True)
    assert panel.cy("cy.zoom()") == zoom


def test_nodes_stay_put_and_edges_avoid_them_across_all_sachs_estimates(show):
    panel = show(SACHS)
    nodes = panel.nodes(0)
    for name, shd in (("PC", 25), ("DirectLiNGAM", 36), ("GES", 37), ("FCI", 28)):
        panel.pick(name)
        panel.wait_for_shd(shd)
        assert panel.nodes(0) == panel.nodes(1) == nodes
        assert panel.crossings(0) == panel.crossings(1) == []


def test_no_edge_passes_through_a_node_on_alarm(show):
    panel = show(f"'{DATA}/results/alarm_truth.csv', '{DATA}/results/alarm_pc.txt'")
    assert (len(panel.edges(0)), len(panel.edges(1))) == (46, 43)
    assert panel.crossings(0) == panel.crossings(1) == []
    assert all(node["textWidth"] < node["w"] for node in panel.nodes().values())


def test_every_mark_is_drawn_as_the_field_draws_it(show):
    long = "広告費と販売促進費の合計金額（税込）"
    graph = f"a -> b -> a; b <-> c; b -> c; c o-> d; d o-o e; e --- a; a o-- c; {long} -> {long}"
    panel = show(f"'{graph}', 'a -> b'")
    edges = panel.edges(0)
    assert sorted((e["source"], e["target"], *e["ends"]) for e in edges) == [
        ("a", "b", "none", "triangle"),
        ("a", "c", "circle", "none"),
        ("a", "e", "none", "none"),
        ("b", "a", "none", "triangle"),
        ("b", "c", "none", "triangle"),
        ("b", "c", "triangle", "triangle"),
        ("c", "d", "circle", "triangle"),
        ("d", "e", "circle", "circle"),
        (long, long, "none", "triangle"),
    ]
    assert {e["fills"][0] for e in edges if e["ends"][0] == "circle"} == {"hollow"}
    assert len({frozenset(map(round, e["path"])) for e in edges}) == 9
    node = panel.nodes()[long]
    assert node["label"].replace("\n", "") == long
    assert node["textWidth"] < node["w"]
    assert "two-cycle" in panel.notes()


def test_python_drives_a_displayed_panel_and_errors_leave_it_usable(show):
    panel = show(SIX)
    panel.session.python("panel.add('none', []); panel.estimate = 'none'; panel.highlight = False")
    eventually(lambda: panel.arcs(1), set())
    assert len(set(panel.colours(0).values())) == 1
    assert not panel.root.get_by_role("checkbox").is_checked()
    panel.session.python("panel.observe(lambda c: 1 / (c.new != 'reference'), 'estimate')")
    panel.pick("reference")
    panel.root.get_by_role("alert").filter(has_text="ZeroDivisionError").wait_for()
    panel.pick("estimate")
    panel.wait_for_shd(6)
    assert panel.root.get_by_role("alert").count() == 0


def test_a_dark_theme_and_a_narrow_window(show):
    panel = show(SACHS)
    panel.session.set_theme("Dark")
    try:
        eventually(lambda: panel.cy("cy.nodes()[0].style('color')"), "rgb(238,238,238)")
    finally:
        panel.session.set_theme("Light")
    panel.page.set_viewport_size({"width": 700, "height": 900})

    def all_in_sight():
        width = panel.view(0).bounding_box()["width"]
        xs = [node["onScreen"]["x"] for node in panel.nodes().values()]
        return width < 600 and min(xs) > 0 and max(xs) < width and panel.cy("cy.zoom()") > 0.5

    eventually(all_in_sight, True)
    assert panel.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")


def test_users_text_stays_text(show):
    a, b, c, d = HOSTILE
    panel = show(repr({a: [(a, b), (c, d)], b: [(b, a), (c, d)], c: [(a, b)]}))
    assert {node["label"] for node in panel.nodes().values()} == set(HOSTILE)
    assert panel.titles() == [f"{a} · 4 nodes · 2 edges", f"{b} · 4 nodes · 2 edges"]
    panel.page.mouse.move(*panel.edge_point(a, b, 0), steps=3)
    eventually(lambda: f"{a}: {a} --> {b}" in panel.root.get_by_role("tooltip").inner_text(), True)
    panel.click_node(a)
    assert a in panel.open_tool("Differences").inner_text()
    for section in ("List", "Leaderboard", "Distances", "Edges by graph"):
        assert a in panel.open_tool("Graphs", section).inner_text()
    assert a in panel.settings(a).get_by_label("Node names").input_value()
    panel.choose("matrix")
    eventually(
        lambda: set(HOSTILE) <= set(panel.root.locator(".cw-rows span").all_text_contents()), True
    )
    panel.button("Score").click()
    assert panel.dialog.locator("h2").inner_text() == f"{b} against {a}"
    assert panel.page.locator("b").get_by_text("x", exact=True).count() == 0
