"""Views, levels, filters, search, the threshold, editing, languages and large graphs."""

import causal_widget as cw

from .driver import eventually
from .test_basics import SACHS, SIX


def assert_screen_matches_compare(panel, nodes):
    """Score the graphs that are drawn, read back from the canvas, against what the dialog says."""
    drawn = [sorted((a, "-->", b) for a, b in panel.arcs(side)) for side in (0, 1)]
    comparison = cw.compare(*drawn, nodes=nodes)
    assert panel.legend()["shd"] == comparison.shd
    panel.button("Score").click()
    shown = panel.dialog_scores()
    panel.page.keyboard.press("Escape")
    for name, value in comparison.scores(["shd", "tp", "fp", "fn", "tn"]).items():
        assert shown[name] == str(value)
    for name, value in comparison.scores(["precision", "recall", "f1"]).items():
        assert shown[name] == f"{value:.3f}"


def test_levels_and_views_change_picture_and_scores_together(show):
    panel = show(SIX)
    positions = panel.positions()
    for label, shd, undirected in (("CPDAG", 7, 3), ("skeleton", 4, 6), ("exact", 6, 0)):
        panel.choose(label)
        panel.wait_for_shd(shd)
        assert sum(edge["ends"] == ["none", "none"] for edge in panel.edges(0)) == undirected
        assert panel.positions() == positions
        assert panel.session.value("panel.comparison.shd") == shd
    both = panel.arcs(0) | panel.arcs(1)
    panel.page.get_by_role("radio", name="side by side").focus()
    panel.page.keyboard.press("ArrowRight")
    eventually(lambda: panel.arcs(0), both)
    assert (panel.view(1).is_visible(), panel.crossings(0)) == (False, [])
    panel.choose("matrix")
    cells = panel.root.locator(".cw-matrix .cw-cell")
    eventually(cells.count, 10)
    added = panel.root.locator('.cw-matrix [data-status="added"]').first
    assert added.evaluate("(cell) => getComputedStyle(cell).backgroundColor") == "rgb(0, 158, 115)"
    added.hover()
    assert "estimate: x0 --> x4" in panel.root.get_by_role("tooltip").inner_text()
    panel.choose("side by side")
    eventually(lambda: len(panel.arcs(1)), 6)


def test_numbers_and_rows_lead_to_their_edges(show):
    panel = show(SIX)
    panel.button("added 2").click()
    eventually(lambda: (panel.arcs(0), panel.arcs(1)), (set(), {("x0", "x4"), ("x5", "x0")}))
    missed = {("x1", "x3"), ("x3", "x2"), ("x1", "x5"), ("x4", "x2")}
    found = {("x1", "x4"), ("x5", "x2")}
    false = {("x0", "x4"), ("x5", "x0"), ("x5", "x1"), ("x2", "x4")}
    for count, arcs in (
        ("FN 4", (missed, set())),
        ("TP 2", (found, found)),
        ("FP 4", (set(), false)),
    ):
        panel.button("Score").click()
        panel.button(count).click()
        eventually(lambda: (panel.arcs(0), panel.arcs(1)), arcs)
    panel.button("Show all").click()
    eventually(lambda: len(panel.arcs(0)), 6)
    panel.open_tool("Differences").get_by_label("Differences only").click()
    eventually(lambda: (panel.arcs(0), panel.arcs(1)), (missed, false))
    assert panel.legend()["shd"] == 6

    table = panel.open_tool("Differences")
    assert table.locator("tbody tr").count() == 6
    table.get_by_role("row").filter(has_text="x1 --> x5").get_by_role("button").press("Enter")
    panel.settle()
    chosen = [[(e["source"], e["target"]) for e in panel.edges(s) if e["chosen"]] for s in (0, 1)]
    assert chosen == [[("x1", "x5")], [("x5", "x1")]]


