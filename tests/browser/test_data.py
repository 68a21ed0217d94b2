"""Graphs against data, for someone who writes no code."""

import pytest

from ..panel.test_columns import GRAPHS as SURVEY_GRAPHS
from ..panel.test_columns import SURVEY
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
    plots = panel.card.locator(".cw-pair-plot")
    eventually(plots.count, 2)
    assert plots.last.locator(".points").get_attribute("d").count("M") == 400
    plots.last.scroll_into_view_if_needed()
    assert is_inside(plots.last.bounding_box(), panel.card.bounding_box())
    panel.button("Close").click()
    eventually(plots.count, 0)

    edit = panel.open_tool("Edit")
    panel.copy_button().click()
    edit.locator("[name=from]").fill("a")
    edit.locator("[name=to]").fill("c")
    edit.locator("[name=to]").press("Enter")
    eventually(lambda: bands(panel, 1), 0)
    panel.button("Undo").click()
    eventually(lambda: bands(panel, 1), 1)


def test_a_survey_is_uploaded_and_one_of_its_columns_is_corrected(laptop):
    panel = laptop(repr(SURVEY_GRAPHS))
    panel.upload({"survey.csv": SURVEY.rename(columns={"dose": "mg"}).to_csv(index=False)})
    tool = panel.open_tool("Graphs")
    tool.get_by_label("Column for dose").select_option("mg")
    tool.get_by_text("5 values, 6 missing").wait_for()
    tool.get_by_label("Kind of site").select_option("category")
    panel.settle()
    tool.get_by_label("Missing values of pain").fill("77, 5")
    tool.get_by_label("Missing values of pain").press("Enter")
    tool.get_by_text("4 values").wait_for()
    assert "contradicted" in panel.root.locator(".cw-title").first.inner_text()
    assert tool.get_by_label("Kind of site").input_value() == "category"
    assert (panel.root.bounding_box()["height"] <= 640, panel.notices("warning").count()) == (
        True,
        0,
    )


@pytest.mark.parametrize("graphs", [GRAPHS, {"alone": list(GRAPHS.values())[1]}])
def test_a_reports_band_is_drawn_in_the_panels_colour(browser, make, tmp_path, graphs):
    (tmp_path / "table.csv").write_bytes(CSV)
    make(graphs, data=tmp_path / "table.csv").save(tmp_path / "report.html")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        band = page.locator('.cw-panel .edge[data-status="contradicted"] path:not(.reach)')
        assert band.evaluate("(path) => getComputedStyle(path).stroke") == "rgb(247, 182, 178)"
        assert page.get_by_role("tab").count() == len(graphs) - 1


def test_notices_take_one_line_and_the_rest_open_without_moving_anything(laptop):
    panel = laptop("", drawn=False)
    graphs = {"chain.txt": "a -> b -> c", "cyclic.txt": "a -> b -> c -> a"}
    panel.upload(graphs | {"table.csv": CSV})
    panel.wait_until_drawn()
    in_sight, stage = panel.root.locator(".cw-notices .cw-notice:visible"), ".cw-stage"
    eventually(lambda: ["cycle" in text for text in in_sight.all_inner_texts()], [True])
    before = panel.root.locator(stage).bounding_box()
    panel.root.locator(".cw-more").click()
    eventually(in_sight.count, 3)
    assert panel.root.locator(stage).bounding_box() == before
    panel.page.keyboard.press("Escape")
    eventually(in_sight.count, 1)
    panel.root.locator(".cw-more").click()
    panel.root.get_by_role("radio", name="Data").click()  # one click closes them and acts
    panel.root.get_by_role("table", name="Data").wait_for(timeout=10_000)
    eventually(in_sight.count, 1)

    panel.choose("List", "Graphs")
    panel.upload({"empty.txt": " "})
    eventually(lambda: ["empty.txt" in text for text in in_sight.all_inner_texts()], [True])
    assert panel.root.locator(".cw-more").get_attribute("data-gravest") == "warning"
