"""A panel comes alive by itself, however slowly its page loads it."""

import pytest

from .driver import Panel, eventually
from .test_basics import SACHS

# anywidget makes a URL of our script just after it has started its two-second timer.
STALL = """(() => {
    const original = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        if (blob.type === "text/javascript" && !window.hasStalled) {
            window.hasStalled = true;
            for (const end = performance.now() + 5000; performance.now() < end; );
        }
        return original(blob);
    };
})()"""
GAVE_UP = "[anywidget] Failed to initialize model"


def stall_next_load(session):
    session.page.evaluate(STALL)


def assert_responds(session):
    """Work the first panel. anywidget may complain of its own timer, and of no more."""
    panel = Panel(session)
    reference = panel.arcs(0)
    panel.root.locator(".cw-swap").click()
    eventually(lambda: panel.arcs(1), reference)
    panel.upload({"mine.txt": "raf -> mek"})
    assert panel.download(panel.button("Save panel"))[1].startswith(b'{"format"')
    assert "still busy" not in panel.root.inner_text()
    session.errors[:] = [e for e in session.errors if GAVE_UP not in e]


@pytest.mark.parametrize("kind", ["lab", "notebook", "voila"])
def test_after_a_stall_of_five_seconds(notebook, kind):
    session = notebook(f"cw.ComparePanel({SACHS})", kind=kind, own_tab=True, run=False)
    if kind == "voila":
        session.page.add_init_script(STALL)
        session.page.reload()
    else:
        stall_next_load(session)
        session.command("notebook:run-all-cells")
    assert_responds(session)
    assert session.page.evaluate("window.hasStalled")


def test_at_run_all_on_a_processor_that_is_eight_times_slower(notebook):
    session = notebook(*[f"cw.ComparePanel({SACHS})"] * 3, own_tab=True, run=False, height=2400)
    browser = session.page.context.new_cdp_session(session.page)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 8})
    session.command("notebook:run-all-cells")
    for index in (2, 1):
        panel = Panel(session, index)
        panel.pick("GES")
        panel.wait_for_shd(37)
    assert_responds(session)