def test_search_and_clicks_focus_on_a_node_and_its_neighbours(show):
    panel = show(SIX)

    def lit():
        return {name for name, node in panel.nodes(1).items() if node["opacity"] == 1}

    panel.click_node("x3")
    eventually(lit, {"x1", "x2", "x3"})
    panel.open_tool("Differences").get_by_role("searchbox").click()
    panel.page.keyboard.type("Ｘ0")
    panel.page.keyboard.press("Enter")
    eventually(lit, {"x0", "x4", "x5"})
    box = panel.view(0).bounding_box()
    panel.page.mouse.click(box["x"] + 5, box["y"] + 5)
    eventually(lambda: len(lit()), 6)


def test_the_threshold_moves_picture_and_scores_but_no_node(show):
    panel = show(f"{SACHS}, estimate='DirectLiNGAM'")
    before = panel.positions()["jnk"]
    panel.drag(panel.node_point("jnk"), (70, 0))
    dragged = panel.positions()
    tab = panel.open_tool("Adjust")
    assert tab.locator(".cw-series").count() == 4
    box = tab.get_by_role("slider").bounding_box()
    panel.page.mouse.move(box["x"] + 6, box["y"] + box["height"] / 2)
    panel.page.mouse.down()
    panel.page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2, steps=10)
    threshold = float(tab.get_by_role("slider").input_value())
    kept = cw.as_graph(cw.examples.sachs()["DirectLiNGAM"], threshold=threshold)
    eventually(lambda: panel.arcs(1), set(map(tuple, kept.edges[["source", "target"]].values)))
    panel.page.mouse.up()  # it has moved before the button is let go
    assert 0 < len(kept.edges) < 47
    assert_screen_matches_compare(panel, kept.nodes)
    panel.pick("PC")
    panel.wait_for_shd(25)
    for name, position in panel.positions(1).items():
        assert abs(complex(*position) - complex(*dragged[name])) < 0.1
    assert panel.crossings(0) == panel.crossings(1) == []
    panel.open_tool("Adjust").get_by_role("button", name="Lay out afresh").click()
    eventually(lambda: panel.positions()["jnk"] not in (dragged["jnk"], before), True)


def test_weights_can_be_shown_and_opposite_signs_are_flagged(show):
    panel = show("[('a', 'b', 0.5), ('b', 'c', 2)], [('a', 'b', -0.25), ('b', 'c', 3)]")
    assert sorted(edge["label"] for edge in panel.edges(1)) == ["", "⇅ −"]
    assert "sign flip" in panel.open_tool("Differences").inner_text()
    panel.open_tool("Adjust").get_by_label("Show weights").click()
    eventually(lambda: sorted(edge["label"] for edge in panel.edges(1)), ["3.00", "⇅ −0.25"])


def test_editing_with_mouse_and_keyboard_moves_the_scores(show):
    panel = show(SIX)
    nodes, original = list(panel.nodes()), panel.arcs(1)
    tab = panel.open_tool("Edit")
    panel.copy_button().click()
    tab.get_by_role("radio", name="Add").wait_for()
    panel.click_node("x1", 1)
    panel.click_node("x3", 1)
    panel.wait_for_shd(5)
    panel.choose("Reverse", "Edit")
    panel.page.mouse.click(*panel.edge_point("x5", "x1", 1))
    panel.wait_for_shd(4)
    panel.choose("Delete", "Edit")
    panel.page.mouse.click(*panel.edge_point("x0", "x4", 1))
    panel.wait_for_shd(3)
    assert_screen_matches_compare(panel, nodes)
    assert "SHD 3 Precision 0.667 Recall 0.667" in " ".join(tab.inner_text().split())

    panel.choose("Add", "Edit")
    tab.get_by_label("From").focus()
    for key in ("x", "4", "Tab", "x", "1", "Enter"):
        panel.page.keyboard.press(key)
    tab.get_by_text("has a cycle: x1 →").wait_for()
    assert_screen_matches_compare(panel, nodes)
    sizes = "{name: len(graph.edges) for name, graph in panel.graphs.items()}"
    assert panel.session.value(sizes) == {"reference": 6, "estimate": 6, "estimate (edited)": 7}
    assert panel.root.get_by_role("combobox", name="Estimate").input_value() == "estimate (edited)"
    panel.button("Undo").click()
    panel.wait_for_shd(3)
    panel.button("Reset").click()
    eventually(lambda: panel.arcs(1), original)


