"""Real sessions, in JupyterLab, Notebook 7 and Voilà."""

import pytest

from .driver import Panel, eventually
from .test_basics import SACHS, SIX

KINDS = ["lab", "notebook", "voila"]
every_host = pytest.mark.parametrize("kind", KINDS)


@every_host
def test_two_panels_are_independent_and_one_shown_twice_stays_in_step(notebook, kind):
    cells = f"panel = cw.ComparePanel({SACHS})\npanel", "panel", f"cw.ComparePanel({SIX})"
    session = notebook(*cells, kind=kind, height=2600)
    first, twin, other = (Panel(session, i) for i in range(3))
    twin.pick("GES")
    first.wait_for_shd(37)
    assert first.arcs(1) == twin.arcs(1)
    first.root.get_by_role("checkbox").click()
    eventually(lambda: len(set(twin.colours(1).values())), 1)
    assert (other.legend()["shd"], len(set(other.colours(1).values()))) == (6, 3)
    twin.button("Score").click()
    assert [panel.dialog.is_visible() for panel in (first, twin, other)] == [False, True, False]


@every_host
def test_a_panel_in_a_hidden_tab_fits_when_it_is_shown_and_close_frees_it(notebook, kind):
    session = notebook(
        f"panel = cw.ComparePanel({SACHS})\n"
        "close = w.Button(description='Finish')\n"
        "close.on_click(lambda _: panel.close())\n"
        "w.VBox([close, w.Tab([w.Label('hello'), panel], titles=['One', 'Two'])])",
        kind=kind,
    )
    panel = Panel(session, drawn=False)
    session.page.get_by_role("tab", name="Two").click()
    panel.wait_until_drawn()

    def fills_the_view():
        height = panel.view(1).bounding_box()["height"]
        ys = [node["onScreen"]["y"] / height for node in panel.nodes(1).values()]
        return 0 < min(ys) < 0.2 and 0.8 < max(ys) < 1

    eventually(fills_the_view, True)
    for side in (0, 1):
        panel.cy("(window.views ??= []).push(cy)", side)
    session.page.get_by_role("button", name="Finish").click()
    eventually(lambda: session.page.evaluate("views.map((cy) => cy.destroyed())"), [True, True])


@every_host
def test_the_last_of_many_fast_choices_wins_and_a_reload_brings_the_panel_back(notebook, kind):
    session = notebook(f"panel = cw.ComparePanel({SACHS})\npanel", kind=kind)
    panel = Panel(session)
    picker = panel.root.get_by_role("combobox", name="Estimate")
    for key in ["ArrowDown"] * 4 + ["ArrowUp"] * 3 + ["ArrowDown"] * 2:
        picker.press(key)
    panel.open_tool("Adjust")  # answered only after all the choices
    assert (picker.input_value(), panel.legend()["shd"]) == ("DirectLiNGAM", 36)
    assert len(panel.arcs(1)) == 47
    if kind != "voila":
        session.command("docmanager:save")
        assert "image/svg+xml" in session.file.read_text("utf-8")
    session.page.reload()
    panel = Panel(session)
    # Voilà starts a new kernel.
    assert len(panel.arcs(1)) == (18 if kind == "voila" else 47)
    panel.pick("FCI")
    panel.wait_for_shd(28)


@pytest.mark.parametrize("kind", KINDS[:2])  # Voilà has no cells to run again
def test_running_a_cell_again_replaces_the_panel_and_destroys_its_views(notebook, kind):
    session = notebook(f"cw.ComparePanel({SIX})", kind=kind)
    Panel(session).cy("void (window.old = cy)")
    session.run_cell(0)
    eventually(lambda: session.page.evaluate("old.destroyed()"), True)
    assert len(Panel(session).arcs(1)) == 6
    assert session.page.locator(".cw-panel").count() == 1


@pytest.mark.parametrize("kind", KINDS[:2])
def test_plain_keys_stay_in_the_panel_and_shift_enter_goes_on(notebook, kind):
    session = notebook(f"cw.ComparePanel({SIX})", "pass", kind=kind)
    panel, cells = Panel(session), session.page.locator(".jp-Cell")
    panel.button("Score").click()
    session.page.keyboard.type("bb")
    session.page.keyboard.press("Escape")
    session.page.keyboard.type("bb")
    session.page.keyboard.press("Enter")
    panel.dialog.wait_for()
    assert cells.count() == 2
    session.page.keyboard.press("Escape")
    panel.view(0).press("Shift+Enter")
    eventually(lambda: "jp-mod-active" in cells.nth(1).get_attribute("class"), True)


def test_a_view_that_never_loads_is_explained_and_the_scores_still_work(browser, host):
    cell = f"import causal_widget as cw\ncw.ComparePanel({SIX})"
    with host("lab").open(browser, [cell], run=False) as session:
        session.page.route("**/jupyter-cytoscape/**", lambda route: route.abort())
        session.page.reload()
        session.wait_for_kernel()
        session.run_cell(0)
        panel = Panel(session, drawn=False)
        assert "restart Jupyter" in panel.root.get_by_role("alert").inner_text()
        panel.button("Score").click()
        assert panel.dialog_scores()["shd"] == "6"
