"""Graphs against data, for someone who writes no code."""

import pytest

from ..panel.test_data import CSV, GRAPHS
from .driver import eventually
from .test_frame import is_inside


def bands(panel, side):
    return panel.cy("cy.edges('[status = \"contradicted\"]').length", side)


@pytest.mark.parametrize("table_first", [False, True])
def test_two_graphs_and_a_table_lead_to_the_data_behind_a_pair(show, table_first):
    panel = show("", drawn=False)
    files = {f"{name}.txt": text for name, text in GRAPHS.items()}
    panel.upload({"table.csv": CSV} | files if table_first else files | {"table.csv": CSV})
    panel.wait_until_drawn()
    eventually(lambda: (bands(panel, 0), bands(panel, 1)), (0, 1))
    panel.button("Score").click()
    assert "1 / 1" in panel.root.locator(".cw-dialog .cw-fit").inner_text()
    panel.page.keyboard.press("Escape")

    tool = panel.open_tool("Differences")
    tool.get_by_role("button", name="a – c").click()
    plots = tool.locator(".cw-pair-plot")
    eventually(plots.count, 2)
    assert plots.last.locator(".points").get_attribute("d").count("M") == 400
    assert is_inside(plots.last.bounding_box(), tool.bounding_box())
    tool.get_by_role("button", name="All pairs").click()
    eventually(plots.count, 0)

    edit = panel.open_tool("Edit")
    edit.get_by_role("button").click()
    edit.locator("[name=from]").fill("a")
    edit.locator("[name=to]").fill("c")
    edit.locator("[name=to]").press("Enter")
    eventually(lambda: bands(panel, 1), 0)
    panel.button("Undo").click()
    eventually(lambda: bands(panel, 1), 1)
