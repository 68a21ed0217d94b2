"""Work that was never saved, in the browser: its recovery copy, and the file of a dead panel."""

import json
import shutil
import subprocess
import sys

import pytest

from ..panel.test_leaks import BOOK, REFUSED, WORD, holds_the_word
from .driver import Panel, eventually
from .hosts import NOTEBOOK, Session
from .test_basics import SACHS
from .test_frame import is_inside
from .test_kernel import FILES, assert_work_is_back, do_some_work

EMPTY = "cw.ComparePanel()"
MINE = {"mine.txt": "raf -> mek"}
COPIES = """() => new Promise((resolve) => {
    indexedDB.open("causal_widget").onsuccess = ({ target: { result } }) => {
        const all = result.transaction("copies").objectStore("copies").getAll();
        all.onsuccess = () => resolve(all.result.map(({ names }) => names.join()));
    };
})"""


def wait_for_copies(page, name, count):
    eventually(lambda: page.evaluate(COPIES).count(name), count)


def rerun(panel, cell=0):
    panel.root.evaluate("(root) => root.dataset.old = true")
    panel.session.run_cell(cell)
    panel.page.locator("[data-old]").wait_for(state="detached")
    return Panel(panel.session, cell, drawn=False)


def assert_nothing_is_offered(panel):
    panel.open_tool("Graphs")
    panel.page.evaluate(COPIES)  # which is answered after the panel's own search
    assert panel.button("Restore").count() == 0


@pytest.mark.parametrize("ending", ["rerun", "restart and run all", "reload"])
def test_the_next_panel_of_the_cell_offers_the_work_and_applies_nothing_unasked(laptop, ending):
    panel = laptop("", drawn=False)
    session = panel.session
    session.command("docmanager:save")
    positions = do_some_work(panel)
    if ending == "reload":
        session.page.reload()
        session.wait_for_kernel()
        session.run_cell(0)
        panel = Panel(session, drawn=False)
    else:
        if ending != "rerun":
            session.restart_kernel()
        panel = rerun(panel)
    panel.root.get_by_text("kept unsaved work from").wait_for()
    assert "truth, lingam, lingam (edited)" in panel.root.inner_text()
    assert session.value("list(panel.graphs)") == []
    panel.button("Restore").click()
    assert_work_is_back(panel, positions)
    assert (panel.button("Restore").count(), panel.button("Save panel").count()) == (0, 1)
    panel.download(panel.button("Save panel"))
    wait_for_copies(session.page, "truth,lingam,lingam (edited)", 0)


def test_each_cell_has_its_own_copies_which_last_until_they_are_discarded(notebook):
    session = notebook("pass", EMPTY, EMPTY, height=1500)

    def again(index):
        Panel(session, index, drawn=False).root.evaluate("(root) => root.dataset.old = true")
        session.run_cell(index + 1)
        session.page.locator("[data-old]").wait_for(state="detached")
        eventually(session.page.locator(".cw-panel").count, 2)
        return Panel(session, index, drawn=False)

    Panel(session, drawn=False).upload({"first.txt": "a -> b"})
    assert_nothing_is_offered(again(1))
    again(0).upload({"second.txt": "a -> b"})
    panel = again(0)
    for name in ("second", "first"):
        panel.root.get_by_text(f": {name}.").wait_for()
        panel.button("Discard").click()
        wait_for_copies(session.page, name, 0)
    assert_nothing_is_offered(again(0))


def test_a_discard_can_be_undone_and_the_copy_is_then_kept_again(laptop):
    panel = laptop("", drawn=False)
    positions = do_some_work(panel)
    panel = rerun(panel)
    panel.button("Discard").click()
    wait_for_copies(panel.page, "truth,lingam,lingam (edited)", 0)
    panel.button("Undo").click()
    wait_for_copies(panel.page, "truth,lingam,lingam (edited)", 1)
    panel = rerun(panel)
    panel.button("Restore").click()
    assert_work_is_back(panel, positions)
    panel.download(panel.button("Save panel"))
    wait_for_copies(panel.page, "truth,lingam,lingam (edited)", 0)


@pytest.mark.parametrize("kind", ["lab", "notebook"])
def test_a_copy_follows_a_renamed_notebook_and_not_a_duplicate(notebook, host, kind):
    session = notebook(EMPTY, kind=kind, own_tab=True)
    server, page, name = host(kind), session.page, f"{session.file.stem} named.ipynb"
    Panel(session, drawn=False).upload(FILES)
    wait_for_copies(page, "truth,lingam", 1)
    page.evaluate(f"async (name) => {{ await {NOTEBOOK}.context.rename(name) }}", name)
    session.command("docmanager:save")
    shutil.copy(server.folder / name, server.folder / f"copy of {name}")

    def reopened(file):
        page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.shutdown() }}")
        page.goto(server.address(file))
        session.wait_for_kernel()
        session.run_cell(0)
        return Panel(session, drawn=False)

    assert_nothing_is_offered(reopened(f"copy of {name}"))
    panel = reopened(name)
    panel.button("Restore").click()
    panel.wait_for_shd(3)
    session.file = server.folder / name
    session.errors.clear()  # the saved widgets of a kernel that has gone cannot be shown


