"""Settling differences on the card, by mouse and by keyboard."""

from .driver import eventually
from .test_frame import is_inside

GRAPHS = '{"expert": "a -> b -> c -> d", "mine": "a <- b -> c; d; a -> d"}'


def test_each_difference_takes_one_press_by_mouse_or_by_keyboard(laptop):
    panel = laptop(GRAPHS)
    panel.open_tool("Differences").locator(".cw-row").first.click()
    progress, take = (
        panel.root.locator(".cw-card-heading [role=status]"),
        panel.root.locator("[data-choice=take]"),
    )
    eventually(progress.inner_text, "0 of 3 settled")
    assert is_inside(take.bounding_box(), panel.root.bounding_box())
    panel.page.keyboard.type("<b>no</b> such path")
    take.dblclick(delay=150)
    panel.settle()
    assert progress.inner_text() == "1 of 3 settled"
    panel.page.keyboard.type("a second one")
    panel.page.keyboard.press("Tab")
    for done in (2, 3):
        panel.page.keyboard.press("Enter")
        eventually(progress.inner_text, f"{done} of 3 settled")
    panel.wait_for_shd(0)
    panel.page.keyboard.type("typed on a button")
    take.click()
    panel.settle()
    reasons = panel.session.python("print(list(panel.decisions.reason))")
    assert reasons.strip() == "['<b>no</b> such path', 'a second one', 'typed on a button']"
    take.focus()
    panel.page.keyboard.press("Control+z")
    panel.page.keyboard.press("Control+z")
    eventually(progress.inner_text, "2 of 3 settled")


def test_a_lone_graph_fills_the_frame_until_its_copy_appears_beside_it(laptop):
    panel = laptop('"a -> b -> c"', drawn=False)
    panel.wait_until_drawn(views=1)
    second = panel.root.locator(".cw-side").nth(1)
    assert not second.is_visible()
    panel.page.mouse.click(*panel.edge_point("a", "b", 0))
    panel.button("Set no edge").click()
    panel.wait_for_shd(1)
    assert second.is_visible()


def test_the_left_graph_is_edited_by_clicks_in_its_own_view(laptop):
    panel = laptop(GRAPHS)
    panel.open_tool("Edit")
    panel.button("Edit a copy of expert").dblclick()
    panel.settle()
    panel.choose("Delete", "Edit")
    panel.page.mouse.click(*panel.edge_point("c", "d", 0))
    panel.wait_for_shd(2)
    assert panel.session.python("print(len(panel.graphs))").strip() == "3"