def test_the_three_views_of_many_graphs(show):
    panel = show(SACHS)
    board = panel.open_tool("Graphs", "Leaderboard")
    names = board.locator("tbody td:first-child").all_text_contents
    assert names() == ["NOTEARS", "PC", "FCI", "DirectLiNGAM", "GES"]
    board.get_by_role("button", name="Recall").click()
    eventually(lambda: names()[:2], ["DirectLiNGAM", "GES"])
    board.get_by_role("cell", name="37", exact=True).click()
    panel.wait_for_shd(37)
    panel.open_tool("Graphs", "Distances").get_by_role("button", name="FCI / PC: SHD 15").click()
    eventually(lambda: [title.split()[0] for title in panel.titles()], ["FCI", "PC"])
    assert panel.legend()["shd"] == 15
    table = panel.open_tool("Graphs", "Edges by graph")
    assert table.locator("[data-stable] td").all_text_contents() == [
        "plc · pip2",
        "6/6",
        *["→"] * 6,
    ]
    assert table.locator("tbody tr").count() == 50


def test_the_language_follows_the_browser_until_it_is_chosen(show):
    panel = show("[[0, 1], [0, 0]], [[0, 0], [0, 0]]", locale="ja-JP")
    panel.button("スコア計算").click()
    assert "適合率は未定義です" in panel.dialog.inner_text()
    assert "混同行列" in panel.dialog.inner_text()
    panel.page.keyboard.press("Escape")
    assert "差分を強調" in panel.root.inner_text()
    assert "として読みました" in panel.notes()
    panel.choose("English", "調整")
    panel.button("Score").wait_for()


def test_every_control_has_a_name_and_takes_the_focus(show):
    panel = show(f"{SACHS}, estimate='DirectLiNGAM'")
    for name in panel.root.locator(".cw-tabs button").all_text_contents():
        panel.open_tool(name)
        if name == "Edit":
            panel.copy_button().press("Enter")
            panel.button("Undo").wait_for()
        if name == "Graphs":
            panel.settings("PC")
        roles = (
            "button",
            "combobox",
            "checkbox",
            "radio",
            "slider",
            "textbox",
            "searchbox",
            "tab ",
        )
        lines = [line.strip(" -'") for line in panel.root.aria_snapshot().splitlines()]
        controls = [line for line in lines if line.startswith((*roles, "spinbutton"))]
        assert len(controls) > 20
        assert [line for line in controls if '"' not in line] == []
    pan = panel.cy("cy.pan()", 1)
    panel.view(0).press("ArrowLeft")
    assert panel.cy("cy.pan()", 1) == {"x": pan["x"] + 40, "y": pan["y"]}


def test_a_large_graph_opens_on_its_changes_and_everything_can_be_reached(show):
    setup = "a = [(f'g{i}', f'g{i + d}') for i in range(5000) for d in (1, 7)]"
    panel = show("a, a + [('g2500', f'g{i}') for i in range(2600, 2606)]", setup=setup)
    assert {"g2500", "g2603"} <= panel.nodes().keys()
    assert len(panel.nodes()) < 60
    assert "of 5,007 nodes" in panel.caption()
    assert (panel.legend()["same"], panel.legend()["shd"]) == (10_000, 6)
    search = panel.open_tool("Differences").get_by_role("searchbox")
    search.press_sequentially("g4000")
    search.press("Enter")
    eventually(lambda: {"g4000", "g4007"} <= panel.nodes().keys(), True)
    assert "g4014" not in panel.nodes()
    assert {"g3993", "g3999", "g4000", "g4001", "g4007"} <= panel.in_sight()
    before = panel.positions()
    panel.button("Fit").click()
    panel.click_node("g4007")
    eventually(lambda: "g4014" in panel.nodes(), True)
    assert panel.positions().items() >= before.items()
    assert panel.crossings(1) == []
    panel.button("Score").click()
    assert panel.dialog_scores()["sid"] == "not computed"
