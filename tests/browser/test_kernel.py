"""A busy kernel, a dead one, and work that outlives them."""

import psutil
import pytest

from .driver import Panel, eventually
from .hosts import NOTEBOOK
from .test_basics import SACHS

FILES = {
    "truth.csv": "from,to\nrain,wet\nsprinkler,wet\nwet,slip\n",
    "lingam.csv": "rain,sprinkler,wet,slip\n0,0,0,0\n0,0,0,0\n1.2,0,0,0\n0,0,2,0\n",
}


def do_some_work(panel):
    panel.upload(FILES)
    panel.settings("lingam").get_by_label("Matrix convention").select_option("lingam")
    panel.wait_for_shd(1)
    tool = panel.open_tool("Edit")
    panel.copy_button().click()
    tool.get_by_label("From").fill("sprinkler")
    tool.get_by_label("To", exact=True).fill("wet")
    tool.get_by_label("To", exact=True).press("Enter")
    panel.wait_for_shd(0)
    before = panel.positions()["slip"]
    panel.drag(panel.node_point("slip"), (60, 20))
    panel.settle()
    assert panel.positions()["slip"] != before
    return {name: pytest.approx(place, abs=0.1) for name, place in panel.positions().items()}


def assert_work_is_back(panel, positions):
    panel.wait_for_shd(0)
    panel.wait_until_drawn()
    assert panel.titles()[1].startswith("lingam (edited)")
    assert panel.positions() == positions
    panel.button("Undo").click()
    panel.wait_for_shd(1)
    assert panel.settings("lingam").get_by_label("Matrix convention").input_value() == "lingam"


def run_again(session):
    session.restart_kernel()
    session.page.get_by_text("This panel has no kernel").wait_for()
    session.run_cell(0)
    session.page.get_by_text("This panel has no kernel").wait_for(state="detached")
    return Panel(session, drawn=False)


def test_with_autosave_all_work_is_back_after_a_restart(show):
    panel = show("autosave='restart.cwpanel'", drawn=False)
    positions = do_some_work(panel)
    assert panel.button("Save panel").count() == 0
    assert_work_is_back(run_again(panel.session), positions)


def test_without_autosave_the_panel_warns_and_its_button_saves_the_work(show):
    panel = show("", drawn=False)
    assert panel.button("Save panel").count() == 0
    positions = do_some_work(panel)
    assert "Uploads or edits are not saved" in panel.root.inner_text()
    name, content = panel.download(panel.button("Save panel"))
    eventually(panel.button("Save panel").count, 0)
    panel = run_again(panel.session)
    assert panel.legend() == {}
    panel.upload({name: content})
    assert_work_is_back(panel, positions)


def test_unsaved_work_can_still_be_saved_once_the_kernel_has_gone(show):
    panel = show("", drawn=False)
    positions = do_some_work(panel)
    panel.session.restart_kernel()
    panel.root.get_by_text("Press Save panel to keep your work").wait_for()
    name, content = panel.download(panel.button("Save panel"))
    panel = run_again(panel.session)
    panel.upload({name: content})
    assert_work_is_back(panel, positions)


def test_a_busy_kernel_never_leaves_one_graphs_name_over_anothers_score(laptop, request):
    panel = laptop(SACHS)
    panel.open_tool("Differences")
    frame, legend = panel.root.bounding_box(), panel.root.locator(".cw-legend")
    kernel = psutil.Process(panel.session.value("__import__('os').getpid()"))
    kernel.suspend()
    request.addfinalizer(kernel.resume)
    panel.root.get_by_role("tab", name="Save").click()
    panel.root.get_by_text("Waiting for the kernel…").wait_for()
    assert legend.is_visible()
    panel.pick("GES")
    legend.wait_for(state="hidden")
    assert panel.button("Score").is_disabled()
    assert not panel.root.locator(".cw-differences").is_visible()
    panel.root.get_by_text("The kernel is still busy").wait_for()
    assert panel.root.bounding_box() == frame
    kernel.resume()
    panel.wait_for_shd(37)
    panel.button("SVG figure").wait_for()
    assert (legend.is_visible(), "kernel" in panel.root.inner_text()) == (True, False)


def test_while_a_long_cell_runs_the_panel_answers_or_says_that_it_waits(laptop):
    panel = laptop(SACHS)
    panel.session.python("import time; time.sleep(4)", wait=False)
    panel.pick("GES")
    panel.page.wait_for_timeout(1500)
    is_veiled = not panel.root.locator(".cw-legend").is_visible()
    assert is_veiled or panel.legend()["shd"] == 37
    panel.wait_for_shd(37)


def assert_is_still_but_true(panel):
    panel.root.get_by_text("Run the cell again").wait_for()
    picker = panel.root.get_by_role("combobox", name="Estimate")
    assert (picker.input_value(), picker.is_disabled(), panel.legend()["shd"]) == ("PC", True, 25)
    assert panel.titles()[1].startswith("PC")
    assert not any(tab.is_enabled() for tab in panel.root.get_by_role("tab").all())
    assert panel.button("Swap the reference and the estimate").is_disabled()
    icons = "(root) => [root, ...root.querySelectorAll('.jupyter-widgets')]"
    icons += ".map((widget) => getComputedStyle(widget, '::before').content)"
    assert set(panel.root.evaluate(icons)) == {"none"}
    eventually(lambda: len(panel.in_sight(0)), 11)
    panel.root.get_by_role("checkbox", name="Highlight differences").click()
    eventually(lambda: len(set(panel.colours(1).values())), 1)
    panel.button("Score").click()
    assert (panel.dialog_scores()["shd"], panel.dialog_scores()["sid"]) == (
        "25",
        "needs the kernel",
    )


@pytest.mark.parametrize("ending", ["restart", "shut down", "crash"])
def test_without_a_kernel_the_panel_keeps_its_layout_and_says_what_to_do(laptop, ending):
    panel = laptop(SACHS)
    panel.open_tool("Save")
    frame, left = panel.root.bounding_box(), panel.view(0).bounding_box()
    if ending == "restart":
        panel.session.restart_kernel()
        panel.page.evaluate("jupyterapp.shell.expandLeft()")
    elif ending == "shut down":
        panel.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.shutdown() }}")
    else:
        kernel = psutil.Process(panel.session.value("__import__('os').getpid()"))
        kernel.suspend()
        panel.pick("GES")  # which is never heard
        kernel.kill()
        panel.page.locator(".jp-Dialog").get_by_role("button").last.click()
    assert_is_still_but_true(panel)
    assert panel.button("SVG figure").is_disabled()
    assert panel.root.bounding_box()["height"] == frame["height"]
    assert panel.view(0).bounding_box()["x"] == left["x"]