def test_the_offer_fits_the_frame_and_a_copy_expires(laptop):
    panel = laptop(SACHS)
    panel.upload({"expiring.txt": "raf -> mek"})
    panel = rerun(panel)
    panel.button("Restore").wait_for()
    panel.open_tool("Differences")
    frame = panel.root.bounding_box()
    assert (frame["height"] <= 640, panel.name_height() >= 10) == (True, True)
    assert panel.button("Restore").bounding_box()["y"] < frame["y"] + 20
    panel.page.evaluate("window.now = Date.now; Date.now = () => now() + 7.1 * 86400000; 0")
    try:
        assert_nothing_is_offered(rerun(panel))
    finally:
        panel.page.evaluate("Date.now = now; 0")
    wait_for_copies(panel.page, "expiring", 0)


def test_where_storage_is_blocked_the_panel_says_so_in_sight(notebook):
    session = notebook(f"cw.ComparePanel({SACHS})", width=1366, height=768, run=False)
    refuse = "indexedDB.open = () => { throw new DOMException('Denied', 'SecurityError') }; 0"
    session.page.evaluate(refuse)
    try:
        session.run_cell(0)
        panel = Panel(session)
        assert "storage" not in panel.root.inner_text()
        panel.upload(MINE)
        panel.root.evaluate("(root) => root.scrollIntoView()")
        warning = panel.root.get_by_text("storage is blocked").bounding_box()
        assert is_inside(warning, panel.root.bounding_box() | {"height": 40})
        panel.download(panel.button("Save panel"))
        eventually(panel.root.get_by_text("storage is blocked").count, 0)
    finally:
        session.page.evaluate("delete indexedDB.open")


def test_visitors_of_a_voila_app_never_see_each_others_work_even_in_one_browser(notebook):
    session = notebook(EMPTY, EMPTY, kind="voila", height=1500)
    Panel(session, drawn=False).upload(FILES)
    wait_for_copies(session.page, "truth,lingam", 1)
    visitor = Session(session.page.context.new_page(), "voila", session.file)
    visitor.page.goto(session.page.url)
    assert_nothing_is_offered(Panel(visitor, drawn=False))
    visitor.page.close()
    session.page.reload()
    assert_nothing_is_offered(Panel(session, 1, drawn=False))
    panel = Panel(session, drawn=False)
    panel.button("Restore").click()
    panel.wait_for_shd(3)


def test_after_a_restart_the_file_equals_the_screen(laptop, make, tmp_path):
    panel = laptop(f"{SACHS}")
    panel.upload(MINE)
    panel.pick("DirectLiNGAM")
    number = panel.open_tool("Adjust").get_by_role("spinbutton")
    number.fill("0.3")
    number.press("Enter")
    panel.choose("skeleton")
    panel.choose("overlay")
    panel.open_tool("Adjust").get_by_label("The left graph is true").click()
    panel.settle()
    panel.session.restart_kernel()
    panel.root.get_by_text("This panel has no kernel").wait_for()
    panel.drag(panel.node_point("jnk"), (40, 10))
    panel.root.get_by_label("Highlight differences").click()
    (file := tmp_path / "a.cwpanel").write_bytes(panel.download(panel.button("Save panel"))[1])
    saved = make(file)
    chosen = saved.threshold, saved.level, saved.view, saved.truth, saved.highlight
    assert chosen == (0.3, "skeleton", "overlay", False, False)
    assert saved.comparison.shd == panel.legend()["shd"]
    assert saved.positions == {n: pytest.approx(p, abs=0.1) for n, p in panel.positions().items()}


def test_a_kernel_to_which_nothing_can_be_sent_counts_as_dead(laptop, make, tmp_path):
    """So it is in VS Code after a restart. The panel is one that was opened from a file."""
    make({"truth": "a -> b", "mine": "b -> a", "old": "a -> b"}).save(
        file := tmp_path / "a.cwpanel"
    )
    panel = laptop(repr(str(file)))
    assert panel.button("Save panel").count() == 0
    panel.drag(panel.node_point("a"), (40, 10))
    panel.settings("old").get_by_role("button", name="Remove").click()
    panel.settle()
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    panel.page.evaluate(f"{kernel}.sendShellMessage = () => {{ throw Error('Cannot send') }}; 0")
    try:
        file.write_bytes(panel.download(panel.button("Save panel"))[1])
        panel.root.get_by_text("This panel has no kernel").wait_for()
    finally:
        panel.page.evaluate(f"delete {kernel}.sendShellMessage")
    saved = make(file)
    assert list(saved.graphs) == ["truth", "mine"]
    assert saved.positions["a"] == pytest.approx(panel.positions()["a"], abs=0.1)


def test_a_notebook_saved_with_its_widgets_and_its_html_hold_no_more_than_the_graphs(notebook):
    session = notebook("cw.ComparePanel({'truth': 'a -> b -> c'})")
    panel = Panel(session, drawn=False)
    panel.upload({"book.xlsx": BOOK, "people.csv": REFUSED["people.csv"]})
    assert WORD in panel.settings("book").get_by_label("Sheet").inner_text()
    assert WORD in panel.root.get_by_role("alert").inner_text()
    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    session.command(toggle)
    try:
        eventually(
            lambda: session.page.evaluate(f"jupyterapp.commands.isToggled('{toggle}')"), True
        )
        session.command("docmanager:save")
    finally:
        session.command(toggle)
    assert "[omitted]" in json.dumps(json.loads(session.file.read_bytes())["metadata"]["widgets"])
    export = [sys.executable, "-m", "nbconvert", "--to=html", "--stdout", session.file]
    assert not holds_the_word(session.file.read_bytes() + subprocess.check_output(export))
    session.page.reload()  # a new view asks for what the state leaves out
    session.wait_for_kernel()
    Panel(session, drawn=False).root.get_by_role("alert").filter(has_text=WORD).wait_for()
