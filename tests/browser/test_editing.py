"""Editing with the mouse, the keys and the matrix."""

from .driver import eventually
from .hosts import NOTEBOOK
from .test_basics import SIX


def start_editing(panel):
    tool = panel.open_tool("Edit")
    panel.copy_button().click()
    panel.button("Undo").wait_for()
    return tool


def edges(panel):
    rows = panel.session.value("panel.graphs[panel.estimate].edges.values[:, :3].tolist()")
    return {" ".join(row) for row in rows}


def test_keys_stay_in_the_panel_which_has_its_own_undo_and_escape_leaves(laptop):
    panel = laptop(SIX)
    page, source = panel.page, f"{NOTEBOOK}.content.widgets[0].model.sharedModel"
    page.evaluate(f"{source}.updateSource(0, 0, '# typed\\n')")
    text, identity = page.evaluate(f"{source}.source"), panel.session.value("id(panel)")
    tool = start_editing(panel)
    for typed, shd in ((("ｘ１", "X3"), 5), (("x3 ", " x2"), 4)):
        tool.get_by_label("From").fill(typed[0])
        tool.get_by_label("To", exact=True).fill(typed[1])
        page.keyboard.press("Enter")
        panel.wait_for_shd(shd)
    for key in ("Shift+Enter", "Control+Enter", "Control+z"):
        page.keyboard.press(key)
    panel.wait_for_shd(5)
    panel.click_node("x0", 0)
    panel.settle()
    for key, shd in (
        ("Control+z", 6),
        ("Control+z", 6),
        ("Control+Shift+z", 5),
        ("Shift+Enter", 5),
    ):
        page.keyboard.press(key)
        panel.wait_for_shd(shd)
    assert (page.evaluate(f"{source}.source"), panel.session.value("id(panel)")) == (text, identity)
    panel.settle()
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.matches('.jp-Cell')")
    page.keyboard.press("b")
    eventually(page.locator(".jp-Cell").count, 2)


def test_a_drag_draws_an_edge_escape_cancels_and_every_mark_can_be_set(laptop):
    panel = laptop(SIX)
    start_editing(panel)
    page, positions, original = panel.page, panel.positions(1), edges(panel)

    def sketch(source, target, *, cancel=False):
        page.mouse.move(*panel.node_point(source, 1))
        page.mouse.down()
        page.mouse.move(*panel.node_point(target, 1), steps=5)
        assert panel.root.locator(".cw-sketch path").count() == 1
        if cancel:
            page.keyboard.press("Escape")
        page.mouse.up()
        panel.settle()

    sketch("x1", "x3", cancel=True)
    panel.click_node("x1", 1)
    panel.root.get_by_text("From x1: now click the effect").wait_for()
    page.keyboard.press("Escape")
    panel.click_node("x3", 1)
    panel.root.get_by_text("From x3: now click the effect").wait_for()
    page.keyboard.press("Escape")
    panel.settle()
    assert edges(panel) == original
    sketch("x1", "x3")
    assert (edges(panel) - original, panel.positions(1)) == ({"x1 --> x3"}, positions)
    for mark in ("---", "<->", "o->", "o-o", "o--", "-->"):
        panel.choose(mark, "Edit")
        page.mouse.click(*panel.edge_point("x1", "x3", 1))
        panel.settle()
        assert edges(panel) - original == {f"x1 {mark} x3"}


def test_the_cells_of_the_matrix_can_be_edited(laptop):
    panel = laptop(f"{SIX}, view='matrix'", drawn=False)
    start_editing(panel)
    original = edges(panel)

    def click(row, column):
        box = panel.root.locator(".cw-cells").bounding_box()
        cell = box["width"] / 6
        panel.page.mouse.click(box["x"] + (column + 0.5) * cell, box["y"] + (row + 0.5) * cell)
        panel.settle()
        return edges(panel) ^ original

    assert click(1, 3) == {"x1 --> x3"}
    assert click(1, 3) == set()
    panel.choose("Reverse", "Edit")
    assert click(5, 1) == {"x5 --> x1", "x1 --> x5"}
    panel.wait_for_shd(5)


def test_at_another_level_edits_are_refused_with_the_reason_and_the_way_back(laptop):
    panel = laptop(SIX)
    tool = start_editing(panel)
    original = edges(panel)
    panel.session.python("panel.level = 'cpdag'")
    tool.get_by_text("At level CPDAG the picture is worked out from the graph").wait_for()
    panel.click_node("x1", 1)
    panel.click_node("x3", 1)
    panel.root.get_by_role("alert").filter(has_text="cannot be edited").wait_for()
    assert edges(panel) == original
    tool.get_by_role("button", name="Set Level to exact").click()
    panel.button("Undo").wait_for()
    assert panel.root.get_by_role("alert").count() == 0
